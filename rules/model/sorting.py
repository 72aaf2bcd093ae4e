"""Sorting things into groups, and job ids into runs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import TypeVar

from rules.model.job import JobId

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def positions(keys: Sequence[K]) -> dict[K, list[int]]:
    """Where each key stands."""
    places: defaultdict[K, list[int]] = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return dict(places)


def runs_of(ids: Iterable[JobId]) -> list[tuple[int, int, int]]:
    """Each is a cluster, with the first and the last of consecutive process ids."""
    runs = []
    for cluster, own in groupby(sorted(ids), itemgetter(0)):
        procs = list(map(itemgetter(1), own))
        starts = [place for place, (before, proc) in enumerate(pairwise(procs), 1) if proc > before + 1]
        runs += [(cluster, procs[start], procs[end - 1]) for start, end in pairwise([0, *starts, len(procs)])]
    return runs
