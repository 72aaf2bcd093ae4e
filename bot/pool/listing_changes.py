"""What a worker reports of a listing that is kept."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rules.model.edits import PROXY_EXPIRY
from rules.model.job import JobId
from rules.model.packed_jobs import PackedJobs

# Each further one that jobs are counted by costs the schedd 5% more.
PLACE = ("ClusterId", "JobStatus")
EDITED = ("RequestMemory", "RequestDisk", "JobBatchName")
OF_FACTORIES = ("JobMaterializeNextProcId", "JobMaterializePaused")
WATCHED = (*PLACE, *EDITED, PROXY_EXPIRY, *OF_FACTORIES)
Signature = tuple[Any, ...]  # a job's WATCHED attributes as they are stored, or those that it was counted `by`


@dataclass(frozen=True)
class Changes:
    listed: PackedJobs
    as_of: int  # no job that changes state later has an earlier EnteredCurrentStatus. It is 0 if no job came
    whole: PackedJobs | None = None  # the ads of the followed jobs


@dataclass(frozen=True)
class Counts:
    by: tuple[str, ...] = PLACE  # some of the WATCHED, which begin with these
    jobs: Counter[Signature] = field(default_factory=Counter)
    named: dict[JobId, Signature] = field(default_factory=dict)  # the schedd names the jobs of a group of one or two
