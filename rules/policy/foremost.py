"""Picks, among many queued jobs, the few of which a limit hits one first."""

import math
import sys
from collections.abc import Callable, Iterable, Sequence, Set
from operator import attrgetter

from rules.model.job import ACTIVE, ENDED, Job, Status, remembered
from rules.model.sorting import grouped, grouped_by
from rules.policy.deadlines import ATTRIBUTES, OWN_LIMITS, has_own_limit, is_spooling
from rules.policy.machines import Machines

AT_HAND = frozenset(name.lower() for name in ("ClusterId", "ProcId", "JobStatus", "Owner", "User", *ATTRIBUTES))
_MOST_CLUSTERS = 25  # of waiting jobs that a listing does not tell apart
_MOST_READ = 2000  # in one state. Running jobs can all differ, as in their use of the CPU
_OF_A_KIND = ("JobStatus", "JobUniverse", "HoldReasonCode", "PeriodicRelease", *OWN_LIMITS)
_SHARED = {name.lower() for name in _OF_A_KIND}
_EXECUTING = "jobcurrentstartexecutingdate"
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


def on_machines(kinds: Iterable[list[Job]], machines: Machines) -> list[list[Job]]:
    """Told apart by the limits of their machines too. Of very many kinds, those with the oldest jobs."""

    def limits(job: Job) -> object:
        return (machine := machines.of(job)) and (id(machine.policy), *machine.times.items())

    found = [own for kind in kinds for own in (grouped(kind, limits).values() if kind[0].status in ACTIVE else [kind])]
    return sorted(found, key=lambda kind: min(map(_SINCE, kind)))[:_MOST_READ] if found[_MOST_READ:] else found


def foremost(kind: Sequence[Job], names: Set[str]) -> list[Job]:
    """Of the jobs that agree in the attributes which their limits read, the one that has been in its state longest."""
    own = sorted(names - _SHARED - {_EXECUTING})
    alike = grouped_by(kind, own, lambda job: tuple(map(job.ad.stored, own))).values() if own else [kind]
    orders: list[Callable[[Job], float]] = [_SINCE, _executing_since] if _EXECUTING in names else [_SINCE]
    return list({min(each, key=order): None for each in alike for order in orders})


def _executing_since(job: Job) -> float:
    """Some take far longer than others over their input."""
    since = job.ad.number(_EXECUTING) or 0
    return since if since >= job.entered_at else math.inf


def to_read(kinds: Sequence[Sequence[Job]], names: Sequence[Set[str]]) -> list[Job]:
    """The same for kinds of listed jobs. A listing lacks some attributes, and does not show a changed limit."""
    firsts, others = list[Job](), list[Job]()
    for kind, own in zip(kinds, names, strict=True):
        firsts += foremost(kind, own & AT_HAND)
        if kind[0].status is Status.RUNNING and not own <= AT_HAND:
            others += kind
        elif has_own_limit(kind[0]) or not own <= AT_HAND:
            others += oldest_of_clusters(kind)[: None if kind[0].status is Status.RUNNING else _MOST_CLUSTERS]
    return list(dict.fromkeys([*sorted(firsts, key=_SINCE), *sorted(others, key=_SINCE)]))[:_MOST_READ]


def oldest_of_clusters(kind: Sequence[Job]) -> list[Job]:
    return sorted((min(own, key=_SINCE) for own in grouped(kind, attrgetter("id.cluster")).values()), key=_SINCE)
