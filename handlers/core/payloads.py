"""What the buttons that several features offer hold."""

from dataclasses import dataclass
from typing import ClassVar

from handlers.core.change_request import ChangeRequest
from handlers.core.invocation import Invocation, JobRef
from handlers.core.reply import Button, Payload


@dataclass(frozen=True)
class Say(Payload):
    """A command as text, which buttons stored with schema 0005 hold."""

    action: ClassVar = "say"

    text: str


@dataclass(frozen=True)
class Share(Payload):
    action: ClassVar = "share"

    message: str
    tells_of_pool: bool


@dataclass(frozen=True)
class Unfold(Payload):
    """The whole of a card, as it was when it was sent."""

    action: ClassVar = "unfold"

    message: str
    tells_of_pool: bool


@dataclass(frozen=True)
class LinkFirst(Payload):
    """What a person asked for before they had a link, to be taken up once they have one."""

    action: ClassVar = "link"

    asked: Invocation | None = None
    wish: ChangeRequest | None = None  # its name in the buttons that are already posted
    about: tuple[JobRef, ...] = ()  # the conversation's jobs
    text: str = ""  # `asked` and `about`, as typed or as stored with schema 0005
    topic: str = ""

    def offer(self) -> Button:
        return self.button("Link my account", style="primary")
