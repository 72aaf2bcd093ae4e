"""Decides which command a message asks for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz import fuzz
from rapidfuzz.distance import DamerauLevenshtein

from handlers.core.command import Command
from handlers.core.invocation import Invocation
from handlers.language.job_words import parse, tidy

LONGEST_QUESTION = 8000  # anything longer is a paste
_LONGEST_CUED = 200
_LONGEST_OVERRULED = 600
_ALIKE = 80  # per cent
_SMALL_WORDS = {
    "how",
    "who",
    "what",
    "which",
    "where",
    "there",
    "their",
    "they",
    "about",
    "again",
    "until",
    "while",
    "help",
}
_PLEASANTRIES = re.compile(
    r"(?:(?:/condor|hi|hey|hello|good (?:morning|afternoon|evening)|(?:condor)?bot|please|pls|plz|ok|okay|and|so|now"
    r"|then|also|just|(?:can|could|would|will) (?:you|u)|tell me|hold on(?=\W+(?:why|what)))\b[\s,:!.]*|[*_\"'>]+\s*)*",
    re.IGNORECASE,
)
_ASKS_WHY = re.compile(
    r"\b(?:why|what(?:'?s| is| went) wrong|hold reason)\b"
    r"|^(?!.*\b(?:when|if|once|until)\b).*\d (?:is|are) (?:still )?(?:idle|held|stuck)\b",
    re.IGNORECASE,
)
_ONLY_JOBS = re.compile(
    r"(?:(?:all|my|the|held|idle|jobs?|cluster|it|them|and|please|pls|[\d.,]++)(?: |$))+", re.IGNORECASE
)
_BEFORE_A_PASTED_COMMAND = re.compile(r"\A(?:#[^\n]*+\n\s*+)*(?:[^\n]{0,100}?[$%#>] +)?(?=condor_\w+ )")


@dataclass(frozen=True)
class Intent:
    command: Command
    asked: Invocation
    by: Literal["name", "cue", "spelling", "likeness"]


def intent_of(message: str, commands: Sequence[Command]) -> Intent | None:
    text = tidy(message[:LONGEST_QUESTION])
    text = _BEFORE_A_PASTED_COMMAND.sub("", text)
    lead = _PLEASANTRIES.match(text)
    text = text[lead.end() :] if lead and lead.end() < len(text) else text
    names = {name: command for command in commands for name in command.names}

    def intent(command: Command, name: str, rest: str, by: Literal["name", "cue", "spelling"]) -> Intent:
        return Intent(command, replace(parse(rest.strip()), command=command.name, name=name, message=message), by)

    name, rest = _leading_name(text, names)
    if len(text) <= _LONGEST_OVERRULED and not (name and names[name].changes):
        for command in commands:
            if command.overrules and command is not names.get(name) and re.search(command.overrules, text, re.I):
                return intent(command, "", text, "cue")
        # "pool seems broken, why is 12.0 idle"
        if name not in ("", "why", "details", "explain") and _asks_why_of_jobs(rest):
            return intent(names["why"], "", text, "cue")
    if name:
        return intent(names[name], name, rest, "name")
    if is_short(text):
        for command in commands:
            if command.cue and re.search(command.cue, text, re.IGNORECASE):
                return intent(command, "", text, "cue")
        word, _, rest = text.partition(" ")
        near = {names[name] for name in names if _is_typo(word.lower().strip("?!.,:"), name)}
        near = {command for command in near if command.common} or near
        if len(near) == 1 and not (command := near.pop()).changes:
            return intent(command, command.names[0], rest, "spelling")
    return None


def is_short(text: str) -> bool:
    """Enough so to be understood by a cue or by likeness."""
    return len(text) <= _LONGEST_CUED and "\n" not in text


def misspelt_change(message: str, commands: Sequence[Command]) -> Command | None:
    """The command that changes jobs, if the message is a slip for its name and then only names jobs."""
    if len(message) > _LONGEST_CUED:
        return None
    word, _, rest = tidy(message).lower().partition(" ")
    if not _ONLY_JOBS.fullmatch(rest):
        return None
    # "removed 12.0?" is a question, and no slip.
    slips = (each for each in commands for name in each.names if _is_typo(word, name) and not word.startswith(name))
    return next((command for command in slips if command.changes), None)


def _asks_why_of_jobs(text: str) -> bool:
    return bool(_ASKS_WHY.search(text) and (parse(text).jobs.refs or re.search(r"\bjobs?\b", text, re.IGNORECASE)))


def _leading_name(text: str, names: Iterable[str]) -> tuple[str, str]:
    """The longest name that the text starts with, and the rest of the text."""
    for name in sorted(names, key=len, reverse=True):
        words = r"\s+".join(map(re.escape, name.split()))
        if match := re.match(rf'{words}[*_:,?!."]*(?:\s+|$)', text, re.IGNORECASE):
            return name, text[match.end() :]
    return "", text


def _is_typo(word: str, name: str) -> bool:
    if len(name) <= 4:  # short words are all near each other, so only swapped or doubled letters count
        return set(word) == set(name) and DamerauLevenshtein.distance(word, name) == 1
    return DamerauLevenshtein.distance(word, name) <= 1 + (len(name) > 7)


def nearest(message: str, commands: Sequence[Command], most: int = 3) -> list[Command]:
    """Those whose name or summary has a word like one of the message's. There may be none."""
    words = {*re.findall(r"[a-z]{3,}", message[:_LONGEST_CUED].lower())} - _SMALL_WORDS

    def likeness(command: Command) -> float:
        topics = re.findall(r"[a-z]{5,}", command.summary.lower())
        by_name = (fuzz.ratio(word, name, score_cutoff=_ALIKE) for word in words for name in command.names)
        by_topic = (0.8 * fuzz.ratio(word, topic, score_cutoff=_ALIKE) for word in words for topic in topics)
        return max([0, *by_name, *by_topic])

    return sorted(filter(likeness, commands), key=likeness, reverse=True)[:most]
