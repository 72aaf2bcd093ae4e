"""Cuts a message into ids, amounts, times, words and marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz.distance import OSA

from handlers.core.invocation import JobRef
from handlers.language import words
from rules.text.units import DAY, SIZE_UNIT, TIME_UNIT, read_duration, read_size

LONGEST_RANGE = 1000
_MOST_IN_RANGES = 2000  # in one message
# A "number" is whole, and may yet be a cluster. A "figure" is one that is written as no id is: 20,000 or -5.
Kind = Literal["job", "number", "figure", "size", "cpus", "span", "percent", "times", "clock", "word", "mark"]

_WORDED = "|".join(words.NUMBERS)
_TOKEN = re.compile(
    rf"""
    (?P<schedd>[^\W_][\w.@-]{{0,200}}+)\#(?P<whole_id>\d{{1,10}}\.\d{{1,7}})\#\d+
    | (?P<clock>\d{{1,2}}(?:[:.]\d\d)?\ ?[ap]m\b | \d{{1,2}}(?::\d\d){{1,2}}\b)
    | (?P<cpus>(?:\d{{1,3}}(?=\ ?\w+s\b)|\d{{1,2}}|(?:{_WORDED})(?=\ ))[ -]?(?:cpu|core|thread)s?\b
        (?!\ ?=|\ -?\d|\ to\ \d\d?\b(?!\.\d)))  # "set 7 cpus 2" is about cluster 7
    | (?P<times>\d{{1,2}}(?:x|\ times(?!\ out))\b)
    | (?P<much>(?:\d{{1,3}}(?:,\d{{3}}){{1,6}}|\d{{1,20}}|(?=\.\d))(?:\.\d{{1,20}})?
       | (?:{_WORDED}|an?(?!\ second\ job))(?=\ \w{{2}}))
      (?:\ ?(?P<percent>%|per\ ?cent\b) | (?:\ more|\ extra)?\ ?(?P<size>{SIZE_UNIT}|gigas?|gbs)(?![\w'])
       | (?:\ (?=\w\w|[hd]))?(?P<span>{TIME_UNIT}|months?)(?![\w']))
    | (?P<figure>\d{{1,3}}(?:,\d{{3}})+(?!\.?\d) | (?<![\w.,])-\d+\b)
    | (?P<cluster>\d{{1,10}})
      (?:\.(?P<proc>\d{{1,7}})
         (?:\.000|\.\d{{3}}(?=\))|\ ?(?:-+|\.{{2,3}}|to|through|thru)\ ?(?:(?P<to>\d{{1,10}})\.)?(?P<last>\d{{1,7}})
            (?!\ ?(?:{SIZE_UNIT}|cpus?|cores?)\b))?
       | (?P<every>\.[*x]))?
      (?:'s)?(?![^\W_]|[.:/]\d|-\w)
    | (?P<word>(?:job|cluster)(?=\d+\b) | (?:@|(?<!\S)--?)?[^\W_](?:[\w.@/:'+*-]*[^\W_])?(?:\*(?!\S))?)
    | (?P<mark>[^\s_*"'`]|\n)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BY_LETTERS = {"".join(sorted(word)): word for word in words.OFTEN_MISTYPED}
_SHORT_OF_A_LETTER = {
    word[:at] + word[at + 1 :]: word
    for word in ("release", "remove", "restart", "memory", "kill", "other")
    for at in range(1, len(word))
}


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str  # as typed
    start: int
    word: str = ""  # for a word or a mark: in small letters, without apostrophes, and with swapped letters put right
    amount: float = 0  # MB, seconds, or the figure itself
    refs: tuple[JobRef, ...] = ()  # empty for a range that runs downwards, or is too wide

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_name(self) -> bool:
        """By its shape, as ttbar_v3, node17 and prod.dag are."""
        shaped = any(letter in "_." or letter.isdigit() for letter in self.word)
        return self.kind == "word" and self.word[0].isalpha() and shaped and not self.word.startswith(words.NO_NAMES)


class Tokens(tuple[Token, ...]):
    def word(self, at: int) -> str:
        """Empty beyond either end."""
        return self[at].word if 0 <= at < len(self) else ""

    def kind(self, at: int) -> str:
        return self[at].kind if 0 <= at < len(self) else ""

    @property
    def words(self) -> set[str]:
        return {token.word for token in self}

    def of_kind(self, *kinds: Kind) -> list[Token]:
        return [token for token in self if token.kind in kinds]

    def find(self, *phrases: str) -> range:
        """Where the first of these stands. Empty if none does."""
        wanted = [phrase.split() for phrase in phrases]
        for at, token in enumerate(self):
            for phrase in wanted:
                if token.word == phrase[0] and [each.word for each in self[at : at + len(phrase)]] == phrase:
                    return range(at, at + len(phrase))
        return range(0)

    def without(self, places: Sequence[int] | set[int]) -> "Tokens":
        return Tokens(token for at, token in enumerate(self) if at not in places)

    def part(self, start: int, stop: int | None = None) -> "Tokens":
        return Tokens(self[start:stop])

    def typed(self) -> str:
        gaps = (" " * (at > 0 and self[at - 1].end < token.start) for at, token in enumerate(self))
        return "".join(gap + token.text for gap, token in zip(gaps, self, strict=True))


def tokenise(text: str) -> Tokens:
    tokens, room = [], _MOST_IN_RANGES
    for found in _TOKEN.finditer(text):
        tokens.append(_token(found, room))
        room -= max(0, len(tokens[-1].refs) - 1)
    return Tokens(_with_procs(tokens))


def _token(found: re.Match[str], room: int) -> Token:
    text, start = found[0], found.start()
    if found["whole_id"]:
        cluster, proc = map(int, found["whole_id"].split("."))
        return Token("job", text, start, refs=(JobRef(cluster, proc, found["schedd"]),))
    if found["proc"] or found["every"]:
        return Token("job", text, start, refs=_refs(found, min(room + 1, LONGEST_RANGE)))
    if found["cluster"]:
        return Token("number", text, start, amount=int(found["cluster"]), refs=(JobRef(int(found["cluster"])),))
    if found["word"] or found["mark"]:
        return Token("word" if found["word"] else "mark", text, start, _mended(text.lower().replace("'", "")))
    if found["clock"]:
        return Token("clock", text, start)
    if found["figure"]:
        return Token("figure", text, start, amount=_figure(text[:30]))
    if found["cpus"] or found["times"]:
        digits = text.replace("-", " ").split()[0] if text[0].isalpha() else "".join(filter(str.isdigit, text))
        return Token("cpus" if found["cpus"] else "times", text, start, amount=_figure(digits))
    figure = _figure(found["much"])
    if found["percent"]:
        return Token("percent", text, start, amount=figure)
    if found["size"]:
        return Token("size", text, start, amount=figure * float(read_size(f"1{found['size'][0]}", "m") or 0))
    unit = 30 * DAY if found["span"].lower().startswith("month") else read_duration(f"1{found['span']}") or 0
    return Token("span", text, start, amount=figure * unit)


def _figure(text: str) -> float:
    return words.NUMBERS.get(text.lower(), 1) if text.isalpha() else float(text.replace(",", ""))


def _refs(found: re.Match[str], most: int) -> tuple[JobRef, ...]:
    cluster = int(found["cluster"])
    if found["every"]:
        return (JobRef(cluster),)
    first, last = int(found["proc"]), int(found["last"] or found["proc"])
    is_range = int(found["to"] or cluster) == cluster and last - first < most
    return tuple(JobRef(cluster, proc) for proc in range(first, last + 1)) if is_range else ()


def _mended(word: str) -> str:
    if word.rstrip("o") == "n" != word:  # "nooo"
        return "no"
    known = _BY_LETTERS.get("".join(sorted(word))) or _SHORT_OF_A_LETTER.get(word, word)
    return known if OSA.distance(word, known) == 1 else word


def _with_procs(tokens: list[Token]) -> Iterator[Token]:
    """Reads "cluster 12, proc 3" as 12.3."""
    at = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        after = [each for each in tokens[at : at + 4] if each.kind != "mark"][:2] if token.kind == "number" else []
        if len(after) == 2 and after[0].word in words.PROC and after[1].kind == "number":
            token = replace(token, kind="job", refs=(JobRef(int(token.amount), int(after[1].amount)),))
            at = tokens.index(after[1], at) + 1
        yield token
