"""Where an answer goes on Slack."""

import logging
from dataclasses import dataclass
from typing import Any

from bot.chat.directory import bare
from bot.chat.messages import FILES_BY_DM, WORKING, files_of, with_words, without_share
from bot.chat.retry import retry
from bot.slack import render
from bot.slack.api import SlackError
from bot.slack.chat import LITERAL, SlackChat
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message, Part
from handlers.core.request import Place, Posted

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SlackResponder:
    chat: SlackChat
    person_id: str
    place: Place
    in_place: bool = False  # after a mention it is not: Slack hides a private note in a thread that has no reply yet
    response_url: str = ""
    pressed: Posted | None = None

    def privately(self, message: Message) -> None:
        if self.place.audience == "direct":
            self.publicly(message)
        elif not (self.in_place and self._show(message, replace_original=False)):
            self._post(self._direct(), without_share(message))

    def publicly(self, message: Message) -> None:
        try:
            self._post(self.place.channel, message, self.place.thread)
        except SlackError as error:
            is_uninvited = error.code in ("not_in_channel", "channel_not_found") and self.place.audience != "direct"
            if not (is_uninvited and self.response_url) or files_of(render.fit(message)):
                raise
            how = {"response_type": "in_channel", "replace_original": False}  # this needs no invitation
            retry(lambda: self.chat.api.respond(self.response_url, render.content(message) | LITERAL | how))

    def replace(self, message: Message) -> None:
        if pressed := self.pressed:
            try:
                retry(lambda: self.chat.update(pressed, message))
            except SlackError:
                self.privately(message)
            else:
                self.chat.attach(pressed.channel, files_of(message), self.place.thread)
        elif not (self.response_url and self._show(message, replace_original=True)):
            self.privately(message)

    def working(self) -> None:
        self._send_ephemeral(render.content(Message([WORKING])), replace_original=False)

    def _show(self, message: Message, *, replace_original: bool) -> bool:
        """Shows it in the channel to the asker alone. False if Slack will not."""
        message = render.fit(message)
        files = files_of(message)
        body: dict[str, Any] = render.content(with_words(message, FILES_BY_DM) if files else message)
        if self.place.thread and not replace_original:
            body["thread_ts"] = self.place.thread
        try:
            retry(lambda: self._send_ephemeral(body, replace_original))
        except ChatError as error:
            log.warning("could not answer in place: %s", error)
            return False
        if files:
            self.chat.attach(self._direct(), files)
        return True

    def _send_ephemeral(self, body: dict[str, Any], replace_original: bool) -> None:
        if self.response_url:
            how = {"response_type": "ephemeral", "replace_original": replace_original}
            self.chat.api.respond(self.response_url, body | LITERAL | how)
        else:
            self.chat.api.call(
                "chat.postEphemeral", channel=bare(self.place.channel), user=bare(self.person_id), **body
            )

    def _direct(self) -> str:
        return retry(lambda: self.chat.direct_channel(self.person_id))

    def _post(self, channel: str, message: Message, thread: str = "") -> None:
        retry(lambda: self.chat.post(channel, message, thread=thread))


@dataclass(frozen=True)
class HomePage:
    """Shows each answer as the person's Home tab."""

    chat: SlackChat
    person_id: str
    banner: tuple[Part, ...] = ()

    def privately(self, message: Message) -> None:
        page = render.fit(message.led_by(*self.banner), attach=False)
        view = {"type": "home", "blocks": render.blocks(page)}
        retry(lambda: self.chat.api.call("views.publish", user_id=bare(self.person_id), view=view))

    def working(self) -> None:
        """The tab goes on showing its last state."""

    publicly = replace = privately
