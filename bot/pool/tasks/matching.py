"""Tasks that match jobs against slots. The worker keeps each pool's slots for a short while."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch

from bot.pool.daemons import Daemons
from handlers.core.ports.pool import NoMachines, PoolError
from rules.bindings import analysis, gpus
from rules.bindings.match import Match, TooCostly
from rules.bindings.slots import ATTRIBUTES, Row, SlotTable, row_of, row_of_classad
from rules.expr.expressions import all_of, constant
from rules.idle.matching import TOO_COSTLY, Analysis, MachineFit
from rules.model.finding import Change
from rules.model.job import Ad

_FRESH_SECONDS = 30
_SLOTS_PER_FRESH_SECOND = 30  # a small pool is cheap to ask again
_MOST_COLUMNS = 150
_SLOTS_READ_WHOLE = 8
_MOST_ALIKE = 6
_CPU_SECONDS = 1.0
_CPU_SECONDS_PER_SLOT = 0.0005


@dataclass(frozen=True)
class _Kept:
    table: SlotTable
    columns: frozenset[str]
    until: float


_kept: dict[tuple[str, str], _Kept] = {}


def analyse(daemons: Daemons, collector: str, constraint: str, job: Ad) -> Analysis:
    table = _table(daemons, collector, constraint, job)
    found = analysis.analyse(job, table, _allowance(table))
    if near := [offer.near for obstacle in found.obstacles for offer in obstacle.offers if offer.near]:
        table = _table(daemons, collector, constraint, job, also=near)  # to try the spelling that was meant
        return analysis.analyse(job, table, _allowance(table))
    return found


def refresh(daemons: Daemons, collector: str, constraint: str) -> None:
    """Fetches slots that have gone stale again, for the attributes that jobs have needed so far."""
    if (collector, constraint) in _kept:
        _table(daemons, collector, constraint, Ad())


def analyse_against(daemons: Daemons, job: Ad, slots: Sequence[Ad]) -> Analysis:
    """A dynamic slot is a piece of a partitionable one, and stands for itself only where that is not given."""
    parents = [slot for slot in slots if not slot.flag("DynamicSlot")] or slots
    rows = gpus.with_busy_gpus(list(map(row_of, parents)), map(row_of, slots))
    table = SlotTable(rows, lambda: (name for slot in parents for name in slot))
    return analysis.analyse(job, table, _allowance(table))


def fit(daemons: Daemons, collector: str, constraint: str, job: Ad, change: Change) -> MachineFit:
    changed = Match(job, SlotTable([])).after(change).job
    table = _table(daemons, collector, constraint, changed)
    try:
        return Match(changed, table, _allowance(table)).fit
    except TooCostly:
        raise PoolError(f"was not checked, since {TOO_COSTLY}") from None


def _allowance(table: SlotTable) -> Callable[[], bool]:
    """Everyone's questions wait for this worker, so one job gets only so much of it."""
    end = time.process_time() + _CPU_SECONDS + _CPU_SECONDS_PER_SLOT * len(table.rows)
    return lambda: time.process_time() > end


def _table(daemons: Daemons, collector: str, constraint: str, job: Ad, also: Sequence[str] = ()) -> SlotTable:
    needed = {*SlotTable([]).reads("MY.Requirements", job, of_job=True)[0], *map(str.lower, [*ATTRIBUTES, *also])}
    kept = _kept.get((collector, constraint))
    if kept and needed <= kept.columns and time.monotonic() < kept.until:
        return kept.table
    if kept and len(needed | kept.columns) <= _MOST_COLUMNS:
        needed |= kept.columns
    # A resource of the site's own has a total too, like Memory.
    totals = [f"totalslot{name}" for name in needed if f"request{name}" in job]
    rows = _rows(daemons, collector, constraint, sorted({*needed, *totals}))
    if not rows:
        raise NoMachines("lists no machines" + (" for this site's users" if constraint else ""))
    if "availablegpus" in needed:
        busy = daemons.advertised(collector, "Startd", "DynamicSlot && GPUs > 0", gpus.ATTRIBUTES)
        rows = gpus.with_busy_gpus(rows, map(row_of_classad, busy))
    table = SlotTable(rows, lambda: _attribute_names(daemons, collector, rows))
    fresh_for = min(_FRESH_SECONDS, len(rows) / _SLOTS_PER_FRESH_SECOND)
    _kept[collector, constraint] = _Kept(table, frozenset(needed), time.monotonic() + fresh_for)
    return table


def _attribute_names(daemons: Daemons, collector: str, rows: Sequence[Row]) -> Iterator[str]:
    """From a few slots, spread over the pool."""
    sample = [row["name"] for row in rows[:: max(1, len(rows) // _SLOTS_READ_WHOLE)] if "name" in row]
    for ad in daemons.advertised(collector, "Startd", f"member(Name, {{{', '.join(sample)}}})", []):
        yield from ad


def _rows(daemons: Daemons, collector: str, constraint: str, attributes: Sequence[str]) -> list[Row]:
    selected = all_of(["DynamicSlot =!= true", *filter(None, [constraint])])
    return [row_of_classad(ad) for ad in daemons.advertised(collector, "Startd", selected, attributes)]


def slots(
    daemons: Daemons, collector: str, constraint: str, attributes: Sequence[str], like: Sequence[str]
) -> list[Ad]:
    """With `attributes`, and those whose names hold one of the words `like`. A * in a word stands for anything."""
    if like:
        names = set(_attribute_names(daemons, collector, _rows(daemons, collector, constraint, ["Name"])))
        exact = [name for name in names if name.lower() in map(str.lower, like)]
        near = [name for name in sorted(names) for word in like if fnmatch(name.lower(), f"*{word.lower()}*")]
        unseen = [word for word in like if word.isidentifier()]
        attributes = [*attributes, *(exact if len(exact) == len(like) else near[:_MOST_ALIKE] or unseen)]
    spellings = {name.lower(): name for name in attributes}
    return [
        Ad({spellings[name]: constant(text) for name, text in row.items() if name in spellings})
        for row in _rows(daemons, collector, constraint, attributes)
    ]
