"""What a rule's priority means. A site may give any number; a built-in rule names a level."""

from enum import IntEnum
from typing import Any


class Priority(IntEnum):
    """The priorities that mean more than their order."""

    CATCH_ALL = 30  # at or below: it knows only the kind of trouble, so its jobs are grouped by their wording
    STANDS_ALONE = 40  # below: a fallback, which speaks of a paste only where no other rule does
    DEFAULT = 50  # at or above: a site's rule wins over every built-in one
    DETECTED = 60  # of a finding that no condition selects, beside the others in a paste


LEVELS = {
    "last-resort": 10,
    "topic": 20,
    "step": 30,
    "report": 35,
    "symptom": 45,
    "error": 55,
    "reason": 65,
    "decisive": 75,
}
_HIGHEST_IN_LEVEL = (10, 20, 30, 39, 49, 59, 69)


def level_of(priority: int) -> int:
    """The level that a number falls in."""
    return [*LEVELS.values()][sum(priority > highest for highest in _HIGHEST_IN_LEVEL)]


def read_priority(value: Any) -> Any:
    if not isinstance(value, str) or not value[:1].isalpha():
        return value
    if value not in LEVELS:
        raise ValueError(f"expected a valid integer or one of {', '.join(LEVELS)}, found {value!r:.60}")
    return LEVELS[value]


def written(priority: int) -> str:
    return next((f"{name} ({number})" for name, number in LEVELS.items() if number == priority), str(priority))
