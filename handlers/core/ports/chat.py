"""The chat services."""

from collections.abc import Callable
from typing import Protocol

from handlers.core.reply import Message
from handlers.core.request import Audience, Person, Posted


class ChatError(Exception):
    def __init__(self, reason: str, *, permanent: bool = False, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.permanent = permanent  # no later try will work: a deactivated person, a deleted message
        self.retry_after = retry_after  # the service asked for this pause, in seconds


class NoDirectChannel(ChatError):
    """A DM cannot be opened just now, but a post that has the person's id as its channel reaches them."""


class Responder(Protocol):
    """Answers one request or click. Each method raises ChatError."""

    def privately(self, message: Message) -> None:
        """To the asker alone: in place if the platform can, otherwise by DM."""

    def publicly(self, message: Message) -> None:
        """To everyone in the conversation."""

    def working(self) -> None:
        """Shows the asker that a slow answer is on its way. It is called from another thread."""

    def replace(self, message: Message) -> None:
        """In place of the pressed button's message, or privately where that cannot change."""


class Chat(Protocol):
    """Speaks unprompted on one platform. Ids are "platform:id". Each method tries once, and raises ChatError."""

    def person(self, person_id: str) -> Person: ...

    def direct_channel(self, person_id: str) -> str: ...

    def audience(self, channel: str, person_id: str = "") -> Audience:
        """Who reads the channel now. It is "direct" only for the bot's DM with that person."""

    def post(self, channel: str, message: Message, *, thread: str = "", key: str = "") -> Posted:
        """A repeat with the same `key` is dropped where the platform can tell."""

    def update(self, posted: Posted, message: Message) -> None: ...

    def link_to(self, posted: Posted) -> str:
        """A URL that opens the message."""


Clock = Callable[[], float]  # seconds since the epoch
