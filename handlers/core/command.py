"""The three things that the bot can be set to do: a typed command, a button's action and a scheduled duty."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from handlers.core.context import Context, Services
from handlers.core.reply import Reply
from handlers.core.request import Click
from handlers.core.settings import Settings
from handlers.language.job_words import Query

# anyone: guests too. pool: those whom `visibility` lets ask the pool. staff: also whoever is at the terminal.
Access = Literal["anyone", "member", "pool", "staff"]


@dataclass(frozen=True, eq=False)
class Command:
    names: Sequence[str]  # a message that starts with one runs it; with none, only its cue does
    example: str
    summary: str
    run: Callable[[Context, Query], Reply]
    cue: str = ""  # a pattern that also selects it, anywhere in a short message
    overrules: str = ""  # a pattern that selects it even after the name of a command that changes nothing
    access: Access = "pool"
    changes: bool = False  # it changes something, so it is never chosen by a near spelling
    for_the_bot: bool = False  # open to anyone, and yet needs no mention in a thread: nobody says it to a colleague
    common: bool = False  # shown in the short help


@dataclass(frozen=True)
class Action:
    name: str  # stored with buttons, so it and its data must stay readable
    run: Callable[[Context, Mapping[str, Any], Click], Reply]
    access: Access = "pool"
    uses_up_button: bool = False  # itself, in one transaction with the record of what it begins


@dataclass(frozen=True)
class PeriodicTask:
    name: str
    run: Callable[[Services], None]
    every: Callable[[Settings], float]  # seconds


@dataclass(frozen=True)
class Feature:
    title: str
    commands: Sequence[Command] = ()
    actions: Sequence[Action] = ()
    tasks: Sequence[PeriodicTask] = ()
    finishers: Sequence[Callable[[Context, Reply], Reply]] = ()  # each may add to any answer before it is sent
