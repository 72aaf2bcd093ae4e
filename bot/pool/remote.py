"""The modules of bot.pool.tasks, for the process that must not import them, since they load the bindings.

mypy sees the real modules, and so checks each task's arguments and result. At run time `reading.queue` is only a name.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from bot.pool.daemons import Daemons
from rules.model.job import Schedd

P = ParamSpec("P")
R = TypeVar("R")
Task = Callable[Concatenate[Daemons, P], R]
ScheddTask = Callable[Concatenate[Daemons, Schedd, P], R]


def name_of(task: Callable[..., object]) -> str:
    """As in "reading:queue", which is also its label in the metrics."""
    return f"{task.__module__.rpartition('.')[2]}:{task.__name__}"


class _Names:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, function: str) -> SimpleNamespace:
        return SimpleNamespace(__module__=self._module, __name__=function)


__all__ = [
    "changing",
    "charts",
    "checking",
    "forecasting",
    "history",
    "inspecting",
    "listing",
    "matching",
    "pastes",
    "reading",
    "routing",
    "startds",
    "submitting",
    "sweeping",
    "trying",
]

if TYPE_CHECKING:
    from bot.pool.tasks import (
        changing,
        charts,
        checking,
        forecasting,
        history,
        inspecting,
        listing,
        matching,
        pastes,
        reading,
        routing,
        startds,
        submitting,
        sweeping,
        trying,
    )
else:
    globals().update({module: _Names(module) for module in __all__})
