"""Plain facts about jobs, as they cross from the pool to the rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, Final, NamedTuple, TypeVar

T = TypeVar("T")
Value = str | int | float | bool | None


class Status(IntEnum):
    IDLE = 1
    RUNNING = 2
    REMOVED = 3
    COMPLETED = 4
    HELD = 5
    TRANSFERRING_OUTPUT = 6
    SUSPENDED = 7

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")


ACTIVE = (Status.RUNNING, Status.TRANSFERRING_OUTPUT, Status.SUSPENDED)  # it has a machine
ENDED = (Status.REMOVED, Status.COMPLETED)
_STATUSES: dict[Value, Status] = {status.value: status for status in Status}


class JobId(NamedTuple):
    cluster: int
    proc: int

    def __str__(self) -> str:
        return f"{self.cluster}.{self.proc}" if self.proc >= 0 else str(self.cluster)

    @property
    def is_factory(self) -> bool:
        """It stands for a cluster's own ad, from which the schedd materializes its jobs."""
        return self.proc < 0

    @classmethod
    def of_factory(cls, cluster: int) -> "JobId":
        return cls(cluster, -1)

    @classmethod
    def parse(cls, text: str) -> "JobId":
        cluster, proc = text.split(".")
        return cls(int(cluster), int(proc))


@dataclass(frozen=True, order=True)
class Schedd:
    """Identified by pool and name alone, so `Schedd(pool, name)` is enough to reach it again."""

    pool: str
    name: str
    collector: str = field(default="", compare=False)  # for -pool; empty for the pool of CONDOR_CONFIG
    domain: str = field(default="", compare=False)
    address: str = field(default="", compare=False)
    version: str = field(default="", compare=False)
    tools: str = field(default="condor", compare=False)  # "condor_ce" where the commands are condor_ce_q and so on


NO_SCHEDD = Schedd("", "")  # where a pasted job lives


class Ad:
    """A ClassAd as plain data, which never changes. Names ignore case, and an undefined value is None."""

    __slots__ = ("_lower_case", "_values", "expressions", "family")

    def __init__(self, values: Mapping[str, Value] = {}, expressions: Mapping[str, str] = {}) -> None:
        self._values = values
        self.expressions = expressions  # all that is no literal, as stored
        self._lower_case: dict[str, str] | None = None
        self.family = id(self)  # the ads of one have the same attributes, and differ only where they `vary`

    def varies(self, name: str) -> bool:
        return False

    @property
    def values(self) -> Mapping[str, Value]:
        return self._values

    @property
    def spellings(self) -> dict[str, str]:
        """Its names, by their lower case."""
        if self._lower_case is None:
            self._lower_case = _by_lower_case(*self._values, *self.expressions)
        return self._lower_case

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ad) and (self.values, self.expressions) == (other.values, other.expressions)

    def __repr__(self) -> str:
        return f"Ad({self.values}, {self.expressions})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Ad, (self.values, self.expressions)

    def spelling(self, name: str) -> str | None:
        return name if name in self._values else self.spellings.get(name.lower())

    def __iter__(self) -> Iterator[str]:
        return iter(self.spellings.values())

    def __contains__(self, name: str) -> bool:
        return name.lower() in (self._lower_case or self.spellings)

    def get(self, name: str) -> Value:
        value = self._values.get(name)
        if value is None and (spelling := (self._lower_case or self.spellings).get(name.lower())):
            return self._values.get(spelling)
        return value

    def text(self, name: str) -> str:
        value = self.get(name)
        return value if type(value) is str else ""

    def number(self, name: str) -> float | None:
        value = self.get(name)
        return value if type(value) is int or type(value) is float else None

    def integer(self, name: str) -> int | None:
        value = self.number(name)
        return None if value is None else int(value)

    def flag(self, name: str) -> bool:
        return self.get(name) is True

    def expression(self, name: str) -> str:
        """Its text, unless it is a literal or not there."""
        return self.expressions.get(self.spelling(name) or "", "")

    def stored(self, name: str) -> str | None:
        """The attribute as ClassAd text, unevaluated."""
        spelling = self.spelling(name)
        if spelling is None:
            return None
        return self.expressions.get(spelling) or literal(self.get(spelling))


@lru_cache(maxsize=256)  # the ads of one query have the same few sets of names
def _by_lower_case(*names: str) -> dict[str, str]:
    return {name.lower(): name for name in names}


def literal(value: Value) -> str:
    """A value as ClassAd text."""
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\0", "") + '"'
    if isinstance(value, bool):
        return str(value).lower()
    return "undefined" if value is None else repr(value)


class JobKey(NamedTuple):
    pool: str
    schedd: str
    cluster: int
    proc: int


class _WithFacts:
    """Gives a job room for what is `remembered` of it."""


