"""Keeps a rerun from repeating work that has succeeded, and from writing over its results."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence, Set

from rules.model.job import Ad, Job
from rules.model.reruns import origin

_WORK = ("Cmd", "Iwd", "Args", "Arguments", "Env", "Environment", "In", "TransferInput", "TransferOutputRemaps")
ATTRIBUTES = (*_WORK, "Out", "Err", "TransferOutput", "OutputDestination")
_STREAMS = ("Out", "Err")


def twins(jobs: Sequence[Job], others: Sequence[Job]) -> dict[Job, Job]:
    """For jobs that their owner has submitted again by hand, the later job. Like jobs of one cluster prove nothing."""
    everyone = {job.key: job for job in [*others, *jobs]}.values()
    alike = Counter((job.id.cluster, _work(job)) for job in everyone)
    later = {_work(job): job for job in sorted(others, key=lambda job: job.id) if origin(job) == job.id}
    found = {job: later[_work(job)] for job in jobs if _work(job) in later and _is_told_apart(job, alike)}
    return {job: twin for job, twin in found.items() if twin.id.cluster > job.id.cluster}


def _is_told_apart(job: Job, alike: Counter[tuple[int, tuple[str, ...]]]) -> bool:
    has_arguments = job.ad.text("Args") or job.ad.text("Arguments")
    return bool(has_arguments) and alike[job.id.cluster, _work(job)] == 1


def _work(job: Job) -> tuple[str, ...]:
    return tuple(map(job.ad.text, _WORK))


def _remaps(ad: Ad) -> dict[str, str]:
    pairs = (re.split(r"(?<!\\)=", each, maxsplit=1) for each in re.split(r"(?<!\\);", ad.text("TransferOutputRemaps")))
    return {pair[0].strip(): pair[1].strip() for pair in pairs if len(pair) == 2}


def _targets(ad: Ad) -> dict[str, str]:
    """Where each result that the ad names goes: by Out or Err, or else by its name on the worker."""
    named = (posixpath.basename(each.strip()) for each in ad.text("TransferOutput").split(","))
    remaps = _remaps(ad)
    streams = {name: ad.text(name) for name in _STREAMS if ad.text(name) not in ("", "/dev/null", *remaps)}
    return {name: name for name in named if name} | remaps | streams


def _path(ad: Ad, target: str) -> str:
    return target if "://" in target else posixpath.join(ad.text("OutputDestination") or ad.text("Iwd"), target)


def written(jobs: Sequence[Job]) -> set[str]:
    return {_path(job.ad, target) for job in jobs for target in _targets(job.ad).values()}


def beside(job: Job, taken: Set[str]) -> tuple[Job, dict[str, str]]:
    """The job with other names for the files that are `taken`, and old and new names. A folder keeps its name."""
    ad, remaps = job.ad, _remaps(job.ad)
    values, renamed = {}, {}
    for source, target in _targets(ad).items():
        if _path(ad, target) not in taken:
            continue
        stem, extension = posixpath.splitext(target)
        renamed[target] = f"{stem}.rerun-{job.id}{extension}" if extension or source in _STREAMS else target
        if source in _STREAMS:
            values[source] = renamed[target]
        elif renamed[target] != target:
            remaps[source] = renamed[target]
            values["TransferOutputRemaps"] = ";".join(f"{name}={path}" for name, path in remaps.items())
    return job.changed(values) if values else job, renamed
