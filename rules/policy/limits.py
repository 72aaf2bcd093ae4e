"""Policies taken apart into limits, each of which is enough to hold or remove a job."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from rules.expr.alternatives import Alternative, alternatives, joined
from rules.expr.expressions import attribute_names, substituted
from rules.expr.syntax import tree
from rules.model.codes import Universe
from rules.model.job import Ad
from rules.model.site import Limits
from rules.policy.clauses import CONFIG_PREFIX, Clause, Policy, Topic, own_policies

CLOCK = "CurrentTime"  # time() cannot be overridden, but this can be set in an ad
CLOCKS = dict.fromkeys(("time()", "servertime", "currenttime"), CLOCK)
Resource = Literal["memory", "disk", "restarts"]

# What a limit can be set on, and the factor to MB of memory, KiB of disk, or starts.
GAUGES: dict[str, tuple[Resource, float]] = {
    "memoryusage": ("memory", 1),
    "residentsetsize": ("memory", 1 / 1024),
    "residentsetsize_raw": ("memory", 1 / 1024),
    "diskusage": ("disk", 1),
    "diskusage_raw": ("disk", 1),
    "jobruncount": ("restarts", 1),
    "numjobstarts": ("restarts", 1),
    "numshadowstarts": ("restarts", 1),
}
STARTS = frozenset(
    {"enteredcurrentstatus", "qdate", "shadowbday", "jobstartdate"}
    | {"jobcurrentstartdate", "jobcurrentstartexecutingdate"}
)

# The shadow adds the current run to RemoteWallClockTime before it tries a policy.
_WALL_CLOCK = f"((RemoteWallClockTime ?: 0) + (JobStatus == 2 ? {CLOCK} - (ShadowBday ?: EnteredCurrentStatus) : 0))"
_EXECUTING_SINCE = "max({JobCurrentStartExecutingDate, TransferOutFinished ?: 0})"  # a checkpoint restarts this clock
# Limits that HTCondor enforces in its code, as the expressions that they amount to.
_BUILT_IN = (
    Policy("AllowedJobDuration", "hold", "JobStatus == 2 && time() - ShadowBday >= AllowedJobDuration"),
    Policy(
        "AllowedExecuteDuration",
        "hold",
        "JobStatus == 2 && JobCurrentStartExecutingDate >= ShadowBday"
        f" && time() - {_EXECUTING_SINCE} > AllowedExecuteDuration",
    ),
    Policy("TimerRemove", "remove", "TimerRemove >= 0 && time() > TimerRemove"),
)


@dataclass(frozen=True, eq=False)
class Limit:
    policy: Policy
    clauses: Alternative

    @cached_property
    def text(self) -> str:
        return joined(self.clauses)

    @cached_property
    def topic(self) -> Topic:
        return Clause(self.text).topic

    @cached_property
    def measures(self) -> list[str]:
        return Clause(self.text).measures

    @cached_property
    def gauge(self) -> str:
        """The attribute, in lower case, whose growth it limits."""
        names = (name.lower() for name in attribute_names(" ".join(self.measures)))
        return next((name for name in names if name in GAUGES and GAUGES[name][0] == self.topic), "")

    @cached_property
    def knob(self) -> str:
        """The job's attribute that sets the length of a time limit, such as MaxRuntime."""
        timed = (tree(each) for each in self.measures if is_timed(each))
        lengths = " ".join(node.parts[-1].text for each in timed for node in each.walk() if node.kind in (">", ">="))
        names = [name for name in attribute_names(lengths) if name.lower() not in STARTS and not is_timed(name)]
        return names[0] if len(names) == 1 and self.topic in ("runtime", "held", "idle") else ""


@lru_cache(4096)
def on_one_clock(text: str) -> str:
    """With every way of telling the time turned into CLOCK."""
    return substituted(text, CLOCKS | {"remotewallclocktime": _WALL_CLOCK})


@lru_cache(4096)
def is_timed(text: str) -> bool:
    return CLOCK in attribute_names(on_one_clock(text))


@lru_cache(256)
def limits_in(policy: Policy) -> tuple[Limit, ...]:
    return tuple(Limit(policy, way) for way in alternatives(policy.expression))


def periodic_policies(ad: Ad) -> list[Policy]:
    """All that the job itself sets and that can end it while it is queued."""
    periodic = [policy for policy in own_policies(ad) if policy.name != "OnExitHold"]
    return [*(policy for policy in _BUILT_IN if policy.name in ad), *periodic]


def profile_policies(limits: Limits) -> Sequence[Policy]:
    """A site profile's figures as a policy, for a schedd that does not tell its own."""
    in_state = "JobStatus == {} && time() - EnteredCurrentStatus > {:.0f}".format
    terms = [
        limits.running and f"JobUniverse == {Universe.VANILLA} && " + in_state(2, limits.running),
        limits.held and in_state(5, limits.held),
        limits.idle and in_state(1, limits.idle),
        limits.restarts and f"JobRunCount > {limits.restarts}",
        limits.disk_kib and f"DiskUsage > {limits.disk_kib}",
        limits.removes_over_memory and "ResidentSetSize > RequestMemory * 1024",
    ]
    return [Policy(f"{CONFIG_PREFIX}REMOVE", "remove", term) for term in terms if isinstance(term, str)]
