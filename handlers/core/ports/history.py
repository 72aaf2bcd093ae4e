"""The record of finished jobs, and how far each schedd's history has been read into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from handlers.core.ports.pool import Selection, Tally
from rules.model.job import Account, Job, JobId, Schedd
from rules.runs.records import Records


class Mark(NamedTuple):
    """Names one record of a schedd's history. The records are in the order of no attribute."""

    cluster: int
    proc: int
    left_at: int  # 0 if its ad does not say


@dataclass(frozen=True)
class Position:
    """A place in a history is the marks of the two records before it, newest first.

    A scan does not return the record at which it stops. So it stops at the second, and the first proves that it got
    there, and did not just run out of history.
    """

    domain: str = ""  # the schedd's
    head: tuple[Mark, ...] = ()  # the next read goes back to here
    complete: tuple[Mark, ...] | None = None  # all before here has been read or missed; None before the first read
    missed: tuple[tuple[float, float], ...] = ()  # periods whose records are lost

    @property
    def is_behind(self) -> bool:
        return self.complete != self.head


class FinishedJobs(Protocol):
    def positions(self) -> dict[Schedd, Position]: ...

    def move(self, schedd: Schedd, position: Position) -> None: ...

    def add(self, schedd: Schedd, records: Records, latest: float) -> None:
        """A job that is known stays as it is, unless this record of it is later. None counts as later than `latest`."""

    def find(
        self, schedd: Schedd, selection: Selection, attributes: Sequence[str], since: float, limit: int | None
    ) -> list[Job]:
        """Newest first."""

    def records(self, schedd: Schedd, selection: Selection, since: float, limit: int | None) -> Records:
        """The same jobs, as `add` takes them."""

    def tally(self, schedd: Schedd, selection: Selection, by: Sequence[str], since: float) -> list[Tally]: ...

    def has_all(self, schedd: Schedd, ids: Sequence[JobId]) -> bool:
        """False for none."""

    def forget(self, accounts: Sequence[Account]) -> None: ...

    def has_forgotten(self, schedd: Schedd, selection: Selection, since: float) -> bool:
        """Whether it may name forgotten jobs, by their ids or their owner."""

    def purge(self, before: float) -> None: ...
