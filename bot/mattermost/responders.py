"""Where an answer goes on Mattermost, where a bot can neither send nor change a private post at will."""

import logging
import threading
import uuid
from dataclasses import dataclass

from bot.chat.directory import bare
from bot.chat.messages import FILES_BY_DM, WORKING, files_of, with_words, without_share
from bot.chat.retry import retry
from bot.mattermost.chat import MattermostChat
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message, note
from handlers.core.request import Place, Posted

log = logging.getLogger(__name__)

ANSWERED_BY_DM = "I have answered you in a direct message."
ANSWER_WILL_FOLLOW = "I am working on it. An answer for you alone will come as a direct message."


class ClickAnswer:
    """The one private line of text that can go back with a click, for as long as the click is kept waiting."""

    def __init__(self) -> None:
        self._given = threading.Condition()
        self._text: str | None = None

    def give(self, text: str) -> bool:
        """False if it is too late."""
        with self._given:
            if self._text is not None:
                return False
            self._text = text
            self._given.notify()
            return True

    def take(self, seconds: float) -> str:
        with self._given:
            self._given.wait_for(lambda: self._text is not None, seconds)
            self.give(ANSWER_WILL_FOLLOW)
            return self._text or ""


@dataclass(frozen=True)
class MattermostResponder:
    chat: MattermostChat
    person_id: str
    place: Place
    response_url: str = ""
    click: ClickAnswer | None = None
    pressed: Posted | None = None

    def privately(self, message: Message) -> None:
        if self.place.audience == "direct":
            self.publicly(message)
        elif not self._show(self.chat.renderer.fit(message)):
            self._send_direct(without_share(message))
            self._show(Message([note(ANSWERED_BY_DM)]))

    def publicly(self, message: Message) -> None:
        self._post(self.place.channel, message, self.place.thread)

    def replace(self, message: Message) -> None:
        if not (pressed := self.pressed):
            self.privately(message)
            return
        try:
            retry(lambda: self.chat.update(pressed, message))
        except ChatError as error:  # deleted, or past the server's time limit for edits
            log.warning("could not update a post: %s", error)
            self.privately(message)
            return
        if files := files_of(message):
            self.publicly(Message(files))

    def working(self) -> None:
        """A click has an answer of its own for that."""
        if self.response_url:
            self._show(Message([WORKING]))
        elif not self.click:
            typing = {"channel_id": bare(self.place.channel), "parent_id": self.place.thread}
            self.chat.api.call("POST", "users", "me", "typing", json=typing)

    def _show(self, message: Message) -> bool:
        """Shows it in the channel to the asker alone. False if Mattermost cannot."""
        renderer, files = self.chat.renderer, files_of(message)
        if self.click:
            return not (message.all_buttons or files) and self.click.give(renderer.whole_text(message))
        if not self.response_url or message.will_be_replaced:
            return False
        # Never in the command's own response: the asker's client gets that whole, with the buttons' tokens.
        body = {
            "response_type": "ephemeral",
            "text": renderer.text(with_words(message, FILES_BY_DM) if files else message),
            "attachments": renderer.attachments(message),
            "skip_slack_parsing": True,
        }
        try:
            retry(lambda: self.chat.api.respond(self.response_url, body))
        except ChatError as error:
            log.warning("could not answer in place: %s", error)
            return False
        if files:
            self._send_direct(Message(files))
        return True

    def _send_direct(self, message: Message) -> None:
        self._post(retry(lambda: self.chat.direct_channel(self.person_id)), message)

    def _post(self, channel: str, message: Message, thread: str = "") -> None:
        key = str(uuid.uuid4())
        retry(lambda: self.chat.post(channel, message, thread=thread, key=key))
