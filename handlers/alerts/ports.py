"""What alerts need from the pool and from the store."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from handlers.alerts.records import Letter, Notice, Preferences, Progress, Renewal, Watch
from handlers.alerts.survey import Question, Survey
from handlers.ports.pool import Gap
from handlers.request import Posted
from rules.facts import Job, JobKey, Schedd
from rules.forecast import Deadline, Sample, SitePolicy
from rules.site import Limits


class Forecaster(Protocol):
    """`profile` stands in for a policy that cannot be read."""

    def policy(self, schedd: Schedd, profile: Limits) -> SitePolicy:
        """Raises PoolError."""

    def deadlines(self, jobs: Sequence[Job], now: float, profile: Limits) -> dict[JobKey, Deadline]:
        """When time alone brings a policy down on each job. Partial jobs must hold rules.forecast.ATTRIBUTES.

        Raises PoolError.
        """

    def survey(self, question: Question) -> tuple[Mapping[Schedd, Survey], Sequence[Gap]]: ...

    def departed(self, question: Question) -> tuple[Mapping[Schedd, Sequence[Job]], Sequence[Gap]]:
        """Jobs that have just left the queue: those that a policy removed, and watched ones."""


class Outbox(Protocol):
    def add(self, letter: Letter, now: float) -> bool:
        """False, and nothing changes, if its key has been used."""

    def rewrite(self, key: str, message: str, now: float) -> None: ...

    def letter(self, key: str) -> Letter | None: ...

    def due(self, now: float) -> list[str]:
        """Keys, oldest first, but none for a platform that is paused."""

    def unposted(self) -> dict[str, float]:
        """The keys of the letters that wait to be posted, and when each is due."""

    def settle(self, letter: Letter, posted: Posted | None) -> None:
        """This version needs no more tries, even if the database can record that only later."""

    def postpone(self, key: str, until: float, failures: int) -> None: ...

    def pause(self, platform: str, until: float) -> None: ...


class AlertStore(Protocol):
    @property
    def outbox(self) -> Outbox: ...

    def notices(self, *, rehearsal: bool) -> Mapping[str, Sequence[Notice]]:
        """By person."""

    def keep_notices(
        self, person: str, notices: Sequence[Notice], letters: Sequence[Letter], now: float, *, rehearsal: bool
    ) -> None:
        """In one transaction with the new or rewritten letters that tell of them."""

    def preferences(self, person: str) -> Preferences: ...

    def all_preferences(self) -> Mapping[str, Preferences]: ...

    def keep_preferences(self, person: str, preferences: Preferences, now: float) -> None: ...

    def watches(self) -> list[Watch]: ...

    def keep_watch(self, watch: Watch, now: float) -> None: ...

    def end_watch(self, watch: Watch) -> None: ...

    def renewals(self) -> Mapping[str, Renewal]:
        """By proxy file."""

    def keep_renewal(self, file: str, renewal: Renewal, now: float) -> None: ...

    def progress(self) -> Mapping[str, Progress]:
        """By POOL/schedd."""

    def keep_progress(self, schedd: str, progress: Progress, now: float) -> None: ...


class Samples(Protocol):
    def record(self, new: Mapping[JobKey, Sample]) -> None: ...

    def of(self, job: JobKey) -> list[Sample]:
        """Oldest first, over all its runs. Only running jobs that a sweep fetched have any."""

    def since(self, when: float) -> dict[JobKey, list[Sample]]: ...
