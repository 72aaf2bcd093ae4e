"""Alerts for jobs that are near a limit on their time running, held or idle."""

from collections.abc import Iterator, Sequence
from functools import partial

from handlers.alerts.alert import Alert, PoolScan
from handlers.alerts.causes import causes
from handlers.core.alert_records import job_tag
from handlers.core.context import Context
from handlers.core.invocation import runs
from handlers.core.reply import Message, folded, headline, note, text
from handlers.present.deadlines import ASSUMED, enforcer, when
from handlers.present.jobs import name_by_batch, name_jobs
from rules.model.job import Job, Status
from rules.model.sorting import grouped
from rules.policy.deadlines import Deadline
from rules.policy.warning_leads import stage_of
from rules.text.units import agree, duration, listing

_KINDS = {Status.HELD: "hold-limit", Status.IDLE: "idle-limit"}
_LIMITS = {Status.HELD: "on hold", Status.IDLE: "idle"}


def countdowns(jobs: Sequence[Job], scan: PoolScan) -> Iterator[Alert]:
    stages, due = scan.settings.stages, []
    for job in jobs:
        deadline = scan.deadlines.get(job.key)
        if deadline and deadline.topic != "proxy":  # that is the proxy alert's to tell
            leads = stages.leads(deadline.state, deadline.length)
            if stage := stage_of(deadline.at - scan.now, leads):
                due.append((job, deadline, stage, leads))
    due.sort(key=lambda each: each[1].at)
    by_limit = grouped(due, lambda each: (_KINDS.get(each[1].state, "runtime-limit"), each[1].policy))
    for (kind, policy), group in by_limit.items():
        own, (_, first, _, leads) = [each[0] for each in group], group[0]
        yield Alert(
            kind,
            policy,
            f"{name_jobs(own)} near the limit on time {_LIMITS.get(first.state, 'running')}",
            own,
            {job_tag(job): stage for job, _, stage, _ in group},
            partial(_describe, own, first, group[-1][1]),
            first.at,
            leads,
        )


def _describe(jobs: Sequence[Job], first: Deadline, last: Deadline, ctx: Context) -> Message:
    one, fate = len(jobs) == 1, "removed" if first.action == "remove" else "held"
    state = _LIMITS.get(first.state, "running")
    spread = last.at - first.at >= 60
    if first.at > ctx.now:
        lead = f"{name_by_batch(jobs)} will be {fate}{', the first' if spread else ''} {when(ctx, first.at)}"
        lead += f" if still {state}."
    else:
        lead = f"{name_by_batch(jobs)} can be {fate}{', the first' if spread else ''} at any moment:"
        lead += f" the time ran out {when(ctx, first.at)}."
    since = jobs[0].entered_at or ctx.now
    others = sorted({job.schedd.name for job in jobs} - {jobs[0].schedd.name})
    whose = "" if abs(last.length - first.length) < 60 else f" for {jobs[0].id}"
    facts = [
        f"{enforcer(first, one)} allows {duration(first.length)}{whose}.",
        f"{'It' if one else jobs[0].id} has been {state} for {duration(ctx.now - since)} on {jobs[0].schedd.name}.",
        f"Others are on {listing(others, 3)}." if others else "",
        f"The last is due {when(ctx, last.at)}." if spread else "",
    ]
    parts = [headline(lead), text(" ".join(filter(None, facts))), *([note(ASSUMED)] if first.assumed else [])]
    if first.state is Status.HELD:
        return causes(ctx, jobs, parts[0], *parts[2:], timed=False)
    if first.state is Status.IDLE:
        them = agree(len(jobs), "it")
        advice = f"Find out what keeps {them} from starting, or submit {them} again to start the clock afresh."
        return Message(
            [*parts, *folded([text(advice)], "crowded")], [runs(f"Why is {jobs[0].id} idle", "why", jobs[:1])]
        )
    return Message(
        [*parts, *folded([text(_running_advice(first))], "crowded")], [runs(f"Look at {jobs[0].id}", "why", jobs[:1])]
    )


def _running_advice(deadline: Deadline) -> str:
    loss = "what it has not copied out or checkpointed by then is lost"
    if deadline.is_sites and deadline.knob:
        return f"I cannot extend the limit of a running job, and {loss}. For the next run, raise {deadline.knob}."
    if deadline.is_sites:
        return f"The limit cannot be extended, and {loss}. If it cannot finish in time, split it into shorter jobs."
    return f"I cannot extend the limit of a running job, and {loss}. For the next run, raise it in the submit file."
