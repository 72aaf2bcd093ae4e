"""What comes in, in the same form from every front end."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

TERMINAL = "terminal"

Audience = Literal["direct", "members", "outsiders"]


def platform_of(chat_id: str) -> str:
    """People and channels are named "platform:id"."""
    return chat_id.partition(":")[0]


@dataclass(frozen=True)
class Person:
    id: str
    name: str = ""  # for display alone: anyone can choose any name
    member: bool = True  # false for guests, outsiders, bots and deactivated people
    timezone: str = ""
    guest: bool = False  # an active guest of the bot's own workspace or team, whom the operator can admit


@dataclass(frozen=True)
class Place:
    channel: str
    thread: str = ""  # where an answer goes; in a channel, a message outside any thread starts its own
    audience: Audience = "members"


@dataclass(frozen=True)
class Posted:
    """A message that exists, and can be updated or replied to."""

    channel: str
    id: str


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    read: Callable[[], bytes]  # downloads it, so check the size first; raises ChatError


@dataclass(frozen=True)
class Quoted:
    """The messages that a request forwards or links to."""

    text: str
    uploads: tuple[Upload, ...] = ()


@dataclass(frozen=True)
class Request:
    id: str  # the same for every delivery of one message
    person: Person
    place: Place
    text: str  # as typed: without the bot's mention and the platform's markup; others are mentioned as @platform:id
    via: Literal["command", "mention", "direct", "overheard"]
    uploads: tuple[Upload, ...] = ()
    is_reply: bool = False  # it was posted inside a thread, and did not start one
    quoted: Quoted | None = None


@dataclass(frozen=True)
class Click:
    """A button pressed, or its form sent."""

    person: Person  # on Mattermost only a claim, which the token must bear out
    place: Place
    token: str
    values: Mapping[str, str] = field(default_factory=dict)
    message: Posted | None = None  # the button's message, where it can be updated
