"""Makes a message fit a platform."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.terminal.render import as_text
from handlers.core.payloads import Share
from handlers.core.reply import Card, Message, Part, note

FILES_BY_DM = note("I sent you the attachment in a direct message.")
NOT_ATTACHED = note("I could not attach a file that belongs to this answer.")
WORKING = note("Working on it…")
NO_DIALOG = "I could not open the form. Please press the button again."
_FILES = ("file", "chart")
_MARKS = {"stopped": "🔴", "warning": "🟠", "waiting": "🟡", "running": "🔵", "done": "🟢"}


def files_of(message: Message) -> list[Part]:
    return [part for part in message.all_parts if part.kind in _FILES and not message.hides(part)]


def words_of(message: Message) -> list[Part]:
    return [part for part in message.in_chat(message.all_parts) if part.kind not in _FILES]


def drawn(message: Message) -> list[Card]:
    """Its sections as chat shows them, with the mark before the first headline."""
    first = next((part for part in words_of(message) if part.kind == "headline"), None)

    def shown(parts: Sequence[Part]) -> list[Part]:
        own = (part for part in message.in_chat(parts) if part.kind not in _FILES)
        return [
            replace(part, text=f"{_MARKS[message.mark]} {part.text}") if part is first and message.mark else part
            for part in own
        ]

    sections = (replace(section, parts=shown(section.parts)) for section in message.sections())
    return [section for section in sections if section.parts or section.buttons]


def file_name(part: Part) -> str:
    return "chart.png" if part.kind == "chart" else part.text or "condorbot.txt"


def fitted(message: Message, size: Callable[[Part], int], room: int, *, attach: bool = True) -> Message:
    """Keeps the parts that fit. With `attach` the whole text comes as a file too."""
    words = words_of(message)
    for number, part in enumerate(words):
        room -= size(part)
        if room < 0:
            whole = Part("file", "answer.txt", content=as_text(Message(words)).encode())
            rest = (
                [note("The whole answer is in answer.txt."), whole, *files_of(message)]
                if attach
                else [note("There is more than fits here.")]
            )
            return Message([*words[:number], *rest], message.all_buttons, mark=message.mark)
    return message


def with_words(message: Message, *more: Part) -> Message:
    return message.with_parts(lambda parts: [part for part in parts if part.kind not in _FILES]).plus(more)


def without_share(message: Message) -> Message:
    """For an answer that has left the channel which its Share button was meant for."""
    return replace(message, buttons=[button for button in message.buttons if button.action != Share.action])
