"""What a phone's screen has room for. The sizes are in pixels, at a width of 390, and Slack's unless said otherwise."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from handlers.core.context import Context
from handlers.core.reply import Card, Message, Part, Reply, rows_of
from handlers.core.request import platform_of

SCREEN, ONE_JOB = 650, 250
_FEWEST_CARDS = 2  # a lone card would be unfolded
_SENDER, _DIVIDER, _BUTTONS = 38, 13, 40
_WIDTH, _BUTTON = 322, 32  # of a line, and what a button takes of it beside its label
_LETTERS = {**dict.fromkeys(" iljI.,:;'!", 3.7), **dict.fromkeys("tfr()/-", 5.6), **dict.fromkeys("mwMW%…@", 12.5)}
_OTHER_LETTERS, _CAPITALS_AND_DIGITS = 8, 9.2
_TYPES = {"headline": (1.02, 22, 0), "note": (0.87, 18, 8), "quote": (1.07, 22, 0)}  # its size, line height and margins
_OTHER_TYPES, _LABELS = (1, 22, 0), 0.9
_CODE = 40, 18, 34  # characters a line, its height and margins
_STACKED_BUTTON, _NARROWER = 48, 1.2  # Mattermost's
_SPARED_FIRST = ("link", "note", "text", "code", "quote")
_LAST_RESORTS = ("Details says what to do.", "")

M = TypeVar("M", bound=Message)


def within_a_screen(ctx: Context, most_cards: int, with_cards: Callable[[int], M]) -> M:
    return with_cards(most_cards) if ctx.in_terminal else fitting(most_cards, with_cards)


def fitting(most_cards: int, with_cards: Callable[[int], M]) -> M:
    """The message with as many cards as fit a screen, or else the shortest."""
    tried = [with_cards(most_cards)]
    for number in range(most_cards - 1, _FEWEST_CARDS - 1, -1):
        if height(tried[-1]) > SCREEN:
            tried.append(with_cards(number))
    return min(tried, key=height)


def within_a_glance(ctx: Context, reply: Reply) -> Reply:
    """A finisher. The answer about one job puts its spare parts behind Details, one by one, until it fits."""
    if ctx.in_terminal or len(reply.cards) != 1 or len(reply.jobs) != 1:
        return reply
    spare = [part for part in reply.all_parts if part.gist is not None and part.text and not reply.hides(part)]
    gists = [(part, part.gist) for part in sorted(spare, key=lambda part: _SPARED_FIRST.index(part.kind))]
    gists += [(part, last) for last in _LAST_RESORTS for part in spare if part.kind in ("text", "code") and part.gist]
    for part, gist in gists:
        if height(reply) > ONE_JOB:
            reply = min(reply, reply.with_parts(partial(_sparing, part.text, gist)), key=height)
    return reply


def _sparing(words: str, gist: str | None, parts: Sequence[Part]) -> list[Part]:
    return [
        replace(part, fold="spared", gist=gist) if part.text == words and part.gist is not None else part
        for part in parts
    ]


def is_crowded_by_buttons(ctx: Context, message: Message) -> bool:
    """Mattermost's app gives each button a row of its own."""
    stacked = _SENDER + _NARROWER * _words(message) + (len(message.all_buttons) + 1) * _STACKED_BUTTON
    return platform_of(ctx.person.id) == "mattermost" and stacked + 2 * _DIVIDER * len(message.cards) > SCREEN


def height(message: Message) -> int:
    """With a last row of buttons, which nearly every answer gains on its way out."""
    sections = message.sections()
    rows = sum(_rows_of_buttons(message, each) for each in sections) + (sections[-1] in message.cards[1:])
    dividers = max(sum(bool(each.parts) for each in sections) - 1, 0)
    return _SENDER + _words(message) + _BUTTONS * max(rows, 1) + _DIVIDER * dividers


def _rows_of_buttons(message: Message, section: Card) -> int:
    labels = dict.fromkeys(
        [*["Details"] * any(map(message.hides, section.parts)), *(each.label for each in section.buttons)]
    )
    return _lines(_BUTTON + _LABELS * _width(label) for label in labels) if labels else 0


def _words(message: Message) -> int:
    return sum(_height_of(part) for part in message.in_chat(message.all_parts) if part.text)


def _height_of(part: Part) -> int:
    lines = ("M " * (part.kind == "headline") + part.text).splitlines()  # M for the mark
    lines = list(map(" ".join, rows_of(part))) if part.kind == "table" else lines
    if part.kind == "code":  # which is broken anywhere
        characters, pixels, margins = _CODE
        return margins + pixels * sum(math.ceil(len(line) / characters) for line in lines)
    size, pixels, margins = _TYPES.get(part.kind, _OTHER_TYPES)
    return margins + pixels * sum(_lines(size * _width(f"{word} ") for word in line.split()) for line in lines)


def _width(words: str) -> float:
    return sum(_LETTERS.get(each) or (_OTHER_LETTERS if each.islower() else _CAPITALS_AND_DIGITS) for each in words)


def _lines(widths: Iterable[float]) -> int:
    """That things of these widths take, side by side."""
    lines, used = 1, 0.0
    for width in widths:
        if used and used + width > _WIDTH:
            lines, used = lines + 1, 0
        more, used = divmod(used + width, _WIDTH)
        lines += int(more)
    return lines
