"""Messages and forms as Block Kit. Only rich text and plain text are used: Slack reads no markup in either."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from bot.chat.directory import bare
from bot.chat.messages import drawn, fitted
from bot.terminal.render import as_text
from handlers.core.reply import Button, Form, Message, Part, rows_of
from handlers.core.request import platform_of
from rules.text.units import clip

Block = dict[str, Any]

FORM = "form"
_ROOM = 9000  # Slack has refused messages from about 11,000 characters
_MOST_BUTTONS = 25


def fit(message: Message, *, attach: bool = True) -> Message:
    # Each part counts for at least 300, which with dividers and buttons keeps a message under 50 blocks.
    return fitted(
        message, lambda part: max(300, len(json.dumps(_block(part), ensure_ascii=False))), _ROOM, attach=attach
    )


def content(message: Message) -> dict[str, Any]:
    """The arguments that every way of sending a message takes."""
    return {"text": _notification(message), "blocks": blocks(message), "parse": "none", "link_names": False}


def blocks(message: Message) -> list[Block]:
    found: list[Block] = []
    numbers = count()
    for section in drawn(message):
        found += [{"type": "divider"}] if found and section.parts else []
        found += [*map(_block, section.parts), *_actions(section.buttons, numbers)]
    return found


def modal(form: Form, metadata: str) -> Block:
    inputs = [
        {
            "type": "input",
            "block_id": field.name,
            "label": _plain(field.label, 2000),
            "element": {"type": "plain_text_input", "action_id": "value"}
            | ({"initial_value": field.default[:3000]} if field.default else {}),
        }
        | ({"hint": _plain(field.hint, 2000)} if field.hint else {})
        for field in form.fields
    ]
    return {
        "type": "modal",
        "callback_id": FORM,
        "private_metadata": metadata,
        "title": _plain(form.title, 24),
        "submit": _plain(form.submit, 24),
        "blocks": inputs,
    }


def _notification(message: Message) -> str:
    """What a phone's banner shows."""
    parts = [part for section in drawn(message) for part in section.parts if part.kind != "person"]
    lead = next((place for place, part in enumerate(parts[:2]) if part.kind == "headline"), 0)
    words = as_text(Message(parts[: lead + 1])) or "condorbot"
    words = re.sub(r"(?<!\w)@", "@\u200b", words).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return words.encode()[:3000].decode(errors="ignore")


def _plain(words: str, most: int) -> Block:
    return {"type": "plain_text", "text": words if len(words) <= most else clip(words, most)[:most], "emoji": False}


def _block(part: Part) -> Block:
    if part.kind == "note":
        return {"type": "context", "elements": [_plain(part.text, 3000)]}
    container = {"quote": "rich_text_quote", "code": "rich_text_preformatted"}.get(part.kind, "rich_text_section")
    return {"type": "rich_text", "elements": [{"type": container, "elements": _elements(part)}]}


def _elements(part: Part) -> list[Block]:
    match part.kind:
        case "headline":
            return [{"type": "text", "text": part.text or " ", "style": {"bold": True}}]
        case "table":
            rows = ([(title, True), (f"  {rest}\n", False)] for title, rest in rows_of(part))
            return [
                {"type": "text", "text": words or " ", "style": {"bold": bold}} for row in rows for words, bold in row
            ]
        case "link" if part.target.startswith(("https://", "http://", "mailto:")):
            return [{"type": "link", "url": part.target, "text": part.text or part.target}]
        case "person" if platform_of(part.target) == "slack":
            return [{"type": "user", "user_id": bare(part.target)}, {"type": "text", "text": f" {part.text}"}]
        case "link" | "person":
            return [{"type": "text", "text": as_text(Message([part]))}]
        case _:
            return [{"type": "text", "text": part.text or " "}]


def _actions(buttons: Sequence[Button], numbers: Iterator[int]) -> Iterator[Block]:
    elements = [
        {"type": "button", "action_id": f"button{number}", "text": _plain(button.label, 75), "value": button.token}
        | ({} if button.style == "default" else {"style": button.style})
        for button, number in zip(buttons[: 4 * _MOST_BUTTONS], numbers, strict=False)
    ]
    for start in range(0, len(elements), _MOST_BUTTONS):
        yield {"type": "actions", "elements": elements[start : start + _MOST_BUTTONS]}
