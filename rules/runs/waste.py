"""What a finished job held and did not use, in its last run."""

from rules.model import usage
from rules.model.job import Ad
from rules.text.units import HOUR

UNITS = ("core-hours", "GB-hours", "GPU-hours")
ATTRIBUTES = (
    *("JobCurrentStartDate", "CompletionDate", "RequestCpus", "RemoteUserCpu", "RemoteSysCpu"),
    *("RequestGPUs", "GPUsAverageUsage", "JobUniverse", *usage.ATTRIBUTES),
)
_WITHOUT_A_SLOT = (7, 9, 12)  # the scheduler, grid and local universes


def unused(ad: Ad) -> dict[str, float]:
    """By unit. What was not measured is left out."""
    began, ended = ad.number("JobCurrentStartDate"), ad.number("CompletionDate")
    if not (began and ended and ended > began) or ad.integer("JobUniverse") in _WITHOUT_A_SLOT:
        return {}
    seconds, memory, cpu = ended - began, usage.Usage(ad), ad.number("RemoteUserCpu")
    pairs = (
        (ad.number("RequestCpus"), None if cpu is None else (cpu + (ad.number("RemoteSysCpu") or 0)) / seconds, 1),
        (memory.memory_request, memory.memory or None, 1024),
        (ad.number("RequestGPUs"), ad.number("GPUsAverageUsage"), 1),
    )
    return {
        unit: max(0, had - used) / size * seconds / HOUR
        for unit, (had, used, size) in zip(UNITS, pairs, strict=True)
        if had and used is not None
    }
