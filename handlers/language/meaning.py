"""What understanding a message comes to."""

from dataclasses import dataclass

from handlers.core.change_request import ChangeRequest
from handlers.core.invocation import Invocation


@dataclass(frozen=True)
class Meaning:
    """With neither `asked` nor `choices`, the message asks nothing of the bot."""

    asked: Invocation | None = None
    choices: tuple[Invocation, ...] = ()  # the likeliest first
    wanted: ChangeRequest | None = None  # `asked`, for exactly the jobs of the preview that it amends
    amends: bool = False  # it makes sense only after the last message
    replaces: bool = False  # the open preview
