"""A user's jobs by batch, and the one fix that a list of them can offer without its advice."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.reply import Button
from handlers.diagnosis.held import diagnose_held
from handlers.diagnosis.memory import with_growth
from handlers.diagnosis.vetting import vetted
from handlers.present.buttons import fix_buttons
from rules.model.finding import Finding
from rules.model.job import Job, Status, Value, batch_name, by_schedd, in_state, remembered
from rules.model.sorting import grouped
from rules.text.units import clip


def batches_of(jobs: Sequence[Job]) -> list[list[Job]]:
    """Newest first. A DAG's nodes count with their manager."""
    batches = (batch for own in by_schedd(jobs).values() for batch in grouped(own, _batch).values())
    return sorted(batches, key=lambda batch: (batch[0].ad.number("QDate") or 0, batch[0].id), reverse=True)


@remembered
def _batch(job: Job) -> Value:
    return batch_name(job) or job.ad.get("DAGManJobId") or job.id.cluster


def batch_title(batch: Sequence[Job]) -> str:
    first, name = batch[0].id.cluster, clip(batch[0].ad.text("JobBatchName"), 24)
    cluster = f"{first}{'+' if any(job.id.cluster != first for job in batch) else ''}"
    return f"{name} ({cluster})" if name else f"cluster {cluster}"


def hold_causes(ctx: Context, jobs: Sequence[Job]) -> list[Finding]:
    """Those that anyone may see."""
    held = in_state(jobs, Status.HELD)
    return [finding for finding in diagnose_held(ctx, held) if not finding.owner_only]


def sure_fix(ctx: Context, finding: Finding) -> list[Button]:
    """Only an edit will do. A bare release or a removal needs the advice that is behind Why."""
    if finding.confidence != "sure" or not any(fix.change and fix.change.values for fix in finding.fixes[:1]):
        return []
    [checked] = vetted(ctx, with_growth(ctx, finding).findings[-1:])  # with no fix, where more memory would not do
    return fix_buttons(ctx, replace(checked, fixes=checked.fixes[:1], needs_staff=False))
