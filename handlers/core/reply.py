"""What goes out. All text is plain: a front end shows it as it is, and never as markup."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from itertools import zip_longest
from typing import Any, ClassVar, Literal, Self

from pydantic import TypeAdapter

from rules.model.finding import Finding
from rules.model.job import Job, JobId

CONFIRMATION_LIFE = 15 * 60
Style = Literal["default", "primary", "danger"]
# What chat leaves behind Details, and the terminal prints. crowded: only among several cards.
# stand-in: unless the owner's own parts have been left out, as in a channel. spared: its gist shows in its place.
Fold = Literal["", "always", "crowded", "stand-in", "spared"]
Mark = Literal["", "stopped", "warning", "waiting", "running", "done"]


@dataclass(frozen=True)
class Part:
    kind: Literal["headline", "text", "note", "quote", "code", "link", "person", "table", "file", "chart"]
    text: str  # a link's label, a file's name, a chart's stand-in for the terminal, or the words after a person
    target: str = ""  # a link's URL, or a person's id
    content: bytes = b""  # a file, or a chart's PNG
    owner_only: bool = False
    fold: Fold = ""
    unchecked: bool = False  # it names something that could not be checked
    gist: str | None = None  # if it can be spared: what takes its place when one job's answer is too tall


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


def table(rows: Sequence[Sequence[object]], *, headed: bool = True) -> Part:
    """Its text has a line for each row, with tabs between the cells. The first has the headings, which may be empty."""
    lines = ["\t".join(" ".join(str(cell).split()) for cell in row) for row in rows]
    return Part("table", "\n".join(lines if headed else ["\t" * (len(rows[0]) - 1), *lines]))


def cells(table: Part) -> list[list[str]]:
    return [line.split("\t") for line in table.text.split("\n")]


def aligned(table: Part) -> str:
    rows = [row for row in cells(table) if any(row)]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def rows_of(table: Part) -> list[tuple[str, str]]:
    """A phone has no room for columns, so a row becomes its first cell, and the others with their headings."""
    headings, *rows = cells(table)

    def labelled(heading: str, cell: str) -> str:
        if not heading:
            return cell
        if re.fullmatch(r"[\d,./%]+", cell):
            return f"{cell} {heading.removesuffix('s') if cell == '1' else heading}"
        return f"{heading}: {cell}"

    def rest(cells: Sequence[str]) -> str:
        pairs = zip(headings[1:], cells, strict=False)
        return " · ".join(labelled(heading, cell) for heading, cell in pairs if cell not in ("", "-"))

    return [(first, rest(others)) for first, *others in rows]


def folded(parts: Iterable[Part], fold: Fold = "always") -> list[Part]:
    return [replace(part, fold=fold) for part in parts]


def _unfolded(parts: Iterable[Part], fold: Fold) -> list[Part]:
    if not fold:
        return [replace(part, fold="", gist=None) for part in parts]
    return [replace(part, fold="") if part.fold == fold else part for part in parts]


def spare(parts: Iterable[Part], gist: str = "") -> list[Part]:
    return [replace(part, gist=gist) for part in parts]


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
    style: Style = "default"
    form: Form | None = None  # asked for before the action runs
    person: str = ""  # only this person may press it; set for every button that is sent privately
    asker: str = ""  # whose words it may hold, for `forget me`
    once: bool = False  # it uses up every such button of its message
    life: float | None = None  # in seconds
    series: str = ""  # by which all such buttons of its message can be withdrawn
    token: str = ""


@dataclass(frozen=True)
class Payload:
    """What a button holds. It is stored, so a subclass's `action` and fields must stay readable."""

    action: ClassVar[str]

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = _adapter(type(self)).dump_python(self, mode="json", exclude_defaults=True)
        return data

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        payload: Self = _adapter(cls).validate_python(data)
        return payload

    def button(self, label: str, *, style: Style = "default", once: bool = False, life: float | None = None) -> Button:
        return Button(label, self.action, self.as_data(), style, once=once, life=life)


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Card:
    """One cause, batch or warning, with its own buttons."""

    parts: Sequence[Part]
    buttons: Sequence[Button] = ()  # three are shown, Details among them, and any others behind it
    mark: Mark = ""
    size: int = 0  # in jobs
    cause: str = ""  # in a few words, for the message's headline
    details: Button | None = None  # in place of the one that shows the folded parts

    def unfolded(self, fold: Fold = "") -> "Card":
        """By default all of it."""
        return replace(self, parts=_unfolded(self.parts, fold))


