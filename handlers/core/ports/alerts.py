"""What alerts need from the pool and from the store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from handlers.core.alert_records import (
    BlindSpot,
    Checkpoint,
    Preferences,
    QueuedMessage,
    Rank,
    Renewal,
    SentAlert,
    Watch,
)
from handlers.core.ports.pool import Gap
from handlers.core.request import Posted
from rules.campaigns.runs import CpuReading
from rules.model.job import Job, JobKey, Schedd
from rules.model.site import Limits
from rules.policy.clauses import Clause
from rules.policy.deadlines import Ceiling, Deadline, Outlook, Release, Sample, SitePolicy
from rules.policy.warning_leads import WarningLeads

T = TypeVar("T")


@dataclass(frozen=True)
class ScanWindow:
    """For one schedd."""

    held_since: float
    left_since: float
    thorough: bool  # also every job that has a policy of its own, or uses little CPU
    following: Mapping[int, Sequence[int]] = field(default_factory=dict)  # clusters, by the JobStatus of interest
    watched: Sequence[int] = ()


@dataclass(frozen=True)
class ScanRequest:
    now: float
    stages: WarningLeads
    profile: Limits
    attributes: Sequence[str]
    windows: Mapping[Schedd, ScanWindow]


@dataclass(frozen=True)
class QueueScan:
    """The few queued jobs of one schedd that may need an alert."""

    jobs: Sequence[Job] = ()
    deadlines: Mapping[JobKey, Deadline] = field(default_factory=dict)
    ceilings: Mapping[JobKey, Sequence[Ceiling]] = field(default_factory=dict)
    factories: Sequence[int] = ()  # watched clusters that will still make jobs
    releases: Mapping[JobKey, Release] = field(default_factory=dict)
    clauses: Mapping[JobKey, Clause] = field(default_factory=dict)  # that held jobs

    def __add__(self, other: "QueueScan") -> "QueueScan":
        return QueueScan(
            [*self.jobs, *other.jobs],
            {**self.deadlines, **other.deadlines},
            {**self.ceilings, **other.ceilings},
            [*self.factories, *other.factories],
            {**self.releases, **other.releases},
            {**self.clauses, **other.clauses},
        )


class Forecaster(Protocol):
    """`profile` stands in for a policy that cannot be read."""

    def policy(self, schedd: Schedd, profile: Limits) -> SitePolicy:
        """Raises PoolError."""

    def machine_policies(self, pool: str) -> list[tuple[int, SitePolicy]]:
        """Each with its number of slots. That of the machines which could not be read is `assumed`."""

    def outlook(self, jobs: Sequence[Job], now: float, profile: Limits) -> Outlook:
        """When time alone brings a policy down on each job. Partial jobs must hold policy.deadlines.ATTRIBUTES.

        Raises PoolError.
        """

    def first_hits(self, groups: Sequence[Sequence[Job]], now: float, profile: Limits) -> Outlook:
        """The same for the few of many jobs that are the first of their group to be hit: see policy.foremost."""

    def scan(self, request: ScanRequest) -> tuple[Mapping[Schedd, QueueScan], Sequence[Gap]]: ...


class Outbox(Protocol):
    def add(self, queued: QueuedMessage, now: float, *, rewrite: bool = False) -> None:
        """If its key has been used, nothing changes, unless it has other words and `rewrite` is set."""

    def get(self, key: str) -> QueuedMessage | None: ...

    def due(self, now: float, down_to: Rank = Rank.NEWS) -> list[tuple[str, str]]:
        """Keys and recipients, the most urgent first, but none that a pause holds back."""

    def is_stuck(self, tries: int) -> bool:
        """Whether a DM has failed so often, and nothing that was queued since has been sent."""

    def unposted(self) -> dict[str, float]:
        """The keys of the messages that wait to be posted, and when each is due."""

    def settle(self, queued: QueuedMessage, posted: Posted | None) -> None:
        """This version needs no more tries, even if the database can record that only later."""

    def postpone(self, key: str, until: float, failures: int) -> None: ...

    def pause(self, queued: QueuedMessage, until: float) -> None:
        """Holds back its like: a platform limits updates, posts in channels and DMs separately."""


class Records(Protocol[T]):
    def read(self, *key: str) -> dict[str, T]:
        """Those whose key begins with these parts, by their whole key."""

    def keep(self, record: T | None, now: float, *key: str, messages: Sequence[QueuedMessage] = ()) -> None:
        """None deletes it. The messages are added to the outbox, or rewritten there, in the same transaction."""


@dataclass(frozen=True)
class AlertStore:
    live: Records[list[SentAlert]]  # by person
    rehearsed: Records[list[SentAlert]]
    preferences: Records[Preferences]  # by person
    watches: Records[Watch]  # by person and Watch.key
    renewals: Records[Renewal]  # by proxy file
    checkpoints: Records[Checkpoint]  # by POOL/schedd
    blind_spots: Records[BlindSpot]  # by POOL/schedd, or POOL for its collector
    cpu: Records[dict[str, CpuReading]]  # by POOL/schedd, and then by job_tag

    def sent(self, rehearsal: bool) -> Records[list[SentAlert]]:
        return self.rehearsed if rehearsal else self.live


class Samples(Protocol):
    def record(self, new: Mapping[JobKey, Sample]) -> None: ...

    def of(self, job: JobKey) -> list[Sample]:
        """Oldest first, over all its runs. Only running jobs that a sweep fetched have any."""

    def since(self, when: float) -> dict[JobKey, list[Sample]]: ...
