"""A pool's slots as a table of ClassAd text, grouped so that a clause is evaluated once for each distinct case."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from cachetools import LRUCache

from rules.expr.expressions import as_reference, builds_code, clauses, constant, reachable, references
from rules.model.job import Ad
from rules.model.sorting import positions

Row = dict[str, str]  # by attribute name in lower case
Slots = frozenset[int]  # row numbers

ATTRIBUTES = (
    *("Name", "Machine", "State", "Requirements", "PartitionableSlot", "Offline"),
    *("Cpus", "Memory", "Disk", "GPUs", "TotalSlotCpus", "TotalSlotMemory", "TotalSlotDisk", "TotalSlotGPUs"),
)
_WHOLE = "totalslot"
_INDENT = "\n" + " " * 8
_WHEN_FREE = {"state": '"Unclaimed"', "activity": '"Idle"'}
_DEEPEST = 8
_MOST_ANSWERS = 200


def row_of_classad(ad: Any) -> Row:
    """Printing an ad and cutting up the text is several times faster than reading its attributes."""
    try:
        text = str(ad)
    except UnicodeDecodeError as error:
        text = error.object.decode(errors="replace")
    text = text.strip()[1:-1].strip()
    is_flat = f"{_INDENT} " not in text  # a nested ad or list is indented further
    return dict(map(_attribute, text.split(f"; {_INDENT}") if is_flat else re.split(rf"; {_INDENT}(?=\S)", text)))


@lru_cache(maxsize=8192)
def _attribute(entry: str) -> tuple[str, str]:
    """Most entries are the same in many slots, which then share the strings."""
    name, _, value = entry.partition(" = ")
    return name.lower(), value


def row_of(ad: Ad) -> Row:
    return {name.lower(): ad.stored(name) or "undefined" for name in ad}


class SlotTable:
    """The slots as they are advertised. `all_names` lists what they have beyond the table's own columns."""

    def __init__(self, rows: Sequence[Row], all_names: Callable[[], Iterable[str]] = tuple) -> None:
        self.rows = rows
        self.all: Slots = frozenset(range(len(rows)))
        self.passing = LRUCache[object, Slots](_MOST_ANSWERS)  # by clause, and what it reads in a job
        self._all_names = all_names
        self._groups: dict[tuple[str, ...], dict[tuple[str | None, ...], list[int]]] = {}
        self._values: dict[str, list[str | None]] = {}
        self._ranked: dict[str, list[list[int]] | None] = {}
        self._mentions: dict[str, set[tuple[str, str]]] = {}

    @cached_property
    def names(self) -> list[str]:
        return sorted(set(self._all_names()))

    @cached_property
    def emptied(self) -> "SlotTable":
        """As they would be with no job on them. A partitionable slot advertises only what is left."""
        totals = [(name.removeprefix(_WHOLE), name) for name in self._advertised if name.startswith(_WHOLE)]
        return SlotTable([_emptied(row, totals) for row in self.rows], self._all_names)

    def changes_with_use(self, names: Iterable[str]) -> bool:
        """Whether any of these attributes can be different in the `emptied` table."""
        return any(name in _WHEN_FREE or _WHOLE + name in self._advertised for name in names)

    @cached_property
    def _advertised(self) -> set[str]:
        return set().union(*self.rows)

    @cached_property
    def unclaimed(self) -> Slots:
        return self.where(lambda row: row.get("state") in (None, '"Unclaimed"', '"Backfill"') and not _offline(row))

    @cached_property
    def gpus_in_use(self) -> Slots:
        """Those whose busy GPUs are not described."""
        in_use = self.where(lambda row: row.get("totalslotgpus", row.get("gpus")) != row.get("gpus"))
        return in_use - self.where(lambda row: "totalslotavailablegpus" in row)

    @cached_property
    def conditions(self) -> dict[str, Slots]:
        """Each clause that slots make of a job, with START and the like written out, and the slots that make it."""
        names = self.reads("MY.Requirements")[0]
        parts = [name for name in names if self.mentions(name) or name in ("requirements", "start")]
        found: dict[str, set[int]] = {}
        for key, slots in self.groups(tuple(parts)).items():
            texts = {name: text for name, text in zip(parts, key, strict=True) if text}
            for clause in _written_out(texts.get("requirements") or texts.get("start", "true"), texts, _DEEPEST):
                found.setdefault(clause, set()).update(slots)
        return {clause: frozenset(slots) for clause, slots in found.items()}

    @cached_property
    def _hosts(self) -> list[str]:
        return [row.get("machine") or row.get("name") or str(number) for number, row in enumerate(self.rows)]

    def machines(self, slots: Iterable[int]) -> int:
        return len(set(map(self._hosts.__getitem__, slots)))

    def where(self, test: Callable[[Row], bool]) -> Slots:
        return frozenset(number for number, row in enumerate(self.rows) if test(row))

    def groups(self, names: tuple[str, ...]) -> dict[tuple[str | None, ...], list[int]]:
        """The slots by what they say for these attributes."""
        if names not in self._groups:
            keys = list(zip(*map(self._column, names), strict=True)) if names else [()] * len(self.rows)
            self._groups[names] = positions(keys)
        return self._groups[names]

    def _column(self, name: str) -> list[str | None]:
        if name not in self._values:
            self._values[name] = [row.get(name) for row in self.rows]
        return self._values[name]

    def varies(self, name: str) -> bool:
        column = self._column(name)
        return bool(column) and column.count(column[0]) < len(column)

    def ranked(self, name: str) -> list[list[int]] | None:
        """The groups in rising order, if every slot has a number for the attribute."""
        if name not in self._ranked:
            try:
                pairs = sorted((float(text or ""), slots) for (text,), slots in self.groups((name,)).items())
                self._ranked[name] = [slots for _, slots in pairs]
            except ValueError:
                self._ranked[name] = None
        return self._ranked[name]

    def has(self, name: str) -> bool:
        return name in self._advertised

    def mentions(self, name: str) -> set[tuple[str, str]]:
        """What any slot's expression for the attribute refers to."""
        if name not in self._mentions:
            texts = set(self._column(name))
            self._mentions[name] = {
                (scope, other.lower())
                for text in texts
                if text and not text.isdigit()
                for scope, other in references(text)
            }
        return self._mentions[name]

    def reads(self, text: str, job: Ad | None = None, *, of_job: bool = False) -> tuple[tuple[str, ...], ...]:
        """The slot's and the job's attributes that a slot's expression, or a job's, can reach."""
        job = job or Ad()

        def places(mentions: Iterable[tuple[str, str]], in_job: bool) -> Iterator[tuple[bool, str]]:
            """A name with no scope is looked for in its own ad, and then in the other."""
            for scope, name in mentions:
                if scope != "target":
                    yield in_job, name.lower()
                if scope == "target" or not (scope or (in_job and name in job)):
                    yield not in_job, name.lower()

        def named_by(place: tuple[bool, str]) -> Iterator[tuple[bool, str]]:
            in_job, name = place
            return places(_mentions(job.expression(name)) if in_job else self.mentions(name), in_job)

        found = sorted(reachable(places(_mentions(text), of_job), named_by))
        return tuple(tuple(name for in_job, name in found if in_job == side) for side in (False, True))


def _mentions(text: str) -> tuple[tuple[str, str], ...]:
    """eval() makes attribute names out of strings."""
    return references(text.replace('"', " ") if builds_code(text) else text)


def _written_out(text: str, texts: Row, depth: int) -> list[str]:
    found = []
    for clause in clauses(text):
        named = as_reference(clause)
        if depth and named and named.scope != "target" and (inner := texts.get(named.name.lower())):
            found += [clause] if constant(inner) is False else _written_out(inner, texts, depth - 1)
        else:
            found.append(clause)
    return found


def _offline(row: Row) -> bool:
    return row.get("offline") == "true"


def _emptied(row: Row, totals: Sequence[tuple[str, str]]) -> Row:
    if row.get("partitionableslot") == "true":
        return row | {name: row[total] for name, total in totals if total in row}
    return row | _WHEN_FREE if row.get("state") == '"Claimed"' else row
