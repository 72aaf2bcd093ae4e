"""Patterns are RE2, which takes linear time on any text, and ignore case."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import re2

_GROUP = re.compile(r"(?<!\\)\(\?P?<")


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
    """Tries many patterns in one pass."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = sorted(set(patterns))
        self._filter = re2.Filter()
        for pattern in self._patterns:
            self._filter.Add(pattern, _options())
        if self._patterns:
            self._filter.Compile()

    def found_in(self, text: str) -> frozenset[str]:
        found = self._filter.Match(text) if self._patterns else None
        return frozenset(self._patterns[index] for index in found or ())
