"""How a run is going or went: time, and use against request."""

import math
from collections.abc import Sequence

from rules.model.job import Ad, Job, Status
from rules.model.usage import Usage
from rules.text.units import MINUTE, count, kibibytes, megabytes

_HEADROOM = 1.2
_OVERSIZED = 2
_TOO_SHORT_TO_JUDGE = 10 * MINUTE
_MOSTLY_WAITING = 0.2


def run_time(job: Job, now: float) -> float | None:
    """Of the current run, or of a finished job's last."""
    start = job.ad.number("JobCurrentStartDate") or job.ad.number("ShadowBday")
    ended = job.status in (Status.COMPLETED, Status.REMOVED, Status.HELD)
    end = (ended and job.entered_at) or now
    return None if start is None else max(0, end - start)


def use_against_request(ad: Ad, seconds: float | None) -> str:
    usage = Usage(ad)
    sentences = []
    for name, used, asked, unit in (
        ("Memory", usage.memory, usage.memory_request, megabytes),
        ("Disk", usage.disk, usage.disk_request, kibibytes),
    ):
        if used is None:
            sentences.append(f"{name}: not reported.")
        else:
            over = ", over its request" if asked and used > asked else ""
            sentences.append(f"{name}: {unit(used)}{f' of {unit(asked)}' if asked else ''}{over}.")
    cpu = (ad.number("RemoteUserCpu") or 0) + (ad.number("RemoteSysCpu") or 0)
    if seconds and (cpu or seconds > _TOO_SHORT_TO_JUDGE):
        cores = ad.integer("RequestCpus") or 1
        share = cpu / seconds / cores
        idling = share < _MOSTLY_WAITING and seconds > _TOO_SHORT_TO_JUDGE
        sentences.append(f"CPU: {share:.0%} of {count(cores, 'core')}{', so it mostly waits' if idling else ''}.")
    return " ".join(sentences)


def next_requests(ads: Sequence[Ad]) -> str:
    """Where what finished jobs asked for was too little or far too much for the hungriest of them."""
    usages = [Usage(ad) for ad in ads]
    lines = []
    memory, asked = max(usage.memory or 0 for usage in usages), usages[0].memory_request
    if better := _better(memory, asked, step=128):
        lines.append(f"request_memory = {better}")
    disk, asked = max(usage.disk or 0 for usage in usages), usages[0].disk_request
    if better := _better(disk, asked, step=256 * 1024):
        lines.append(f"request_disk = {better // 1024}MB")
    return f"Next time, going by the peaks that were reported: {', '.join(lines)}" if lines else ""


def _better(used: int, asked: int | None, step: int) -> int | None:
    enough = math.ceil(used * _HEADROOM / step) * step
    return enough if used and asked and (used > asked or asked >= _OVERSIZED * enough) else None


def proxy_ran_out(ad: Ad, by: float) -> float | None:
    """How long before that moment the job's proxy expired, if it did."""
    expiry = ad.number("x509UserProxyExpiration")
    return by - expiry if expiry and expiry < by else None
