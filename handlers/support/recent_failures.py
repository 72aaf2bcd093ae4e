"""For triage: the jobs that failed without a hold, which no queue shows."""

from collections import Counter

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.pool import Selection
from handlers.core.reply import Message, text
from handlers.language.intent import lone_name
from handlers.lookup.locate import gap_notes, schedds_called
from rules.runs.records import OUTCOME, Outcome
from rules.text.units import HOUR, clip, count, listing

_MOST_NAMED = 3


def recent_failures(ctx: Context, asked: Invocation) -> Message:
    """From the counts that are stored already. Their causes are in private files, and so behind a button."""
    failed, on = (
        Selection(where={OUTCOME: [Outcome.FAILED.value]}),
        schedds_called(ctx, asked.jobs.schedd or lone_name(asked)),
    )
    by = ("ClusterId", "Owner", "JobBatchName")
    past = ctx.pool.tally_history(failed, by, on=on, since=ctx.now - HOUR, after=0)
    tallies, unread = past.tallies, gap_notes([gap for gap in past.gaps if gap.kind in ("missed", "cut")])
    batches, clusters = Counter[str](), Counter[JobRef]()
    for tally in tallies:
        cluster, owner, name = (tally.values.get(each) for each in by)
        batches[f"{owner}'s {clip(str(name or f'cluster {cluster}'), 24)}"] += tally.count
        clusters[JobRef(int(cluster or 0), None, f"{tally.schedd.pool}/{tally.schedd.name}")] += tally.count
    if not tallies:
        return Message(unread)
    names = listing([f"{name} ({number:,})" for name, number in batches.most_common()], _MOST_NAMED)
    worst = JobSelector(tuple(ref for ref, _ in clusters.most_common(2 * _MOST_NAMED)), traits=("failed",))
    words = f"{count(batches.total(), 'job')} failed without a hold in the last hour: {names}."
    return Message([text(words), *unread], [Invocation("why", worst).button("Why they failed")])
