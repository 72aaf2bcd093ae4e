"""An alert: one cause, and all of one person's jobs that share it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from handlers.core.alert_records import Rank
from handlers.core.context import Context
from handlers.core.ports.alerts import QueueScan, ScanWindow
from handlers.core.ports.pool import Gap
from handlers.core.reply import Message
from handlers.core.sections.alerts import AlertSettings
from rules.model.job import Job, JobKey, Schedd
from rules.policy.clauses import Clause
from rules.policy.deadlines import Ceiling, Deadline

# The kinds that a person can mute, most urgent first, with the word for each.
KINDS = {
    "runtime-limit": "runtime",
    "memory-limit": "memory",
    "disk-limit": "disk",
    "proxy-expiring": "proxy",
    "proxy-renewed": "proxy",
    "hold-limit": "hold-limit",
    "restart-limit": "restarts",
    "idle-limit": "idle",
    "dying": "failing",
    "dag-failed": "dag",
    "hung": "hung",
    "removed": "removed",
    "newly-held": "held",
}
# These tell of what has happened, so they are never resolved.
EVENTS = frozenset({"removed", "watch", "dying", "dag-failed", "hung"})


@dataclass(frozen=True)
class Alert:
    kind: str
    cause: str
    title: str
    jobs: Sequence[Job]  # the most urgent first
    stages: Mapping[str, int]  # by the tag of each job or proxy
    describe: Callable[[Context], Message | None]  # it may ask the pool; None if there is nothing to say after all
    deadline: float | None = None
    leads: Sequence[float] = ()  # for a countdown, the time left at each stage
    describe_briefly: Callable[[Context], Message] | None = None  # without asking the pool, if `describe` does

    @property
    def is_last_call(self) -> bool:
        return bool(self.leads) and max(self.stages.values()) >= sum(lead > 0 for lead in self.leads)

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.cause}"


@dataclass(frozen=True)
class PoolScan:
    """What one look at every schedd found."""

    now: float
    settings: AlertSettings
    windows: Mapping[Schedd, ScanWindow]
    queues: Mapping[Schedd, QueueScan]  # of those that answered
    departed: Mapping[Schedd, Sequence[Job]]
    gaps: Sequence[Gap]
    jobs: Sequence[Job]
    deadlines: Mapping[JobKey, Deadline]
    ceilings: Mapping[JobKey, Sequence[Ceiling]]
    hold_causes: Mapping[JobKey, str]  # of the held jobs that do not just pause themselves
    clauses: Mapping[JobKey, Clause]  # that held them
    of_campaigns: Mapping[JobKey, Alert] = field(default_factory=dict)  # by each one's first job


Told = Callable[[str], Mapping[str, int]]  # for a kind, the stage that the person has been told of for each tag
Detect = Callable[[Sequence[Job], Told], list[Alert]]


def urgency(kind: str) -> int:
    """0 for the most urgent."""
    return list(KINDS).index(kind) if kind in KINDS else len(KINDS)


def rank_of(kind: str, is_last_call: bool) -> Rank:
    """A job near its memory or disk may get no other warning."""
    if is_last_call or kind in ("memory-limit", "disk-limit"):
        return Rank.LAST_WARNING
    return Rank.NEWS if kind in ("newly-held", "removed", "dag-failed", "hung") else Rank.USUAL
