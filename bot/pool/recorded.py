"""A pool played back from files, for the demo and for tests.

A recording is a folder: collector.ads, and for each schedd NAME/queue.ads, NAME/history.ads and NAME/config.yaml,
with the jobs' files under files/. Ads are as `condor_q -long` prints them, and a daemon's MyAddress is its NAME.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

import classad2

from bot.pool.daemons import LEFT_THE_QUEUE, ClassAd
from bot.pool.job_files import read_job_file
from handlers.core.ports.pool import AdKind, JobFile, OnlyARecording, PoolError
from rules.bindings.ads import evaluate, projected
from rules.model.job import Schedd
from rules.text.documents import read_yaml

_MY_TYPES = {"Startd": "Machine", "Schedd": "Scheduler", "Master": "DaemonMaster"}


class RecordedDaemons:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _ads(self, name: str, constraint: str, projection: Sequence[str]) -> list[ClassAd]:
        path = self._folder / name
        blocks = re.split(r"\n\s*\n", path.read_text()) if path.exists() else []
        ads = (classad2.parseOne(block, classad2.ParserType.Old) for block in blocks if block.strip())
        return [projected(ad, projection) for ad in ads if evaluate(constraint, ad) is True]

    def advertised(self, collector: str, kind: AdKind, constraint: str, projection: Sequence[str]) -> list[ClassAd]:
        of_kind = "true" if kind == "Any" else f'MyType == "{_MY_TYPES.get(kind, kind)}"'
        return self._ads("collector.ads", f"{of_kind} && ({constraint})", projection)

    def queue(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int = -1, *, clusters: bool = False
    ) -> list[ClassAd]:
        constraint = constraint if clusters else f"ProcId isnt undefined && ({constraint})"
        return self._ads(f"{schedd.address}/queue.ads", constraint, projection)[: None if limit < 0 else limit]

    def groups(self, schedd: Schedd, constraint: str, by: Sequence[str]) -> list[ClassAd]:
        ads = self.queue(schedd, constraint, by)
        for ad in ads:
            ad["JobCount"] = 1
        return ads

    def history(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int, stop: str
    ) -> list[ClassAd]:
        ads = self._ads(f"{schedd.address}/history.ads", "true", ())
        ads.sort(key=lambda ad: -int(evaluate(LEFT_THE_QUEUE, ad) or 0))
        scanned = takewhile(lambda ad: not (stop and evaluate(stop, ad) is True), ads)
        found = [projected(ad, projection) for ad in scanned if evaluate(constraint, ad) is True]
        return found[: None if limit < 0 else limit]

    def epochs(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int, stop: str
    ) -> list[ClassAd]:
        return self._ads(f"{schedd.address}/epochs.ads", constraint, projection)[::-1][:limit]

    def config(self, address: str, pattern: str) -> dict[str, str]:
        path = self._folder / address / "config.yaml"
        if not path.exists():
            raise PoolError("did not give its configuration")
        return {
            name.upper(): str(value) for name, value in read_yaml(path).items() if re.fullmatch(pattern, name.upper())
        }

    def users(self, schedd: Schedd, constraint: str, projection: Sequence[str]) -> list[ClassAd]:
        return []

    def edit(self, *arguments: object) -> NoReturn:
        raise OnlyARecording("is a recording, which cannot be changed")

    act = remove_cluster = submit = edit

    def read_file(self, path: str, owner: str, folders: Sequence[Path] | None, limit: int) -> JobFile:
        return replace(read_job_file(f"{self._folder}/files{path}", owner, None, limit), path=path, modified=0)

    def tail(self, schedd: Schedd, job_id: str, *, stderr: bool, limit: int) -> str:
        raise PoolError("this pool is a recording, so no job really runs")
