"""What a phone's screen has room for. The sizes are in pixels, at a width of 390, and Slack's unless said otherwise."""

import textwrap
from collections.abc import Callable

from handlers.core.context import Context
from handlers.core.reply import Message, Part, Reply
from handlers.core.request import platform_of

SCREEN = 650
_FEWEST_CARDS = 2  # a lone card would be unfolded
_SENDER, _DIVIDER, _BUTTONS = 26, 13, 40
_LINES = {"headline": (40, 22), "note": (49, 20)}  # characters in a line, and its height
_OTHER_LINES = 43, 22
_STACKED_BUTTON, _NARROWER = 48, 1.2  # Mattermost's


def within_a_screen(ctx: Context, most_cards: int, with_cards: Callable[[int], Reply]) -> Reply:
    """The reply with as many cards as fit. If it is too long with any number, cards serve better than lines."""
    fullest = with_cards(most_cards)
    if ctx.in_terminal or height(fullest) <= SCREEN:
        return fullest
    shorter = map(with_cards, range(most_cards - 1, _FEWEST_CARDS - 1, -1))
    return next((reply for reply in shorter if height(reply) <= SCREEN), fullest)


def is_crowded_by_buttons(ctx: Context, message: Message) -> bool:
    """Mattermost's app gives each button a row of its own."""
    words = sum(_height_of(part) for part in message.all_parts if not message.hides(part))
    stacked = _SENDER + _NARROWER * words + (len(message.all_buttons) + 1) * _STACKED_BUTTON
    return platform_of(ctx.person.id) == "mattermost" and stacked + 2 * _DIVIDER * len(message.cards) > SCREEN


def height(message: Message) -> int:
    """With a last row of buttons, which delivery adds to nearly every answer."""
    words = sum(_height_of(part) for part in message.all_parts if not message.hides(part))
    return _SENDER + words + len(message.cards) * (_DIVIDER + _BUTTONS) + _DIVIDER * bool(message.footer) + _BUTTONS


def _height_of(part: Part) -> int:
    characters, pixels = _LINES.get(part.kind, _OTHER_LINES)
    return pixels * sum(len(textwrap.wrap(line, characters)) for line in part.text.splitlines())
