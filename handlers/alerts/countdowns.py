"""Alerts for jobs that are near a limit on their time running, held or idle."""

from collections.abc import Iterator, Sequence
from functools import partial

from handlers.alerts.alert import Alert, PoolScan
from handlers.alerts.causes import causes, causes_at_hand
from handlers.core.alert_records import job_tag
from handlers.core.context import Context
from handlers.core.invocation import runs
from handlers.core.reply import Message, folded, headline, note, text
from handlers.lookup.routed import without_copies
from handlers.present.deadlines import ASSUMED, allowance, fate, when
from handlers.present.jobs import name_by_batch, name_jobs
from rules.model.job import Job, Status
from rules.model.sorting import grouped
from rules.policy.clauses import GLIDEIN_END, MACHINE_POLICIES, RETIREMENT_END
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
    counted = set(without_copies([each[0] for each in due]))  # a routed job's copy inherits its own policy
    by_limit = grouped(
        (each for each in due if each[0] in counted),
        lambda each: (_KINDS.get(each[1].state, "runtime-limit"), each[1].policy + "/cpu" * bool(each[1].cpu)),
    )
    for (kind, policy), group in by_limit.items():
        own, (_, first, _, leads) = [each[0] for each in group], group[0]
        yield Alert(
            kind,
            policy,
            f"{name_jobs(own)} near the limit on time {_LIMITS.get(first.state, 'running')}",
            own,
            {job_tag(job): stage for job, _, stage, _ in group},
            partial(_describe, own, first, group[-1][1], None),
            first.at,
            leads,
            partial(_describe, own, first, group[-1][1], scan),
        )


def _describe(jobs: Sequence[Job], first: Deadline, last: Deadline, at_hand: PoolScan | None, ctx: Context) -> Message:
    one = len(jobs) == 1
    state = _LIMITS.get(first.state, "running")
    spread = last.at - first.at >= 60
    if first.at > ctx.now:
        lead = (
            f"{name_by_batch(jobs)} will be {fate(first.action)}{', the first' if spread else ''} {when(ctx, first.at)}"
        )
        lead += " at this pace." if first.cpu else f" if still {state}."
    else:
        lead = f"{name_by_batch(jobs)} can be {fate(first.action)}{', the first' if spread else ''} at any moment:"
        lead += f" the time ran out {when(ctx, first.at)}."
    since = jobs[0].entered_at or ctx.now
    others = sorted({job.schedd.name for job in jobs} - {jobs[0].schedd.name})
    whose = "" if abs((last.cpu or last.length) - (first.cpu or first.length)) < 60 else f" for {jobs[0].id}"
    facts = [
        f"{allowance(first, one)}{whose}.",
        f"{'It' if one else jobs[0].id} has been {state} for {duration(ctx.now - since)} on {jobs[0].schedd.name}.",
        f"Others are on {listing(others, 3)}." if others else "",
        f"The last is due {when(ctx, last.at)}." if spread else "",
    ]
    parts = [headline(lead), text(" ".join(filter(None, facts))), *([note(ASSUMED)] if first.assumed else [])]
    if first.state is Status.HELD:
        told = (parts[0], note(facts[0]), *parts[2:])
        return (
            causes_at_hand(ctx, at_hand, jobs, *told, timed=False) if at_hand else causes(ctx, jobs, *told, timed=False)
        )
    if first.state is Status.IDLE:
        them = agree(len(jobs), "it")
        advice = f"Find out what keeps {them} from starting, or submit {them} again to start the clock afresh."
        return Message(
            [*parts, *folded([text(advice)], "crowded")], [runs(f"Why is {jobs[0].id} idle", "why", jobs[:1])]
        )
    return Message(
        [*parts, *folded([text(_running_advice(ctx, first))], "crowded")],
        [runs(f"Look at {jobs[0].id}", "why", jobs[:1])],
    )


def _running_advice(ctx: Context, deadline: Deadline) -> str:
    loss = "what it has not copied out or checkpointed by then is lost"
    if deadline.policy in (GLIDEIN_END, RETIREMENT_END):
        return f"It will wait for another machine, and {loss}."
    if not deadline.is_sites:
        return f"I cannot extend the limit of a running job, and {loss}. For the next run, raise it in the submit file."
    site = ctx.rulebook.site
    # Unless the site has a way to ask for more, its note is about its own limit and not a machine's.
    is_other = deadline.cpu or (deadline.policy in MACHINE_POLICIES and not site.limits.running_per_job)
    remedy = "" if is_other else site.notes.get("runtime-exceeded", "")
    if deadline.knob or (remedy and site.limits.running_per_job):
        knob = f"For the next run, raise {deadline.knob}. " if deadline.knob else ""
        return f"I cannot extend the limit of a running job, and {loss}. {knob}{remedy}".strip()
    split = "If it cannot finish in time, split it into shorter jobs."
    return f"The limit cannot be extended, and {loss}. {split} {remedy}".strip()
