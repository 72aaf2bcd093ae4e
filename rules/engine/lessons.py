"""Answers that staff have taught in chat. Each becomes a site rule in which their text stays text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import yaml

from rules.engine.case import Case
from rules.engine.priority import Priority
from rules.engine.rule import Lesson, Rule
from rules.engine.rulebook import Rulebook
from rules.text.fingerprints import MASKED, fingerprint

_FEWEST_LETTERS = 10


def _entry(lesson: Lesson) -> dict[str, Any]:
    return {
        "id": lesson.rule,
        "cause": lesson.rule,
        "title": "hit a problem that staff know",
        "priority": int(Priority.STANDS_ALONE),  # above the fallbacks, and below every rule that names a cause
        "when": {"text": re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", lesson.words)},
        "summary": lesson.answer.replace("{", "{{ '{' }}"),
        "examples": {"match": [lesson.words]},
    }


def as_yaml(lessons: Sequence[Lesson]) -> str:
    """A rule file that gives the same answers."""
    return yaml.safe_dump([_entry(lesson) for lesson in lessons], sort_keys=False, allow_unicode=True)


def with_lessons(rulebook: Rulebook, lessons: Sequence[Lesson]) -> Rulebook:
    """In place of those that it had. One that has been exported to the site's rule files is taken from there."""
    old = {lesson.rule for lesson in rulebook.lessons}
    rules = {rule.id: rule for rule in rulebook.rules if rule.id not in old}
    lessons = [lesson for lesson in lessons if lesson.rule not in rules]
    new = {lesson.rule: Rule.model_validate(_entry(lesson)) for lesson in lessons}
    ranks = {name: rulebook.ranks[name] for name in rules} | dict.fromkeys(new, Priority.STANDS_ALONE)
    rules |= new
    return replace(
        rulebook,
        rules=tuple(sorted(rules.values(), key=lambda rule: -ranks[rule.id])),
        own=rulebook.own.difference(old).union(new),
        ranks=ranks,
        by_id=rules,
        lessons=tuple(lessons),
    )


def known_messages(rulebook: Rulebook, words: str) -> Iterator[tuple[Rule, str]]:
    """The rules' own examples that have these words, or the words themselves if a rule explains them."""
    for rule in rulebook.rules:
        yield from ((rule, each.text) for each in rule.examples.match if has_words(each.text, words))
    if (winner := rulebook.rule_for(Case(words))) and winner.stands_alone:
        yield winner, words


def has_words(message: str, words: str) -> bool:
    return words.lower() in " ".join(message.split()).lower()


def may_have_had(shape: str, words: str) -> bool:
    """Whether a message, of which only the masked form is kept, may have had these words."""
    return has_words(shape, fingerprint(words))


def is_telling(words: str) -> bool:
    """Whether enough of them is the same from one user to the next."""
    return sum(map(str.isalpha, MASKED.sub("", fingerprint(words)))) >= _FEWEST_LETTERS


def plain_stretch(shape: str) -> str:
    """The longest part of a masked message that stands in the message as it is."""
    return max((part.strip(" :,;.'\"()[]") for each in shape.split("…") for part in MASKED.split(each)), key=len)
