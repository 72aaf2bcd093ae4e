""" "Fix it": the preview of the edit that the diagnosis suggests."""

from handlers.changes.preview import open_preview
from handlers.changes.targets import change_jobs, find
from handlers.core.change_request import ChangeRequest, order
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Reply, text
from handlers.diagnosis.why import explain_jobs
from handlers.present.buttons import has_button


def edit(ctx: Context, asked: Invocation) -> Reply:
    """With no value it is the first fix of each sure cause. A bare release or a removal needs the advice read first."""
    if not asked.wants_the_suggestion:
        return change_jobs(ctx, asked)
    explained = explain_jobs(ctx, [job for job in find(ctx, asked).jobs if not job.id.is_factory])
    mendable = [
        (finding, fix.change)
        for finding in explained.findings
        for fix in finding.fixes[:1]
        if finding.confidence == "sure" and fix.change and fix.change.edits and has_button(ctx, fix, finding.jobs)
    ]
    if not mendable:
        return explained.led_by(text("I know of no edit that is sure to mend this, so I changed nothing."))
    orders = [order([job for job in finding.jobs if job.in_queue], change) for finding, change in mendable]
    return open_preview(ctx, ChangeRequest(orders, "" if mendable[1:] else mendable[0][0].rule))
