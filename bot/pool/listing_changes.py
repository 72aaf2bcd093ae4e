"""What a worker reports of a listing that is kept."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rules.model.job import JobId
from rules.model.packed_jobs import PackedJobs

OF_FACTORIES = ("JobMaterializeNextProcId", "JobMaterializePaused")
# Each further one costs the schedd 5% more.
WATCHED = (
    *("ClusterId", "JobStatus", "RequestMemory", "RequestDisk", "JobBatchName", "x509UserProxyExpiration"),
    *OF_FACTORIES,
)
Signature = tuple[Any, ...]  # a job's WATCHED attributes, as they are stored


@dataclass(frozen=True)
class Changes:
    listed: PackedJobs
    signatures: dict[JobId, Signature]
    as_of: int  # no job that changes state later has an earlier EnteredCurrentStatus. It is 0 if no job came
    whole: PackedJobs | None = None  # the ads of the followed jobs


@dataclass(frozen=True)
class Counts:
    jobs: Counter[Signature] = field(default_factory=Counter)
    named: dict[JobId, Signature] = field(default_factory=dict)  # the schedd names the jobs of a group of one or two
