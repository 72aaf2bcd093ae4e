"""What goes out. All text is plain: a front end shows it as it is, and never as markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from rules.model.finding import Finding
from rules.model.job import Job

CONFIRMATION_LIFE = 15 * 60


@dataclass(frozen=True)
class Part:
    kind: Literal["headline", "text", "note", "quote", "code", "link", "person", "file", "chart"]
    text: str  # a link's label, a file's name, a chart's stand-in for the terminal, or the words after a person
    target: str = ""  # a link's URL, or a person's id
    content: bytes = b""  # a file, or a chart's PNG
    owner_only: bool = False
    unchecked: bool = False  # it names something that could not be checked


def headline(words: str) -> Part:
    return Part("headline", words)


def text(words: str) -> Part:
    return Part("text", words)


def note(words: str) -> Part:
    return Part("note", words)


def unchecked(words: str) -> Part:
    return Part("note", words, unchecked=True)


def quote(words: str) -> Part:
    return Part("quote", words)


def code(*lines: str) -> Part:
    return Part("code", "\n".join(lines))


def link(label: str, url: str) -> Part:
    return Part("link", label, url)


def table(rows: Sequence[Sequence[object]]) -> Part:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return code(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


def owner_only(parts: Iterable[Part]) -> list[Part]:
    """Marks what the asker may see and a channel may not. Whether the asker may is for the caller to check."""
    return [replace(part, owner_only=True) for part in parts]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    default: str = ""
    hint: str = ""


@dataclass(frozen=True)
class Form:
    title: str  # at most 24 characters
    fields: tuple[Field, ...]
    submit: str = "Preview"


@dataclass(frozen=True)
class Button:
    """Stored when it is sent. The front end sees only its token, so `data` can be trusted at the click."""

    label: str
    action: str
    data: dict[str, Any] = field(default_factory=dict)  # JSON
    style: Literal["default", "primary", "danger"] = "default"
    form: Form | None = None  # asked for before the action runs
    person: str = ""  # only this person may press it; set for every button that is sent privately
    asker: str = ""  # whose words it may hold, for `forget me`
    once: bool = False  # it uses up every such button of its message
    life: float | None = None  # in seconds
    token: str = ""


def says(label: str, command: str) -> Button:
    """A button that types a command for whoever presses it."""
    return Button(label, "say", {"text": command})


@dataclass(frozen=True)
class Message:
    parts: Sequence[Part]
    buttons: Sequence[Button] = ()

    @property
    def will_be_replaced(self) -> bool:
        return any(button.once for button in self.buttons)


@dataclass(frozen=True)
class Reply(Message):
    findings: Sequence[Finding] = ()
    jobs: Sequence[Job] = ()  # what a follow-up will refer to
    # fitting: as the request came. private: to the asker alone. public: where the request came from, for all there.
    # replace: in place of the pressed button's message.
    route: Literal["fitting", "private", "public", "replace"] = "fitting"
    tells_of_pool: bool = True  # false if anyone may see it, guests and outsiders too
    backup: str = ""  # the key of a copy in the outbox, which goes out unless this is delivered

    def plus(self, parts: Iterable[Part] = (), buttons: Iterable[Button] = ()) -> Self:
        return replace(self, parts=[*self.parts, *parts], buttons=[*self.buttons, *buttons])


class Refusal(Exception):
    """Ends a command early, with this answer."""

    def __init__(self, reason: str, *parts: Part, buttons: Sequence[Button] = ()) -> None:
        super().__init__(reason)
        self.reply = Reply([text(reason), *parts], buttons)
