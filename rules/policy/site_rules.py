"""What a schedd lets an ordinary user do. A queue super user is bound by none of it, so the bot applies it itself."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from rules.expr.expressions import attribute_names, functions, references
from rules.text.units import clip

CONFIG_NAMES = (
    r"(ALLOW|DENY)_(WRITE|DAEMON|ADMINISTRATOR|DEFAULT)(_SCHEDD)?|SYSTEM_MAX_RELEASES|SUBMIT_REQUIREMENT_.*"
    r"|JOB_TRANSFORM_.*|(SYSTEM_)?(IMMUTABLE|PROTECTED|SECURE)_JOB_ATTRS"
)
_STATEMENT = re.compile(r"^\s*(SET|EVALSET|DEFAULT|COPY|RENAME)\s+(\w+)[ \t]*(.*?)\s*$", re.IGNORECASE | re.MULTILINE)
_OLD_STATEMENT = re.compile(r"\b(set|eval_set)_(\w+)\s*=\s*([^;\]]*?)\s*[;\]]", re.IGNORECASE)
_CONDITION = re.compile(r"(?:^|[\[;])\s*REQUIREMENTS[ \t=]+([^;\n]*)", re.IGNORECASE | re.MULTILINE)
_BRANCH = re.compile(r"^\s*if\s", re.IGNORECASE | re.MULTILINE)


class SubmitRequirement(NamedTuple):
    name: str
    expression: str
    reason: str  # an expression too
    is_warning: bool


class Assignment(NamedTuple):
    attribute: str
    value: str  # empty where it comes from another attribute or a macro
    verb: str  # SET, EVALSET or DEFAULT


@dataclass(frozen=True)
class Transform:
    """What a JOB_TRANSFORM does to the jobs that meet its condition."""

    name: str
    condition: str
    assignments: tuple[Assignment, ...]
    branches: bool  # it has if statements, so which assignments apply is not known


class _Entry(NamedTuple):
    """Of an ALLOW or DENY list."""

    text: str
    user: str
    host: str

    def names(self, user: str) -> bool:
        return fnmatchcase(user.lower(), self.user.lower())

    @property
    def is_about_people(self) -> bool:
        """From which host a person would connect is not known, so a pattern for some hosts cannot be judged."""
        return not self.text.startswith("+") and (self.host == "*" or "*" not in self.user.partition("@")[0])


@dataclass(frozen=True)
class SiteRules:
    config: Mapping[str, str]  # keys in upper case
    disabled: Mapping[str, str]  # users whose record is disabled, each with the reason

    def ban(self, user: str) -> str:
        """Why the user may change no job, or nothing."""
        if user in self.disabled:
            why = f" ({clip(self.disabled[user], 200)})" if self.disabled[user] else ""
            return f"The site has disabled the account {user}{why}"
        denied = any(entry.names(user) and entry.is_about_people for entry in self._entries("DENY", "WRITE"))
        return f"The site does not let {user} change jobs" if denied or not self._may_be_allowed(user) else ""

    def _may_be_allowed(self, user: str) -> bool:
        """People may authenticate under another domain than that of their jobs, so only the names are compared."""
        entries = [entry for level in ("WRITE", "DAEMON", "ADMINISTRATOR") for entry in self._entries("ALLOW", level)]
        name = user.partition("@")[0].lower()
        return not self._entries("ALLOW", "WRITE") or any(
            fnmatchcase(name, entry.user.partition("@")[0].lower()) for entry in entries
        )

    def _entries(self, verb: str, level: str) -> list[_Entry]:
        keys = (f"{verb}_{level}_SCHEDD", f"{verb}_{level}", f"{verb}_DEFAULT_SCHEDD", f"{verb}_DEFAULT")
        return [_entry(text) for text in _words(next(filter(None, map(self.config.get, keys)), ""))]

    def protects(self, attribute: str) -> bool:
        lists = " ".join(value for key, value in self.config.items() if key.endswith("_JOB_ATTRS"))
        return attribute.lower() in _words(lists.lower())

    def protection(self, attributes: Iterable[str]) -> str:
        return next(
            (f"The site protects {name}: no user may edit it" for name in filter(self.protects, attributes)), ""
        )

    @property
    def most_releases(self) -> int | None:
        value = self.config.get("SYSTEM_MAX_RELEASES", "")
        return int(value) if value.isdecimal() else None

    @cached_property
    def requirements(self) -> list[SubmitRequirement]:
        return [
            SubmitRequirement(
                name,
                text,
                self.config.get(f"{key}_REASON", ""),
                self.config.get(f"{key}_IS_WARNING", "").lower() in ("true", "yes", "1"),
            )
            for name, key, text in self._named("SUBMIT_REQUIREMENT")
        ]

    @cached_property
    def transforms(self) -> tuple[Transform, ...]:
        return tuple(_transform(name, text) for name, _, text in self._named("JOB_TRANSFORM"))

    def _named(self, prefix: str) -> Iterator[tuple[str, str, str]]:
        for name in _words(self.config.get(f"{prefix}_NAMES", "")):
            if text := self.config.get(key := f"{prefix}_{name.upper()}"):
                yield name, key, text

    def judges(self, edited: Collection[str]) -> bool:
        """A requirement may rest on any attribute, and a transform overrules only those that it sets."""
        names = {*map(str.lower, edited)}
        assigned = {own.attribute.lower() for each in self.transforms for own in each.assignments}
        return bool(names and (self.requirements or names & assigned))

    @property
    def attributes(self) -> list[str]:
        """Those of a job that the rules read."""
        texts = [text for each in self.requirements for text in (each.expression, each.reason)]
        texts += [text for each in self.transforms for own in each.assignments for text in (each.condition, *own[:2])]
        return ["NumHolds", *(name for text in texts for name in attribute_names(text))]

    def beyond_judgement(self, editable: Iterable[str]) -> Iterator[str]:
        """The rules that need more than a job's ad and its owner's name, each with what the bot does instead."""
        for entry in self._entries("DENY", "WRITE"):
            if not entry.is_about_people:
                yield f"DENY_WRITE names {entry.text}, a netgroup or some hosts: I bar nobody for it"
        for entry in self._entries("ALLOW", "WRITE"):
            if entry.text.startswith("+"):
                yield f"ALLOW_WRITE names the netgroup {entry.text}: I take every job's owner to be in it"
        edited = {name.lower() for name in editable}
        for each in self.requirements:
            if _needs_the_schedd(each.expression) and edited & set(map(str.lower, attribute_names(each.expression))):
                yield f"SUBMIT_REQUIREMENT_{each.name} needs the schedd's own data: I refuse edits that depend on it"
        for transform in self.transforms:
            own = [
                each for each in transform.assignments if each.attribute.lower() in edited and each.verb != "DEFAULT"
            ]
            if own and (transform.branches or not all(each.value for each in own)):
                yield f"JOB_TRANSFORM_{transform.name} sets {own[0].attribute} by macro or branch: I allow edits of it"


def _needs_the_schedd(text: str) -> bool:
    names_it = any(scope == "my" or name.lower() == "schedd" for scope, name in references(text))
    return names_it or bool(functions(text) & {"usermap", "userhome"})


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _entry(text: str) -> _Entry:
    user, slash, host = text.partition("/")
    if slash and (text.count("/") > 1 or "@" in user or user.startswith("*")):
        return _Entry(text, user, host)
    return _Entry(text, text, "*") if "@" in text else _Entry(text, "*", text)


def _transform(name: str, text: str) -> Transform:
    """A daemon gives the text with its macros expanded, mostly to nothing."""
    assignments = []
    for verb, attribute, value in (_OLD_STATEMENT if text.lstrip().startswith("[") else _STATEMENT).findall(text):
        verb = verb.upper().replace("_", "")
        if verb in ("COPY", "RENAME"):
            verb, attribute, value = "SET", value, ""
        assignments.append(Assignment(attribute, "" if "$" in value else value, verb))
    condition = _CONDITION.search(text)
    return Transform(name, condition[1] if condition else "true", tuple(assignments), bool(_BRANCH.search(text)))
