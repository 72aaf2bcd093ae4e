"""Job event logs, as files or as pasted: cut at either end, among prose, unindented, quoted, or without years.

The bindings' own reader loses the last event of a cut log, and gives nothing at all for most pastes.
"""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

from rules.model.job import JobId
from rules.text.units import DAY

_LONGEST_LINE = 4000
_MOST_LINES = 80
_LEAP_YEAR = 2000  # for dates without one, so that 29 February is a day
_HEADER = re.compile(
    r"(?<!\d)(?P<code>\d{3}) {1,4}\((?P<cluster>\d{1,10})\.(?P<proc>-?\d{1,7})\.\d{1,3}\) {1,4}"
    r"(?P<stamp>(?:(?P<year>\d{4})-)?(?P<month>\d\d?)[-/](?P<day>\d\d?)(?:/(?P<short_year>\d{2,4}))?[T ] {0,3}"
    r"(?P<hour>\d\d?):(?P<minute>\d\d):(?P<second>\d\d))(?:\.\d{1,6})?(?:Z|[+-]\d\d:?\d\d)?"
)
_END = re.compile(r"\.\.\.|…|\[\.\.\.\]|```")
_CODES = re.compile(r"\bCode (-?\d{1,10}) Subcode (-?\d{1,10})")
_RESOURCE = re.compile(r"(Cpus|Disk|Memory|GPUs)(?: \(\w+\))? *:((?: +[\d.]{1,20}){1,3})(?: |$)", re.IGNORECASE)
_BOOKKEEPING = re.compile(
    r"\(\d\) |Usr \d|[\d.]+ +- +\w|Partitionable Resources|\w+(?: \(\w+\))? +:[ \d.]*(?:$|\")|\w+ = |SlotName:"
    r"|Job terminated of its own"
)


class Kind(IntEnum):
    SUBMITTED = 0
    EXECUTING = 1
    EXECUTABLE_ERROR = 2
    EVICTED = 4
    TERMINATED = 5
    IMAGE_SIZE = 6
    SHADOW_EXCEPTION = 7
    ABORTED = 9
    SUSPENDED = 10
    UNSUSPENDED = 11
    HELD = 12
    RELEASED = 13
    POST_SCRIPT = 16
    REMOTE_ERROR = 21
    DISCONNECTED = 22
    RECONNECTED = 23
    RECONNECT_FAILED = 24
    FILE_TRANSFER = 40


ENDS_A_RUN = (Kind.EVICTED, Kind.TERMINATED, Kind.SHADOW_EXCEPTION, Kind.ABORTED, Kind.HELD, Kind.RECONNECT_FAILED)


class Resource(NamedTuple):
    usage: float | None
    request: float | None
    allocated: float


