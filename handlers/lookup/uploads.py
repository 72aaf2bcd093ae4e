"""Reads a message's files once, within the limits, and keeps only what they show."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from handlers.core.context import Services
from handlers.core.ports.chat import ChatError
from handlers.core.ports.paste import TooMuch
from handlers.core.reply import Part, note
from handlers.core.request import Upload
from rules.paste.report import Report, report_on
from rules.text.plain_text import decode, is_binary
from rules.text.secrets import kinds_of_secret

MOST_FILES = 20
LARGEST_FILE = 20 * 1024**2
LARGEST_MESSAGE = 40 * 1024**2

_ITS_END = "Send its end, from tail -c 1000000."


@dataclass
class Files:
    report: Report | None = None  # on the message and its files together; None if no file was read
    unread: list[Part] = field(default_factory=list)  # a note for each
    secrets: list[str] = field(default_factory=list)  # their kinds

    def skip(self, name: str, why: object) -> None:
        self.unread.append(note(f"I did not read {name}: {why}"))


def read_files(services: Services, message: str, uploads: Sequence[Upload], *, asked: bool = True) -> Files:
    files = Files()
    room = MOST_FILES * LARGEST_FILE if services.unix_user else LARGEST_MESSAGE
    if wanted := _within_limits(uploads, room, files):
        try:
            with services.texts.turn(sum(upload.size for upload in wanted)):
                if contents := _screened(services, wanted, room, files):
                    size = len(message) + sum(map(len, contents))
                    files.report = services.texts.read(
                        size, report_on, services.rulebook, message, contents, asked=asked
                    )
        except TooMuch as error:
            files.skip("what you attached", error)
    return files


def _within_limits(uploads: Sequence[Upload], room: int, files: Files) -> list[Upload]:
    wanted, over = [], []
    for upload in uploads[:MOST_FILES]:
        if upload.size > LARGEST_FILE:
            files.skip(upload.name, f"it is too large, over my limit of {LARGEST_FILE >> 20} MB. {_ITS_END}")
        elif upload.size > room:
            over.append(upload.name)
        else:
            wanted.append(upload)
            room -= upload.size
    if over:
        names = over[0] if len(over) == 1 else f"{over[0]} and {len(over) - 1} more"
        files.skip(names, f"I read at most {LARGEST_MESSAGE >> 20} MB of one message. Send the rest separately.")
    if len(uploads) > MOST_FILES:
        files.unread.append(note(f"I read only the first {MOST_FILES} files."))
    return wanted


def _screened(services: Services, uploads: Sequence[Upload], room: int, files: Files) -> list[bytes]:
    """The content of those that are text."""
    contents = []
    for upload in uploads:
        try:
            content = upload.read()
        except ChatError as error:
            files.skip(upload.name, f"I could not fetch it ({error}).")
            continue
        if len(content) > min(room, LARGEST_FILE):  # its stated size was wrong
            files.skip(upload.name, f"it is too large. {_ITS_END}")
        elif is_binary(content):
            why = "it is a binary file, and I read only text. Unpack an archive; from a picture, copy the text."
            files.skip(upload.name, why)
        else:
            files.secrets += services.texts.read(len(content), _secrets_in, content)
            contents.append(content)
            room -= len(content)
    return contents


def _secrets_in(content: bytes) -> list[str]:
    return kinds_of_secret(decode(content))
