"""Jobs in words."""

from collections import Counter
from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.reply import Mark
from rules.model.job import ACTIVE, Job, Status, batch_name
from rules.runs import exits
from rules.text.units import agree, clip, clusters_named, count, duration, listing

_LONGEST_BATCH_NAME = 30


def name_jobs(jobs: Sequence[Job]) -> str:
    if len(jobs) <= 3:
        return listing(sorted(job.id for job in jobs))
    return f"{count(len(jobs), 'job')} of {clusters_named(job.id.cluster for job in jobs)}"


def name_by_batch(jobs: Sequence[Job]) -> str:
    """People think in their batches' names, so those come first where the jobs have any."""
    if not (names := batch_names(jobs)):
        return name_jobs(jobs)
    return f"{names} · {name_jobs(jobs)}" if len(jobs) == 1 else f"{count(len(jobs), 'job')} of {names}"


def batch_names(jobs: Sequence[Job]) -> str:
    """Empty unless every job has one."""
    commonest = [name for name, _ in Counter(map(batch_name, jobs)).most_common()]
    return listing([clip(name, _LONGEST_BATCH_NAME) for name in commonest], 2) if all(commonest) else ""


def states(jobs: Sequence[Job]) -> str:
    counts = exits.states_of(jobs)
    return listing([f"{number:,} {state}" for state, number in counts.most_common()], len(counts))


def they_are(jobs: Sequence[Job]) -> str:
    return f"{name_jobs(jobs)} {agree(len(jobs), 'is')}"


def mark_of(jobs: Sequence[Job]) -> Mark:
    """Of the one that is worst off."""
    present = {job.status for job in jobs}
    if present & {Status.HELD, Status.REMOVED} or (Status.COMPLETED in present and any(map(exits.went_wrong, jobs))):
        return "stopped"
    return "running" if present & {*ACTIVE} else "waiting" if Status.IDLE in present else "done" if jobs else ""


def now_for(ctx: Context, job: Job) -> float:
    """A pasted ad is judged as of when it was printed."""
    return ctx.now if job.is_live else job.ad.number("ServerTime") or ctx.now


def whereabouts(ctx: Context, job: Job, *, named: bool = False) -> str:
    since = job.left_at if job.status is Status.REMOVED else job.entered_at
    age = duration(ctx.now - since) if since else ""
    whose = f" ({job.owner}'s job)" if ctx.staff and job.owner and not ctx.owns(job) else ""
    state, place = job.status.word, f"on {job.schedd.name}{whose}"
    if job.status not in (Status.HELD, Status.REMOVED, Status.COMPLETED):
        return f"{f'{job.id} has been {state}' if named else state.capitalize()}{age and f' for {age}'} {place}."
    if named and job.status is Status.COMPLETED and (failure := exits.outcome(job.ad)):
        return f"{job.id} {exits.how_it_ended(*failure)} {place}{age and f', {age} ago'}."
    state, verb = ("ended", "") if job.status is Status.COMPLETED else (state, "was ")
    return f"{f'{job.id} {verb}{state}' if named else state.capitalize()}{age and f' {age} ago'} {place}."
