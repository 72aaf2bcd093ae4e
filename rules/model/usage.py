"""What a job used, against what it asked for."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.model.job import Ad, Job, remembered

_HEADROOM = 1.25
_QUOTED_USE = re.compile(
    r"\b(?<!disk )(?:us(?:age|ed|ing)|peak)(?: of| was| is)?[:= ]{1,3}"
    r"(\d{1,9}(?:\.\d{1,9})?) ?(M|G)(?:i?B\b|[ei]gabytes)"
    r"|Memory \(MB\): Usage (\d{1,9})",
    re.IGNORECASE,
)


@lru_cache(16)  # thousands of jobs have one reason
def quoted_memory(reason: str) -> int:
    """The largest use that a reason for running out of memory states, in MB. The ad's own figure often lags it."""
    figures = (
        float(use or bare) * (1024 if unit.upper() == "G" else 1) for use, unit, bare in _QUOTED_USE.findall(reason)
    )
    return math.ceil(max(figures, default=0))


@dataclass(frozen=True)
class Usage:
    """Memory is in MB and disk in KiB, as in the ad. None is unknown."""

    ad: Ad

    @property
    def memory(self) -> int | None:
        # The schedd rounds ResidentSetSize up, and MemoryUsage follows it; _RAW is the measurement.
        measured = self.ad.number("ResidentSetSize_RAW")
        follows_rss = "ResidentSetSize" in (self.ad.stored("MemoryUsage") or "ResidentSetSize")
        return math.ceil(measured / 1024) if measured and follows_rss else self.ad.integer("MemoryUsage")

    @property
    def memory_request(self) -> int | None:
        return self._had("RequestMemory", "MemoryProvisioned")

    @property
    def disk(self) -> int | None:
        return self.ad.integer("DiskUsage_RAW") or self.ad.integer("DiskUsage")

    @property
    def disk_request(self) -> int | None:
        return self._had("RequestDisk", "DiskProvisioned")

    def _had(self, request: str, slot_size: str) -> int | None:
        """The request of the latest attempt. One that is larger than that attempt's slot has been raised since."""
        asked, given = self.ad.integer(request), self.ad.integer(slot_size)
        return min(asked, given) if asked and given else asked

    @property
    def more_memory(self) -> int | None:
        """A request worth trying. Use at a hold is only a lower bound, so it goes well past all known figures."""
        quoted = quoted_memory(self.ad.text("HoldReason"))
        return _above(self.memory, quoted, *map(self.ad.integer, ("RequestMemory", "MemoryProvisioned")), step=512)

    @property
    def more_disk(self) -> int | None:
        return _above(self.disk, *map(self.ad.integer, ("RequestDisk", "DiskProvisioned")), step=1024**2)


def _above(*figures: int | None, step: int) -> int | None:
    largest = max(figure or 0 for figure in figures)
    return math.ceil(largest * _HEADROOM / step) * step or None


ATTRIBUTES = (
    *("RequestMemory", "MemoryUsage", "ResidentSetSize_RAW", "MemoryProvisioned"),
    *("RequestDisk", "DiskUsage", "DiskUsage_RAW", "DiskProvisioned"),
)


def hungriest(jobs: Sequence[Job]) -> list[Job]:
    """For each figure, the job in which it is largest."""
    columns = zip(*map(_figures, jobs), strict=True)
    return [jobs[column.index(largest)] for column in columns if (largest := max(column)) >= 0]


@remembered
def _figures(job: Job) -> tuple[float, ...]:
    """Each is -1 where it is not known."""
    figures = [*map(job.ad.get, ATTRIBUTES), quoted_memory(reason) if (reason := job.ad.text("HoldReason")) else None]
    return tuple([each if type(each) is int or type(each) is float else -1 for each in figures])
