"""Sorting things into groups, and job ids into runs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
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
    return list(each_run(sorted(ids)))


def each_run(ids: Sequence[JobId]) -> Iterator[tuple[int, int, int]]:
    """Of ids that are in order."""
    if not ids:
        return
    known, first = ids[0]
    last = first
    for cluster, proc in ids:
        if cluster != known or proc > last + 1:
            yield known, first, last
            known, first = cluster, proc
        last = proc
    yield known, first, last
