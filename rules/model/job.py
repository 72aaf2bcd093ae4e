"""Plain facts about jobs, as they cross from the pool to the rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache, wraps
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


@dataclass(slots=True)
class Ad:
    """A ClassAd as plain data. Names ignore case, and an undefined value is None.

    Like a Job it never changes, but a frozen class takes four times as long to make.
    """

    values: Final[Mapping[str, Value]] = field(default_factory=dict)
    expressions: Final[Mapping[str, str]] = field(default_factory=dict)  # all that is no literal, as stored
    _lower_case: dict[str, str] | None = field(default=None, init=False, compare=False, repr=False)

    @property
    def _spellings(self) -> dict[str, str]:
        if self._lower_case is None:
            self._lower_case = _by_lower_case(*self.values, *self.expressions)
        return self._lower_case

    def variants(self, columns: Mapping[str, Sequence[Value]]) -> list["Ad"]:
        """A copy for each row, with that row's values."""
        copies = [dict(self.values) for _ in next(iter(columns.values()))]
        for name, column in columns.items():
            for values, value in zip(copies, column, strict=True):
                values[name] = value
        ads, spellings = [Ad(values, self.expressions) for values in copies], self._spellings
        for ad in ads:
            ad._lower_case = spellings
        return ads

    def spelling(self, name: str) -> str | None:
        return name if name in self.values else self._spellings.get(name.lower())

    def __iter__(self) -> Iterator[str]:
        return iter(self._spellings.values())

    def __contains__(self, name: str) -> bool:
        return self.spelling(name) is not None

    def get(self, name: str) -> Value:
        value = self.values.get(name)
        if value is None and (spelling := (self._lower_case or self._spellings).get(name.lower())):
            return self.values.get(spelling)
        return value

    def text(self, name: str) -> str:
        value = self.values.get(name) or self.get(name)
        return value if type(value) is str else ""

    def number(self, name: str) -> float | None:
        value = self.values.get(name) or self.get(name)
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
        return self.expressions.get(spelling) or literal(self.values[spelling])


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


@dataclass(slots=True, eq=False)
class Job:
    schedd: Final[Schedd]
    id: Final[JobId]
    ad: Final[Ad]
    in_queue: Final[bool] = True
    partial: Final[bool] = False  # the ad holds only the attributes that were asked for
    status: Status = field(init=False)
    key: JobKey = field(init=False, repr=False)
    is_live: bool = field(init=False, repr=False)  # it came from a schedd that can be asked again, and not from a paste
    facts: dict[str, Any] = field(init=False, repr=False)  # see `remembered`
    is_kept: bool = field(default=False, init=False, repr=False)  # it is of a kept listing: see Pool.listing

    def __post_init__(self) -> None:
        self.status = _STATUSES.get(self.ad.get("JobStatus")) or Status.IDLE
        self.key = JobKey._make((self.schedd.pool, self.schedd.name, *self.id))
        self.is_live = bool(self.schedd.name)
        self.facts = {}

    def changed(self, values: Mapping[str, Value] = {}, expressions: Mapping[str, str] = {}) -> "Job":
        """A copy with these attributes set."""
        old = self.ad
        names = {old.spelling(name) for name in (*values, *expressions)}
        ad = Ad(
            {name: value for name, value in old.values.items() if name not in names} | dict(values),
            {name: text for name, text in old.expressions.items() if name not in names} | dict(expressions),
        )
        return replace(self, ad=ad)

    @property
    def entered_at(self) -> float:
        """When it entered its present state; 0 if that is not known."""
        return self.ad.number("EnteredCurrentStatus") or 0

    @property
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
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def once(job: Job) -> T:
        if name not in job.facts:
            job.facts[name] = function(job)
        fact: T = job.facts[name]
        return fact

    return once


def columns(jobs: Iterable[Job], *names: str) -> list[list[Value]]:
    """Each attribute's value in every job. For many jobs it is several times as fast as asking each."""
    ads = [job.ad for job in jobs]
    found: list[list[Value]] = []
    for spellings in _spellings_of(ads, names):
        if len(spellings) > 1:
            found.append([ad.get(spellings[0]) for ad in ads])
        else:
            found.append([ad.values.get(spellings[0]) for ad in ads] if spellings else [None] * len(ads))
    return found


def _spellings_of(ads: Sequence[Ad], names: Sequence[str]) -> list[list[str]]:
    """Each name as the ads spell it. Those of one listing share a few tables of spellings."""
    tables = [ad._lower_case or ad._spellings for ad in ads]
    distinct = dict(zip(map(id, tables), tables, strict=True)).values()
    return [list({table[name] for table in distinct if name in table}) for name in map(str.lower, names)]


def any_has(jobs: Iterable[Job], *names: str) -> bool:
    """Whether any has one of these attributes, as a value or as an expression."""
    return any(_spellings_of([job.ad for job in jobs], names))


def having(jobs: Sequence[Job], name: str) -> list[Job]:
    """Those in which the attribute has a value."""
    [values] = columns(jobs, name)
    if values.count(None) == len(values):
        return []
    return [job for job, value in zip(jobs, values, strict=True) if value is not None]


def by_schedd(jobs: Iterable[Job]) -> dict[Schedd, list[Job]]:
    groups: dict[Schedd, list[Job]] = {}
    for schedd, run in groupby(jobs, attrgetter("schedd")):
        groups.setdefault(schedd, []).extend(run)
    return groups


def by_status(jobs: Iterable[Job]) -> dict[Status, list[Job]]:
    groups: defaultdict[Status, list[Job]] = defaultdict(list)
    for job in jobs:
        groups[job.status].append(job)
    return dict(groups)


@remembered
def machine_of(job: Job) -> str:
    """Where it runs, or last ran."""
    return (job.ad.text("RemoteHost") or job.ad.text("LastRemoteHost")).rpartition("@")[2]
