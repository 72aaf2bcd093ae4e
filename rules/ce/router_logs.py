"""What the JobRouterLog and the GridmanagerLogs say of routes and jobs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

from rules.ce.batch import BatchJob, batch_job
from rules.ce.routes import Use
from rules.model.job import JobId
from rules.text.units import clip

RECENT_SECONDS = 900  # longer than the 10 minutes for which a throttled route can stay quiet
_LONGEST_RECORD = 500
_STAMP = re.compile(r"^(?:\d\d/\d\d/\d\d \d\d:\d\d:\d\d|\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d|\(?\d{10}\b)", re.MULTILINE)
_JOB = re.compile(r"\(src=(?P<source>\d+\.\d+)(?:,dest=(?P<copy>\d+\.\d+))?(?:,route=(?P<route>.*?))?\): ")
_FAILED = re.compile(r"failed to submit job|failed to apply route|is true, so job will count as a failure")
_CAUSE = re.compile(r"ERROR|Failed to|Unable to|Can't find|JobRouter failure (?:\(route=|in pre-route)")
_ROW = re.compile(
    r"^(?P<name>\S.*?) +(?P<jobs>\d+)/ *-?\d+ +(?P<idle>\d+)/ *-?\d+ +(?P<throttle>none|\S+ jobs/sec)", re.MULTILINE
)


@dataclass(frozen=True)
class RoutingFailure:
    job: JobId
    route: str
    age: float  # in seconds before the log's last line
    lines: str


@dataclass(frozen=True)
class RouterLog:
    """The recent part of a JobRouterLog."""

    failures: tuple[RoutingFailure, ...] = ()  # each job's last, newest first
    attempts: Mapping[str, int] = field(default_factory=dict)  # failed ones, by route
    table: Mapping[str, Use] = field(default_factory=dict)  # by the row's start: the route's name, then its source
    throttled: frozenset[str] = frozenset()  # likewise
    problem: str = ""  # why it was not read; completes "the JobRouterLog …"

    def row_of(self, route: str) -> str:
        return route if route in self.table else next((row for row in self.table if _without_source(row) == route), "")


@dataclass(frozen=True)
class Routing:
    """One time that a job was routed."""

    source: JobId
    copy: JobId
    route: str
    line: str


@dataclass(frozen=True)
class GridRecord:
    """What the gridmanager logged for a routed copy."""

    batch: BatchJob | None = None
    failure: str = ""


def _without_source(row: str) -> str:
    return row.rpartition(" ")[0].rstrip()


def _records(text: str) -> Iterator[tuple[str, str]]:
    """Each time stamp with its record, newest first."""
    end = len(text)
    for stamp in reversed(list(_STAMP.finditer(text))):
        yield stamp[0], text[stamp.start() : end].strip()
        end = stamp.start()


def _seconds(stamp: str) -> float | None:
    """Only differences are used, since the CE's time zone is not known."""
    try:
        if "/" in stamp:
            return datetime.strptime(stamp, "%m/%d/%y %H:%M:%S").replace(tzinfo=UTC).timestamp()
        return datetime.fromisoformat(stamp).replace(tzinfo=UTC).timestamp() if "-" in stamp else float(stamp[-10:])
    except ValueError:
        return None


def read_router_log(text: str) -> RouterLog:
    recent: list[tuple[float, str]] = []
    end = None
    for stamp, record in _records(text):
        if (when := _seconds(stamp)) is not None:
            end = end or when
            if end - when > RECENT_SECONDS:
                break
            recent.append((end - when, record))
    failures: dict[str, RoutingFailure] = {}
    attempts: dict[str, int] = {}
    for at, (age, record) in enumerate(recent):
        if _FAILED.search(record) and (job := _JOB.search(record)):
            route = job["route"] or ""
            attempts[route] = attempts.get(route, 0) + 1
            causes = [before for _, before in recent[at + 1 : at + 2] if _CAUSE.search(before)]
            lines = clip("\n".join([*causes, record]), _LONGEST_RECORD)
            failures.setdefault(job["source"], RoutingFailure(JobId.parse(job["source"]), route, age, lines))
    rows = list(_ROW.finditer(next((record for _, record in recent if "routing table is" in record), "")))
    return RouterLog(
        tuple(failures.values()),
        attempts,
        {row["name"]: Use(int(row["jobs"]), int(row["idle"])) for row in rows},
        frozenset(row["name"] for row in rows if row["throttle"] != "none"),
    )


def routings(text: str, job: JobId) -> list[Routing]:
    """Where the job stands as a source or as a copy, newest first."""
    found: dict[tuple[str, str], Routing] = {}
    for line in reversed([line for line in text.splitlines() if f"={job}" in line]):
        if (ids := _JOB.search(line)) and ids["copy"] and str(job) in (ids["source"], ids["copy"]):
            source, copy = JobId.parse(ids["source"]), JobId.parse(ids["copy"])
            routing = Routing(source, copy, ids["route"] or "", clip(line, _LONGEST_RECORD))
            found.setdefault((ids["source"], ids["copy"]), routing)
    return list(found.values())


def grid_record(text: str, copy: JobId) -> GridRecord:
    name = re.escape(str(copy))
    ids = [batch for _, batch in _batch_ids(text, name)]
    failures = re.findall(rf"\({name}\) (blah_\w+\(\) failed: .*)", text)
    return GridRecord(ids[-1] if ids else None, clip(failures[-1], _LONGEST_RECORD) if failures else "")


def copy_behind(text: str, system: str, number: str) -> JobId | None:
    """The last routed copy that had this id in the batch system."""
    copies = [copy for copy, batch in _batch_ids(text, r"\d+\.\d+") if batch.is_called(system, number)]
    return copies[-1] if copies else None


def _batch_ids(text: str, copy: str) -> Iterator[tuple[JobId, BatchJob]]:
    """A batch id counts only where it stands in a request or an update that directly follows the copy's own id."""
    asked = rf"\(({copy})\) gm state change: \w+ -> GM_(?:POLL_ACTIVE|CANCEL)\n.*<- 'BLAH_JOB_(?:STATUS|CANCEL) (.*)"
    updated = rf"Updating classad values for ({copy}):\n(?:.*   \w+ = .*\n)*?.*   GridJobId = (.*)"
    for match in re.finditer(f"{asked}|{updated}", text):
        if batch := batch_job(match[2] or match[4] or ""):
            yield JobId.parse(match[1] or match[3]), batch