@dataclass(slots=True, eq=False)
class Job(_WithFacts):
    schedd: Final[Schedd]
    id: Final[JobId]
    ad: Final[Ad]
    in_queue: Final[bool] = True
    partial: Final[bool] = False  # the ad holds only the attributes that were asked for
    status: Status = field(init=False)
    key: JobKey = field(init=False, repr=False)
    is_live: bool = field(init=False, repr=False)  # it came from a schedd that can be asked again, and not from a paste
    entered_at: float = field(init=False, repr=False)  # its present state; 0 if that is not known
    # These are for a job of a kept listing: see Pool.listing.
    is_kept: bool = field(default=False, init=False, repr=False)
    is_followed: bool = field(default=False, init=False, repr=False)  # its whole ad is to come with the next listing
    whole: "Job | None" = field(default=None, init=False, repr=False)  # as it came with this one

    def __post_init__(self) -> None:
        self.status = _STATUSES.get(self.ad.get("JobStatus")) or Status.IDLE
        self.key = JobKey._make((self.schedd.pool, self.schedd.name, *self.id))
        self.is_live = bool(self.schedd.name)
        self.entered_at = self.ad.number("EnteredCurrentStatus") or 0

    def changed(self, values: Mapping[str, Value] = {}, expressions: Mapping[str, str] = {}) -> "Job":
        """A copy with these attributes set."""
        old = self.ad
        names = {old.spelling(name) for name in (*values, *expressions)}
        ad = Ad(
            {name: value for name, value in old.values.items() if name not in names} | dict(values),
            {name: text for name, text in old.expressions.items() if name not in names} | dict(expressions),
        )
        return self.with_ad(ad)

    def with_ad(self, ad: Ad) -> "Job":
        """A copy that is as kept as this one, and of which nothing is remembered."""
        copy = replace(self, ad=ad)
        copy.is_kept = self.is_kept
        return copy

    @cached_property
    def left_at(self) -> float:
        """When it left the queue. A policy that removes a held or idle job leaves EnteredCurrentStatus as it was."""
        return max(self.entered_at, self.ad.number("JobFinishedHookDone") or 0)

    @property
    def hold_code(self) -> int | None:
        return self.ad.integer("HoldReasonCode") if self.status is Status.HELD else None

    @property
    def owner(self) -> str:
        return self.ad.text("Owner") or self.ad.text("User").partition("@")[0]

    @property
    def account(self) -> "Account":
        return Account(self.schedd.pool, self.ad.text("User") or self.owner)


@dataclass(frozen=True, order=True)
class Account:
    pool: str
    user: str  # name@domain, or a bare name, which takes the pool's domain

    def owns(self, job: Job) -> bool:
        user = job.ad.text("User") or job.owner
        return self.pool == job.schedd.pool and (
            user == self.user or ("@" not in self.user and user == f"{self.user}@{job.schedd.domain}")
        )


def remembered(function: Callable[[Job], T]) -> Callable[[Job], T]:
    """Works a fact out once for each job. The jobs of a long listing serve many questions."""
    name, fact = f"{function.__module__} {function.__name__}".replace(".", " "), cached_property(function)
    fact.__set_name__(Job, name)
    setattr(Job, name, fact)
    return attrgetter(name)  # which is faster than any function in Python


def columns(jobs: Sequence[Job], *names: str) -> list[list[Value]]:
    """Each attribute's value in every job."""
    return [[job.ad.get(name) for job in jobs] for name in names]


def values_in(jobs: Iterable[Job], *names: str) -> list[dict[Value, Job]]:
    """For each attribute its different values, each with a job that has it. It looks only where they can differ."""
    families: defaultdict[int, list[Job]] = defaultdict(list)
    for job in jobs:
        families[job.ad.family].append(job)
    return [
        {job.ad.get(name): job for own in families.values() for job in (own if own[0].ad.varies(name) else own[:1])}
        for name in names
    ]


def present_in(jobs: Iterable[Job], *names: str) -> list[str]:
    """Those of the attributes that any job has, as a value or as an expression."""
    ads = {job.ad.family: job.ad for job in jobs}.values()
    return [name for name in names if any(name in ad for ad in ads)]


def having(jobs: Sequence[Job], name: str) -> list[Job]:
    """Those in which the attribute has a value."""
    return [job for job in jobs if job.ad.get(name) is not None] if present_in(jobs, name) else []


def by_schedd(jobs: Iterable[Job]) -> dict[Schedd, list[Job]]:
    groups: dict[Schedd, list[Job]] = {}
    for _, run in groupby(jobs, attrgetter("key.pool", "key.schedd")):  # to compare the schedds takes far longer
        groups.setdefault((own := [*run])[0].schedd, []).extend(own)
    return groups


def in_state(jobs: Iterable[Job], status: Status) -> list[Job]:
    return [job for job in jobs if job.status is status]


def by_status(jobs: Iterable[Job]) -> dict[Status, list[Job]]:
    groups: defaultdict[Status, list[Job]] = defaultdict(list)
    for job in jobs:
        groups[job.status].append(job)
    return dict(groups)


@remembered
def machine_of(job: Job) -> str:
    """Where it runs, or last ran."""
    return (job.ad.text("RemoteHost") or job.ad.text("LastRemoteHost")).rpartition("@")[2]


@remembered
def batch_name(job: Job) -> str:
    return job.ad.text("JobBatchName")
