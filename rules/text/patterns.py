"""Patterns are RE2, which takes linear time on any text, and ignore case."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import re2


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
