"""Ads as -long, -json or the bindings print them, read as text. Nothing here evaluates an expression."""

import json
import math
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rules.model.job import NO_SCHEDD, Ad, Job, JobId, Status, Value, literal
from rules.text.plain_text import well_formed

_ATTRIBUTE = re.compile(r'\s{0,40}(?:\[ )?(?:([A-Za-z_]\w{0,200}) = |"([A-Za-z_]\w{0,200})": )(.*)')
_STRING = re.compile(r'"((?:[^"\\]|\\.)*+\\?)"')
_NUMBER = re.compile(r"[-+]?\d{1,19}(\.\d{0,30}(?:[eE][-+]?\d{1,2})?)?")
_WORDS: dict[str, Value] = {"true": True, "false": False, "undefined": None, "null": None}
_OPERATORS = ("&&", "||", "?", ":", ",", "=", "<", ">", "+", "*", "/", " is", " isnt")
_GLOBAL_ID = re.compile(r"#(\d{1,10})\.(\d{1,7})#")
_REASONS = ("HoldReason", "HoldReasonCode", "HoldReasonSubCode", "RemoveReason")
_OF_AN_AD = re.compile(r'(?:JobStatus|ClusterId|GlobalJobId|MyType|Iwd|Start)(?: = |"\s?:)')
_NO_AD = Ad()
_MOST_CONTINUATIONS = 200
_FEWEST_IN_AN_AD = 15  # fewer are lines that someone picked out


@dataclass
class PastedAds:
    jobs: list[Job] = field(default_factory=list)
    slots: list[Ad] = field(default_factory=list)
    rest: str = ""  # the text without them


def read_ads(text: str) -> PastedAds:
    if not _OF_AN_AD.search(text):
        return PastedAds(rest=text)
    found, rest = PastedAds(), []
    for ad, lines in _compact_json(text) or _blocks(text):
        if job := _as_job(ad):
            found.jobs.append(job)
            rest += [line for line in lines if not _ATTRIBUTE.match(line)] if len(list(ad)) < _FEWEST_IN_AN_AD else []
        elif ad.text("MyType") in ("Machine", "Slot") or all(name in ad for name in ("Cpus", "Memory", "Start")):
            found.slots.append(ad)
        elif len(list(ad)) >= _FEWEST_IN_AN_AD and any(name in ad for name in ("JobStatus", "ClusterId", "Iwd")):
            # A job's ad, cut above its id. Its policies quote reasons that never happened.
            rest += [f"{name} = {ad.stored(name)}" for name in _REASONS if ad.get(name) is not None]
        else:
            rest += lines
    found.rest = "\n".join(rest)
    return found


def _as_job(ad: Ad) -> Job | None:
    global_id = _GLOBAL_ID.search(ad.text("GlobalJobId"))
    cluster, proc = map(int, global_id.groups()) if global_id else (ad.integer("ClusterId"), ad.integer("ProcId") or 0)
    implied = Status.REMOVED if ad.text("RemoveReason") else Status.HELD if ad.text("HoldReason") else None
    status = ad.integer("JobStatus") or implied
    if cluster is None or status is None:
        return None
    whole = Ad({**ad.values, "ClusterId": cluster, "ProcId": proc, "JobStatus": int(status)}, ad.expressions)
    return Job(NO_SCHEDD, JobId(cluster, proc), whole, in_queue=status not in (Status.REMOVED, Status.COMPLETED))


def _blocks(text: str) -> Iterator[tuple[Ad, list[str]]]:
    """Each run of attributes as an ad, with its lines. Other lines come with an empty ad."""
    stored: dict[str, str] = {}
    lines: list[str] = []
    last, continuations, adjacent = "", 0, False
    for line in text.split("\n"):
        found = _ATTRIBUTE.match(line)
        if not found and line.strip() and last and continuations < _MOST_CONTINUATIONS and _goes_on(stored[last], line):
            stored[last] += " " + line.strip()
            continuations += 1
            lines.append(line)
            continue
        name = (found[1] or found[2]) if found else ""
        # Where every second line is blank, as mail archives have it, a blank line ends nothing.
        ends = name in stored if found else (adjacent and not line.strip()) or line.strip() in ("]", "}", "},")
        if ends or (found and not stored):
            yield _ad(stored), lines
            stored, lines, adjacent = {}, [], False
        if found:
            adjacent = adjacent or bool(last and stored)
            stored[name], last, continuations = _from_json(found[3]) if found[2] else found[3].strip(), name, 0
            lines.append(line)
        else:
            last = ""
            if len(stored) < _FEWEST_IN_AN_AD:
                lines.append(line)
            else:
                yield _NO_AD, [line]
    yield _ad(stored), lines


def _goes_on(value: str, line: str) -> bool:
    bare = _STRING.sub("", value)
    unclosed = '"' in bare or sum(map(bare.count, "([{")) > sum(map(bare.count, ")]}"))
    return not value or unclosed or bare.endswith(_OPERATORS) or line.lstrip().startswith(_OPERATORS[:6])


def _ad(stored: dict[str, str]) -> Ad:
    values: dict[str, Value] = {}
    expressions = {}
    for name, whole in stored.items():
        # The ads of one listing are much alike, so they share their strings.
        name, text = sys.intern(name), sys.intern(whole.removesuffix(";").rstrip())
        if string := _STRING.fullmatch(text):
            values[name] = sys.intern(string[1].replace('\\"', '"'))
        elif number := _NUMBER.fullmatch(text):
            values[name] = float(text) if number[1] else int(text)
        elif text.lower() in _WORDS:
            values[name] = _WORDS[text.lower()]
        elif name.endswith("Reason"):  # cut short, or printed without its quotes
            values[name] = text.lstrip('"')
        else:
            expressions[name] = text
    return Ad(values, expressions)


def _from_json(text: str) -> str:
    text = text.strip().removesuffix(",")
    with suppress(ValueError, RecursionError):
        return _stored(json.loads(text))
    return text


def _stored(value: Any) -> str:
    if isinstance(value, str):
        text = well_formed(value)
        return text[6:-2] if text.startswith("/Expr(") else '"' + text.replace('"', '\\"').replace("\n", " ") + '"'
    if isinstance(value, list):
        return "{" + ", ".join(map(_stored, value)) + "}"
    if isinstance(value, dict):
        return "[" + "; ".join(f"{name} = {_stored(each)}" for name, each in value.items()) + "]"
    return "undefined" if isinstance(value, float) and not math.isfinite(value) else literal(value)


def _compact_json(text: str) -> list[tuple[Ad, list[str]]]:
    """Ads in JSON that is whole, in any layout, with the text around it."""
    if not (start := re.search(r'(?:\[\s{0,40})?\{\s{0,40}"\w{1,200}"\s?:', text)):
        return []
    with suppress(ValueError, RecursionError):
        data, end = json.JSONDecoder().raw_decode(text, start.start())
        items = [item for item in (data if isinstance(data, list) else [data]) if isinstance(item, dict)]
        ads = [_ad({name: _stored(value) for name, value in item.items()}) for item in items]
        if any("JobStatus" in ad or "MyType" in ad or "ClusterId" in ad for ad in ads):
            printed = [(ad, [f"{name} = {ad.stored(name)}" for name in ad]) for ad in ads]
            return [*_blocks(text[: start.start()]), *printed, *_blocks(text[end:])]
    return []
