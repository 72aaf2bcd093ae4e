"""The talking to daemons, which is all that a recorded pool replaces. It happens in workers alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from handlers.core.ports.pool import AdKind, JobFile
from rules.model.finding import Act
from rules.model.job import JobId, Schedd

ClassAd = Any  # the bindings have no types
# When a schedd's policy removes a held or idle job, EnteredCurrentStatus keeps its old value.
LEFT_THE_QUEUE = "(JobFinishedHookDone ?: EnteredCurrentStatus)"
# A job that waits in the queue once it has ended, as a spooled one does, is written to history days after that time.
LEFT_AT_ONCE = 'StageInStart is undefined && member(unparse(LeaveJobInQueue), {"false", ""})'


def left_before(when: float) -> str:
    """Where a scan of history can stop."""
    return f"{LEFT_THE_QUEUE} < {int(when)} && {LEFT_AT_ONCE}"


class Daemons(Protocol):
    """Each method raises PoolError. An empty projection means whole ads, and a limit of -1 none."""

    def advertised(self, collector: str, kind: AdKind, constraint: str, projection: Sequence[str]) -> list[ClassAd]: ...

    def queue(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int = -1, *, clusters: bool = False
    ) -> list[ClassAd]:
        """With `clusters`, the ads of job factories come too; they have no ProcId."""

    def groups(self, schedd: Schedd, constraint: str, by: Sequence[str]) -> list[ClassAd]:
        """An ad for each set of jobs that agree in these attributes, with their number as JobCount."""

    def history(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int, stop: str
    ) -> list[ClassAd]:
        """From the newest record back to the first of which `stop` is true, which is left out. It may be empty."""

    def epochs(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int, stop: str
    ) -> list[ClassAd]:
        """The same for its epoch history, which has an ad for each attempt to run."""

    def config(self, address: str, pattern: str) -> dict[str, str]:
        """The daemon's settings whose names, in upper case, match the pattern."""

    def users(self, schedd: Schedd, constraint: str, projection: Sequence[str]) -> list[ClassAd]:
        """Its user records. A schedd before 23.0 has none."""

    def edit(self, schedd: Schedd, jobs: Sequence[JobId], attribute: str, expression: str) -> None: ...

    def act(self, schedd: Schedd, action: Act, jobs: Sequence[JobId], reason: str) -> int:
        """Returns how many it reached."""

    def remove_cluster(self, schedd: Schedd, cluster: int, reason: str) -> None:
        """Its jobs and its factory."""

    def submit(self, schedd: Schedd, description: str) -> int:
        """Returns the cluster."""

    def read_file(self, path: str, owner: str, folders: Sequence[Path] | None, limit: int) -> JobFile:
        """Only under `folders` and if `owner` owns it. With None, whatever this process may read."""

    def tail(self, schedd: Schedd, job_id: str, *, stderr: bool, limit: int) -> str:
        """The end of a running job's output."""
