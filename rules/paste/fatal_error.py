"""The error that a program died of, as its own language reports it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FatalError:
    kind: str  # "Python", "R", …; or "arguments", "pip", "compiler", "script", "unmarked"
    words: str  # the error in one line
    lines: range  # where the report stands
    message: tuple[str, ...]  # the error in full, with those that it wraps
    place: str = ""  # in the source
    calls: tuple[str, ...] = ()  # the code that led to it
    relayed: bool = False  # it only says that another program failed
    survived: bool = False  # the program says that it went on
    in_a_thread: bool = False  # which ends only that thread
    signal: int = 0  # that another program died of
