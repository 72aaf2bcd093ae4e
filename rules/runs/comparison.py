"""What differs between a stuck job and an earlier one that worked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.expr.expressions import attribute_names, clauses
from rules.model.codes import Universe
from rules.model.job import Ad, Job
from rules.model.privacy import is_public
from rules.text.units import clip, kibibytes, listing, megabytes

_UNIVERSES = {universe.value: universe.name.lower() for universe in Universe}
# Attributes by the name that people know. These decide where a job can run.
_PLACING = {
    "RequestMemory": "request_memory",
    "RequestCpus": "request_cpus",
    "RequestDisk": "request_disk",
    "RequestGPUs": "request_gpus",
    "RequireGPUs": "require_gpus",
    "JobUniverse": "universe",
    "DockerImage": "docker_image",
    "ContainerImage": "container_image",
    "SingularityImage": "+SingularityImage",
    "AccountingGroup": "accounting_group",
    "ConcurrencyLimits": "concurrency_limits",
    "GridResource": "grid_resource",
    "DESIRED_Sites": "+DESIRED_Sites",
    "x509UserProxyVOName": "the proxy's VO",
    "ShouldTransferFiles": "should_transfer_files",
}
# These matter only once it has a machine.
_RUNNING = {
    "Cmd": "executable",
    "ExecutableSize_RAW": "the executable's size",
    "Args": "arguments",
    "Arguments": "arguments",
    "Iwd": "initialdir",
    "In": "input",
    "TransferInput": "transfer_input_files",
    "TransferOutput": "transfer_output_files",
    "TransferOutputRemaps": "transfer_output_remaps",
    "OutputDestination": "output_destination",
    "x509userproxy": "x509userproxy",
    "PeriodicHold": "periodic_hold",
    "PeriodicRemove": "periodic_remove",
    "OnExitHold": "on_exit_hold",
    "AllowedJobDuration": "allowed_job_duration",
    "AllowedExecuteDuration": "allowed_execute_duration",
}
_KNOWN = {name.lower() for name in (*_PLACING, *_RUNNING, "Requirements", "Environment", "Env")}
# What HTCondor writes as a job goes through its life, and what names one job among its like.
_BOOKKEEPING = re.compile(
    r"(?:Activation|AutoCluster|Block|Bytes|Chirp|Committed|Condor|Cumulative|Current|DAG|Exit|Hold|Last|MachineAttr"
    r"|MATCH_|Num|Orig(?!in)|Recent|Release|Remote|Remove|Shadow|Spooled|Startd|Stats|SUBMIT_|Total|Transfer|Vacate"
    r"|Job(?:Batch|Current|Cool|Finished|Last|Run|Start|Submit|Disconn)|x509|Auth|Execut|Initial|First|Scheduled)\w*"
    r"|\w*(?:Date|Time|Usage|Provisioned|Size|_RAW|Id|Stats|Count|Log)"
    r"|JobStatus|EnteredCurrentStatus|Out|Err|ToE|TerminationPending|Managed\w*|WantMatchDiagnostics",
    re.IGNORECASE,
)
_LONGEST_VALUE = 120


@dataclass(frozen=True)
class Difference:
    name: str
    change: str  # completes the name: "was 1,024 MB and is now 2,048 MB"
    placing: bool  # it can decide whether a machine takes the job
    private: bool


def differences(good: Job, stuck: Job, named: str = "") -> list[Difference]:
    """Both ads are whole. `named` is the text of whatever refuses the job, whose attributes count in any case."""
    found = []
    if good.schedd != stuck.schedd:
        found.append(Difference("the schedd", _was(good.schedd.name, stuck.schedd.name), placing=True, private=False))
    found += _changed(good.ad, stuck.ad, _PLACING, placing=True)
    found += _requirements(good.ad, stuck.ad)
    found += _changed(good.ad, stuck.ad, _own_attributes(good.ad, stuck.ad, named), placing=True)
    found += _changed(good.ad, stuck.ad, _RUNNING, placing=False)
    return [*found, *_environment(good.ad, stuck.ad)]


def _changed(before: Ad, now: Ad, names: dict[str, str], *, placing: bool) -> Iterator[Difference]:
    for attribute, name in names.items():
        if _stored(before, attribute) != _stored(now, attribute):
            change = _was(_shown(before, attribute), _shown(now, attribute))
            yield Difference(name, change, placing, private=not is_public(attribute))


def _own_attributes(before: Ad, now: Ad, named: str) -> dict[str, str]:
    """Those that the owner or the site added. One that only the finished job has may have come from its run."""
    referred = {*attribute_names(before.expression("Requirements").lower()), *re.findall(r"\w+", named.lower())}
    names = [*now, *(name for name in before if name not in now and name.lower() in referred)]
    return {name: name for name in names if name.lower() not in _KNOWN and not _BOOKKEEPING.fullmatch(name)}


def _requirements(before: Ad, now: Ad) -> Iterator[Difference]:
    old, new = (clauses(ad.stored("Requirements") or "true") for ad in (before, now))
    for verb, these, those in (("now also need", new, old), ("no longer need", old, new)):
        if only := [clip(clause, _LONGEST_VALUE) for clause in these if clause not in those and clause != "true"]:
            yield Difference("requirements", f"{verb} {listing(only, 3)}", placing=True, private=False)


def _environment(before: Ad, now: Ad) -> Iterator[Difference]:
    """By name alone, since values may be secrets."""
    old, new = (
        set(re.findall(r"(?:^|[\s;])'?(\w+)=((?:'[^']*'|[^\s;])*)", ad.text("Environment") or ad.text("Env")))
        for ad in (before, now)
    )
    if names := sorted({name for name, _ in old ^ new}):
        yield Difference("environment", f"differs in {listing(names)}", placing=False, private=True)


def _stored(ad: Ad, attribute: str) -> str | None:
    stored = ad.stored(attribute)
    return None if stored in ('""', "undefined") else stored


def _shown(ad: Ad, attribute: str) -> str:
    number = ad.number(attribute)
    if number is not None and attribute == "RequestMemory":
        return megabytes(number)
    if number is not None and attribute in ("RequestDisk", "ExecutableSize_RAW"):
        return kibibytes(number)
    if number is not None and attribute == "JobUniverse":
        return _UNIVERSES.get(int(number), str(number))
    return clip(_stored(ad, attribute) or "not set", _LONGEST_VALUE)


def _was(before: str, now: str) -> str:
    return "is set another way" if before == now else f"was {before} and is now {now}"
