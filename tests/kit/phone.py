"""Budgets that keep a message within a phone's screen.

Drawn as Slack at 390 px, a line holds about 42 characters and is 22 px high. The header takes 36 px, and so does each
row of buttons. So one job's 250 px are about 300 characters, and a screen's 650 px about 750. A fix that only a
shell can make must be shown, and so must what could not be checked: those come on top.
"""

from bot.chat.messages import drawn

ONE_JOB, ONE_SCREEN = (300, 4), (750, 11)  # characters and buttons


def assert_fits(message, budget):
    parts = [part for section in drawn(message) for part in section.parts if not part.unchecked]
    words = "\n".join(part.text for part in parts if part.kind != "code")
    assert sum(len(part.text.splitlines()) for part in parts if part.kind == "code") <= 5
    assert len(words) <= budget[0], words
    assert len(message.all_buttons) <= budget[1]
    assert all(len(card.buttons) <= 3 for card in message.cards)
    assert all(len(button.label) <= 30 for button in message.all_buttons)
    assert not any(button.style == "primary" and button.label.startswith("Remove") for button in message.all_buttons)
