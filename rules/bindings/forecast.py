"""Runs policies forward: when a job will be hit, and by which clause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.bindings.ads import is_true, to_classad
from rules.bindings.bounds import bounds_of, cpu_allowed
from rules.bindings.clauses_ahead import NOW, Bindings, bindings_for, holds, reads_clock, turning_point
from rules.bindings.transforms import imposed
from rules.expr.expressions import without_scopes
from rules.model.codes import HoldCode
from rules.model.job import Ad, Job, Status
from rules.policy.clauses import MACHINE_POLICIES, RETIREMENT_END, Policy
from rules.policy.deadlines import Bound, Deadline, Doubt, SitePolicy, Why, is_spooling
from rules.policy.limits import CLOCK, CPU_TIMES, STARTS, is_unforeseeable, periodic_policies
from rules.policy.machines import Machine
from rules.text.units import MINUTE


class _Hit(NamedTuple):
    at: float
    length: float
    cpu: float = 0


def applying(job: Job, site_bounds: Sequence[Bound], machine: Machine | None) -> list[Bound]:
    """With the job's own, and its machine's. A job router or a grid manager applies the same policies as a schedd."""
    if is_spooling(job) or job.ad.get("ManagedManager") == "Lumberjack":  # that is an exported job
        return []
    return [*bounds_of(periodic_policies(job.ad)), *site_bounds, *bounds_of(machine.policies if machine else ())]


def deadline(
    job: Job, site: SitePolicy, now: float, machine: Machine | None = None, *, timed_only: bool = True
) -> Deadline | None:
    """The first hit that is not the job's own pause. One that needs no more time counts only without `timed_only`."""
    bounds = applying(job, site.timed[job.status] if timed_only else site.bounds, machine)
    hits = list(_hits(job, bounds, int(now), machine, site.assumed, timed_only))
    if machine and not machine.policy and not site.assumed and not any(hit.topic == "runtime" for hit in hits):
        hits += _hits(job, site.for_machines, int(now), machine, True, True)
    if hits and job.ad.expression("PeriodicRelease") and timed_only:
        freed = release_time(job, now)
        hits = [hit for hit in hits if not _is_pause(job, hit) and (freed is None or hit.at <= freed)]
    # A retirement that a limit has set off ends with it, give or take a moment, and the limit says more.
    first = min(hits, key=lambda hit: hit.at + MINUTE * (hit.policy == RETIREMENT_END), default=None)
    if first and site.transforms:
        fixed = first.knob.lower() in imposed(site.transforms, job.ad, with_defaults=False)
        return replace(first, imposed=is_imposed(first.policy, job, site), knob="" if fixed else first.knob)
    return first


def is_imposed(policy: str, job: Job, site: SitePolicy) -> bool:
    return policy.lower() in imposed(site.transforms, job.ad)


def _hits(
    job: Job, bounds: Sequence[Bound], now: int, machine: Machine | None, assumed: bool, timed_only: bool
) -> Iterator[Deadline]:
    ad = job.changed(machine.times).ad if machine and machine.times else job.ad
    for bound in bounds:
        limit, policy = bound.limit, bound.limit.policy
        if job.status not in bound.states or limit.too_long or (timed_only and limit.is_unforeseeable):
            continue
        if hit := _hit(bound, _with_cpu_rate(job, ad, now) if limit.counts_cpu else ad, now, timed_only):
            at, length, cpu = _after_retirement(hit, policy, ad)
            yield Deadline(
                *(at, policy.action, limit.topic, policy.name, limit.text, job.status, length),
                assumed=assumed and policy.is_sites,
                knob=limit.knob,
                cpu=cpu,
            )


def _after_retirement(hit: _Hit, policy: Policy, ad: Ad) -> _Hit:
    """A job may ask for less retirement time than its machine gives, or for another time in which to leave."""
    if not policy.grace:
        return hit
    asked, start = ad.number("MaxJobRetirementTime"), ad.number("JobCurrentStartDate") or 0
    retirement, leaving = policy.grace + policy.vacate_time, ad.number("JobMaxVacateTime")
    grace = (retirement if asked is None else min(asked, retirement)) - (
        policy.vacate_time if leaving is None else leaving
    )
    return _Hit(start + grace, grace) if start + grace > hit.at else hit


def _with_cpu_rate(job: Job, ad: Ad, now: int) -> Ad:
    """Its CPU times go on growing as they have in this run. They are as old as the starter's last report."""
    if job.status is not Status.RUNNING:
        return ad
    start = ad.number("JobCurrentStartDate") or job.entered_at
    age = max(1, min(ad.number("StatsLifetimeStarter") or now - start, now - start))
    growing = {
        name: f"{used} + {(ad.number(name.removeprefix('cumulative')) or 0) / age} * ({CLOCK} - {start + age})"
        for name in CPU_TIMES
        if (used := ad.number(name)) is not None
    }
    return replace(job, ad=ad).changed(expressions=growing).ad


