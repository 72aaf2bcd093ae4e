"""Turns a request in a person's own words into the command that it stands for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from handlers.core.command import Command
from handlers.core.invocation import Invocation, JobRef
from handlers.language.intent import Intent
from rules.model.edits import NOUNS, editable
from rules.text.units import SIZE_UNIT, TIME_UNIT

_MOST_JOBS_NAMED = 20
_SIZE = re.compile(rf"\b(\d[\d,.]*) ?(?!k)({SIZE_UNIT})\b", re.IGNORECASE)  # 4k is more likely a count
_CPUS = re.compile(r"\b(\d{1,3}) ?(?:cpus?|cores?|threads?)\b", re.IGNORECASE)
_SPAN = re.compile(rf"\b(?:\d{{1,4}} ?|an? )(?!s){TIME_UNIT}\b", re.IGNORECASE)
_MACHINE = re.compile(r"\b[a-z][a-z_.-]*\d[\w.-]*(?<!\.)")
_SITE = re.compile(r"\b(?:T\d_\w+|[A-Z][A-Z0-9_-]+[A-Z0-9])\b")
_ATTRIBUTE = re.compile(r"\b(?:[A-Z][a-z0-9]+){2,}\b")
_STATE = re.compile(
    r"\b(held|idle|running) (?:jobs?|ones|part)\b|(?:\bthat|\bwhich)(?:'s| is| are) (held|on hold|idle|running)\b",
    re.IGNORECASE,
)
_ALL_OF_MINE = re.compile(r"\bmy (?:\w+ )?jobs\b|\b(?:everything|all) of mine\b", re.IGNORECASE)
# Any other way of picking some jobs out.
_NARROWED = re.compile(
    r"\b(?:except|excluding|besides|apart from|other than|all but|but not|(?:half|some|first|last|rest|one) of)\b"
    r"|\b(?:my|the) (?!jobs\b)\w+ (?:\w+ )?(?:jobs|ones)\b|\b(?:jobs|ones|mine) (?:that|which|with|from|older)\b",
    re.IGNORECASE,
)
_RELATIVE = re.compile(r"\b(?:by|another|extra|add|plus) \d|\d ?\w* (?:more|less|extra)\b|\+ ?\d", re.IGNORECASE)
_AND_RELEASE = re.compile(r"\b(?:and|then) (?:release|retry|resume|let (?:it|them) (?:go|run))", re.IGNORECASE)


@dataclass(frozen=True)
class Suggestion:
    shown: str
    typed: str = ""  # what its button says. With none, something is missing, and `shown` is only an example.


def spelt_out(command: Command, asked: Invocation, topic: Sequence[JobRef]) -> Intent | Suggestion:
    name = command.names[0]
    if name == "show":  # it would take every word for an attribute
        asked = replace(asked, arguments=" ".join(_ATTRIBUTE.findall(asked.arguments)))
    if not command.changes:
        return Intent(command, replace(asked, command=name), "likeness")
    form = _FORMS.get(name, lambda _: "{jobs}")(asked.arguments)
    if name == "exclude":  # "on node17" names no schedd
        asked = asked.of(replace(asked.jobs, schedd="", refs=tuple(replace(ref, schedd="") for ref in asked.jobs.refs)))
    shown, typed = _jobs(asked, topic, only_held=name == "release")
    if form is None or ("{jobs}" in form and not typed):
        return Suggestion(command.example)
    return Suggestion(*(f"{name} {form.replace('{jobs}', jobs)}".strip() for jobs in (shown, typed)))


def _jobs(asked: Invocation, topic: Sequence[JobRef], *, only_held: bool) -> tuple[str, str]:
    """As they are shown, and with their schedds. Nothing, where that could be more jobs than the person means."""
    stated = _STATE.search(asked.arguments)
    state = (stated[1] or stated[2]).lower().replace("on hold", "held") if stated else ""
    if asked.jobs.user or _NARROWED.search(_STATE.sub(" jobs ", asked.arguments)):
        return "", ""
    if not asked.jobs.refs and (_ALL_OF_MINE.search(asked.arguments) or (only_held and not topic)):
        words = ["my", "held" if only_held else state, "jobs", asked.jobs.schedd and f"on schedd {asked.jobs.schedd}"]
        return (" ".join(filter(None, words)),) * 2
    refs = asked.jobs.refs or topic
    # A conversation about many jobs remembers only their clusters.
    is_wider = not asked.jobs.refs and (
        asked.jobs.schedd or (any(ref.proc is None for ref in refs) and not (state or only_held))
    )
    if not refs or is_wider or len(refs) > _MOST_JOBS_NAMED:
        return "", ""
    shown = ", ".join(map(_located if asked.jobs.refs else str, refs))
    return f"{shown} {state}".strip(), f"{', '.join(map(_located, refs))} {state}".strip()


def _located(ref: JobRef) -> str:
    return f"{'cluster ' if ref.proc is None else ''}{ref}{f' on schedd {ref.schedd}' if ref.schedd else ''}"


def _request(text: str) -> str | None:
    named = {NOUNS.get(editable(word) or "") for word in re.findall(r"[A-Za-z_]+", text)} - {None}
    sizes, cpus = _SIZE.findall(text), _CPUS.findall(text)
    if len(sizes) + len(cpus) != 1 or len(named) > 1 or (sizes and "cpus" in named) or _RELATIVE.search(text):
        return None
    value = f"cpus {cpus[0]}" if cpus else f"{next(iter(named), 'memory')} {''.join(sizes[0])}"
    return f"{{jobs}} {value}{_ending(text)}"


def _place(text: str) -> str | None:
    places = [("site", name) for name in _SITE.findall(text)] or [("machine", name) for name in _MACHINE.findall(text)]
    return f"{' '.join(places[0])} for {{jobs}}{_ending(text)}" if len(places) == 1 else None


def _ending(text: str) -> str:
    return " and release" if _AND_RELEASE.search(text) else ""


_FORMS: dict[str, Callable[[str], str | None]] = {
    "set": _request,
    "exclude": _place,
    "snooze": lambda text: span[0] if (span := _SPAN.search(text)) else "8h",
    "undo": lambda _: "",
    "link": lambda _: "",
}
