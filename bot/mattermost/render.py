"""Messages as Mattermost posts, and forms as dialogs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any
from urllib.parse import quote

from bot.chat.messages import drawn, fitted
from bot.mattermost.markdown import fenced, literal_lines
from bot.terminal.render import as_text
from handlers.core.reply import Card, Form, Message, Part, rows_of

ACTION_PATH, DIALOG_PATH = "/mattermost/action", "/mattermost/dialog"
_COLOURS = {"stopped": "#d24b4e", "warning": "#e07315", "waiting": "#f5ab00", "running": "#1c58d9", "done": "#3db887"}
_ROOM = 16000  # of 16,383


@dataclass(frozen=True)
class Renderer:
    public_url: str
    username: Callable[[str], str]  # of a person's id; empty if there is none

    def fit(self, message: Message, *, attach: bool = True) -> Message:
        return fitted(message, lambda part: len(self._markdown(part)) + 2, _ROOM, attach=attach)

    def text(self, message: Message) -> str:
        """What stands above the attachments, and so goes into the notification."""
        return self._paragraphs(_layout(message)[0])

    def whole_text(self, message: Message) -> str:
        """For where there can be no attachment."""
        return self._paragraphs([part for section in drawn(message) for part in section.parts])

    def attachments(self, message: Message) -> list[dict[str, Any]]:
        """The tokens are in `integration`, which the server keeps from clients."""
        attachments, numbers = [], count()
        for card in _layout(message)[1]:
            actions = [
                {
                    "id": f"button{next(numbers)}",
                    "type": "button",
                    "name": button.label,
                    "style": button.style,
                    "integration": {"url": self.public_url + ACTION_PATH, "context": {"token": button.token}},
                }
                for button in card.buttons
            ]
            fields = {"color": _COLOURS.get(card.mark), "text": self._paragraphs(card.parts), "actions": actions}
            attachments.append({name: value for name, value in fields.items() if value})
        return [each for each in attachments if each.keys() - {"color"}]

    def _paragraphs(self, parts: Sequence[Part]) -> str:
        return "\n\n".join(map(self._markdown, parts))

    def dialog(self, form: Form, state: str) -> dict[str, Any]:
        elements = [
            {
                "name": field.name,
                "display_name": _cut(field.label, 24),
                "type": "text" if len(field.default.encode()) <= 100 else "textarea",
                "default": _cut(field.default, 3000),
                "help_text": _cut(field.hint, 150),
                "max_length": 3000,
            }
            for field in form.fields
        ]
        dialog = {"title": _cut(form.title, 24), "submit_label": form.submit, "elements": elements, "state": state}
        return {"url": self.public_url + DIALOG_PATH, "dialog": dialog | {"callback_id": "form"}}

    def _markdown(self, part: Part) -> str:
        lines = literal_lines(part.text)
        match part.kind:
            case "code":
                return fenced(part.text)
            case "table":
                rows = ([" ".join(literal_lines(cell)) for cell in row] for row in rows_of(part))
                return "\n".join(f"**{title}**  {rest}".rstrip() if title else rest for title, rest in rows)
            case "headline":
                return "\n".join(f"**{line}**" for line in lines if line)
            case "note":
                return "\n".join(f"*{line}*" for line in lines if line)
            case "quote":
                return "\n".join(f"> {line}" for line in lines)
            case "link" if part.target.startswith(("https://", "http://", "mailto:")):
                label = " ".join(literal_lines(re.sub(r"[\[\]]", "", part.text or part.target)))
                return f"[{label}]({quote(part.target, safe=':/?#@!$&*+,;=%~')})"
            case "person" if name := self.username(part.target):
                return " ".join([f"@{name}", *lines])
            case _:
                return "\n".join(literal_lines(as_text(Message([part]))))


def _layout(message: Message) -> tuple[Sequence[Part], list[Card]]:
    """The post's own text, and an attachment for each card. Without cards, only the buttons go into one."""
    first, *others = drawn(message) or [Card([])]
    end = len(first.parts)
    if message.cards and (len(message.cards) == 1 or not message.parts):
        end = next((place + 1 for place, part in enumerate(first.parts) if part.kind == "headline"), end)
    return first.parts[:end], [replace(first, parts=first.parts[end:]), *others]


def _cut(words: str, most_bytes: int) -> str:
    return words.encode()[:most_bytes].decode(errors="ignore")
