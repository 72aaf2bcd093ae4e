"""What reading text needs of the workers."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import ParamSpec, Protocol, TypeVar

from rules.model.job import Ad

P = ParamSpec("P")
R = TypeVar("R")


class TooMuch(Exception):
    """A text was not read. The message says why, and completes "I did not read it: …"."""


class Texts(Protocol):
    """Reads text where it delays nobody else. `size` is its length in bytes."""

    def read(self, size: int, parser: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """`parser` is a function at the top of a module. Raises TooMuch."""

    def turn(self, size: int) -> AbstractContextManager[None]:
        """Waits until there is room to hold this much. Raises TooMuch if too many wait already."""

    def worked_out(self, ads: Sequence[Ad]) -> list[Ad]:
        """Pasted job ads, with values for the requests and usages that are expressions. As they are, if that fails."""
