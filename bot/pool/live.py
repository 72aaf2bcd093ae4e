"""A real pool, through the HTCondor bindings."""

import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import classad2
import htcondor2

from bot.pool.daemons import ClassAd
from bot.pool.job_files import read_job_file
from handlers.core.ports.pool import AdKind, JobFile, PoolError, Refused, StarterUnreachable
from rules.model.finding import Act
from rules.model.job import JobId, Schedd
from rules.text.plain_text import decode
from rules.text.units import clip

_TAIL_SECONDS = 10
_FIRST_WITH_USER_RECORDS = (23, 0)


@contextmanager
def _failing_as(what: str, kind: type[PoolError] = PoolError) -> Iterator[None]:
    try:
        yield
    except htcondor2.HTCondorException as error:
        said = " ".join(str(error).split()).rstrip(".")
        said = "nothing answers at its address" if "CEDAR:6001" in said else clip(said, 200)
        raise kind(f"{what} ({said})") from None


def _location(address: str, version: str = "") -> ClassAd:
    return classad2.ClassAd(
        {"MyType": "Scheduler", "MyAddress": address, "CondorVersion": version or htcondor2.version()}
    )


def client(schedd: Schedd) -> Any:
    return htcondor2.Schedd(_location(schedd.address, schedd.version))


def _act(schedd: Schedd, action: Act, which: list[str] | str, reason: str) -> int:
    with _failing_as(f"refused to {action}", Refused):
        # A reason that is not in a tuple is dropped.
        result = client(schedd).act(htcondor2.JobAction[action.capitalize()], which, (reason, None))
        return int(result.get("TotalSuccess", 0))


class LiveDaemons:
    def __init__(self) -> None:
        htcondor2.reload_config()  # a worker's environment is set after the bindings are loaded

    def advertised(self, collector: str, kind: AdKind, constraint: str, projection: Sequence[str]) -> list[ClassAd]:
        if not (collector or htcondor2.param.get("COLLECTOR_HOST")):
            raise PoolError("is not configured (set CONDOR_CONFIG, or name a collector under pools)")
        with _failing_as("could not be reached"):
            return list(
                htcondor2.Collector(collector or None).query(htcondor2.AdType[kind], constraint, list(projection))
            )

    def queue(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int = -1, *, clusters: bool = False
    ) -> list[ClassAd]:
        options = htcondor2.QueryOpt.IncludeClusterAd if clusters else htcondor2.QueryOpt.Default
        with _failing_as("could not be reached"):
            return list(client(schedd).query(constraint, list(projection), limit=limit, opts=options))

    def groups(self, schedd: Schedd, constraint: str, by: Sequence[str]) -> list[ClassAd]:
        with _failing_as("could not be reached"):
            return list(client(schedd).query(constraint, list(by), opts=htcondor2.QueryOpt.GroupBy))

    def history(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int, stop: str
    ) -> list[ClassAd]:
        with _failing_as("did not give its history"):
            return list(client(schedd).history(constraint, list(projection), match=limit, since=stop or None))

    def epochs(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int, stop: str
    ) -> list[ClassAd]:
        with _failing_as("did not give its epoch history"):
            since = classad2.ExprTree(stop)
            return list(client(schedd).jobEpochHistory(constraint, list(projection), match=limit, since=since))

    def config(self, address: str, pattern: str) -> dict[str, str]:
        with _failing_as("did not give its configuration"):
            remote = htcondor2.RemoteParam(_location(address))
            # A setting made only as SCHEDD.NAME is listed so. The daemon resolves NAME, if the bindings let us ask.
            names = {bare for key in remote if re.fullmatch(pattern, (bare := key.rpartition(".")[2]).upper())}
            remote._keys += names
            values = {name.upper(): remote[name] for name in names}
        return {name: value for name, value in values.items() if value != "Not defined"}  # its word for an empty value

    def users(self, schedd: Schedd, constraint: str, projection: Sequence[str]) -> list[ClassAd]:
        if tuple(map(int, re.findall(r"\d+", schedd.version)[:2])) < _FIRST_WITH_USER_RECORDS:
            return []
        with _failing_as("did not give its user records"):
            return list(client(schedd).queryUserAds(constraint, list(projection)))

    def edit(self, schedd: Schedd, jobs: Sequence[JobId], attribute: str, expression: str) -> None:
        with _failing_as("refused the edit", Refused):
            client(schedd).edit(list(map(str, jobs)), attribute, expression)

    def act(self, schedd: Schedd, action: Act, jobs: Sequence[JobId], reason: str) -> int:
        return _act(schedd, action, list(map(str, jobs)), reason)

    def remove_cluster(self, schedd: Schedd, cluster: int, reason: str) -> None:
        if not _act(schedd, "remove", f"ClusterId == {int(cluster)}", reason):
            raise Refused("refused to remove the cluster")

    def submit(self, schedd: Schedd, description: str) -> int:
        with _failing_as("refused the jobs", Refused):
            return int(client(schedd).submit(htcondor2.Submit(description)).cluster())

    def read_file(self, path: str, owner: str, folders: Sequence[Path] | None, limit: int) -> JobFile:
        return read_job_file(path, owner, folders, limit)

    def tail(self, schedd: Schedd, job_id: str, *, stderr: bool, limit: int) -> str:
        program = shutil.which("condor_tail")
        if program is None:
            raise PoolError("condor_tail is not installed where I run")
        command = [program, "-name", schedd.name, "-maxbytes", str(limit)]
        command += ["-pool", schedd.collector] if schedd.collector else []
        command += ["-no-stdout", "-stderr"] if stderr else []
        try:
            result = subprocess.run([*command, job_id], capture_output=True, timeout=_TAIL_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise StarterUnreachable(f"Failed to connect to starter within {_TAIL_SECONDS} s") from None
        if result.returncode:
            said = clip(decode(result.stderr).strip(), 300)
            raise (StarterUnreachable if re.search(r"(?i)connect to (?:the )?starter", said) else PoolError)(said)
        return decode(result.stdout)
