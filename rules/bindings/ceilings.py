"""How much more memory or disk a job may use, and how often it may still start."""

from collections.abc import Collection, Iterator

from rules.bindings.clauses_ahead import NOW, bindings_for, names_in, reads_clock, turning_point
from rules.bindings.forecast import applying, is_imposed
from rules.model.job import Ad, Job, Status
from rules.model.sorting import grouped
from rules.model.usage import Usage
from rules.policy.deadlines import Ceiling, SitePolicy
from rules.policy.limits import GAUGES, Resource
from rules.policy.machines import Machine


def ceilings(job: Job, site: SitePolicy, now: float, machine: Machine | None = None) -> list[Ceiling]:
    """The lowest for each resource. Memory and disk grow only while a job runs."""
    if job.status is Status.HELD:
        return []
    found = list(_by_policy(job, site, int(now), machine))
    if job.status is Status.RUNNING:
        found += _by_slot(job.ad, machine, {each.resource for each in found})
    return [min(own, key=lambda each: each.allowed) for own in grouped(found, lambda each: each.resource).values()]


def _by_policy(job: Job, site: SitePolicy, now: int, machine: Machine | None) -> Iterator[Ceiling]:
    for bound in applying(job, site.bounds, machine):
        limit, policy = bound.limit, bound.limit.policy
        grows = job.status is Status.RUNNING or limit.topic == "restarts"
        if not (limit.gauge and grows and bound.looms_over(job.status)):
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
            yield Ceiling(
                resource,
                used,
                (point[1] - 1 + bound.stops_only_a_restart) * factor,
                policy.action,
                policy.name,
                site.assumed and policy.is_sites,
                any(name in (f"request{resource}", f"{resource}provisioned") for name, _ in bindings),
                is_imposed(policy.name, job, site),
            )


def _used(ad: Ad, resource: Resource, gauge: str) -> float | None:
    """The shadow, which judges a running job, has the measurements and not the schedd's rounded figures."""
    if resource == "restarts":
        return ad.number(gauge)
    return Usage(ad).memory if resource == "memory" else Usage(ad).disk


def _by_slot(ad: Ad, machine: Machine | None, governed: Collection[str]) -> Iterator[Ceiling]:
    """The slot's size is what a machine enforces. An edit or an expression can move the request away from it."""
    usage, known = Usage(ad), machine.policy if machine else None
    is_capped = bool(known and known.caps_memory)
    asked = None if "memoryusage" in names_in(ad.stored("RequestMemory") or "") else usage.memory_request
    # Where a machine is known to enforce nothing, only a figure that the owner chose is worth a warning.
    is_watched = "memory" not in governed and bool(asked or not known)
    if usage.memory and (is_capped or is_watched) and (size := ad.integer("MemoryProvisioned") or asked):
        yield Ceiling("memory", usage.memory, size)
    # A default request for disk is the size of the input, and one that the job has outgrown is not enforced.
    is_watched = "disk" not in governed and "diskusage" not in names_in(ad.stored("RequestDisk") or "")
    size = ad.integer("DiskProvisioned") or usage.disk_request
    if is_watched and usage.disk and size and usage.disk < size:
        yield Ceiling("disk", usage.disk, size)
