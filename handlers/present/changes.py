"""Changes in words."""

from collections.abc import Iterable, Sequence

from handlers.core.plan import AppliedChange, Batch, Runs, ids_of, size_of
from rules.model.edits import DERIVED, DISK, NOUNS, PROXY_EXPIRY, REQUIREMENTS
from rules.model.job import JobId, JobKey
from rules.model.sorting import grouped
from rules.text.units import clusters_named, count, kibibytes, listing

PAST = {"release": "released", "hold": "held", "remove": "removed", "vacate": "told to restart"}
_VERBS: dict[str | None, str] = {"vacate": "restart"}
_WITHOUT_FIGURES = {REQUIREMENTS: "new Requirements", PROXY_EXPIRY: "renewed proxy expiry"}


def ranges(runs: Iterable[tuple[int, int, int]]) -> list[str]:
    return [
        str(JobId(cluster, first)) + (f"-{last}" if last > first >= 0 else "") for cluster, first, last in sorted(runs)
    ]


def name_runs(runs: Runs, kind: str = "job") -> str:
    """A few jobs by their ids, and more by their number and clusters."""
    if factories := [cluster for cluster, first, _ in runs if first < 0]:
        made = [(cluster, max(first, 0), last) for cluster, first, last in runs if last >= 0]
        unmade = f"the jobs that {clusters_named(factories)} has yet to make"
        return f"{name_runs(made, kind)}, and {unmade}" if made else unmade.capitalize()
    if size_of(runs) <= 3:
        return listing(sorted(ids_of(runs)))
    return f"{count(size_of(runs), kind)} of {clusters_named(run[0] for run in runs)}"


def edit_words(batches: Sequence[Batch]) -> list[str]:
    """Old → new, for batches that get the same new values."""
    return [
        _WITHOUT_FIGURES.get(name)
        or f"{name} {listing(list(dict.fromkeys(_shown(name, each.old[name]) for each in batches)), 3, 'or')}"
        f" → {_shown(name, new)}"
        for name, new in batches[0].new.items()
        if name not in DERIVED
    ]


def _shown(name: str, stored: str) -> str:
    if name in NOUNS and not stored.isdigit():
        return "unset" if stored == "undefined" else "a formula"
    if name == DISK:
        return f"{int(stored):,} ({kibibytes(int(stored))})"
    return f"{int(stored):,}" if name in NOUNS else stored


def steps(batches: Sequence[Batch]) -> str:
    """As in "RequestMemory 2,100 → 3,072, then release"."""
    first = batches[0]
    edits = ", ".join(edit_words(batches))
    return ", then ".join(filter(None, ["hold" if first.restarts else "", edits, _VERBS.get(first.then, first.then)]))


def tried_sentence(made: AppliedChange, job: JobKey) -> str:
    """What a change did to one of its jobs."""
    batch = made.batch_that_touched(job)
    return steps([batch]) + (" (undone since)" if made.undone else "") if batch else ""


def alike(batches: Iterable[Batch]) -> list[list[Batch]]:
    """Those that one sentence describes."""
    return list(grouped(batches, lambda batch: (batch.schedd, batch.status, batch.then, *batch.new.items())).values())


def in_full(batch: Batch, runs: Runs) -> str:
    """For the audit trail."""
    edits = [f"{name} {batch.old[name]} → {new}" for name, new in batch.new.items()]
    acts = ", ".join(filter(None, ["hold" if batch.restarts else "", *edits, batch.then]))
    return f"{batch.user}'s {' '.join(ranges(runs))} on {batch.schedd.pool}/{batch.schedd.name}: {acts}"
