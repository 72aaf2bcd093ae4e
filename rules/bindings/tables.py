"""Many of the bindings' ads as tables, read a column at a time from their printed text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rules.bindings.ads import evaluate, printed, to_plain
from rules.expr.expressions import attribute_names, builds_code, reachable
from rules.model.job import Ad, Job, Schedd, Value
from rules.model.packed_jobs import AdTable, PackedJobs
from rules.model.sorting import positions

_FEWEST_IN_A_TABLE = 4
_MOST_IN_A_TABLE = 500  # neighbours in a queue have more in common, and so few stay in the CPU's cache


def to_jobs(ads: Sequence[Any], schedd: Schedd, *, in_queue: bool = True, partial: bool = False) -> list[Job]:
    return PackedJobs(schedd, to_tables(ads), in_queue, partial).jobs


def to_tables(ads: Sequence[Any]) -> list[AdTable]:
    tables: list[AdTable] = []
    for start in range(0, len(ads), _MOST_IN_A_TABLE):
        texts = dict(enumerate(map(printed, ads[start : start + _MOST_IN_A_TABLE]), start))
        for rows in positions([text.count("\n") for text in texts.values()]).values():
            tables += _tables(ads, texts, [start + row for row in rows])
    return tables


def _tables(ads: Sequence[Any], texts: Mapping[int, str], places: list[int]) -> Iterator[AdTable]:
    """Of ads that have the same number of lines."""
    size = texts[places[0]].count("\n")
    if len(places) < _FEWEST_IN_A_TABLE or not size:
        yield from (AdTable(to_plain(ads[place]), {}, [place]) for place in places)
        return
    own = [ads[place] for place in places]
    lines = "".join([texts[place] for place in places]).split("\n")[:-1]
    columns: dict[str, list[Value]] = {}
    for column in (lines[number::size] for number in range(size)):
        if column.count(column[0]) == len(column):
            continue
        name, distinct = column[0].partition(" = ")[0], dict(zip(column, own, strict=True))
        if not (values := _simple_column(name, list(distinct))):
            entries = {line: to_plain(ad, [line.partition(" = ")[0]]) for line, ad in distinct.items()}
            kinds = {line: line if entry.expressions else tuple(entry) for line, entry in entries.items()}
            if len(set(kinds.values())) > 1:  # another attribute, or another expression
                for rows in positions([kinds[line] for line in column]).values():
                    yield from _tables(ads, texts, [places[row] for row in rows])
                return
            values = [entry.get(name) for entry in entries.values()]
        columns[name] = list(map(dict(zip(distinct, values, strict=True)).__getitem__, column))
    first = to_plain(own[0])
    yield AdTable(first, columns | _worked_out(first, columns, own), places)


def _simple_column(name: str, lines: list[str]) -> Sequence[Value] | None:
    """If every line gives this attribute a whole number, or every line a string with no escapes."""
    is_text = lines[0].endswith('"')
    value = r'"([^"\\\n]*)"' if is_text else r"([0-9]+)"
    found = re.findall(rf"\n{re.escape(name)} = {value}(?=\n)", "\n".join(["", *lines, ""]))
    if len(found) < len(lines):
        return None
    return found if is_text else list(map(int, found))


def _worked_out(first: Ad, columns: Mapping[str, Sequence[Value]], ads: Sequence[Any]) -> dict[str, list[Value]]:
    """The values of such expressions as MemoryUsage, evaluated once for each distinct input."""
    found = {}
    for name in first.expressions.keys() & first.values.keys():
        read = _names_read(name, first)
        if inputs := [column for other, column in columns.items() if other in read]:
            rows = list(zip(*inputs, strict=True))
            distinct = dict(zip(rows, ads, strict=True))
            values = {row: evaluate(first.expressions[name], ad) for row, ad in distinct.items()}
            found[name] = [values[row] for row in rows]
    return found


def _names_read(name: str, ad: Ad) -> set[str]:
    def named_by(name: str) -> Iterable[str]:
        text = ad.expression(name)
        return ad if builds_code(text) else (ad.spelling(other) or other for other in attribute_names(text))

    return set(reachable(named_by(name), named_by))
