"""Tasks that read a job router's configuration and logs."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from bot.pool.constraints import constraint_for
from bot.pool.daemons import Daemons
from bot.pool.job_files import read_job_file
from bot.pool.tasks import reading
from handlers.core.ports.pool import CUT, PoolError, Selection
from rules.bindings import route_matching
from rules.bindings.ads import to_plain
from rules.ce import router_logs
from rules.ce.routes import Presence, RouteFit, Router, router_of
from rules.model.job import NO_SCHEDD, Ad, JobId, Schedd

_RECENT_BYTES = 2 * 1024**2
_SEARCHED_BYTES = 12 * 1024**2  # a log is rotated at 10 MB by default
_MOST_GRID_LOGS = 8
_AD_ATTRIBUTES = ("MyType", "Name", "Machine", "MyAddress", "CondorVersion", "LastHeardFrom")


def listed(daemons: Daemons, collector: str, types: Sequence[str], machines: Sequence[str] = ()) -> list[Ad]:
    where = {"MyType": types} | ({"Machine": machines} if machines else {})
    constraint = constraint_for(Selection(where=where), NO_SCHEDD)
    return [to_plain(ad) for ad in daemons.advertised(collector, "Any", constraint, _AD_ATTRIBUTES)]


def settings(daemons: Daemons, address: str, pattern: str) -> dict[str, str]:
    return {key: value for key, value in daemons.config(address, pattern).items() if value}


def describe(daemons: Daemons, config: Mapping[str, str], source: Schedd, presence: Presence) -> Router:
    found, complete = route_matching.read_routes(config, source.version)
    return router_of(config, source, presence, found, complete=complete)


def fits(daemons: Daemons, schedd: Schedd, router: Router, ids: Sequence[JobId]) -> dict[JobId, RouteFit]:
    attributes = route_matching.deciding_attributes(router)
    return route_matching.fits(router, reading.queue(daemons, schedd, Selection(ids=ids), attributes, len(ids)).jobs)


def router_log(daemons: Daemons, path: Path) -> router_logs.RouterLog:
    file = read_job_file(str(path), "", None, _RECENT_BYTES)
    if file.problem:
        raise PoolError(file.problem)
    if time.time() - file.modified > router_logs.RECENT_SECONDS:  # a running router writes every few seconds
        raise PoolError("has no recent lines")
    return router_logs.read_router_log(file.text.rpartition(CUT)[2])


def routings(daemons: Daemons, path: Path, job: JobId) -> list[router_logs.Routing]:
    return router_logs.routings(_with_rotated(path), job)


def grid_record(daemons: Daemons, folder: Path, owner: str, copy: JobId) -> router_logs.GridRecord:
    records = (router_logs.grid_record(text, copy) for text in _grid_logs(folder, owner))
    return next((record for record in records if record.batch or record.failure), router_logs.GridRecord())


def copy_behind(daemons: Daemons, folder: Path, system: str, number: str) -> JobId | None:
    logs = (text for text in _grid_logs(folder, "") if f"/{number}" in text)
    return next(filter(None, (router_logs.copy_behind(text, system, number) for text in logs)), None)


def _grid_logs(folder: Path, owner: str) -> Iterator[str]:
    """The owner's, or anyone's, newest first. One that cannot be read must not hide the others."""
    try:
        logs = [path for path in folder.glob("GridmanagerLog.*") if path.suffix != ".old"]
        own = [path for path in logs if not owner or path.name.partition(".")[2].partition("@")[0] == owner]
        newest = sorted(own, key=lambda path: -path.stat().st_mtime)[:_MOST_GRID_LOGS]
    except OSError as error:
        raise PoolError(f"cannot be read ({error.strerror})") from None
    for path in newest:
        with suppress(PoolError):
            yield _with_rotated(path)


def _with_rotated(path: Path) -> str:
    older, current = (read_job_file(name, "", None, _SEARCHED_BYTES) for name in (f"{path}.old", str(path)))
    if current.problem:
        raise PoolError(current.problem)
    return older.text + current.text
