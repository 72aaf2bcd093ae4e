"""A message without what differs from one job or user to the next, so that alike ones can be taken together."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from rules.text.secrets import redact
from rules.text.units import clip

Level = Literal["numbering", "log", "job", "figures", "user"]

_LONGEST_READ, _LONGEST_KEPT = 2000, 300
_MASKS = {
    "URL": r"\b[a-z][a-z0-9+]{1,15}://[^\s'\",;)]*",
    "PATH": r"""(?<![^\s'"=(\[])(?:[A-Za-z]:\\|[\w.~-]*/(?=[^\s/]*[/.])|~?/)[^\s'":;,)\]]+""",
    "HOST": r"<[\d\[][^\s>]*>|(?<![\w.-])(?:[\w.-]+@[\w.@-]*\w|[\w-]+(?:\.[\w-]+){2,})|\b[a-z][a-z-]*\d+\b",
    "N": r"\b(?:0x)?[\da-f]*\d[\da-f]*\b|\d+",
}
_MASK = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _MASKS.items()))
MASKED = re.compile(r"URL|PATH|HOST|(?<![A-Z])N(?![A-Za-z])")  # what stands for them
_OF_ONE_JOB = re.compile(r"(?<![\w.-])[\w.-]+@[\w.@-]+|<[\d\[][^>]*>|(?<=[a-zA-Z_./-])\d+")
_BEFORE = re.compile(r"""^.{0,200}?(?:hold ?reason\W{1,4}|held because \W?|\bsays?:? \W?|(?=Error from ))""", re.I)
_AFTER = re.compile(r"""(?:\W{1,3}(?:any|what|why|how|can|does)\w{0,4} [^?]{0,80}\?.{0,30}|["`])$""", re.I)


def without_prose(line: str) -> str:
    """A pasted message without the label or the words that someone put around it."""
    return _AFTER.sub("", _BEFORE.sub("", line[:_LONGEST_READ])) or line


def _for_any_user(message: str) -> str:
    line = " ".join(redact(message[:_LONGEST_READ]).split())
    return _MASK.sub(lambda match: match.lastgroup or "", line)[:_LONGEST_KEPT]


_LEVELS: dict[Level, Callable[[str], str]] = {
    "numbering": partial(re.compile(r"[0-9](?<=[a-zA-Z_./].)[0-9]*").sub, "#"),
    "log": partial(re.compile(r"\d{4,}|\d+(?=[:/.@_])|(?<=[:/._a-z])\d+").sub, "#"),
    "job": lambda message: _OF_ONE_JOB.sub("#", clip(message, _LONGEST_READ)),
    "figures": lambda message: re.sub(r"\d+", "", _LEVELS["job"](message)),
    "user": _for_any_user,
}


def fingerprint(message: str, level: Level = "user") -> str:
    """The level says what is left out. The last two are stored, so they must not change.

    numbering: numbers inside names, as in slot1_7 or part12.root. The rules find the same in what is left.
    log: also times, process ids and job ids, by which the lines of one log differ.
    job: numbering, slots and addresses, by which jobs differ that failed in the same way.
    figures: also every other number. An alert about removed jobs is known by it.
    user: secrets, paths, hosts and numbers. Staff read it, and incidents and unexplained messages are known by it.
    """
    return _LEVELS[level](message)
