"""A job's attributes, as they are stored."""

from collections.abc import Iterable

from handlers.core.reply import Part, code
from rules.model.job import Job
from rules.text.units import clip

MAIN = (
    *("Owner", "JobStatus", "HoldReason", "HoldReasonCode", "HoldReasonSubCode", "LastHoldReason", "RemoveReason"),
    *("ExitCode", "ExitSignal", "RequestCpus", "RequestMemory", "RequestDisk", "RequestGPUs", "ResidentSetSize_RAW"),
    *("DiskUsage_RAW", "NumJobStarts", "RemoteHost", "LastRemoteHost", "Requirements"),
)
_LONGEST_VALUE = 20_000


def main_facts(job: Job) -> list[Part]:
    return attribute_lines(job, [name for name in MAIN if name in job.ad])


def attribute_lines(job: Job, names: Iterable[str]) -> list[Part]:
    lines = [f"{job.ad.spelling(name)} = {clip(job.ad.stored(name) or '', _LONGEST_VALUE)}" for name in names]
    return [code(*lines)] if lines else []
