"""Policies taken apart into limits, each of which is enough to hold or remove a job."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from rules.expr.alternatives import Alternative, alternatives, joined
from rules.expr.expressions import ORDERINGS, attribute_names, builds_code, functions, references, substituted
from rules.expr.syntax import tree
from rules.model.codes import Universe
from rules.model.job import Ad
from rules.model.site import Limits
from rules.policy.clauses import CONFIG_PREFIX, MACHINE_POLICIES, Action, Clause, Policy, Topic, own_policies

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
CPU_TIMES = frozenset(f"{total}remote{mode}cpu" for total in ("", "cumulative") for mode in ("user", "sys"))

# What moves while a job runs, in no way that could be projected.
_MOVING = re.compile(
    r"ImageSize.*|ProportionalSetSize.*|[CG]PUs(Average|Memory)?Usage|(Recent)?Block(Read|Write).*|Bytes(Sent|Recvd)"
    r"|Network(In|Out)|IOWait|ScratchDirFileCount|TotalSuspensions|Clock(Min|Day)",
    re.IGNORECASE,
)
# A shadow or a grid manager adds the current run to RemoteWallClockTime before it tries a policy. The schedd, which
# judges DAGMan, does not, and nor does a job router.
_IS_COUNTED = f'JobUniverse =!= {Universe.SCHEDULER} && (Managed =!= "External" || JobUniverse =?= {Universe.GRID})'
_WALL_CLOCK = (
    "((RemoteWallClockTime ?: 0)"
    f" + (JobStatus == 2 && {_IS_COUNTED} ? {CLOCK} - (ShadowBday ?: EnteredCurrentStatus) : 0))"
)
_EXECUTING_SINCE = "max({JobCurrentStartExecutingDate, TransferOutFinished ?: 0})"  # a checkpoint restarts this clock
_IN_STATE = "JobStatus == {} && time() - EnteredCurrentStatus > {}".format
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
    too_long: bool = False  # to be evaluated, so the clauses stand for nothing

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
    def is_timed(self) -> bool:
        return is_timed(self.text)

    @cached_property
    def counts_cpu(self) -> bool:
        return not CPU_TIMES.isdisjoint(attribute_names(self.text.lower()))

    @cached_property
    def is_unforeseeable(self) -> bool:
        on_machine = self.policy.name in MACHINE_POLICIES
        return self.too_long or any(is_unforeseeable(each, on_machine=on_machine) for each in self.clauses)

    @cached_property
    def gauge(self) -> str:
        """The attribute, in lower case, whose growth it limits."""
        names = (name.lower() for name in attribute_names(" ".join(self.measures)))
        return next((name for name in names if name in GAUGES and GAUGES[name][0] == self.topic), "")

    @cached_property
    def knob(self) -> str:
        """The job's attribute that sets the length of a time limit, such as MaxRuntime."""
        nodes = (node for each in self.measures for node in tree(each).walk() if node.kind in ORDERINGS)
        sides = (node.parts[:: -1 if "<" in node.kind else 1] for node in nodes)
        lengths = " ".join(parts[-1].text for parts in sides if is_timed(parts[0].text))
        names = [name for name in attribute_names(lengths) if name.lower() not in STARTS and not is_timed(name)]
        return names[0] if len(names) == 1 and self.topic in ("runtime", "held", "idle") else ""


@lru_cache(4096)
def on_one_clock(text: str) -> str:
    """With every way of telling the time turned into CLOCK."""
    return substituted(text, CLOCKS | {"remotewallclocktime": _WALL_CLOCK})


@lru_cache(4096)
def is_timed(text: str) -> bool:
    return CLOCK in attribute_names(on_one_clock(text))


@lru_cache(4096)
def is_unforeseeable(clause: str, *, on_machine: bool = False) -> bool:
    """It is left to chance, comes and goes with the time of day, or reads a measurement that has no trend."""
    recurs = any(
        is_timed(node.text) if node.kind == "%" else node.calls("formatTime") or node.calls("splitTime")
        for node in tree(clause).walk()
    )
    moves = any(_MOVING.fullmatch(name) or (on_machine and scope == "target") for scope, name in references(clause))
    return recurs or moves or builds_code(clause) or "random" in functions(clause)


@lru_cache(256)
def limits_in(policy: Policy) -> tuple[Limit, ...]:
    return tuple(Limit(policy, way) for way in alternatives(policy.expression))


def periodic_policies(ad: Ad) -> list[Policy]:
    """All that the job itself sets and that can end it while it is queued."""
    periodic = [policy for policy in own_policies(ad) if policy.name != "OnExitHold"]
    return [*(policy for policy in _BUILT_IN if policy.name in ad), *periodic]


def profile_policies(limits: Limits) -> Sequence[Policy]:
    """A site profile's figures as a policy, for a schedd that does not tell its own."""
    terms = [
        limits.held and _IN_STATE(5, round(limits.held)),
        limits.idle and _IN_STATE(1, round(limits.idle)),
        limits.restarts and f"JobRunCount > {limits.restarts}",
        limits.disk_kib and f"DiskUsage > {limits.disk_kib}",
        limits.removes_over_memory and "ResidentSetSize > RequestMemory * 1024",
    ]
    removals = [Policy(f"{CONFIG_PREFIX}REMOVE", "remove", term) for term in terms if isinstance(term, str)]
    return [*profile_run_time(limits), *removals]


def profile_run_time(limits: Limits) -> Sequence[Policy]:
    """It also stands in for a machine that does not tell its policy."""
    if not (seconds := f"({limits.running_per_job})" if limits.running_per_job else round(limits.running or 0)):
        return []
    action: Action = limits.over_time
    return [
        Policy(CONFIG_PREFIX + action.upper(), action, f"JobUniverse == {Universe.VANILLA} && {_IN_STATE(2, seconds)}")
    ]
