"""Keeps what the site would refuse the person out of previews, and out of advice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.core.change_request import ChangeRequest, order
from handlers.core.context import Context
from handlers.core.ports.changes import Objection
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Refusal
from handlers.diagnosis.drafting import Draft, ForStaff, draft_of, steps_for
from rules.model.edits import BadEdit
from rules.model.finding import Change, Finding
from rules.model.job import Job
from rules.model.sorting import grouped

_MOST_VETTED = 12


def without_refused(ctx: Context, draft: Draft) -> tuple[Draft, list[str]]:
    """By the site's rules as they are now. The jobs that it refuses are left out, and its warnings come too."""
    refused: dict[object, str] = {}
    warnings = []
    for schedd, batches in grouped(draft.batches, lambda batch: batch.schedd).items():
        try:
            found = ctx.services.editor.objections(batches, as_staff=ctx.staff)
        except PoolError as error:
            if ctx.staff and not any(batch.new for batch in batches):
                continue
            raise Refusal(f"{schedd.name} {error}, so I cannot tell what the site allows. I changed nothing.") from None
        for objection in (each for own in found for each in own):
            if objection.refuses:
                refused |= {(schedd, job): ForStaff(objection.words) for job in objection.jobs}
            else:
                warnings.append(f"{objection.words}.")
    if refused:
        draft = draft_of((job, refused.get((job.schedd, job.id), step)) for job, step in draft.steps)
    return draft, warnings


def vetted(ctx: Context, findings: Sequence[Finding]) -> list[Finding]:
    """A fix that the site would refuse gives way to the site's words. A finding's first job stands for the others."""
    return [*(_vetted(ctx, finding) for finding in findings[:_MOST_VETTED]), *findings[_MOST_VETTED:]]


def _vetted(ctx: Context, finding: Finding) -> Finding:
    job = next((job for job in finding.jobs if job.in_queue and job.is_live), None)
    refusals = {
        fix.label: objection
        for fix in finding.fixes
        if job and fix.change and (objection := _refusal(ctx, job, fix.change))
    }
    if not refusals:
        return finding
    words = " ".join(dict.fromkeys(f"{label} is not possible. {each.words}." for label, each in refusals.items()))
    fixes = tuple(fix for fix in finding.fixes if fix.label not in refusals)
    return replace(finding, advice=(words,), fixes=fixes, needs_staff=not fixes)


def _refusal(ctx: Context, job: Job, change: Change) -> Objection | None:
    with suppress(PoolError, BadEdit):  # the preview tries again, and says what it cannot check
        batches = draft_of(steps_for(ctx, ChangeRequest([order([job], change)]), [job])).batches
        job.is_followed = True
        found = (
            ctx.services.editor.objections(batches, as_staff=ctx.staff, advising=job.whole or job) if batches else []
        )
        return next((each for own in found for each in own if each.refuses), None)
    return None
