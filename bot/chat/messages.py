"""Makes a message fit a platform."""

from collections.abc import Callable
from dataclasses import replace

from bot.terminal.render import as_text
from handlers.core.reply import Message, Part, note

FILES_BY_DM = note("I sent you the attachment in a direct message.")
NOT_ATTACHED = note("I could not attach a file that belongs to this answer.")
NO_DIALOG = "I could not open the form. Please press the button again."


def files_of(message: Message) -> list[Part]:
    return [part for part in message.parts if part.kind in ("file", "chart")]


def words_of(message: Message) -> list[Part]:
    return [part for part in message.parts if part.kind not in ("file", "chart")]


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
            return Message([*words[:number], *rest], message.buttons)
    return message


def with_words(message: Message, *more: Part) -> Message:
    return Message([*words_of(message), *more], message.buttons)


def without_share(message: Message) -> Message:
    """For an answer that has left the channel which its Share button was meant for."""
    return replace(message, buttons=[button for button in message.buttons if button.action != "share"])
