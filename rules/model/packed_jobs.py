"""Many jobs as they are kept, and as they cross between processes: what they share once, and the rest in columns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, repeat
from operator import attrgetter

from rules.model.job import Ad, Job, JobId, Schedd, Value


@dataclass(frozen=True)
class AdTable:
    """Ads that have the same attributes, and differ from the first only in the values of `columns`."""

    first: Ad
    columns: Mapping[str, list[Value]]
    places: Sequence[int]  # where each stood in the daemon's answer

    def column(self, name: str, default: Value) -> Sequence[Value]:
        shared = self.first.get(name) if name in self.first else default
        return self.columns.get(self.first.spelling(name) or name) or [shared] * len(self.places)

    def stored(self, names: Sequence[str]) -> Iterator[tuple[Value, ...]]:
        """For each ad, these attributes' values, or their text where they are expressions."""
        texts = [self.first.expression(name) for name in names]
        columns = (
            [text] * len(self.places) if text else self.column(name, None)
            for name, text in zip(names, texts, strict=True)
        )
        return zip(*columns, strict=True)

    def ids(self) -> Iterator[JobId]:
        """A cluster's own ad has no ProcId."""
        return map(JobId._make, zip(self.column("ClusterId", 0), self.column("ProcId", -1), strict=True))

    def only(self, mask: Sequence[bool]) -> "AdTable":
        """`first` stays, though it may be left out: the columns override all in which it differs."""
        columns = {name: [*compress(column, mask)] for name, column in self.columns.items()}
        return AdTable(self.first, columns, [*compress(self.places, mask)])

    def ads(self) -> list[Ad]:
        entries = _Entries(self)
        return (
            [_Row(entries, row) for row in range(len(self.places))] if self.columns else [self.first] * len(self.places)
        )


class _Entries(dict[str, list[Value] | Value]):
    """For each name as it is asked for: a column, or the value that all rows share."""

    def __init__(self, table: AdTable) -> None:
        self.first, self.columns, self.spellings = table.first, table.columns, table.first.spellings
        self.family = id(self)

    def __missing__(self, name: str) -> list[Value] | Value:
        entry = self[name] = self.columns.get(self.first.spelling(name) or name) or self.first.get(name)
        return entry


class _Row(Ad):
    """An ad that holds only its place in a table."""

    __slots__ = ("_entries", "_row")

    def __init__(self, entries: _Entries, row: int) -> None:
        first = entries.first
        self._values, self.expressions, self._lower_case = first._values, first.expressions, entries.spellings
        self._entries, self._row, self.family = entries, row, entries.family

    def varies(self, name: str) -> bool:
        return isinstance(self._entries[name], list)

    @property
    def values(self) -> Mapping[str, Value]:
        return {**self._values, **{name: column[self._row] for name, column in self._entries.columns.items()}}

    def get(self, name: str) -> Value:
        entry = self._entries[name]
        return entry[self._row] if isinstance(entry, list) else entry


@dataclass(frozen=True)
class PackedJobs:
    schedd: Schedd
    tables: Sequence[AdTable]
    in_queue: bool = True
    partial: bool = False

    def only(self, test: Callable[[Job], bool]) -> "PackedJobs":
        tables = (table.only([*map(test, self._jobs_of(table))]) for table in self.tables)
        return replace(self, tables=[table for table in tables if table.places])

    def _jobs_of(self, table: AdTable) -> Iterator[Job]:
        return map(Job, repeat(self.schedd), table.ids(), table.ads(), repeat(self.in_queue), repeat(self.partial))

    @cached_property
    def jobs(self) -> list[Job]:
        """Queued jobs by id, and others in the history's order."""
        jobs = [job for table in self.tables for job in self._jobs_of(table)]
        if self.in_queue:
            return sorted(jobs, key=attrgetter("id"))
        places = dict(zip(jobs, (place for table in self.tables for place in table.places), strict=True))
        return sorted(jobs, key=places.__getitem__)
