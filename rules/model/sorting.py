"""Sorting things into groups, and job ids into runs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from rules.model.job import Job, JobId

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def grouped_by(jobs: Iterable[Job], names: Sequence[str], key: Callable[[Job], K]) -> dict[K, list[Job]]:
    """For a `key` that rests on these attributes alone. It is worked out once for the jobs that agree in them."""
    varying: dict[int, list[str]] = {}
    keys: dict[Hashable, list[Job]] = {}
    groups: dict[K, list[Job]] = {}
    for job in jobs:
        if (own := varying.get((ad := job.ad).family)) is None:
            own = varying[ad.family] = [*filter(ad.varies, names)]
        if (group := keys.get(alike := (ad.family, *map(ad.get, own)))) is None:
            group = keys[alike] = groups.setdefault(key(job), [])
        group.append(job)
    return groups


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
