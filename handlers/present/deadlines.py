"""When a policy will hit jobs, in words."""

import heapq
from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.ports.pool import PoolError
from rules.model.job import Job, Status, columns
from rules.model.sorting import grouped
from rules.policy.clauses import CONFIG_PREFIX
from rules.policy.deadlines import Ceiling, Deadline
from rules.text.units import duration

_MOST_TRIED = 25
_ENDED = (Status.REMOVED, Status.COMPLETED)
_OWN_POLICIES = {
    "PeriodicHold": "periodic_hold",
    "PeriodicRemove": "periodic_remove",
    "AllowedJobDuration": "allowed_job_duration",
    "AllowedExecuteDuration": "allowed_execute_duration",
}
ASSUMED = "That is by the site's profile: I could not read the schedd's own policy."


def deadline_sentence(ctx: Context, jobs: Sequence[Job]) -> str:
    """When a policy will first hit these jobs, or nothing if none will."""
    queued = [job for job in jobs if job.in_queue and job.status not in _ENDED]
    tried = _longest_waiting(queued)
    try:
        found = ctx.services.forecaster.deadlines(tried, ctx.now, ctx.rulebook.site.limits) if tried else {}
    except PoolError:
        return "I could not check the site's time limits."
    if not found:
        return ""
    key, first = min(found.items(), key=lambda item: item[1].at)
    one = len(queued) == 1
    subject = "it" if one else f"{key.cluster}.{key.proc} first,"
    condition = "" if first.state is Status.HELD else f" if it is still {first.state.word}"
    if first.topic == "proxy":
        condition = ", when the proxy on its record expires"
    if first.at <= ctx.now:
        sentence = f"{enforcer(first, one)} is about to {first.action} {subject.rstrip(',')}."
    else:
        sentence = f"{enforcer(first, one)} {first.action}s {subject} {when(ctx, first.at)}{condition}."
    return f"{sentence} {ASSUMED}" if first.assumed else sentence


def _longest_waiting(jobs: Sequence[Job]) -> list[Job]:
    """Jobs of one cluster and state fall under the same limit, so the one that has been so longest is hit first."""
    oldest: dict[object, tuple[float, Job]] = {}
    for job, since in zip(jobs, *columns(jobs, "EnteredCurrentStatus"), strict=True):
        kind, since = (job.schedd.name, job.id.cluster, job.status), since if type(since) is int else 0
        if kind not in oldest or since < oldest[kind][0]:
            oldest[kind] = since, job
    by_state = grouped(oldest.values(), lambda entry: entry[1].status).values()
    return [job for own in by_state for _, job in heapq.nsmallest(_MOST_TRIED, own, key=lambda entry: entry[0])]


def enforcer(limit: Deadline | Ceiling, one: bool = True) -> str:
    if limit.imposed or limit.policy.startswith(CONFIG_PREFIX):
        return "The site"
    return f"{'Its' if one else 'Their'} own {_OWN_POLICIES.get(limit.policy, limit.policy)}"


def when(ctx: Context, at: float) -> str:
    if at > ctx.now:
        return f"on {ctx.moment(at)} (in {duration(at - ctx.now)})"
    return f"on {ctx.moment(at)} ({f'{duration(ctx.now - at)} ago' if ctx.now - at >= 1 else 'just now'})"
