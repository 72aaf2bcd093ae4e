"""Patterns are RE2, which takes linear time on any text, and ignore case."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any

import re2

_GROUP = re.compile(r"(?<!\\)\(\?P?<")
_CLASS_OR_ESCAPE = re.compile(r"\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|\\(?:[pPx]\{.*?\}|x..|[pP].|\d+|.)", re.DOTALL)
_INNERMOST_GROUP = re.compile(r"\([^()]*\)")
_REPEATED = re.compile(r"[^|](?:[?*]|\{[\d,]+\})+")
_UNUSUAL = re.compile(r"\\Q|\(\?[\w-]*\)[?*{]")  # quoting, and a repeat that reaches back over flags
_PLAIN = re.compile(r"[\w :;,'\"/=<>-]+", re.ASCII)
_WORTH_A_FILTER, _SHORT_TEXT = 20_000, 200  # characters, in all and at least for each text


def _options() -> Any:
    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    return options


@cache
def compiled(pattern: str) -> Any:
    return re2.compile(pattern, _options())


def checked(pattern: str) -> str:
    try:
        compiled(pattern)
    except re2.error as error:
        problem = error.args[0].decode(errors="replace")
        raise ValueError(f"{problem}: patterns are RE2, which has no look-around or back-references") from error
    return pattern


class AnyOf:
    """Alternatives that are searched for as one pattern. Several may have a group of the same name."""

    def __init__(self, alternatives: Iterable[str]) -> None:
        self.alternatives = tuple(alternatives)
        numbered = [_GROUP.sub(f"(?P<n{number}_", each) for number, each in enumerate(self.alternatives)]
        self.pattern = numbered[0] if len(numbered) == 1 else "|".join(f"(?:{each})" for each in numbered)

    def __repr__(self) -> str:
        return f"AnyOf({self.alternatives})"

    def search(self, text: str) -> Any:
        return compiled(self.pattern).search(text)

    def captures(self, text: str) -> dict[str, str] | None:
        """What the named groups caught, or None if no alternative is found."""
        found = self.search(text)
        return found and {name.partition("_")[2]: caught for name, caught in found.groupdict().items() if caught}

    def group_names(self) -> set[str]:
        return {name.partition("_")[2] for name in compiled(self.pattern).groupindex}


class PatternSet:
    """Tries many patterns at once.

    RE2's filter must compile them all, which takes longer than a whole answer in the terminal. So the first texts are
    searched only for the patterns of which they hold a clue.
    """

    def __init__(self, patterns: Iterable[AnyOf]) -> None:
        self._alternatives = {each.pattern: each.alternatives for each in patterns}
        self._patterns = tuple(sorted(self._alternatives))
        self._searched = 0

    def found_in(self, text: str) -> frozenset[str]:
        if self._searched < _WORTH_A_FILTER:
            self._searched += max(len(text), _SHORT_TEXT)
        return self.by_clues(text) if self._searched < _WORTH_A_FILTER else self.by_filter(text)

    def by_clues(self, text: str) -> frozenset[str]:
        folded = text.casefold()
        likely = {pattern for clue, pattern in self._clues if clue in folded}
        return frozenset(pattern for pattern in likely if compiled(pattern).search(text))

    def by_filter(self, text: str) -> frozenset[str]:
        found = self._filter.Match(text) if self._patterns else None
        return frozenset(self._patterns[index] for index in found or ())

    @cached_property
    def _clues(self) -> list[tuple[str, str]]:
        return [(clue, pattern) for pattern, own in self._alternatives.items() for each in own for clue in clues(each)]

    @cached_property
    def _filter(self) -> Any:
        return _filter_for(self._patterns)


@lru_cache(maxsize=4)
def _filter_for(patterns: tuple[str, ...]) -> Any:
    result = re2.Filter()
    for pattern in patterns:
        result.Add(pattern, _options())
    result.Compile()
    return result


@cache
def clues(pattern: str) -> list[str]:
    """Plain texts in lower case, one of which is in whatever the pattern matches. An empty one is in every text."""
    if _UNUSUAL.search(pattern):
        return [""]
    needed = (_REPEATED.sub(".", branch) for branch in branches(pattern))
    return [max(_PLAIN.findall(each), key=len, default="").lower() for each in needed]


def branches(pattern: str) -> list[str]:
    """What stands between the | that are outside all brackets, with a dot for each group, class and escape."""
    flat, groups = _CLASS_OR_ESCAPE.sub(".", pattern), 1
    while groups:
        flat, groups = _INNERMOST_GROUP.subn(".", flat)
    return flat.split("|")
