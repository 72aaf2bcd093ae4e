"""Turns posts into requests for the dispatcher, those that came while the bot was away included."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bot.chat.directory import identify, may_concern_me, place_of
from bot.chat.retry import retry
from bot.front_end import Background
from bot.mattermost.api import Json
from bot.mattermost.chat import MattermostChat
from bot.mattermost.permalinks import Linked, follow_links, uploads_of
from bot.mattermost.responders import ANSWERED_BY_DM, MattermostResponder
from bot.mattermost.typed import as_typed, mentions
from handlers.app.dispatcher import Dispatcher
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message, note
from handlers.core.request import Place, Request

log = logging.getLogger(__name__)

_STILL_WAITING = 10 * 60  # an older question has been given up on


@dataclass(frozen=True)
class Posts:
    chat: MattermostChat
    dispatcher: Dispatcher
    background: Background
    started: float

    def heard(self, post: Json, channel_type: str) -> None:
        me, props = self.chat.me(), post.get("props") or {}
        by_machine = any(str(props.get(mark)).lower() == "true" for mark in ("from_bot", "from_webhook", "from_plugin"))
        if by_machine or post["user_id"] == me["id"] or post.get("type") or post.get("delete_at"):
            return
        in_support = f"mattermost:{post['channel_id']}" in self.dispatcher.services.settings.support_channels
        if channel_type == "D":
            self.background(partial(self._answer, post, "direct"))
        elif mentions(post["message"], me["username"]):
            self.background(partial(self._answer, post, "mention"))
        elif in_support or post.get("root_id"):
            self.background(partial(self._answer, post, "overheard"))

    def catch_up(self) -> None:
        """The dispatcher drops what it has answered."""
        since = int((time.time() - _STILL_WAITING) * 1000)
        for channel in self._channels():
            if channel.get("last_post_at", 0) >= since:
                self.background(partial(self._catch_up_in, channel, since))

    def _catch_up_in(self, channel: Json, since: int) -> None:
        found = retry(partial(self.chat.api.get, "channels", channel["id"], "posts", since=since))["posts"]
        posts = sorted((found or {}).values(), key=lambda post: post["create_at"])
        # What the bot had answered before this start stays answered, even with a new database.
        own = (post["create_at"] for post in posts if post["user_id"] == self.chat.me()["id"])
        answered = max((at for at in own if at < self.started * 1000), default=0)
        for post in posts:
            if post["create_at"] > max(since, answered):
                self.heard(post, channel["type"])

    def _channels(self) -> Iterator[Json]:
        seen = set()
        for team in retry(partial(self.chat.api.get, "users", "me", "teams")):
            for channel in retry(partial(self.chat.api.get, "users", "me", "teams", team["id"], "channels")):
                if channel["id"] not in seen:  # each team lists the DMs
                    seen.add(channel["id"])
                    yield channel

    def _answer(self, post: Json, via: Literal["direct", "mention", "overheard"]) -> None:
        person_id, channel = f"mattermost:{post['user_id']}", f"mattermost:{post['channel_id']}"
        root = post.get("root_id") or ""
        if via == "overheard" and not may_concern_me(self.dispatcher.services, Place(channel, root), person_id):
            return
        place = (
            Place(channel, root, "direct")
            if via == "direct"
            else place_of(self.chat, channel, root or post["id"], person_id)
        )
        responder = MattermostResponder(self.chat, person_id, place)
        if not (person := identify(self.chat, person_id, None if via == "overheard" else responder)):
            return
        linked = follow_links(self.chat, person, post["message"])
        if not linked.may_be_shown(self.chat.api, place):
            if via == "overheard":
                linked = Linked(None, [])
            else:
                with suppress(ChatError):
                    responder.publicly(Message([note(ANSWERED_BY_DM)]))
                via, place = "direct", Place(retry(partial(self.chat.direct_channel, person_id)), audience="direct")
                responder = MattermostResponder(self.chat, person_id, place)
        words = as_typed(post["message"], self.chat.me()["username"], self.chat.id_of)
        uploads = tuple(uploads_of(self.chat.api, post))
        request = Request(f"mattermost:{post['id']}", person, place, words, via, uploads, bool(root), linked.quoted)
        self.dispatcher.handle(request, responder)
