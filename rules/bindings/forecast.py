"""Runs policies forward: when a job will be hit and by which clause, and how much more it may use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.bindings.ads import LONGEST_EXPRESSION
from rules.bindings.clauses_ahead import NOW, bindings_for, fixed_span, holds, names_in, reads_clock, turning_point
from rules.bindings.transforms import imposed
from rules.expr.expressions import tested_for_undefined
from rules.model.job import Ad, Job, Status
from rules.model.usage import Usage
from rules.policy.clauses import Policy
from rules.policy.deadlines import Bound, Ceiling, Deadline, SitePolicy, is_spooling
from rules.policy.limits import GAUGES, STARTS, Limit, Resource, limits_in, periodic_policies
from rules.policy.site_rules import Transform

QUEUED = (Status.IDLE, Status.RUNNING, Status.HELD, Status.TRANSFERRING_OUTPUT, Status.SUSPENDED)
_UNFORESEEABLE = frozenset({"remoteusercpu", "remotesyscpu", "cpususage"})  # they grow along with the clock
_REQUESTS = {"memory": "requestmemory", "disk": "requestdisk"}


@lru_cache(64)
def site_policy(policies: tuple[Policy, ...], transforms: tuple[Transform, ...], assumed: bool) -> SitePolicy:
    return SitePolicy([bound for policy in policies for bound in _bounds(policy) if bound.states], assumed, transforms)


@lru_cache(256)
def _bounds(policy: Policy) -> list[Bound]:
    return [_bound(limit) for limit in limits_in(policy)] if len(policy.expression) <= LONGEST_EXPRESSION else []


def _bound(limit: Limit) -> Bound:
    on_state = [clause for clause in limit.clauses if set(names_in(clause)) <= {"jobstatus"}]
    states = tuple(
        state
        for state in QUEUED
        if all(holds(clause, (("jobstatus", str(state.value)),)) for clause in on_state)
        and not (state is Status.HELD and limit.policy.action == "hold")
    )
    rest = [clause for clause in limit.clauses if clause not in on_state]
    for clause in (each for each in rest if each in limit.measures):
        others = tuple(other for other in rest if other != clause and not _is_implied(other, clause))
        if span := fixed_span(clause):
            return Bound(limit, states, others, seconds=span[1], since=span[0])
        if limit.gauge in names_in(clause):
            resource, factor = GAUGES[limit.gauge]
            request = _REQUESTS.get(resource, "request")
            small, large = (turning_point(clause, ((request, str(size)),), limit.gauge) for size in (10**6, 10**7))
            if small and small == large:
                return Bound(limit, states, others, amount=(small[1] - 1) * factor)
            if small and large and round(large[0] / small[0]) == 10:
                return Bound(limit, states, others, share=large[0] * factor / 10**7)
    return Bound(limit, states, tuple(rest))


def _is_implied(condition: str, clause: str) -> bool:
    """That an attribute is defined goes without saying where a limit is set on it."""
    tested = tested_for_undefined(condition)
    return tested is not None and tested[1] and tested[0].lower() in names_in(clause)


def _applying(job: Job, site_bounds: Sequence[Bound]) -> list[Bound]:
    """With the job's own. A schedd leaves alone the jobs that are being spooled, or that a router has taken over."""
    if job.ad.get("Managed") == "External" or is_spooling(job):
        return []
    return [*(bound for policy in periodic_policies(job.ad) for bound in _bounds(policy)), *site_bounds]


def deadline(job: Job, site: SitePolicy, now: float, *, timed_only: bool = True) -> Deadline | None:
    """The first hit. One that needs no more time to pass counts only without `timed_only`."""
    first, status = None, job.status
    for bound in _applying(job, site.timed[status] if timed_only else site.bounds):
        policy = bound.limit.policy
        hit = _hit(bound, job.ad, int(now), timed_only) if status in bound.states else None
        if hit and (first is None or hit[0] < first.at):
            at, length = hit
            limit, assumed = bound.limit, site.assumed and policy.is_sites
            first = Deadline(
                at, policy.action, limit.topic, policy.name, limit.text, status, length, assumed, limit.knob
            )
    if first and site.transforms:
        fixed = first.knob.lower() in imposed(site.transforms, job.ad, with_defaults=False)
        return replace(first, imposed=_is_imposed(first.policy, job, site), knob="" if fixed else first.knob)
    return first


