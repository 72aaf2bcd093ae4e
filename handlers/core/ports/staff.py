"""What staff have taught and announced, and the figures for their report."""

from dataclasses import dataclass
from typing import Literal, Protocol

from rules.engine.rule import Lesson
from rules.incidents.failures import FaultDomain


@dataclass(frozen=True)
class Notice:
    id: int
    words: str
    starts: float
    ends: float
    hits: FaultDomain | Literal["all", "none"]  # which jobs


@dataclass(frozen=True)
class Answered:
    """One person's one trouble."""

    person: str
    rules: tuple[str, ...]
    outcome: Literal["solved", "escalated"] | None
    at: float
    seconds: float | None  # from the question to the answer


class Lessons(Protocol):
    def add(self, words: str, answer: str, now: float) -> Lesson: ...

    def remove(self, lesson_id: int) -> None: ...

    def all(self) -> list[Lesson]: ...


class Notices(Protocol):
    def add(self, notice: Notice) -> Notice:
        """Returns it with its id."""

    def remove(self, notice_id: int) -> None: ...

    def current(self, now: float) -> list[Notice]:
        """Those that have not ended, the earliest first."""


class Activity(Protocol):
    def answered(self, since: float) -> list[Answered]: ...

    def askers(self, since: float) -> list[tuple[str, str]]:
        """Each masked message that no rule explained, with each person who brought it."""

    def recipients(self, prefix: str) -> dict[str, str]:
        """By key, for the messages in the outbox whose keys begin so."""

    def delivered(self, prefix: str, since: float) -> int:
        """How many such messages have arrived."""


@dataclass(frozen=True)
class StaffStore:
    lessons: Lessons
    notices: Notices
    activity: Activity
