"""Budgets that keep a message within a phone's screen: its height in Slack at 390 px, characters and buttons."""

from bot.chat.messages import drawn
from handlers.present import screen

ONE_JOB, ONE_SCREEN = (250, 300, 4), (650, 750, 11)


def assert_fits(message, budget):
    pixels, characters, buttons = budget
    parts = [part for section in drawn(message) for part in section.parts if not part.unchecked]
    words = "\n".join(part.text for part in parts if part.kind != "code")
    assert screen.height(message) <= pixels, words
    assert sum(len(part.text.splitlines()) for part in parts if part.kind == "code") <= 5
    assert len(words) <= characters, words
    assert len(message.all_buttons) <= buttons
    assert all(len(card.buttons) <= 3 for card in message.cards)
    assert all(len(button.label) <= 30 for button in message.all_buttons)
    assert not any(button.style == "primary" and button.label.startswith("Remove") for button in message.all_buttons)
