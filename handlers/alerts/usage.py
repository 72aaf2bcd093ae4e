"""Alerts for jobs that are near a limit on memory, disk or restarts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from handlers.alerts.alert import Alert, PoolScan, Told
from handlers.core.alert_records import job_tag
from handlers.core.context import Context
from handlers.core.invocation import runs
from handlers.core.reply import Message, folded, headline, note, text
from handlers.present.deadlines import ASSUMED, enforcer, verb
from handlers.present.jobs import name_by_batch, name_jobs
from rules.model.job import Job, JobKey
from rules.model.sorting import grouped
from rules.model.usage import Usage
from rules.policy.deadlines import Ceiling, Sample
from rules.policy.warning_leads import SAMPLED_SHARE, stage_of
from rules.runs.trend import crossing
from rules.text.units import agree, count, duration, kibibytes, megabytes

_KINDS = {"memory": "memory-limit", "disk": "disk-limit", "restarts": "restart-limit"}
_ON_COURSE, _NEAR = 1, 2

Samples = Mapping[JobKey, Sequence[Sample]]


@dataclass(frozen=True)
class _Reading:
    job: Job
    ceiling: Ceiling
    tag: str
    stage: int
    crossing: float | None = None

    @property
    def share(self) -> float:
        return self.ceiling.used / self.ceiling.allowed


def near_ceilings(jobs: Sequence[Job], scan: PoolScan, samples: Samples, told: Told) -> Iterator[Alert]:
    readings = [_read(job, each, scan, samples, told) for job in jobs for each in scan.ceilings.get(job.key, ())]
    due = sorted((each for each in readings if each.stage), key=lambda each: (-each.stage, -each.share))
    for (resource, policy), group in grouped(due, lambda each: (each.ceiling.resource, each.ceiling.policy)).items():
        own = [each.job for each in group]
        title = f"{name_jobs(own)} near the limit on {resource}"
        describe = partial(_restarts if resource == "restarts" else _usage, own, group[0])
        yield Alert(_KINDS[resource], policy, title, own, {each.tag: each.stage for each in group}, describe)


def _read(job: Job, ceiling: Ceiling, scan: PoolScan, samples: Samples, told: Told) -> _Reading:
    if ceiling.resource == "restarts":
        restarted = ceiling.used >= 2 and ceiling.used > ceiling.allowed / 2
        stage = stage_of(ceiling.allowed - ceiling.used, scan.settings.restarts) if restarted else 0
        return _Reading(job, ceiling, job_tag(job, per_state=False), stage)
    tag, percent = job_tag(job), 100 * ceiling.used / ceiling.allowed
    if not 100 * SAMPLED_SHARE <= percent < scan.settings.usage_percent:
        return _Reading(job, ceiling, tag, _NEAR if percent >= scan.settings.usage_percent else 0)
    of_this_run = [sample for sample in samples.get(job.key, ()) if job.entered_at <= sample.at <= scan.now]
    at = crossing(
        [(each.at, used) for each in of_this_run if (used := getattr(each, ceiling.resource))], ceiling.allowed
    )
    ends = scan.deadlines.get(job.key)
    if at is not None and ends and ends.at < at:
        at = None
    # Once told, it stays in its alert, so that a wavering trend does not come and go.
    return _Reading(job, ceiling, tag, _ON_COURSE if at or tag in told(_KINDS[ceiling.resource]) else 0, at)


def _usage(jobs: Sequence[Job], worst: _Reading, ctx: Context) -> Message:
    ceiling, job = worst.ceiling, worst.job
    memory, usage = ceiling.resource == "memory", Usage(job.ad)
    amount = megabytes if memory else kibibytes
    state = "on course for" if worst.crossing else "over" if worst.share > 1 else "near"
    facts = f"{job.id} on {job.schedd.name} uses {amount(ceiling.used)}, {int(100 * worst.share)}% of"
    if ceiling.action:
        by = enforcer(ceiling)
        facts += f" the {amount(ceiling.allowed)} above which {by[0].lower()}{by[1:]} {verb(ceiling.action)}s it."
    else:
        asked = job.ad.integer(f"Request{ceiling.resource}") == ceiling.allowed
        facts += f" the {amount(ceiling.allowed)} {'that it asked for' if asked else 'in its slot'}."
        facts += " Its machine may stop it if it goes over."
    if worst.crossing:
        facts += (
            f" At its recent rate it gets there in about {duration(worst.crossing - ctx.now)}; that is an estimate."
        )
    advice = "It may still finish;"
    if not ceiling.follows_request:
        advice += " if not, a larger request will not help: it has to use less."
    else:
        more = usage.more_memory if memory else f"{(usage.more_disk or 0) // 1024**2}GB"
        advice += f" if not, submit it with request_{ceiling.resource} = {more}. A running job cannot be given more."
    parts = [
        headline(f"{name_by_batch(jobs)} {agree(len(jobs), 'is')} {state} the {ceiling.resource} limit."),
        text(facts),
        *folded([text(advice)], "crowded"),
    ]
    return _finished(Message(parts), worst)


def _restarts(jobs: Sequence[Job], worst: _Reading, ctx: Context) -> Message:
    ceiling, job = worst.ceiling, worst.job
    left = int(ceiling.allowed - ceiling.used)
    after = "if it has to start again" if left <= 0 else f"if it needs more than {count(left, 'further start')}"
    parts = [
        headline(f"{name_by_batch(jobs)} {agree(len(jobs), 'keeps')} restarting."),
        text(
            f"{job.id} on {job.schedd.name} has started {ceiling.used:.0f} times of the {ceiling.allowed:.0f} allowed."
            f" {enforcer(ceiling)} {ceiling.action}s it {after}."
        ),
        text("Every restart counts, also one after a release. Find the cause, and submit it again for a fresh count."),
    ]
    return _finished(Message(parts), worst)


def _finished(message: Message, worst: _Reading) -> Message:
    assumed = [note(ASSUMED)] if worst.ceiling.assumed else []
    return Message([*message.parts, *assumed], [runs(f"Look at {worst.job.id}", "why", [worst.job])])
