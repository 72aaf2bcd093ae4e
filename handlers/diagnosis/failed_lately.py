"""Failures that the queue no longer shows, for a question about how someone's jobs are."""

from collections import Counter

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import Invocation, JobSelector
from handlers.core.ports.pool import Selection
from handlers.core.reply import text
from handlers.lookup.locate import gap_notes, schedds_called
from handlers.lookup.owned import accounts_meant
from rules.model import reruns
from rules.model.codes import Universe
from rules.runs.records import OUTCOME, WORKFLOW_RUN, Outcome
from rules.text.units import DAY, clip, duration, listing

_BY = (
    "ClusterId",
    "JobBatchName",
    "JobUniverse",
    "Iwd",
    "DAGManJobId",
    "RoutedFromJobId",
    reruns.OF_CLUSTER,
    WORKFLOW_RUN,
    OUTCOME,
)
_MOST_NAMED = 4


def failed_lately(ctx: Context, asked: Invocation) -> Diagnosis:
    """From counts alone. A DAG answers for its nodes, and a rerun or rescue that succeeded takes a failure back."""
    span, on = min(DAY, ctx.settings.history), schedds_called(ctx, asked.jobs.schedd)
    past = ctx.pool.tally_history(Selection(accounts=accounts_meant(ctx, asked)), _BY, on=on, since=ctx.now - span)
    failed, ended = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for tally in sorted(past.tallies, key=lambda each: each.last):
        ad = tally.job.ad
        if ad.get("DAGManJobId") or ad.get("RoutedFromJobId") or ad.get(OUTCOME) == Outcome.CANCELLED:
            continue
        cluster, went_well = ad.get(reruns.OF_CLUSTER) or ad.get("ClusterId"), ad.get(OUTCOME) == Outcome.SUCCEEDED
        name = ad.text(WORKFLOW_RUN).partition("/")[0] or ad.text("JobBatchName").removesuffix(f"+{cluster}")
        is_a_dag = ad.get("JobUniverse") == Universe.SCHEDULER  # whose file's name can be the same in many folders
        batch = name or f"cluster {cluster}", f"{tally.schedd.name}:{ad.text('Iwd')}" if is_a_dag else ""
        if ad.get(reruns.OF_CLUSTER):
            failed[batch] -= tally.count * went_well
        elif went_well and is_a_dag:
            del failed[batch], ended[batch]
        else:
            ended[batch] += tally.count
            failed[batch] += tally.count * (not went_well)
    if not (worst := (+failed).most_common()):
        return Diagnosis(remarks=gap_notes(past.gaps))
    names = [f"{clip(batch[0], 30)}{_share(number, ended[batch])}" for batch, number in worst]
    words = f"Failed in the last {'day' if span == DAY else duration(span)}: {listing(names, _MOST_NAMED)}."
    theirs = JobSelector(schedd=asked.jobs.schedd, user=asked.jobs.user, mine=not asked.jobs.user, traits=("failed",))
    button = Invocation("why", theirs).button("Why they failed")
    return Diagnosis(lead=[text(words)], remarks=gap_notes(past.gaps), buttons=[button])


def _share(failed: int, ended: int) -> str:
    if ended == 1:
        return ""
    return f" (all {ended:,} that ended)" if failed == ended else f" ({failed:,} of {ended:,})"
