"""Messages as Mattermost posts, and forms as dialogs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from bot.chat.messages import fitted, words_of
from bot.mattermost.markdown import fenced, literal_lines
from bot.terminal.render import as_text
from handlers.core.reply import Form, Message, Part

ACTION_PATH, DIALOG_PATH = "/mattermost/action", "/mattermost/dialog"
_ROOM = 16000  # of 16,383


@dataclass(frozen=True)
class Renderer:
    public_url: str
    username: Callable[[str], str]  # of a person's id; empty if there is none

    def fit(self, message: Message, *, attach: bool = True) -> Message:
        return fitted(message, lambda part: len(self._markdown(part)) + 2, _ROOM, attach=attach)

    def text(self, message: Message) -> str:
        return "\n\n".join(map(self._markdown, words_of(message)))

    def attachments(self, message: Message) -> list[dict[str, Any]]:
        """The tokens are in `integration`, which the server keeps from clients."""
        actions = [
            {
                "id": f"button{number}",
                "type": "button",
                "name": button.label,
                "style": button.style,
                "integration": {"url": self.public_url + ACTION_PATH, "context": {"token": button.token}},
            }
            for number, button in enumerate(message.buttons)
        ]
        return [{"actions": actions}] if actions else []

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


def _cut(words: str, most_bytes: int) -> str:
    return words.encode()[:most_bytes].decode(errors="ignore")
