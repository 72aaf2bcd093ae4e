"""Cuts a text into the passages that rules are tried on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import re2

from rules.model.job import JobId
from rules.text.patterns import compiled
from rules.text.units import clip

EACH_END = 128 * 1024  # characters of a long text that are read in full; between them, only lines that tell of trouble

_MOST_LINES = 40
_MOST_CHARACTERS = 6000
_OVERLAP = 4
_MOST_FROM_THE_MIDDLE = 2000
_TROUBLE = re2.compile(
    rb"(?i)error|fatal|fail|denied|exceed|abort|killed|segmentation|no such|not found|no space|can(?:not|'t)|unable"
)
_ROW = r"(?P<cluster>\d{1,10})\.(?P<proc>\d{1,7})(?::?[ \t]+[^\s\d]|:)"
_EVENT = r"0\d\d \((?P<event_cluster>\d{1,10})\.(?P<event_proc>\d{1,7})\.\d{1,3}\)"
# What a program printed through a daemon, a batch system's reply and a failure's sequel belong to the line before.
_GOES_ON = (
    r"\S* From submit:|.{0,60}GAHP\[\d+\] (?!<- 'BLAH_)|.{0,40}(?:Read|Write): open: "
    r"|.{0,40}(?:DC_AUTHENTICATE: reason |Delegation error: |locateStarter\(\)|Attempt to reconnect)"
    r"|\S* {1,12}(?:Noop|NodeID|Node Status|Node return val| Error): "  # DAGMan's report on a node
)
_STAMP = rf"\d\d?/\d\d?(?:/\d{{2,4}})? \d\d:\d\d(?!{_GOES_ON})"
_REPORT = (  # the lines of condor_q -analyze and htcondor job status
    r"Hold reason:|Last (?:successful|failed) match|The Requirements expression|Its? (?:has been|was|last|requested) "
    r"|HTCondor has attempted|The job has started|Job ha[sd] [\d.]+% goodput"
)
_RECORD = re.compile(rf"[ \t]*(?:{_ROW}|{_EVENT}|{_STAMP}|{_REPORT})")
# A policy, as a submit file or a configuration sets it, words a failure that has not happened.
_POLICY = re.compile(
    r"[ \t]*(?:(?:(?i:(?:system_)?periodic_?|on_?exit_?)\w{1,60}|[A-Z]{2,30}_[A-Z_]{2,60}) {0,20}= "
    r"|(?:WANT_HOLD|[A-Z]{2,30}_HOLD_?REASON)[A-Z_]{0,60} )"  # a glidein lists its settings without the =
)
_PERSONAL = re.compile(
    r"\b(?:[Mm]y|[Oo]ur|[Ww]e|[Aa]ny(?:one|body)|[Ss]ome(?:one|body)|[Tt]hanks|yesterday|today)\b"
    r"|\b(?:last (?:night|week)|this morning|(?:days?|hours?) now|by default|fine)\b"
    r"|^(?:[Jj]obs that |[A-Za-z ]{1,20} (?:limit is|is limited to) (?!exceeded|reached))"
    r"|(?:^|\s)I(?:'[a-z]+)? [a-z]"
    r"|^(?:[Ww]hy|[Hh]ow|[Ww]hat|[Hh]i|[Hh]ey|[Hh]ello)\b|\?\s*$"
)
_SIGNS_OFF = re.compile(r"\?$|^thanks\b")
_ANNOUNCEMENT = re.compile(r"(?:fyi|reminder|heads.up|psa|please note|btw)\b:?", re.IGNORECASE)
_QUOTES_A_PROGRAM = re.compile(
    r"""[`"]|\s'\S|\w: |[\s(]/\w|\w_\w|[A-Z]{5}|Err|errno|\w\.so\b|^Is Circular|^\s*\w+ = """
    r"|\b(?:says?|saying|said|gets?|getting|got|with|know about)\b"
)


@dataclass(frozen=True)
class Passage:
    lines: tuple[str, ...]
    job_id: JobId | None = None  # where it is a row of a table, or an event
    repeated: int = 0  # its first lines that also end the passage before

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def passages(text: str) -> Iterator[Passage]:
    """A log's record or a table's row with its continuation lines, or else a screenful of lines."""
    if len(text) <= 2 * EACH_END:
        yield from _passages(text)
        return
    start, end = text.rfind("\n", 0, EACH_END) + 1 or EACH_END, text.find("\n", -EACH_END) + 1 or len(text) - EACH_END
    yield from _passages(text[:start])
    for line in _troubled_lines(text[start:end].encode()):
        yield from _passages(line)
    yield from _passages(text[end:])


def is_a_daemons_log(text: str) -> bool:
    return bool(compiled(r"(?m)^\d\d/\d\d(?:/\d\d)? \d\d:\d\d:\d\d").search(text[:EACH_END]))


def is_talk(line: str) -> bool:
    """Whether a person wrote this line in their own words. What they suspect is no evidence."""
    announced = _ANNOUNCEMENT.match(line)
    words = line[announced.end() :] if announced else line
    return bool(announced or _PERSONAL.search(words)) and not _QUOTES_A_PROGRAM.search(words)


def _passages(text: str) -> Iterator[Passage]:
    lines: list[str] = []
    size, job_id, repeated = 0, None, 0
    for whole_line in text.split("\n"):
        line = clip(whole_line, _MOST_CHARACTERS)
        if not line.strip() or (_POLICY.match(line) and not (lines and lines[-1].rstrip().endswith(":"))):
            continue
        record = _RECORD.match(line)
        if not record and is_talk(line) and not _continues(lines, line):
            continue
        if record or len(lines) >= _MOST_LINES or size + len(line) > _MOST_CHARACTERS:
            if lines:
                yield Passage(tuple(lines), job_id, repeated)
            if not (line.lstrip().startswith("Hold reason:") and lines and " is held" in lines[0]):
                job_id = _job_id(record) if record else None
            lines = [] if record else [kept for kept in lines[-_OVERLAP:] if len(kept) < 400]
            size, repeated = sum(map(len, lines)), len(lines)
        lines.append(line)
        size += len(line)
    if lines:
        yield Passage(tuple(lines), job_id, repeated)


def _continues(lines: list[str], line: str) -> bool:
    """A wrapped message goes on in mid-sentence."""
    return bool(lines) and len(lines[-1]) >= 30 and line.lstrip()[:1].islower() and not _SIGNS_OFF.search(line.strip())


def _job_id(record: re.Match[str]) -> JobId | None:
    cluster, proc = record["cluster"] or record["event_cluster"], record["proc"] or record["event_proc"]
    return JobId(int(cluster), int(proc)) if cluster else None


def _troubled_lines(content: bytes) -> Iterator[str]:
    position = 0
    for _ in range(_MOST_FROM_THE_MIDDLE):
        if not (found := _TROUBLE.search(content, position)):
            return
        start = content.rfind(b"\n", 0, found.start()) + 1
        position = content.find(b"\n", found.end()) + 1 or len(content)
        yield content[start:position].decode(errors="replace")