@dataclass(frozen=True)
class Event:
    kind: int  # a Kind, or another of HTCondor's event numbers
    job: JobId
    stamp: str  # the time as the log writes it
    at: float  # in seconds on the log's own clock, whose zone is unknown: only differences mean something
    title: str
    lines: tuple[str, ...] = ()

    def _find(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        return re.search(pattern, "\n".join((self.title, *self.lines)))

    def _integer(self, pattern: str) -> int | None:
        return int(found[1]) if (found := self._find(pattern)) else None

    @property
    def reason(self) -> str:
        """What the event says in words, without its codes and its accounting."""
        words = (_CODES.sub("", line).strip() for line in self.lines if not _BOOKKEEPING.match(line))
        return " ".join(filter(None, words))

    @property
    def codes(self) -> tuple[int, int] | None:
        return (int(found[1]), int(found[2])) if (found := self._find(_CODES)) else None

    @property
    def exit_code(self) -> int | None:
        return self._integer(r"Normal termination \(return value (-?\d{1,10})")

    @property
    def signal(self) -> int | None:
        return self._integer(r"Abnormal termination \(signal (\d{1,10})")

    @property
    def host(self) -> str:
        found = self._find(r"SlotName: (\S+)") or self._find(r"alias=([\w.-]+)") or self._find(r"host: <?([\w.-]+)")
        return found[1] if found else ""

    @property
    def memory(self) -> float | None:
        """Resident memory in MB. The image size in the title is virtual, and says nothing of it."""
        if (stated := self._integer(r"(?m)^(\d{1,15}) +- +MemoryUsage")) is not None:
            return stated
        if (resident := self._integer(r"(?m)^(\d{1,15}) +- +ResidentSetSize")) is not None:
            return resident / 1024
        row = self.resources.get("memory")
        return row.usage if row else None

    @property
    def dag_node(self) -> str:
        found = self._find(r'DAG Node: (\S+)|DAGNodeName = "([^"]+)"')
        return found[1] or found[2] if found else ""

    @property
    def provisioned_memory(self) -> int | None:
        """The MB of the slot that a run starts in. Old versions do not write it."""
        return self._integer(r"(?m)^Memory = (\d{1,15})$") if self.kind == Kind.EXECUTING else None

    @property
    def resources(self) -> dict[str, Resource]:
        """The table that ends a run, by "cpus", "disk" (KiB), "gpus" and "memory" (MB)."""
        rows = {}
        for row in filter(None, map(_RESOURCE.match, self.lines)):
            figures = [float(word) for word in row[2].split() if re.fullmatch(r"\d+(?:\.\d+)?", word)]
            if figures:
                usage, request = [None, None, *figures][-3:-1]
                rows[row[1].lower()] = Resource(usage, request, figures[-1])
        return rows


def parse_events(text: str, only: JobId | None = None) -> list[Event]:
    """Every event whose first line is there, in the order of the text."""
    events = []
    year, month = _LEAP_YEAR, 0
    for header, lines in _blocks(text, only):
        if stated := header["year"] or header["short_year"]:
            year = int(stated) + 2000 * (len(stated) == 2)
        elif int(header["month"]) < month - 6:
            year += 1
        month = int(header["month"])
        day, hour, minute, second = map(int, header.group("day", "hour", "minute", "second"))
        try:
            first_of_month = datetime(year, month, 1, hour, minute, second, tzinfo=UTC)
        except ValueError:
            continue
        job = JobId(int(header["cluster"]), int(header["proc"]))
        at = first_of_month.timestamp() + (day - 1) * DAY
        events.append(Event(int(header["code"]), job, header["stamp"], at, lines[0], tuple(lines[1:])))
    return events


def _blocks(text: str, only: JobId | None) -> Iterator[tuple[re.Match[str], list[str]]]:
    text = text.replace("\xa0", " ").replace("\t", "    ")
    headers = list(_HEADER.finditer(text))
    for header, end in zip(headers, [*(each.start() for each in headers[1:]), len(text)], strict=False):
        if only and only != (int(header["cluster"]), int(header["proc"])):
            continue
        title, *body = text[header.end() : end].splitlines() or [""]
        # A paste can lose its line breaks, and then all of an event is on its first line.
        title, *run_on = re.split(r"(?<=\.) +(?=\S)", title[:_LONGEST_LINE].strip().removesuffix("..."), maxsplit=1)
        lines = [title.strip()]
        for raw in [*run_on, *body[:_MOST_LINES]]:
            line = html.unescape(raw[:_LONGEST_LINE]).strip().lstrip("> ")
            if _END.fullmatch(line):
                break
            lines += [line] if line else []
            if int(header["code"]) == Kind.HELD and _CODES.search(line):
                break  # whatever follows is no part of it, though the dots be lost
        yield header, [html.unescape(lines[0]), *lines[1:]]


def by_job(events: Iterable[Event]) -> dict[JobId, list[Event]]:
    groups: dict[JobId, list[Event]] = {}
    for event in events:
        groups.setdefault(event.job, []).append(event)
    return groups


def runs(events: Iterable[Event]) -> list[list[Event]]:
    """One job's events for each time that it ran, up to the one that ended the run. A cut log may lack the start."""
    found: list[list[Event]] = []
    running = False
    for event in events:
        if event.kind == Kind.EXECUTING or (event.kind == Kind.IMAGE_SIZE and not found):
            found.append([])
            running = True
        if running:
            found[-1].append(event)
        running = running and event.kind not in ENDS_A_RUN
    return found
