"""The one constraint of a sweep. A schedd pays for every comparison on every job, so it branches on the state first.

It is made from the site's policy and from numbers. Of a job's own expressions it only asks whether there are any.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bot.pool.constraints import among
from bot.pool.daemons import LEFT_THE_QUEUE
from handlers.core.ports.alerts import ScanRequest, ScanWindow
from rules.campaigns.runs import BUSY, SHORTEST_HANG
from rules.expr.alternatives import joined
from rules.expr.expressions import substituted
from rules.model.codes import HoldCode
from rules.model.job import Status, literal
from rules.policy.deadlines import Bound, SitePolicy
from rules.policy.limits import CLOCK, CPU_TIMES, is_timed, on_one_clock
from rules.policy.warning_leads import SAMPLED_SHARE

_HAS_OWN_POLICY = (
    "(AllowedJobDuration ?: AllowedExecuteDuration ?: TimerRemove) isnt undefined"
    ' || size(unparse(PeriodicHold)) > size("false") || size(unparse(PeriodicRemove)) > size("false")'
    ' || size(unparse(PeriodicVacate)) > size("false")'
)
_MOST_CLUSTERS = 2048  # that are named one by one
_PARTS = 11  # a prime, so that ids which go up in steps still spread
_MOST_SLOTS = 100
# A warning is due in the last half of a limit at the earliest, and the schedd's figure is some minutes old.
_MORE_CPU = {name: f"(4 * {name})" for name in CPU_TIMES}
_STOPPED_CLOCK = {"remotewallclocktime": "0"}  # it counts only while a job runs
_SLOT_SIZES = {
    "memory": ("MemoryUsage", "(MemoryProvisioned ?: RequestMemory)"),
    "disk": ("DiskUsage", "(DiskProvisioned ?: RequestDisk)"),
}
_NEAR_SLOT_SIZE = (
    "{1} > {0} * {2}".format(SAMPLED_SHARE, *_SLOT_SIZES["memory"]),
    # A default request equals the usage by definition, which must not bring every such job in.
    "{1} > {0} * {2} && (DiskUsage_RAW ?: {1}) < {2}".format(SAMPLED_SHARE, *_SLOT_SIZES["disk"])
    + " && (DiskUsage != RequestDisk || unparse(RequestDisk) == string(RequestDisk))",
)


class Share(NamedTuple):
    """One of so many parts of a queue, for a sweep that finds more than one call can bring."""

    number: int
    of: int

    def split(self) -> list["Share"]:
        return [Share(self.number + step * self.of, _PARTS * self.of) for step in range(_PARTS)]

    def within(self, constraint: str) -> str:
        part = f"(ClusterId + (ProcId ?: 0)) % {self.of} == {self.number}"
        return f"{part} && ({constraint})" if self.of > 1 else constraint


WHOLE = Share(0, 1)


def queue_constraint(
    site: SitePolicy, on_machines: Sequence[Bound], retiring: Collection[str], request: ScanRequest, window: ScanWindow
) -> str:
    terms = {state: list(_terms(state, site, request, window)) for state in (Status.IDLE, Status.HELD, Status.RUNNING)}
    terms[Status.RUNNING] += sorted(set(_near_machine_limits(on_machines, retiring, request)))
    idle, held, running = map(_any_of, terms.values())
    removed = f"{LEFT_THE_QUEUE} > {int(window.left_since)}"
    by_state = (
        f"JobStatus == 1 ? {idle} : JobStatus == 5 ? {held} : JobStatus == 3 ? {removed}"
        f" : JobStatus != 4 && ({running})"
    )
    return _any_of([*_clusters(window.watched), by_state]) if window.watched else by_state


def _near_machine_limits(bounds: Sequence[Bound], retiring: Collection[str], request: ScanRequest) -> Iterator[str]:
    """Only figures go to the schedd, since others than the site may run a machine. Without one, all jobs are read."""
    if retiring:
        names = ", ".join(map(literal, retiring))
        yield f"member(RemoteHost, {{{names}}})" if len(retiring) <= _MOST_SLOTS else "true"
    for bound in (each for each in bounds if not each.limit.is_unforeseeable):
        limit = bound.limit
        if bound.seconds is not None and not limit.gauge:
            seconds = max(bound.seconds, limit.policy.grace)
            horizon = request.now + request.stages.earliest(limit.topic, Status.RUNNING, seconds)
            yield f"{bound.since} <= {int(horizon - seconds)}"
            yield from ["(MaxJobRetirementTime ?: JobMaxVacateTime) isnt undefined"] if limit.policy.grace else []
        elif bound.share is not None and limit.topic in _SLOT_SIZES:
            used, size = _SLOT_SIZES[limit.topic]
            yield f"{used} > {SAMPLED_SHARE * bound.share:.2f} * min({{{size}, Request{limit.topic}}})"
        elif limit.is_timed or limit.counts_cpu or limit.gauge:
            yield "true"


def _terms(state: Status, site: SitePolicy, request: ScanRequest, window: ScanWindow) -> Iterator[str]:
    recent = f"EnteredCurrentStatus > {int(window.held_since)}"
    if state is Status.HELD:
        expected = (HoldCode.SUBMITTED_ON_HOLD, HoldCode.SPOOLING_INPUT)
        yield " && ".join([recent, *(f"HoldReasonCode =!= {code}" for code in expected)])
    if request.stages.proxy:
        yield f"x509UserProxyExpiration <= {int(request.now + request.stages.proxy[0])}"
    yield from _clusters(window.following.get(state, ()))
    if window.thorough:
        yield _HAS_OWN_POLICY
    elif state is Status.RUNNING:  # its own limit may be shorter than the wait for a thorough sweep
        yield f"{recent} && ({_HAS_OWN_POLICY})"
    if state is Status.RUNNING:
        yield from _NEAR_SLOT_SIZE
    if state is Status.RUNNING and window.thorough:  # it may hang
        age = f"({int(request.now)} - JobCurrentStartDate)"
        yield f"{age} > {SHORTEST_HANG} && RemoteUserCpu < {BUSY} * {age}"
    for bound in site.bounds:
        if bound.looms_over(state) and not bound.limit.is_unforeseeable:
            yield from _near(bound, state, request)


def _near(bound: Bound, state: Status, request: ScanRequest) -> Iterator[str]:
    limit, stages = bound.limit, request.stages
    text = on_one_clock(limit.text)
    is_ticking = is_timed(limit.text if state is Status.RUNNING else substituted(limit.text, _STOPPED_CLOCK))
    if limit.counts_cpu and state is Status.RUNNING:
        horizon = int(request.now + stages.earliest(limit.topic, state, None))
        yield from (
            substituted(text, more | {CLOCK.lower(): str(horizon)}) for more in (_MORE_CPU, {})[: 1 + is_ticking]
        )
    elif is_ticking and (lead := stages.earliest(limit.topic, state, bound.seconds)):
        horizon = int(request.now + lead)
        if bound.seconds is None:
            yield substituted(text, {CLOCK.lower(): str(horizon)})
        else:
            conditions = [each for each in bound.conditions if not is_timed(each)]
            yield joined((f"{bound.since} <= {horizon - int(bound.seconds)}", *conditions))
    now = {CLOCK.lower(): str(int(request.now))}
    if limit.gauge and limit.topic != "restarts" and state is Status.RUNNING:
        yield substituted(text, now | {limit.gauge: f"({limit.gauge} / {SAMPLED_SHARE})"})
    elif limit.gauge and limit.topic == "restarts" and stages.restarts and state is not Status.HELD:
        if bound.amount is None:
            yield substituted(text, now | {limit.gauge: f"({limit.gauge} + {stages.restarts[0] + 1})"})
        else:
            yield joined((f"{limit.gauge} >= {max(2, int(bound.amount) - stages.restarts[0])}", *bound.conditions))


def _any_of(terms: Sequence[str]) -> str:
    """Even brackets cost the schedd time, so only a term with a choice in it gets them."""
    return " || ".join(f"({term})" if "?" in term else term for term in terms) or "false"


def _clusters(clusters: Sequence[int]) -> list[str]:
    return [among((), clusters, _MOST_CLUSTERS)] if clusters else []
