"""Tries a change on a job's ad as it will be at each step."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache

import classad2

from rules.bindings.ads import evaluate, to_classad
from rules.bindings.forecast import deadline
from rules.bindings.transforms import overruled
from rules.expr.expressions import attribute_names, substituted
from rules.model.codes import HoldCode
from rules.model.job import ACTIVE, Ad, Job, Status, Value
from rules.model.sorting import grouped_by
from rules.policy.deadlines import Deadline, SitePolicy
from rules.policy.site_rules import SiteRules, SubmitRequirement
from rules.text.units import clip, count

_START_COUNTS = ("JobRunCount", "NumJobStarts", "NumShadowStarts")
RUN_STARTS = ("ShadowBday", "JobCurrentStartDate", "JobCurrentStartExecutingDate")
_HOLD = ("HoldReason", "HoldReasonCode", "HoldReasonSubCode")
ATTRIBUTES = (*_START_COUNTS, *RUN_STARTS, "RemoteWallClockTime", "NumHolds")
_BRIEF_HOLD = 60  # seconds for which a running job may be held while it is edited


def alike(jobs: Sequence[Job], unread: Collection[str]) -> Iterable[list[Job]]:
    """Those that differ only in attributes that are `unread`, also by their own expressions. One trial serves all."""

    @cache
    def deciding(names: tuple[str, ...], expressions: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
        named = {name.lower() for _, text in expressions for name in attribute_names(text)}
        return tuple(name for name in names if name.lower() in named or name.lower() not in unread)

    def read_in(ad: Ad) -> tuple[str, ...]:
        return deciding(tuple(ad), tuple(ad.expressions.items()))

    def kind(job: Job) -> Hashable:
        return (names := read_in(job.ad)), *job.ad.expressions.items(), *map(job.ad.get, names)

    names = {name for ad in {job.ad.family: job.ad for job in jobs}.values() for name in read_in(ad)}
    return grouped_by(jobs, [*names], kind).values()


def first_hit(job: Job, edits: Mapping[str, str], then: str | None, site: SitePolicy, now: float) -> Deadline | None:
    """When a policy ends the hold that this makes, or else one that hits at once or as soon as the job starts."""
    job = job.changed(expressions=edits)
    if then == "hold":
        return deadline(_held(job, int(now)), site, now, timed_only=False)
    steps = []
    if then == "release" and job.status is not Status.HELD:
        job = _held(job, int(now))
        steps.append((job, now + _BRIEF_HOLD))
    job = _released(job, int(now)) if then == "release" else job
    job = _entering(job, Status.IDLE, int(now), _stopped(job, int(now))) if then == "vacate" else job
    steps.append((job, now))
    if job.status is Status.IDLE:
        steps.append((_started(job, int(now)), now))
    hits = ((deadline(each, site, now, timed_only=False), until) for each, until in steps)
    return next((hit for hit, until in hits if hit and hit.at <= until), None)


def _entering(job: Job, status: Status, now: int, values: Mapping[str, Value]) -> Job:
    state = {"JobStatus": status.value, "LastJobStatus": job.status.value, "EnteredCurrentStatus": now}
    return job.changed({**state, **values})


def _stopped(job: Job, now: int) -> dict[str, Value]:
    """The run that ends is added to the wall-clock time, which for DAGMan has stood still until then."""
    ran = now - (job.ad.number("JobCurrentStartDate") or now) if job.status in ACTIVE else 0
    return {"RemoteWallClockTime": (job.ad.number("RemoteWallClockTime") or 0) + ran, "ShadowBday": None}


def _held(job: Job, now: int) -> Job:
    values: dict[str, Value] = dict(zip(_HOLD, ("via condor_hold", HoldCode.USER_REQUEST.value, 0), strict=True))
    values["NumHolds"] = (job.ad.integer("NumHolds") or 0) + 1
    return _entering(job, Status.HELD, now, values | _stopped(job, now))


def _released(job: Job, now: int) -> Job:
    return _entering(job, Status.IDLE, now, {f"Last{name}": job.ad.get(name) for name in _HOLD} | dict.fromkeys(_HOLD))


def _started(job: Job, now: int) -> Job:
    counts = {name: (job.ad.integer(name) or 0) + 1 for name in _START_COUNTS}
    return _entering(job, Status.RUNNING, now, counts | dict.fromkeys(RUN_STARTS, now))


def objections(site: SiteRules, job: Job, edits: Mapping[str, str], *, releases: bool) -> Iterator[tuple[str, bool]]:
    """Each in words, and whether the site refuses the change or only warns of it."""
    holds = (job.ad.integer("NumHolds") or 0) + (job.status is not Status.HELD)
    if releases and site.most_releases is not None and holds > site.most_releases:
        yield f"The site lets a job be released {count(site.most_releases, 'time')} at most", True
    if site.judges(edits):
        after = job.changed(expressions=edits).ad
        yield from ((words, True) for words in overruled(site.transforms, job.ad, after, list(edits)))
        yield from _broken(site, job.ad, after, {name.lower() for name in edits})


def _broken(site: SiteRules, before: Ad, after: Ad, edited: set[str]) -> Iterator[tuple[str, bool]]:
    """A requirement that the job did not meet before counts only if it is about what is edited."""
    job = to_classad(after)
    for each in site.requirements:
        if _value(each.expression, job):
            continue
        if edited & {name.lower() for name in attribute_names(each.expression)} or _value(
            each.expression, to_classad(before)
        ):
            yield (
                f"The site {'warns' if each.is_warning else 'refuses that'}: {_reason(each, job)}",
                not each.is_warning,
            )


def _reason(requirement: SubmitRequirement, job: classad2.ClassAd) -> str:
    words = _value(requirement.reason, job) if requirement.reason else None
    if not isinstance(words, str):
        return f"submit requirement {requirement.name} is not met ({clip(requirement.expression, 200)})"
    return clip(" ".join(words.split()).rstrip("."), 400)


def _value(text: str, job: classad2.ClassAd) -> Value:
    """To a submit requirement the job is the target, which it may also call JOB."""
    return evaluate(substituted(text, {"job": "TARGET"}), classad2.ClassAd(), job)