def _is_imposed(policy: str, job: Job, site: SitePolicy) -> bool:
    return policy.lower() in imposed(site.transforms, job.ad)


def _hit(bound: Bound, ad: Ad, now: int, timed_only: bool) -> tuple[float, float] | None:
    """When, and the length of the limit."""
    times: list[tuple[float, float]] = []
    if bound.seconds is not None:
        if (start := ad.number(bound.since)) is None:
            return None
        times.append((start + bound.seconds, bound.seconds))
    timed = []
    for clause in bound.limit.clauses if bound.limit.gauge else bound.conditions:
        bindings = bindings_for(clause, ad)
        if reads_clock(bindings):
            timed.append((clause, bindings))
        elif not holds(clause, bindings):
            return None
    for clause, bindings in timed:
        if _UNFORESEEABLE.intersection(dict(bindings)):
            return None
        if point := turning_point(clause, bindings, NOW):
            starts = [ad.number(name) or 0 for name, _ in bindings if name in STARTS]
            times.append((point[0], point[0] - (max(starts, default=0) or ad.number("EnteredCurrentStatus") or now)))
    if timed_only and not times:
        return None
    at, length = max(times, default=(now, 0))
    return (at, length) if all(holds(*each, int(max(at, now)) + 1) for each in timed) else None


def ceilings(job: Job, site: SitePolicy, now: float) -> list[Ceiling]:
    """The lowest for each resource. Memory and disk grow only while a job runs."""
    if job.status is Status.HELD:
        return []
    running = job.status is Status.RUNNING
    found = list(_policy_ceilings(job, site, int(now), running))
    if running:
        governed = {bound.limit.topic for bound in site.bounds if bound.limit.gauge} | {each.resource for each in found}
        found += [each for each in _requests(job.ad) if each.resource not in governed]
    return list({each.resource: each for each in sorted(found, key=lambda each: -each.allowed)}.values())


def _policy_ceilings(job: Job, site: SitePolicy, now: int, running: bool) -> Iterator[Ceiling]:
    for bound in _applying(job, site.bounds):
        limit = bound.limit
        if not (limit.gauge and (running or limit.topic == "restarts") and bound.looms_over(job.status)):
            continue
        resource, factor = GAUGES[limit.gauge]
        if not (used := _used(job.ad, resource, limit.gauge)):
            continue
        judged = job.changed({"JobStatus": Status.IDLE.value}) if bound.stops_only_a_restart else job
        bindings = bindings_for(limit.text, judged.ad)
        clock = ((NOW, str(now)),) if reads_clock(bindings) else ()
        others = tuple(each for each in bindings if each[0] not in (limit.gauge, NOW))
        point = turning_point(limit.text, others + clock, limit.gauge)
        if point and point[1] > 1:
            assumed = site.assumed and limit.policy.is_sites
            follows = any(name in (f"request{resource}", f"{resource}provisioned") for name, _ in bindings)
            allowed, policy = (point[1] - 1 + bound.stops_only_a_restart) * factor, limit.policy
            yield Ceiling(
                resource,
                used,
                allowed,
                policy.action,
                policy.name,
                assumed,
                follows,
                _is_imposed(policy.name, job, site),
            )


def _used(ad: Ad, resource: Resource, gauge: str) -> float | None:
    """The shadow, which judges a running job, has the measurements and not the schedd's rounded figures."""
    if resource == "restarts":
        return ad.number(gauge)
    return Usage(ad).memory if resource == "memory" else Usage(ad).disk


def _requests(ad: Ad) -> Sequence[Ceiling]:
    """A default request follows the usage, so it is no limit. Nor is a disk request that the job has outgrown."""
    usage, found = Usage(ad), []
    if usage.memory and usage.memory_request and "memoryusage" not in names_in(ad.stored("RequestMemory") or ""):
        found.append(Ceiling("memory", usage.memory, usage.memory_request))
    follows_usage = "diskusage" in names_in(ad.stored("RequestDisk") or "")
    if usage.disk and usage.disk_request and usage.disk < usage.disk_request and not follows_usage:
        found.append(Ceiling("disk", usage.disk, usage.disk_request))
    return found
