"""GPUs, which slots describe in nested ads."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rules.bindings.slots import Row
from rules.expr.expressions import attribute_names, clauses, constant, substituted
from rules.expr.syntax import tree
from rules.model.job import Ad, literal
from rules.model.sorting import grouped
from rules.policy.machines import parent_slot
from rules.text.units import clip, count, listing

ATTRIBUTES = ("Name", "AvailableGPUs")  # a projection brings the nested ads along
_MOST_KINDS = 3


def with_busy_gpus(rows: Sequence[Row], dynamic: Iterable[Row]) -> list[Row]:
    """A partitionable slot offers only its free GPUs. This adds them all up, as its totals do for the rest."""
    pieces = grouped(dynamic, lambda row: parent_slot(_name(row)))

    def whole(row: Row) -> Row:
        gpus = {name: text for each in (row, *pieces.get(_name(row), ())) for name, text in _gpus(each).items()}
        if gpus and str(len(gpus)) == row.get("totalslotgpus"):
            return row | {"totalslotavailablegpus": "{" + ", ".join(gpus.values()) + "}"}
        return row

    return list(map(whole, rows))


def _name(row: Row) -> str:
    return str(constant(row.get("name", "")))


def _gpus(row: Row) -> Row:
    return {name: text for name, text in row.items() if name.startswith("gpus_") and text.lstrip().startswith("[")}


def wanted(job: Ad) -> str:
    """As in "2 GPUs with Capability >= 8.0"."""
    figures = {name.lower(): literal(value) for name, value in job.values.items() if name.lower().startswith("gpusm")}
    conditions = [clip(each, 80) for each in clauses(substituted(job.stored("RequireGPUs") or "true", figures))]
    return f"{count(job.integer('RequestGPUs') or 1, 'GPU')} with {listing(conditions, 4)}"


def on_offer(job: Ad, rows: Iterable[Row]) -> tuple[str, ...]:
    """The commonest kinds, each with the properties that the job asks about."""
    asked = attribute_names((job.stored("RequireGPUs") or "").lower())
    lists = Counter(
        re.sub(r'(?i)\b(id|device(uuid|pcibusid)) = "[^"]*"', 'Id = ""', text)
        for row in rows
        if (text := row.get("totalslotavailablegpus"))
    )
    kinds: Counter[str] = Counter()
    for text, slots in lists.items():
        ads = [{part.word: part.parts[0].text for part in ad.parts} for ad in tree(text).parts]
        for kind, number in Counter(_described(ad, asked) for ad in ads).items():
            kinds[f"{number} × {kind}"] += slots
    return tuple(kind for kind, _ in kinds.most_common(_MOST_KINDS))


def _described(gpu: dict[str, str], asked: Sequence[str]) -> str:
    figures = [
        f"{name} {literal(constant(text))}"
        for name, text in gpu.items()
        if name.lower() in asked and name != "DeviceName"
    ]
    return str(constant(gpu.get("DeviceName", '"GPU"'))) + (f" ({', '.join(figures)})" if figures else "")
