"""What is remembered of the support channel, of requests for a person and of incidents."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from rules.incidents.failures import Failure, FaultDomain
from rules.incidents.outbreaks import Proof
from rules.model.job import Account, JobKey, Status

# asked: the bot asked for something that is missing, and may still answer.
ThreadState = Literal["asked", "answered", "staff"]
BY_HAND = ""  # the cause of an incident that staff opened


@dataclass(frozen=True)
class AnswerRow:
    """One finding of an answer."""

    rule: str  # empty if the bot stayed silent
    shape: str = ""  # the masked message, if no rule explained it
    private: bool = False  # it was pasted in private, and may have the writer's own words in it
    seconds: float | None = None  # that the answer took


@dataclass(frozen=True)
class Tally:
    rule: str
    answered: int
    solved: int
    escalated: int


@dataclass(frozen=True)
class Unexplained:
    shape: str
    users: int
    times: int


@dataclass(frozen=True)
class HelpRequest:
    id: str
    person: str
    subject: str
    at: float
    job: str = ""  # the id of its first job


@dataclass(frozen=True)
class Incident:
    id: int
    scope: FaultDomain
    cause: str
    title: str
    shape: str
    proof: Proof
    since: float  # its first failure
    closed: float | None = None
    note: str = ""  # by staff
    expected_end: float | None = None

    @property
    def is_established(self) -> bool:
        return self.proof != "likeness"

    def spans(self, failure: Failure) -> bool:
        """Whether the failure has its cause, place and time."""
        in_time = self.since <= failure.at <= (self.closed or failure.at)
        return self.cause in (failure.cause, BY_HAND) and in_time and self.scope in failure.scopes

    def accounts_for(self, failure: Failure) -> bool:
        """By its error alone. Where staff have said that a place is broken, one that either side can cause will do."""
        has_failed = failure.job.status in (Status.HELD, Status.COMPLETED)
        is_vouched_for = self.cause == BY_HAND and failure.blame == "either" and has_failed
        return self.spans(failure) and (failure.blame == "site" or is_vouched_for)


@dataclass(frozen=True)
class AffectedJob:
    job: JobKey
    account: Account
    domain: str  # its schedd's, which bare account names take
    failed: float  # tells this hold from a later one of the same job
    held: bool


class Threads(Protocol):
    def state(self, thread: str) -> ThreadState | None: ...

    def advance(self, thread: str, state: ThreadState, now: float) -> bool:
        """True if the thread moved on to this state. It never goes back to an earlier one."""


class Answers(Protocol):
    def record(self, answer: str, person: str, said: Sequence[AnswerRow], now: float) -> None: ...

    def mark(self, answer: str, outcome: Literal["solved", "escalated"]) -> None: ...

    def tallies(self, since: float) -> list[Tally]: ...

    def unexplained(self, since: float, most: int) -> list[Unexplained]:
        """Those that the most people met come first. A private one is left out until two people have brought it."""


class HelpRequests(Protocol):
    def open(self, request: HelpRequest) -> bool:
        """False if one with this id is open already."""

    def close(self, request_id: str) -> HelpRequest | None:
        """None if it was not open."""

    def waiting(self) -> list[HelpRequest]:
        """Oldest first."""


class Incidents(Protocol):
    def open(self, incident: Incident, hit: Sequence[AffectedJob], now: float) -> Incident:
        """Returns it with its id."""

    def add(self, incident_id: int, hit: Sequence[AffectedJob], now: float) -> None: ...

    def get(self, incident_id: int) -> Incident | None: ...

    def current(self, closed_since: float | None = None) -> list[Incident]:
        """The open ones, and those closed since then."""

    def affected(self, incident_id: int, clusters: Collection[int] | None = None) -> Mapping[JobKey, AffectedJob]: ...

    def annotate(self, incident_id: int, note: str, expected_end: float | None, now: float) -> None: ...

    def establish(self, incident_id: int, proof: Proof) -> None: ...

    def close(self, incident_id: int, now: float) -> None: ...


@dataclass(frozen=True)
class SupportStore:
    threads: Threads
    answers: Answers
    requests: HelpRequests
    incidents: Incidents