def _hit(bound: Bound, ad: Ad, now: int, timed_only: bool) -> _Hit | None:
    times: list[_Hit] = []
    if bound.seconds is not None:
        if (start := ad.number(bound.since)) is None:
            return None
        times.append(_Hit(start + bound.seconds, bound.seconds))
    timed = []
    for clause in bound.conditions if bound.seconds is not None else bound.limit.clauses:
        bindings = bindings_for(clause, ad)
        if reads_clock(bindings):
            timed.append((clause, bindings))
        elif not holds(clause, bindings):
            return None
    for clause, bindings in timed:
        if point := turning_point(clause, bindings, NOW):
            times.append(_Hit(point[0], point[0] - _counted_from(ad, bindings, now), cpu_allowed(clause, bindings)))
    if timed_only and not times:
        return None
    last = max(times, default=_Hit(now, 0))
    return last if all(holds(*each, int(max(last.at, now)) + 1) for each in timed) else None


def _counted_from(ad: Ad, bindings: Bindings, now: int) -> float:
    names = dict(bindings)
    start = max((ad.number(name) or 0 for name in names if name in STARTS), default=0)
    earlier_runs = ad.number("RemoteWallClockTime") or 0 if "remotewallclocktime" in names else 0
    return (start or ad.number("EnteredCurrentStatus") or now) - earlier_runs


def release_time(job: Job, now: float) -> float | None:
    """For a job that its own policy has held, when its own periodic_release frees it."""
    if job.hold_code != HoldCode.JOB_POLICY or not (text := job.ad.expression("PeriodicRelease")):
        return None
    bounds = (
        each for each in bounds_of([Policy("PeriodicRelease", "release", text)]) if not each.limit.is_unforeseeable
    )
    return min((hit.at for bound in bounds if (hit := _hit(bound, job.ad, int(now), False))), default=None)


def _is_pause(job: Job, hit: Deadline) -> bool:
    """The job holds itself, and will release itself."""
    if hit.policy != "PeriodicHold":
        return False
    held = {"JobStatus": Status.HELD.value, "HoldReasonCode": HoldCode.JOB_POLICY.value}
    held |= {"EnteredCurrentStatus": int(hit.at), "NumHolds": (job.ad.integer("NumHolds") or 0) + 1}
    subcode = {"HoldReasonSubCode": job.ad.stored("PeriodicHoldSubCode") or "0"}
    return release_time(job.changed(held, subcode), hit.at) is not None


def is_held_by_design(job: Job) -> bool:
    """Of a job that releases itself: whether the clock or a chosen exit code held it, and not a failure."""
    ad = to_classad(job.ad)
    if (on_exit := job.ad.expression("OnExitHold")) and is_true(on_exit, ad):
        ad.update({"ExitCode": 2 if job.ad.get("ExitCode") == 1 else 1, "ExitBySignal": False})
        return not job.ad.flag("ExitBySignal") and not is_true(on_exit, ad)
    holds_itself = bounds_of(policy for policy in periodic_policies(job.ad) if policy.name == "PeriodicHold")
    return bool(holds_itself) and all(bound.limit.topic == "runtime" for bound in holds_itself)


def doubt(job: Job, site: SitePolicy, machine: Machine | None = None) -> Doubt | None:
    """What may stop the job at a time that cannot be told."""
    for bound in applying(job, site.bounds, machine):
        limit = bound.limit
        if job.status not in bound.states or not (why := _why_unforeseen(bound, job)):
            continue
        on_machine = limit.policy.name in MACHINE_POLICIES
        clauses = (each for each in limit.clauses if not is_unforeseeable(each, on_machine=on_machine))
        settled = ((each, bindings_for(each, job.ad)) for each in clauses)
        if all(holds(*each) for each in settled if not (reads_clock(each[1]) or CPU_TIMES & dict(each[1]).keys())):
            return Doubt(limit.policy.name, limit.policy.action, without_scopes(limit.text), why)
    return None


def _why_unforeseen(bound: Bound, job: Job) -> Why | None:
    limit = bound.limit
    if limit.too_long:
        return "too long"
    if limit.is_unforeseeable:  # what it reads moves only while a job runs, or with the time of day
        return "unforeseeable" if job.status is Status.RUNNING or limit.is_timed else None
    if limit.counts_cpu and job.status is Status.RUNNING:
        return None if any(map(job.ad.number, (*CPU_TIMES, "StatsLifetimeStarter"))) else "no CPU time yet"
    hidden_clock = limit.policy.is_sites and not limit.is_timed and reads_clock(bindings_for(limit.text, job.ad))
    return "unforeseeable" if hidden_clock else None
