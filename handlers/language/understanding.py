"""What a message means that has no command's name or cue in it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from handlers.core.command import Command
from handlers.core.invocation import Invocation, JobRef
from handlers.language.intent import LONGEST_QUESTION, Intent, is_short, misspelt_change
from handlers.language.job_words import parse, tidy
from handlers.language.likeness import Likeness
from handlers.language.suggest import Suggestion, spelt_out
from rules.engine import faq
from rules.text.documents import Section, read_yaml, validated

_FILE = Path(__file__).with_name("phrasings.yaml")
_GENERAL, _OFF_TOPIC = "faq ", ""
_ALIKE = 0.23
_LEAD_OF_WHY = 0.08  # a diagnosis is seldom a wrong answer to talk of a job

_ABOUT_JOBS = re.compile(
    r"\b(?:jobs?|dags?|held|on hold|idle|stuck|running|wrong|happen\w*|my (?:output|clusters?|submissions?)"
    r"|should i request|(?:did|has) anything (?:fail|crash|finish)\w*|any (?:errors|failures)|where did they go)\b"
    r"|\b(?:(?:no|any|every)thing|none|all|some|most) of mine\b|^(?:my |condor_)?history\W*$",
    re.IGNORECASE,
)
_FOLLOWS_UP = re.compile(
    r"\b(?:it|its|they|them|that|this|th[eo]se|still|fix|again|retry|what now|how long|how much)\b"
    r"|\b(?:which|what) (?:one|file|node|machine|host|worker|schedd|site|librar|module|error|exit)",
    re.IGNORECASE,
)
_ASKS_FOR_A_CAUSE = re.compile(r"\b(?:why|wrong|stuck|reasons?|causes?|explain|problem|fix)\b", re.IGNORECASE)
_WONDERS = re.compile(
    r"\W*(?:how|why|wh[oe]|what|which|should|shall|will|would(?! you)|is|was|does|did)\b", re.IGNORECASE
)
_POINTS_BACK = re.compile(r"\b(?:it(?! mean| possible| better)|its|they|them|this job)\b", re.IGNORECASE)
_IN_GENERAL = re.compile(
    r"^(?:how (?:do i|can i|to) (?:submit|write|run|use|send|transfer|request)|what(?:'?s| is) an? )", re.IGNORECASE
)

Meaning = Intent | Suggestion | faq.Entry


class _Phrasings(Section):
    synonyms: list[list[str]]
    commands: dict[str, list[str]]
    off_topic: list[str]


@cache
def phrasings() -> _Phrasings:
    return validated(_Phrasings, read_yaml(_FILE), _FILE)


@cache
def _likeness() -> Likeness:
    general = {_GENERAL + entry.id: entry.examples for entry in faq.entries()}
    return Likeness({**phrasings().commands, **general, _OFF_TOPIC: phrasings().off_topic}, phrasings().synonyms)


def meaning_of(message: str, topic: Sequence[JobRef], commands: Sequence[Command]) -> Meaning | None:
    """`topic` is the jobs that the conversation is about. A change is only ever suggested."""
    asked = replace(parse(tidy(message[:LONGEST_QUESTION])), message=message)
    if command := misspelt_change(message, commands):
        return spelt_out(command, asked, topic)
    points_back = bool(topic and _POINTS_BACK.search(asked.arguments))
    if is_short(asked.arguments) and not (asked.jobs.refs or points_back) and (entry := faq.entry_for(asked.arguments)):
        return entry
    choices = _choices(asked, commands)
    ranked = _likeness().ranked(asked.arguments) if is_short(asked.arguments) else []
    scores = {label: score for label, score in ranked if label in choices}
    if points_back:
        scores = {label: score / 2 if label.startswith(_GENERAL) else score for label, score in scores.items()}
    if _is_about_jobs(asked, topic):
        lead = _LEAD_OF_WHY * (2 if _ASKS_FOR_A_CAUSE.search(asked.arguments) else 1)
        scores["why"] = max(_ALIKE, scores.get("why", 0) + lead)
    label = max(scores, key=scores.__getitem__, default=_OFF_TOPIC)
    chosen = choices[label] if scores.get(label, 0) >= _ALIKE else None
    return spelt_out(chosen, asked, topic) if isinstance(chosen, Command) else chosen


def _choices(asked: Invocation, commands: Sequence[Command]) -> dict[str, Command | faq.Entry | None]:
    """What the message can mean at all, by the labels of their examples."""
    if _WONDERS.match(asked.arguments):
        commands = [each for each in commands if not (each.changes and _takes_jobs(each))]
    named = {each.names[0]: each for each in commands if each.names and (not asked.jobs.refs or _takes_jobs(each))}
    general = {_GENERAL + each.id: each for each in faq.entries() if not asked.jobs.refs or each.even_with_a_job}
    return {**named, **general} if asked.jobs.refs else {**named, **general, _OFF_TOPIC: None}


@cache
def _takes_jobs(command: Command) -> bool:
    return any(parse(each).jobs.refs for each in phrasings().commands.get(command.names[0], ()))


def _is_about_jobs(asked: Invocation, topic: Sequence[JobRef]) -> bool:
    if asked.jobs.refs or _IN_GENERAL.match(asked.arguments):
        return bool(asked.jobs.refs)
    if _ABOUT_JOBS.search(asked.arguments) and (
        is_short(asked.arguments) or asked.jobs.mine or asked.jobs.user or topic
    ):
        return True
    return bool(is_short(asked.arguments) and topic and _FOLLOWS_UP.search(asked.arguments))
