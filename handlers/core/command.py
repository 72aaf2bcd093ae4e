"""The three things that the bot can be set to do: a command, a button's action and a periodic task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from handlers.core.context import Context, Services
from handlers.core.invocation import Invocation
from handlers.core.reply import Payload, Reply
from handlers.core.request import Click
from handlers.core.settings import Settings

# anyone: guests too. pool: those whom `visibility` lets ask the pool. staff: also whoever is at the terminal.
Access = Literal["anyone", "member", "pool", "staff"]
P = TypeVar("P", bound=Payload)


@dataclass(frozen=True, eq=False)
class Command:
    names: Sequence[str]  # a message that starts with one runs it, if the rest parses as its arguments
    example: str
    summary: str
    run: Callable[[Context, Invocation], Reply]
    access: Access = "pool"
    changes: bool = False  # it changes something, so it is never run on a guess
    previews: bool = False  # and yet only after a confirmation
    for_the_bot: bool = False  # open to anyone, and yet needs no mention in a thread: nobody says it to a colleague
    common: bool = False  # shown in the short help
    label: str = ""  # for one without names, which only the classifier chooses

    @property
    def name(self) -> str:
        """Stored with buttons, so it stays."""
        return self.names[0] if self.names else self.label


@dataclass(frozen=True)
class Action(Generic[P]):
    payload: type[P]
    run: Callable[[Context, P, Click], Reply]
    access: Access = "pool"
    uses_up_button: bool = False  # itself, in one transaction with the record of what it begins


@dataclass(frozen=True)
class PeriodicTask:
    name: str
    run: Callable[[Services], str | None]  # it returns what kept it from doing any of its work, if anything did
    every: Callable[[Settings], float]  # seconds


@dataclass(frozen=True)
class Feature:
    title: str
    commands: Sequence[Command] = ()
    actions: Sequence[Action[Any]] = ()
    tasks: Sequence[PeriodicTask] = ()
