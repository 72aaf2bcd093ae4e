"""Slack's people, channels and messages."""

import logging
import time
from contextlib import suppress
from functools import partial
from typing import Any

from bot.chat.directory import bare
from bot.chat.messages import NOT_ATTACHED, file_name, files_of, with_words, words_of
from bot.chat.retry import retry
from bot.slack import render
from bot.slack.api import Api
from bot.slack.channels import Channels
from bot.slack.people import People
from handlers.core.ports.chat import ChatError, NoDirectChannel
from handlers.core.reply import Message, Part
from handlers.core.request import Audience, Person, Posted

log = logging.getLogger(__name__)

LITERAL: dict[str, Any] = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


class SlackChat:
    def __init__(self, api: Api) -> None:
        self.api, self.people = api, People(api)
        self.me, self.channels = self.people.me, Channels(api, self.people)
        self.roster = self.people.roster
        self._direct: dict[str, str] = {}  # channels, by person
        self._opens_from = 0.0

    def person(self, person_id: str) -> Person:
        return self.people.person(bare(person_id))

    def asker(self, person_id: str) -> Person:
        return self.people.recent.get(bare(person_id))

    def direct_channel(self, person_id: str) -> str:
        if person_id not in self._direct:
            self._direct[person_id] = self._open(bare(person_id))
        return self._direct[person_id]

    def audience(self, channel: str, person_id: str = "") -> Audience:
        if bare(channel).startswith("D"):  # a command can also be typed in a DM between two people
            return "direct" if person_id and channel == self.direct_channel(person_id) else "outsiders"
        return self.channels.audience(bare(channel))

    def post(self, channel: str, message: Message, *, thread: str = "", key: str = "") -> Posted:
        message = render.fit(message)
        names = [Part("note", file_name(part)) for part in files_of(message)]
        shown = with_words(message, *([] if words_of(message) else names))
        sent = self.api.call(
            "chat.postMessage", channel=bare(channel), thread_ts=thread or None, **render.content(shown), **LITERAL
        )
        if bare(channel).startswith(("U", "W")):  # a person's id stands for their DM
            person, channel = channel, f"slack:{sent['channel']}"
            self._direct[person] = channel
        self.attach(channel, files_of(message), thread)
        return Posted(channel, sent["ts"])

    def update(self, posted: Posted, message: Message) -> None:
        content = render.content(render.fit(message, attach=False))
        self.api.call("chat.update", channel=bare(posted.channel), ts=posted.id, **content)

    def link_to(self, posted: Posted) -> str:
        return str(self.api.call("chat.getPermalink", channel=bare(posted.channel), message_ts=posted.id)["permalink"])

    def attach(self, channel: str, files: list[Part], thread: str = "") -> None:
        """It raises nothing: the files' message is out already, and another try would repeat it."""
        place = {"channel": bare(channel), "thread_ts": thread or None}
        for file in files:
            upload = partial(self.api.call, "files_upload_v2", filename=file_name(file), content=file.content or b"\n")
            try:
                retry(partial(upload, **place), 20)
            except ChatError as error:
                log.error("could not attach a file: %s", error)
                with suppress(ChatError):
                    self.api.call("chat.postMessage", **place, **render.content(Message([NOT_ATTACHED])))

    def _open(self, user_id: str) -> str:
        """Slack opens only 50 a minute."""
        if time.monotonic() >= self._opens_from:
            try:
                return f"slack:{self.api.call('conversations.open', users=user_id)['channel']['id']}"
            except ChatError as error:
                if error.retry_after is None:
                    raise
                self._opens_from = time.monotonic() + error.retry_after
        raise NoDirectChannel("Slack opens no more DMs for now", retry_after=self._opens_from - time.monotonic())
