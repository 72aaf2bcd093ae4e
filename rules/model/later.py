"""Lines that take long to write for many jobs, and that most answers never show."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any


class Later(Sequence[str]):
    """A tuple that is made when it is first looked at."""

    def __init__(self, make: Callable[[], tuple[str, ...]]) -> None:
        self._make = make

    @cached_property
    def _lines(self) -> tuple[str, ...]:
        return self._make()

    def __getitem__(self, place: Any) -> Any:
        return self._lines[place]

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def __eq__(self, other: object) -> bool:
        return other == self._lines

    def __hash__(self) -> int:
        return hash(self._lines)

    def __repr__(self) -> str:
        return repr(self._lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._lines,)
