"""What policies will do to jobs, as plain facts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from rules.model.codes import HoldCode
from rules.model.job import Job, JobKey, Status
from rules.policy.clauses import CONFIG_PREFIX, MACHINE_POLICIES, Action, Topic
from rules.policy.limits import Limit, Resource
from rules.policy.site_rules import Transform

OWN_POLICIES = ("PeriodicHold", "PeriodicRemove", "PeriodicVacate")  # older tools write false for one that is not set
OWN_TIMES = ("TimerRemove", "AllowedJobDuration", "AllowedExecuteDuration")
OWN_LIMITS = (*OWN_POLICIES, *OWN_TIMES)
# With these, a partial job needs no second query under the usual policies.
ATTRIBUTES = (
    *("EnteredCurrentStatus", "QDate", "JobUniverse", "HoldReasonCode", "Managed", "ShadowBday"),
    *("JobCurrentStartExecutingDate", "TransferOutFinished", "JobCurrentStartDate", "RemoteHost", "RemotePool"),
    *(*OWN_LIMITS, "PeriodicRelease"),
)
# For the jobs that have a policy which needs them.
MORE_ATTRIBUTES = (
    *("PeriodicHoldSubCode", "OnExitHold", "ExitCode", "ExitBySignal", "NumHolds", "ManagedManager"),
    *("MaxJobRetirementTime", "JobMaxVacateTime"),
    *("StatsLifetimeStarter", "RemoteUserCpu", "RemoteSysCpu", "RemoteWallClockTime"),
)


def has_own_limit(job: Job) -> bool:
    return any(job.ad.stored(name) not in (None, "false") for name in OWN_LIMITS)


def is_spooling(job: Job) -> bool:
    return job.hold_code == HoldCode.SPOOLING_INPUT


@dataclass(frozen=True)
class Deadline:
    """When a policy hits a job that stays as it is."""

    at: float  # not after now if the policy is true already
    action: Action
    topic: Topic
    policy: str  # the configuration key or job attribute
    clause: str
    state: Status  # in which it is hit
    length: float  # of the whole limit, in seconds
    assumed: bool = False  # from the site's profile, since the real policy could not be read
    knob: str = ""  # the job's attribute that sets the length
    imposed: bool = False  # the job's attribute was set by a transform of the site's
    cpu: float = 0  # the CPU seconds that it allows, if that is the limit; `at` is then an estimate

    @property
    def is_sites(self) -> bool:
        return self.imposed or self.policy.startswith(CONFIG_PREFIX) or self.policy in MACHINE_POLICIES


Why = Literal["unforeseeable", "too long", "no CPU time yet"]


@dataclass(frozen=True)
class Doubt:
    """A clause that applies to a job, and may turn true at any time."""

    policy: str
    action: Action
    clause: str
    why: Why


@dataclass(frozen=True)
class Release:
    """A job that holds itself, and will release itself."""

    at: float
    by_design: bool  # it pauses, and has not failed


@dataclass(frozen=True)
class Outlook:
    deadlines: Mapping[JobKey, Deadline] = field(default_factory=dict)
    doubts: Mapping[JobKey, Doubt] = field(default_factory=dict)
    releases: Mapping[JobKey, Release] = field(default_factory=dict)
    on_unread_machines: frozenset[JobKey] = frozenset()

    def __or__(self, other: "Outlook") -> "Outlook":
        return Outlook(
            {**self.deadlines, **other.deadlines},
            {**self.doubts, **other.doubts},
            {**self.releases, **other.releases},
            self.on_unread_machines | other.on_unread_machines,
        )


@dataclass(frozen=True)
class Ceiling:
    """How much a job may use: memory in MB, disk in KiB, restarts as the number of starts."""

    resource: Resource
    used: float
    allowed: float
    action: Action | Literal[""] = ""  # empty where it is only the slot's size, which a machine may enforce
    policy: str = ""
    assumed: bool = False
    follows_request: bool = True  # a larger request would raise it
    imposed: bool = False


@dataclass(frozen=True)
class Bound:
    """A limit of the site's, with its figure where that is the same for every job."""

    limit: Limit
    states: tuple[Status, ...]
    conditions: tuple[str, ...]  # the clauses that say which jobs it is for
    seconds: float | None = None
    since: str = ""  # the attribute from which the seconds count
    amount: float | None = None  # the most that is allowed, in a Ceiling's units
    share: float | None = None  # or as a share of the request
    cpu: float | None = None  # seconds of CPU time

    @property
    def stops_only_a_restart(self) -> bool:
        """It counts the starts of idle jobs alone, so the start that breaks it still runs."""
        return self.limit.topic == "restarts" and Status.IDLE in self.states and Status.RUNNING not in self.states

    def looms_over(self, state: Status) -> bool:
        return state in self.states or (state is Status.RUNNING and self.stops_only_a_restart)


@dataclass(frozen=True)
class SitePolicy:
    bounds: Sequence[Bound]
    assumed: bool = False
    transforms: Sequence[Transform] = ()
    for_machines: Sequence[Bound] = ()  # from the profile, for jobs whose machine cannot be read

    @cached_property
    def timed(self) -> dict[Status, list[Bound]]:
        """For each state, the limits that the passing of time can break."""
        timed = [bound for bound in self.bounds if bound.limit.is_timed or bound.limit.counts_cpu]
        return {state: [bound for bound in timed if state in bound.states] for state in Status}

    @property
    def most_starts(self) -> int | None:
        """How often any job may start."""
        bounds = (bound for bound in self.bounds if bound.limit.topic == "restarts" and not bound.conditions)
        return min((int(bound.amount) for bound in bounds if bound.amount is not None), default=None)


class Sample(NamedTuple):
    at: float
    memory: int | None  # MB
    disk: int | None  # KiB
