"""What a worker reports of a listing that is kept."""

from dataclasses import dataclass
from typing import Any

from rules.model.job import JobId, Schedd
from rules.model.packed_jobs import PackedJobs

# Each further one costs the schedd 2% more.
WATCHED = (
    *("ClusterId", "JobStatus", "RequestMemory", "RequestDisk", "JobBatchName", "x509UserProxyExpiration"),
    *("JobMaterializeNextProcId", "JobMaterializePaused"),
)
Signature = tuple[Any, ...]  # a job's WATCHED attributes, as they are stored


@dataclass(frozen=True)
class Changes:
    listed: PackedJobs
    signatures: dict[JobId, Signature]
    as_of: int  # no job that changes state later has an earlier EnteredCurrentStatus. It is 0 if no job came

    @classmethod
    def none(cls, schedd: Schedd) -> "Changes":
        return cls(PackedJobs(schedd, ()), {}, 0)
