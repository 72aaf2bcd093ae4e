"""What one person last asked in a conversation, which their next message may amend."""

from dataclasses import dataclass

from handlers.core.change_request import ChangeRequest
from handlers.core.invocation import Invocation, JobRef


@dataclass(frozen=True)
class Turn:
    """It is stored, so its fields must stay readable."""

    asked: Invocation | None = None
    answered: bool = True  # false if the bot had to ask which jobs
    earlier: tuple[JobRef, ...] = ()  # the topic before this one, for "the other one" and "all of them"
    named: tuple[JobRef, ...] = ()  # every id in the message that asked, also in its remarks
    series: str = ""  # of the open preview's buttons
    pending: Invocation | None = None  # what that preview would do, for as long as the talk is of its jobs
    wanted: ChangeRequest | None = None  # and to exactly which
