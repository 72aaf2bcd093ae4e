"""The jobs of a cluster that are not in the queue: those that have left it, and those that are yet to be made."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from handlers.core.reply import Part, quote, text, unchecked
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import MOST_FROM_HISTORY, Located, gap_notes
from rules.model.job import Job, by_schedd, having
from rules.text.units import count, duration

_MOST_MENTIONED = 3


def with_finished(ctx: Context, located: Located, clusters: Sequence[int]) -> Located:
    """History is read only for a cluster that has lost jobs, and only back to its submission."""
    jobs, notes = list(located.jobs), list(located.notes)
    for schedd, own in by_schedd(job for job in located.jobs if job.in_queue and job.id.cluster in clusters).items():
        firsts = {job.id.cluster: job for job in own}.values()
        if (gone := sum(map(made_so_far, firsts)) - len(own)) <= 0:
            continue
        since = max(min(job.ad.number("QDate") or 0 for job in firsts), ctx.now - ctx.settings.history)
        selection = Selection(clusters=[job.id.cluster for job in firsts])
        past = ctx.pool.history(
            selection, brief_attributes(ctx), on=[schedd], since=since, limit=min(gone, MOST_FROM_HISTORY)
        )
        jobs += past.jobs
        notes += gap_notes(past.gaps)
        if (unseen := gone - len(past.jobs)) > 0 and not past.gaps:
            reach = f"the last {duration(ctx.settings.history)} of history, as far as I read it"
            notes.append(
                unchecked(f"I could not check {count(unseen, 'more job')} that left the queue: not in {reach}.")
            )
    return Located(list({job.key: job for job in jobs}.values()), notes)


def made_so_far(job: Job) -> int:
    return job.ad.integer("JobMaterializeNextProcId") or job.ad.integer("TotalSubmitProcs") or 0


def unmade(jobs: Sequence[Job]) -> list[Part]:
    """Each job of a factory carries the factory's own counts."""
    factories = {(job.schedd, job.id.cluster): job for job in having(jobs, "JobMaterializeNextProcId") if job.in_queue}
    parts = []
    for job in list(factories.values())[:_MOST_MENTIONED]:
        total, made = job.ad.integer("TotalSubmitProcs") or 0, job.ad.integer("JobMaterializeNextProcId") or 0
        if total > made:
            words = f"{total - made:,} of the {total:,} jobs of cluster {job.id.cluster} are not materialized yet."
            if job.ad.integer("JobMaterializePaused"):
                parts += [text(f"{words} Its factory is paused."), quote(job.ad.text("JobMaterializePauseReason"))]
            else:
                parts.append(text(f"{words} They appear as others leave the queue, and no edit reaches them."))
    return parts
