"""What jobs used against what they asked for, and what to ask for next time."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median, mode
from typing import NamedTuple

from rules.campaigns.runs import age, cpu_time, quantile
from rules.model.job import Job, remembered
from rules.model.usage import Usage, hungriest
from rules.text.units import HOUR, count, duration, kibibytes, megabytes

ATTRIBUTES = ("RequestCpus", "RequestGPUs", "GPUsAverageUsage")
_UNMEASURED = "No CPU time at all was reported, so keep the cores if you know that the jobs compute."
_HEADROOM = 1.15
_WORTH_LOWERING = 0.7
_FEWEST_FOR_A_TAIL, _LONG_TAIL = 20, 1.5
_IDLE_GPU = 0.01
_MEMORY_STEP, _DISK_STEP = 128, 256 * 1024


@dataclass(frozen=True)
class Spread:
    name: str
    asked: float | None
    values: Sequence[float]
    show: Callable[[float], str]

    def at(self, share: float) -> float:
        return quantile(self.values, share)


@dataclass(frozen=True)
class Advice:
    lines: Sequence[str]  # for the submit file
    effect: str


class _Sizes(NamedTuple):
    memory: int | None
    memory_request: int | None
    disk: int | None
    disk_request: int | None
    cpus: float | None
    gpus: float | None


@remembered
def _sizes(job: Job) -> _Sizes:
    usage, cores = Usage(job.ad), map(job.ad.number, ("RequestCpus", "RequestGPUs"))
    return _Sizes(usage.memory, usage.memory_request, usage.disk, usage.disk_request, *cores)


def spreads(jobs: Sequence[Job], now: float) -> dict[str, Spread]:
    """Of what any of the jobs reported."""

    def usual(requests: Iterable[float | None]) -> float | None:
        return mode([*filter(None, requests)] or [0]) or None

    usages = list(map(_sizes, jobs))
    timed = {job: seconds for job in jobs if (seconds := age(job, now))}
    memory, disk = [*filter(None, (each.memory for each in usages))], [*filter(None, (each.disk for each in usages))]
    cpus, gpus = usual(each.cpus for each in usages), usual(each.gpus for each in usages)
    gpu_use = [use for job in jobs if gpus and (use := job.ad.number("GPUsAverageUsage")) is not None]
    cpu_use = [cpu_time(job) / seconds for job, seconds in timed.items() if "RemoteUserCpu" in job.ad]
    found = (
        Spread("memory", usual(each.memory_request for each in usages), memory, megabytes),
        Spread("disk", usual(each.disk_request for each in usages), disk, kibibytes),
        Spread("cores", cpus, cpu_use, lambda cores: f"{round(cores, 1):g}"),
        Spread("GPUs", gpus, gpu_use, lambda used: f"{round(used, 2):g}"),
        Spread("time", None, list(timed.values()), duration),
    )
    return {each.name: each for each in found if each.values}


def advice(used: dict[str, Spread], stopped: Sequence[Job], *, can_retry: bool) -> list[Advice]:
    """`stopped` ran out of memory, so their use is only a lower bound. `can_retry` is for retry_request_memory."""
    hours = sum(used["time"].values) / HOUR if "time" in used else 0
    found = [_memory(used.get("memory"), stopped, hours, can_retry)]
    if (disk := used.get("disk")) and disk.asked:
        enough = _enough(disk.at(1), _DISK_STEP)
        if disk.at(1) > disk.asked or enough < _WORTH_LOWERING * disk.asked:
            effect = _saving(disk, enough) if enough < disk.asked else "Some used more disk than they asked for."
            found.append(Advice([f"request_disk = {enough // 1024}MB"], effect))
    if (cores := used.get("cores")) and cores.asked:
        enough = enough_cores(cores)
        if enough < _WORTH_LOWERING * cores.asked:
            freed = _over(hours * (cores.asked - enough), "core")
            effect = f"That frees {count(int(cores.asked) - enough, 'core')} a job{freed}."
            found.append(Advice([f"request_cpus = {enough}"], effect if cores.at(1) else f"{effect} {_UNMEASURED}"))
        elif median(cores.values) > cores.asked + 0.5:
            found.append(Advice([f"request_cpus = {enough}"], "They use more cores than they ask for."))
    if (gpus := used.get("GPUs")) and gpus.at(0.9) < _IDLE_GPU:
        found.append(Advice(["request_gpus = 0"], "They hardly used the GPU. If they should, check their CUDA set-up."))
    return [each for each in found if each]


def enough_cores(cores: Spread) -> int:
    return max(1, math.ceil(cores.at(0.9) - 0.1))


def has_long_tail(memory: Spread | None, stopped: Sequence[Job]) -> bool:
    """Whether a few jobs need far more than the rest."""
    if not memory or len(memory.values) < _FEWEST_FOR_A_TAIL or len(stopped) > 0.1 * len(memory.values):
        return False
    return enough_memory(memory, stopped) > _LONG_TAIL * _enough(memory.at(0.9), _MEMORY_STEP)


def enough_memory(memory: Spread | None, stopped: Sequence[Job]) -> int:
    tries = (Usage(job.ad).more_memory or 0 for job in hungriest(stopped))
    return max([_enough(memory.at(1), _MEMORY_STEP) if memory else 0, *tries])


def _memory(memory: Spread | None, stopped: Sequence[Job], hours: float, can_retry: bool) -> Advice | None:
    if not (enough := enough_memory(memory, stopped)):
        return None
    if memory and can_retry and has_long_tail(memory, stopped):
        usual = _enough(memory.at(0.9), _MEMORY_STEP)
        effect = f"Nine in ten fit into {megabytes(usual)}, and the others start again with more."
        return Advice([f"request_memory = {usual}", f"retry_request_memory = {enough}"], effect)
    line = [f"request_memory = {enough}"]
    if stopped:
        return Advice(
            line, f"{len(stopped):,} ran out of memory before the end, so their real need may be higher still."
        )
    if not (memory and memory.asked):
        return None
    if enough < _WORTH_LOWERING * memory.asked:
        return Advice(line, _saving(memory, enough, _over(hours * (memory.asked - enough) / 1024, "GB")))
    return (
        Advice(line, "Some came within 5% of their memory, or went over.")
        if memory.at(1) > 0.95 * memory.asked
        else None
    )


def _enough(peak: float, step: int) -> int:
    return math.ceil(peak * _HEADROOM / step) * step


def _saving(spread: Spread, enough: int, in_all: str = "") -> str:
    return f"That frees {spread.show((spread.asked or 0) - enough)} of {spread.name} a job{in_all}."


def _over(amount: float, unit: str) -> str:
    return f", or {amount:,.0f} {unit} hours for as many jobs" if amount >= 10 else ""
