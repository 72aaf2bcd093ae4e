"""Slack's people, channels and messages."""

import logging
from contextlib import suppress
from functools import cache, partial
from typing import Any

from bot.chat.cache import kept_for
from bot.chat.directory import FRESH, bare
from bot.chat.messages import NOT_ATTACHED, file_name, files_of, words_of
from bot.chat.patience import patiently
from bot.slack import render
from bot.slack.api import Api, Json
from handlers.ports.chat import ChatError
from handlers.reply import Message, Part
from handlers.request import Audience, Person, Posted

log = logging.getLogger(__name__)

LITERAL: dict[str, Any] = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
_GUESTS_FRESH = 600  # the list of all users is slow and tightly limited


class SlackChat:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.me = cache(lambda: api.call("auth.test"))
        self._people = kept_for(FRESH, self._person)
        self._direct = cache(self._open)
        self._audiences = kept_for(FRESH, self._audience)
        self._guests = kept_for(_GUESTS_FRESH, self._all_guests)

    def person(self, person_id: str) -> Person:
        return self._people(bare(person_id))

    def direct_channel(self, person_id: str) -> str:
        return self._direct(bare(person_id))

    def audience(self, channel: str, person_id: str = "") -> Audience:
        if bare(channel).startswith("D"):  # a command can also be typed in a DM between two people
            return "direct" if person_id and channel == self.direct_channel(person_id) else "outsiders"
        return self._audiences(bare(channel))

    def post(self, channel: str, message: Message, *, thread: str = "", key: str = "") -> Posted:
        message = render.fit(message)
        names = [Part("note", file_name(part)) for part in files_of(message)]
        shown = Message(words_of(message) or names, message.buttons)
        sent = self.api.call(
            "chat.postMessage", channel=bare(channel), thread_ts=thread or None, **render.content(shown), **LITERAL
        )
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
                patiently(partial(upload, **place), 20)
            except ChatError as error:
                log.error("could not attach a file: %s", error)
                with suppress(ChatError):
                    self.api.call("chat.postMessage", **place, **render.content(Message([NOT_ATTACHED])))

    def _person(self, user_id: str) -> Person:
        user = self.api.call("users.info", user=user_id)["user"]
        profile = user.get("profile") or {}
        name = profile.get("display_name") or user.get("real_name") or user.get("name") or user_id
        return Person(f"slack:{user_id}", name, self._is_member(user), user.get("tz") or "")

    def _is_member(self, user: Json) -> bool:
        me = self.me()
        grid = (user.get("enterprise_user") or {}).get("enterprise_id")
        is_ours = user.get("team_id") == me["team_id"] or (grid is not None and grid == me["enterprise_id"])
        return is_ours and not (_is_guest(user) or user.get("is_bot") or user.get("deleted"))

    def _open(self, user_id: str) -> str:
        return f"slack:{self.api.call('conversations.open', users=user_id)['channel']['id']}"

    def _audience(self, channel: str) -> Audience:
        info = self.api.call("conversations.info", channel=channel)["channel"]
        if info.get("is_ext_shared") or info.get("is_pending_ext_shared"):
            return "outsiders"
        guests = self._guests("")
        has_guests = guests and not guests.isdisjoint(self.api.pages("conversations.members", channel=channel))
        return "outsiders" if has_guests else "members"

    def _all_guests(self, _: str) -> frozenset[str]:
        users = self.api.pages("users.list")
        return frozenset(user["id"] for user in users if _is_guest(user) and not user.get("deleted"))


def _is_guest(user: Json) -> bool:
    return any(user.get(flag) for flag in ("is_restricted", "is_ultra_restricted", "is_stranger"))
