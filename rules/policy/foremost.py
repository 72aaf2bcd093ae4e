"""Picks, among many queued jobs, the few of which a limit hits one first."""

import heapq
import sys
from collections.abc import Iterable, Sequence, Set
from operator import attrgetter

from rules.model.job import ACTIVE, ENDED, Job, Status, remembered
from rules.model.sorting import grouped, grouped_by
from rules.policy.deadlines import ATTRIBUTES, OWN_LIMITS, has_own_limit, is_spooling
from rules.policy.machines import Machines

AT_HAND = frozenset(name.lower() for name in ("ClusterId", "ProcId", "JobStatus", "Owner", "User", *ATTRIBUTES))
_MOST_CLUSTERS = 25  # of waiting jobs that a listing does not tell apart
_MOST_RUNNING = 2000  # likewise. These differ in their use of the CPU
_OF_A_KIND = ("JobStatus", "JobUniverse", "HoldReasonCode", "PeriodicRelease", *OWN_LIMITS)
_SHARED = {name.lower() for name in _OF_A_KIND}
_SINCE = attrgetter("entered_at")


@remembered
def _kind(job: Job) -> str:
    """Empty for one that no limit can hit."""
    if not (job.in_queue and job.is_live) or job.status in ENDED:
        return ""
    return sys.intern(repr((job.key[:2], is_spooling(job), *map(job.ad.stored, _OF_A_KIND))))


def kinds_of(jobs: Iterable[Job]) -> list[list[Job]]:
    """Jobs on one schedd and in one state, to which the same limits of the site's and of their own apply."""
    return [own for kind, own in grouped(jobs, _kind).items() if kind]


def by_machine(kind: list[Job], machines: Machines) -> Iterable[list[Job]]:
    def limits(job: Job) -> object:
        return (machine := machines.of(job)) and (id(machine.policy), *machine.times.items())

    return grouped(kind, limits).values() if kind[0].status in ACTIVE else [kind]


def foremost(kind: Sequence[Job], names: Set[str]) -> list[Job]:
    """Of the jobs that agree in the attributes which their limits read, the one that has been in its state longest."""
    own = sorted(names - _SHARED)
    alike = grouped_by(kind, own, lambda job: tuple(map(job.ad.stored, own))).values() if own else [kind]
    return [min(each, key=_SINCE) for each in alike]


def to_read(kind: Sequence[Job], names: Set[str]) -> list[Job]:
    """The same for jobs of a listing, which lacks some attributes and does not show that a limit has been changed."""
    is_running, is_known = kind[0].status is Status.RUNNING, names <= AT_HAND
    if is_running and not is_known:
        return heapq.nsmallest(_MOST_RUNNING, kind, key=_SINCE)
    found = foremost(kind, names & AT_HAND)
    if has_own_limit(kind[0]) or not is_known:
        found += oldest_of_clusters(kind)[: None if is_running else _MOST_CLUSTERS]
    return sorted(set(found), key=_SINCE)[:_MOST_RUNNING]


def oldest_of_clusters(kind: Sequence[Job]) -> list[Job]:
    return sorted((min(own, key=_SINCE) for own in grouped(kind, attrgetter("id.cluster")).values()), key=_SINCE)
