"""A pool played back from files, for the demo and for tests.

A recording is a folder: collector.ads, and for each schedd NAME/queue.ads, NAME/history.ads and NAME/config.yaml,
with the jobs' files under files/. Ads are as `condor_q -long` prints them, and a daemon's MyAddress is its NAME.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, takewhile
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


@dataclass
class _Entry:
    text: str

    def parsed(self) -> ClassAd:
        return classad2.parseOne(self.text, classad2.ParserType.Old)

    ad = cached_property(parsed)  # only to be looked at: a caller gets one of its own

    @cached_property
    def left_at(self) -> int:
        return int(evaluate(LEFT_THE_QUEUE, self.ad) or 0)


@lru_cache(maxsize=16)
def _entries_in(text: str) -> list[_Entry]:
    return [_Entry(block) for block in re.split(r"\n\s*\n", text) if block.strip()]


def _selected(entries: Iterable[_Entry], constraint: str, projection: Sequence[str], limit: int) -> list[ClassAd]:
    found = (each for each in entries if evaluate(constraint, each.ad) is True)
    return [projected(each.parsed(), projection) for each in islice(found, None if limit < 0 else limit)]


class RecordedDaemons:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _entries(self, name: str) -> list[_Entry]:
        path = self._folder / name
        return _entries_in(path.read_text()) if path.exists() else []

    def _ads(self, name: str, constraint: str, projection: Sequence[str], limit: int = -1) -> list[ClassAd]:
        return _selected(self._entries(name), constraint, projection, limit)

    def advertised(self, collector: str, kind: AdKind, constraint: str, projection: Sequence[str]) -> list[ClassAd]:
        of_kind = "true" if kind == "Any" else f'MyType == "{_MY_TYPES.get(kind, kind)}"'
        return self._ads("collector.ads", f"{of_kind} && ({constraint})", projection)

    def queue(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int = -1, *, clusters: bool = False
    ) -> list[ClassAd]:
        constraint = constraint if clusters else f"ProcId isnt undefined && ({constraint})"
        return self._ads(f"{schedd.address}/queue.ads", constraint, projection, limit)

    def groups(self, schedd: Schedd, constraint: str, by: Sequence[str]) -> list[ClassAd]:
        ads = self.queue(schedd, constraint, by)
        for ad in ads:
            ad["JobCount"] = 1
        return ads

    def history(
        self, schedd: Schedd, constraint: str, projection: Sequence[str], limit: int, stop: str
    ) -> list[ClassAd]:
        entries = sorted(self._entries(f"{schedd.address}/history.ads"), key=lambda each: -each.left_at)
        scanned = takewhile(lambda each: not (stop and evaluate(stop, each.ad) is True), entries)
        return _selected(scanned, constraint, projection, limit)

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
