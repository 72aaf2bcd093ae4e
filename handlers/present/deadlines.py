"""When a policy will hit jobs, in words."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.diagnosis import Deadlines
from rules.model.job import Job, Status
from rules.policy.clauses import CONFIG_PREFIX
from rules.policy.deadlines import Ceiling, Deadline
from rules.text.units import duration

_ENDED = (Status.REMOVED, Status.COMPLETED)
_OWN_POLICIES = {
    "PeriodicHold": "periodic_hold",
    "PeriodicRemove": "periodic_remove",
    "AllowedJobDuration": "allowed_job_duration",
    "AllowedExecuteDuration": "allowed_execute_duration",
}
ASSUMED = "That is by the site's profile: I could not read the schedd's own policy."


def deadline_sentence(ctx: Context, jobs: Sequence[Job], deadlines: Deadlines) -> str:
    """When a policy will first hit these jobs, or nothing if none will."""
    queued = [job for job in jobs if job.in_queue and job.is_live and job.status not in _ENDED]
    if deadlines is None:
        return "I could not check the site's time limits." if queued else ""
    ids = {(key.cluster, key.proc) for key in deadlines}
    keys = [job.key for job in queued if job.id in ids] if ids else []
    if not (found := [(key, deadlines[key]) for key in keys if key in deadlines]):
        return ""
    key, first = min(found, key=lambda item: item[1].at)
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


def enforcer(limit: Deadline | Ceiling, one: bool = True) -> str:
    if limit.imposed or limit.policy.startswith(CONFIG_PREFIX):
        return "The site"
    return f"{'Its' if one else 'Their'} own {_OWN_POLICIES.get(limit.policy, limit.policy)}"


def when(ctx: Context, at: float) -> str:
    if at > ctx.now:
        return f"on {ctx.moment(at)} (in {duration(at - ctx.now)})"
    return f"on {ctx.moment(at)} ({f'{duration(ctx.now - at)} ago' if ctx.now - at >= 1 else 'just now'})"
