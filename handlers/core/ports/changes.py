"""What linking and changing need from the pools and the store."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from handlers.core.plan import AppliedChange, Batch, Plan, Result, Runs, Verdict
from rules.model.job import Account, Job, JobId, JobKey, Schedd
from rules.model.site import Limits
from rules.policy.deadlines import Deadline


@dataclass(frozen=True)
class Objection:
    words: str  # a sentence without its full stop
    jobs: Sequence[JobId]
    refuses: bool  # or only warns


@dataclass(frozen=True)
class Forecast:
    hits: Mapping[JobId, Deadline]
    assumed: bool  # the schedd's policy could not be read just now


class Editor(Protocol):
    """Each method raises PoolError. The batches are all of one schedd."""

    def objections(
        self, batches: Sequence[Batch], *, as_staff: bool, advising: Job | None = None
    ) -> list[list[Objection]]:
        """For each batch, what the site has against it. In `advising` on one job, its rules may be two minutes old."""

    def deadlines_after(self, batches: Sequence[Batch], now: float, profile: Limits) -> Forecast:
        """The jobs that a policy would hit at once, as soon as they start, or while they stay on their new hold."""

    def imposed(self, job: Job) -> frozenset[str]:
        """In lower case, the job's attributes that a transform of the site's has set."""

    def apply(self, batches: Sequence[Batch], reason: str, *, as_staff: bool) -> list[Result]:
        """Tries once. After TimedOut, `inspect` tells how far it got."""

    def inspect(self, batches: Sequence[Batch]) -> list[Result]: ...

    def try_new(
        self, jobs: Sequence[tuple[Job, Mapping[str, str]]], now: float, profile: Limits
    ) -> tuple[list[Objection], Forecast]:
        """What the site has against submitting these jobs of one schedd, each with its edits."""

    def submit(self, schedd: Schedd, description: str, user: str) -> int:
        """Tries once, and returns the cluster. The description must be the bot's own: parsing one can run commands."""


@dataclass(frozen=True)
class Claim:
    """A link that waits for its proof."""

    code_hash: str
    person: str
    name: str
    at: float
    then: Mapping[str, Any]  # a LinkFirst


class Links(Protocol):
    def accounts_of(self, person: str) -> list[Account]: ...

    def everyone(self) -> list[tuple[str, Account]]: ...

    def add(self, person: str, account: Account, now: float) -> bool:
        """False if they were linked already."""

    def remove(self, person: str, account: Account) -> None: ...

    def claim(self, claim: Claim) -> None: ...

    def claims(self) -> list[Claim]: ...

    def use_up(self, claim: Claim) -> bool:
        """True for exactly one caller."""

    def first_invitation(self, person: str, now: float) -> bool: ...


@dataclass(frozen=True)
class Follow:
    """The jobs of a change whose fate is still open."""

    change: str
    person: str
    due: float
    waiting: Sequence[Runs]  # for each batch
    told: Sequence[str] = ()


@dataclass(frozen=True)
class AuditEntry:
    at: float
    person: str
    name: str
    kind: Literal["confirmed", "outcome", "refused", "link"]
    words: str


class ChangeStore(Protocol):
    def propose(self, plan: Plan, now: float) -> str:
        """Returns its id."""

    def proposed(self, change: str) -> Plan | None: ...

    def attempt(self, change: str, plan: Plan, entry: AuditEntry, token: str) -> AbstractContextManager[bool]:
        """Uses up the button and records that the change begins, as one step, so that a restart always reports.

        True for exactly one caller, for whose block the change is not `unsettled`.
        """

    def settle(self, made: AppliedChange, entry: AuditEntry, follow: Follow | None) -> None:
        """Records its results."""

    def unsettled(self) -> list[AppliedChange]:
        """Changes that began, are not under way, and whose results are unknown."""

    def made(self, change: str) -> AppliedChange | None: ...

    def made_by(self, person: str) -> list[AppliedChange]:
        """The latest few, newest first."""

    def made_in_clusters(self, clusters: Collection[int], limit: int | None = None) -> list[AppliedChange]:
        """On any schedd, newest first."""

    def undoing(self, made: AppliedChange) -> list[AppliedChange]:
        """The changes that take this one back, in whole or in part."""

    def tried_on(self, job: JobKey) -> list[AppliedChange]:
        """The changes that touched this job, oldest first."""

    def follows(self, due_by: float) -> list[Follow]: ...

    def advance(self, follow: Follow, made: AppliedChange | None = None) -> None:
        """Stores with it how the change has fared so far. A follow with nothing waiting ends."""

    def outcomes(self, since: float) -> dict[str, dict[Verdict, int]]:
        """By rule, how the jobs fared that were given its fix."""

    def record(self, entry: AuditEntry) -> None: ...

    def audit(self, about: Sequence[str], limit: int) -> list[AuditEntry]:
        """Newest first: the entries whose person, name or words hold all of `about`."""