@dataclass(frozen=True)
class Message:
    """Its first headline is the notification's text."""

    parts: Sequence[Part]
    buttons: Sequence[Button] = ()  # for the whole message, and so at its end
    _: KW_ONLY
    cards: Sequence[Card] = ()
    footer: Sequence[Part] = ()  # after the cards
    mark: Mark = ""
    about: Sequence[JobId] = ()  # some of the jobs that an unprompted message tells of
    times: Mapping[str, float] = field(default_factory=dict)  # its phrases that end in the time left, as in "(in 2 h)"

    @property
    def all_parts(self) -> list[Part]:
        return [*self.parts, *(part for card in self.cards for part in card.parts), *self.footer]

    @property
    def all_buttons(self) -> list[Button]:
        return [*(button for card in self.cards for button in card.buttons), *self.buttons]

    @property
    def will_be_replaced(self) -> bool:
        return any(button.once for button in self.all_buttons)

    def plus(self, parts: Iterable[Part] = (), buttons: Iterable[Button] = ()) -> Self:
        more = (
            replace(self, footer=[*self.footer, *parts]) if self.cards else replace(self, parts=[*self.parts, *parts])
        )
        return replace(more, buttons=[*self.buttons, *buttons])

    def led_by(self, *parts: Part) -> Self:
        return replace(self, parts=[*parts, *self.parts])

    def with_parts(self, edit: Callable[[Sequence[Part]], Sequence[Part]]) -> Self:
        cards = [replace(card, parts=edit(card.parts)) for card in self.cards]
        return replace(self, parts=edit(self.parts), cards=cards, footer=edit(self.footer))

    def with_buttons(self, edit: Callable[[Sequence[Button]], Sequence[Button]]) -> Self:
        cards = [replace(card, buttons=edit(card.buttons)) for card in self.cards]
        return replace(self, cards=cards, buttons=edit(self.buttons))

    def unfolded(self, fold: Fold = "") -> Self:
        return self.with_parts(lambda parts: _unfolded(parts, fold))

    def hides(self, part: Part) -> bool:
        """In chat."""
        return bool(part.fold) and (part.fold != "crowded" or len(self.cards) > 1)

    def in_chat(self, parts: Iterable[Part]) -> list[Part]:
        """What shows of these parts before Details is pressed."""
        return [
            replace(part, kind="text" if part.kind == "code" else part.kind, text=part.gist or "")
            if self.hides(part)
            else part
            for part in parts
            if not self.hides(part) or (part.fold == "spared" and part.gist)
        ]

    def sections(self) -> list[Card]:
        """As they are drawn, each with its buttons. A lone card is one with the rest of the message."""
        if len(self.cards) <= 1:
            return [Card(self.all_parts, self.all_buttons, self.mark)]
        sections = [Card(self.parts), *self.cards, Card(self.footer, self.buttons)]
        return [section for section in sections if section.parts or section.buttons]


@dataclass(frozen=True)
class Understood:
    command: str | None = None  # None if the bot asks or declines
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reply(Message):
    findings: Sequence[Finding] = ()
    jobs: Sequence[Job] = ()  # what a follow-up will refer to
    # fitting: as the request came. private: to the asker alone. public: where the request came from, for all there.
    # replace: in place of the pressed button's message.
    route: Literal["fitting", "private", "public", "replace"] = "fitting"
    tells_of_pool: bool = True  # false if anyone may see it, guests and outsiders too
    backup: str = ""  # the key of a copy in the outbox, which goes out unless this is delivered
    understood: Understood = Understood()
    asked: Payload | None = None  # the Invocation that it answers
    previews: Payload | None = None  # the ChangeRequest or RerunRequest that it shows, with or without a Confirm


class Refusal(Exception):
    """Ends a command early, with this answer."""

    def __init__(self, reason: str, *parts: Part, buttons: Sequence[Button] = ()) -> None:
        super().__init__(reason)
        self.reply = Reply([text(reason), *parts], buttons)


class Ambiguous(Refusal):
    """An id is on several schedds, and its buttons settle which."""


class NotFound(Refusal):
    """None of the jobs that were named is to be found."""
