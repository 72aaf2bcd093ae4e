"""A job's id in the batch system behind a CE, and the commands that look at it there."""

import re
import shlex
from dataclasses import dataclass

_BATCH_ID = r"(?P<system>slurm|pbs|lsf|sge)/\d{8,14}/(?P<id>\d[\w.@\[\]-]*)"
_NAMES = {"slurm": "Slurm", "pbs": "PBS", "lsf": "LSF", "sge": "SGE"}
_QUEUED = {"slurm": "squeue -j", "pbs": "qstat -f", "lsf": "bjobs -l", "sge": "qstat -j"}
_GONE = {"slurm": "sacct -j", "pbs": "tracejob", "lsf": "bhist -l", "sge": "qacct -j"}


@dataclass(frozen=True)
class BatchJob:
    system: str
    id: str
    blah_id: str  # as the BLAHP writes it: SYSTEM/DATE/ID

    @property
    def system_name(self) -> str:
        return _NAMES[self.system]

    def is_called(self, system: str, number: str) -> bool:
        """People leave out the server or cluster that may follow the number."""
        return (self.system, re.split(r"\D", self.id)[0]) == (system, number)

    def command(self, *, queued: bool) -> str:
        job, _, cluster = self.id.partition("@") if self.system == "slurm" else (self.id, "", "")
        tool = (_QUEUED if queued else _GONE)[self.system]
        return f"{tool} {shlex.join([job, *(['-M', cluster] if cluster else [])])}"


def batch_job(text: str) -> BatchJob | None:
    """From a GridJobId or a log line."""
    match = re.search(rf"\b{_BATCH_ID}", text)
    return BatchJob(match["system"], match["id"], match[0]) if match else None
