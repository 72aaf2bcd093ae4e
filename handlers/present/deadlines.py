"""When a policy will hit jobs, in words."""

from collections.abc import Sequence
from itertools import islice
from operator import attrgetter

from handlers.core.context import Context
from handlers.core.diagnosis import Deadlines
from rules.model.job import ENDED, Job, JobKey, Status
from rules.policy.clauses import CONFIG_PREFIX, GLIDEIN_END, MACHINE_POLICIES, RETIREMENT_END, Action
from rules.policy.deadlines import Ceiling, Deadline, Doubt
from rules.text.units import clip, duration, time_left

_OWN_POLICIES = {
    "PeriodicVacate": "periodic_vacate",
    "PeriodicHold": "periodic_hold",
    "PeriodicRemove": "periodic_remove",
    "AllowedJobDuration": "allowed_job_duration",
    "AllowedExecuteDuration": "allowed_execute_duration",
}
_ENDS = {GLIDEIN_END: "its glidein ends", RETIREMENT_END: "its machine has been told to retire it"}
ASSUMED = "That is by the site's profile: I could not read the policy itself."


def deadline_sentence(ctx: Context, jobs: Sequence[Job], deadlines: Deadlines, *, are_all: bool = True) -> str:
    """When a policy will first hit these jobs, or nothing if none will. `are_all` that the answer covers."""
    queued = [*islice((job for job in jobs if job.in_queue and job.is_live and job.status not in ENDED), 2)]
    if deadlines is None:
        return "I could not check the site's time limits." if queued else ""
    told = {*deadlines.deadlines, *deadlines.doubts, *deadlines.on_unread_machines}
    keys = [*filter(told.__contains__, map(attrgetter("key"), jobs))] if told and queued else []
    one = len(queued) == 1
    found = [(key, deadlines.deadlines[key]) for key in keys if key in deadlines.deadlines]
    key, first = min(found, key=lambda item: item[1].at, default=(None, None))
    known = _first_hit(ctx, key, first, one, are_all) if key and first else ""
    if doubt := next((deadlines.doubts[key] for key in keys if key in deadlines.doubts), None):
        unknown = _unforeseen(doubt, one)
    elif deadlines.on_unread_machines.intersection(keys) and not (first and first.assumed):
        unknown = f"I could not read the limits of {'its machine' if one else 'their machines'}."
    else:
        return known
    return f"{unknown} Apart from that, {known[0].lower()}{known[1:]}" if known else unknown


def _first_hit(ctx: Context, key: JobKey, first: Deadline, one: bool, are_all: bool) -> str:
    subject = "it" if one else f"{key.cluster}.{key.proc} first{'' if are_all else ' of these'},"
    condition = "" if first.state is Status.HELD else f" if it is still {first.state.word}"
    if first.topic == "proxy":
        condition = ", when the proxy on its record expires"
    elif first.cpu:
        condition = f" if it keeps its pace: it may use {duration(first.cpu)} of CPU time"
    elif first.policy in _ENDS:
        condition += f", as {_ENDS[first.policy]}"
    if first.at <= ctx.now:
        sentence = f"{enforcer(first, one)} is about to {verb(first.action)} {subject.rstrip(',')}."
    else:
        sentence = f"{enforcer(first, one)} {verb(first.action)}s {subject} {when(ctx, first.at)}{condition}."
    return f"{sentence} {ASSUMED}" if first.assumed else sentence


def _unforeseen(doubt: Doubt, one: bool) -> str:
    may = f"{enforcer(doubt, one)} may {verb(doubt.action)} {'it' if one else 'them'} at a time that I cannot forecast"
    if doubt.why == "no CPU time yet":
        return f"{may} yet: the limit is on CPU time, of which there is no reading so far."
    return f"{may}: " + (
        "the policy is too long to evaluate." if doubt.why == "too long" else f"{clip(doubt.clause, 160)}."
    )


def allowance(deadline: Deadline, one: bool) -> str:
    """The limit itself, without a full stop."""
    if words := _ENDS.get(deadline.policy):
        return f"That is because {words}"
    amount = f"{duration(deadline.cpu)} of CPU time" if deadline.cpu else duration(deadline.length)
    return f"{enforcer(deadline, one)} allows {amount}"


def verb(action: Action) -> str:
    return "evict" if action == "vacate" else action


def fate(action: Action) -> str:
    return {"remove": "removed", "vacate": "evicted"}.get(action, "held")


def enforcer(limit: Deadline | Ceiling | Doubt, one: bool = True) -> str:
    if limit.policy in MACHINE_POLICIES:
        return "Its machine" if one else "A machine"
    if limit.policy.startswith(CONFIG_PREFIX) or (not isinstance(limit, Doubt) and limit.imposed):
        return "The site"
    return f"{'Its' if one else 'Their'} own {_OWN_POLICIES.get(limit.policy, limit.policy)}"


def when(ctx: Context, at: float) -> str:
    words = f"on {ctx.moment(at)} ({time_left(at - ctx.now)})"
    ctx.times[words] = at
    return words
