"""Finds the causes that hit several users in one place, and says how sure it is that the place is at fault."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.incidents.failures import Failure, FaultDomain, site_of
from rules.model.job import Job, machine_of
from rules.model.sorting import grouped
from rules.text.fingerprints import fingerprint

# error: no job can cause it. contrast: the same jobs succeed elsewhere. likeness: only the same message, so
# it is a suspicion until staff confirm it.
Proof = Literal["error", "contrast", "likeness", "staff"]

_LEAST_ON_EACH_SIDE = 2  # of a contrast: one failure and one success are chance
_CHANCE = 1e-5
_WIDEST_FIRST = ("file system", "site", "schedd", "machine")


@dataclass(frozen=True)
class Outbreak:
    scope: FaultDomain
    proof: Proof
    failures: Sequence[Failure]


def outbreaks(failures: Iterable[Failure], successes: Sequence[Job], least_users: int) -> list[Outbreak]:
    """Each failure is in at most one: that with the best proof, and then the widest place."""
    found: list[Outbreak] = []
    for alike in grouped((each for each in failures if each.blame != "job"), kind_of).values():
        left, scopes = alike, _scopes(alike) if users(alike) >= least_users else []
        for proof in ("error", "contrast", "likeness"):
            for scope in scopes:
                here = [failure for failure in left if scope in failure.scopes]
                for proven in _proven(proof, scope, here, alike, successes) if users(here) >= least_users else ():
                    if users(proven) >= least_users and _fills(scope, proven):
                        found.append(Outbreak(scope, proof, proven))
                        taken = set(proven)
                        left = [failure for failure in left if failure not in taken]
    return found


def kind_of(failure: Failure) -> tuple[str, str]:
    return failure.cause, failure.title


def users(failures: Iterable[Failure]) -> int:
    return len({failure.job.account for failure in failures})


def _scopes(failures: Sequence[Failure]) -> list[FaultDomain]:
    """Only those that two users share."""
    shared = Counter(scope for scope, _ in {(scope, each.job.account) for each in failures for scope in each.scopes})
    return sorted(
        (scope for scope, count in shared.items() if count > 1),
        key=lambda scope: (_WIDEST_FIRST.index(scope.kind), scope),
    )


def _fills(scope: FaultDomain, failures: Sequence[Failure]) -> bool:
    """A wider place is not to blame for what happens on one of its machines."""
    machines = {next((each for each in failure.scopes if each.kind == "machine"), None) for failure in failures}
    return scope.kind == "machine" or len(machines) > 1 or machines == {None}


def _proven(
    proof: Proof, scope: FaultDomain, here: Sequence[Failure], alike: Sequence[Failure], successes: Sequence[Job]
) -> Iterator[list[Failure]]:
    if proof == "error":
        yield [failure for failure in here if failure.blame == "site"]
    elif proof == "contrast":
        yield contrasted(scope, here, alike, successes)
    else:
        doubtful = (failure for failure in here if failure.blame == "either")
        yield from grouped(doubtful, lambda failure: fingerprint(failure.message)).values()


def contrasted(
    scope: FaultDomain, here: Sequence[Failure], alike: Sequence[Failure], successes: Sequence[Job]
) -> list[Failure]:
    """The failures of clusters that now always fail here, and succeed elsewhere."""
    if scope.kind not in ("machine", "site"):
        return []
    place_of = machine_of if scope.kind == "machine" else site_of
    bad_elsewhere = Counter(_cluster(failure.job) for failure in alike if scope not in failure.scopes)
    good_elsewhere = Counter(_cluster(job) for job in successes if place_of(job) not in ("", scope.name))
    last_good_here: dict[object, float] = {}
    for job in successes:
        if place_of(job) == scope.name:
            ended = job.entered_at
            last_good_here[_cluster(job)] = max(ended, last_good_here.get(_cluster(job), 0))
    since_good = (failure for failure in here if failure.at > last_good_here.get(_cluster(failure.job), 0))
    return [
        failure
        for cluster, own in grouped(since_good, lambda failure: _cluster(failure.job)).items()
        if _is_no_chance(len(own), bad_elsewhere[cluster], good_elsewhere[cluster])
        for failure in own
    ]


def _is_no_chance(bad_here: int, bad_elsewhere: int, good_elsewhere: int) -> bool:
    if min(bad_here, good_elsewhere) < _LEAST_ON_EACH_SIDE:
        return False
    # A cluster that fails now and then has an unlucky run on some machine of a large pool.
    return (bad_elsewhere / (bad_elsewhere + good_elsewhere)) ** bad_here < _CHANCE


def _cluster(job: Job) -> object:
    return job.schedd, job.id.cluster
