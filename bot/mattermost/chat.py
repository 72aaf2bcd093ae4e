"""Mattermost's people, channels and posts."""

import logging
from functools import cache
from typing import Any

from bot.chat.cache import kept_for
from bot.chat.directory import FRESH, bare
from bot.chat.messages import NOT_ATTACHED, file_name, files_of, with_words
from bot.chat.patience import patiently
from bot.mattermost.api import Api
from bot.mattermost.render import Renderer
from handlers.ports.chat import ChatError
from handlers.reply import Message, Part
from handlers.request import Audience, Person, Posted, platform_of
from rules.hashing import hashed

log = logging.getLogger(__name__)

_MOST_FILES = 5  # on older servers; ten on newer


class MattermostChat:
    def __init__(self, api: Api, public_url: str) -> None:
        self.api, self.renderer = api, Renderer(public_url, self._username)
        self.me = cache(lambda: api.get("users", "me"))
        self._people = kept_for(FRESH, self._person)
        self._direct = cache(self._open)
        self._channels = kept_for(FRESH, lambda channel: api.get("channels", channel))
        self._guests = kept_for(FRESH, lambda channel: api.get("channels", channel, "stats").get("guest_count"))

    def person(self, person_id: str) -> Person:
        return self._people(bare(person_id))

    def id_of(self, username: str) -> str:
        try:
            return f"mattermost:{patiently(lambda: self.api.get('users', 'username', username), 5)['id']}"
        except ChatError:
            return ""

    def direct_channel(self, person_id: str) -> str:
        return self._direct(bare(person_id))

    def audience(self, channel: str, person_id: str = "") -> Audience:
        info = self._channels(bare(channel))
        if info["type"] == "D":
            return "direct" if self.is_direct(info["name"], person_id) else "outsiders"
        return "outsiders" if info.get("shared") or self._guests(bare(channel)) else "members"

    def is_direct(self, channel_name: str, person_id: str) -> bool:
        """Whether it is this person's DM with the bot. A command can also be typed in a DM between two people."""
        return set(channel_name.split("__")) == {self.me()["id"], bare(person_id)}

    def post(self, channel: str, message: Message, *, thread: str = "", key: str = "") -> Posted:
        message = self.renderer.fit(message)
        files = files_of(message)
        file_ids = [each for file in files[:_MOST_FILES] if (each := self._upload(channel, file))]
        if len(file_ids) < len(files):
            message = with_words(message, NOT_ATTACHED)
        post = {"channel_id": bare(channel), "root_id": thread, "file_ids": file_ids, **self._content(message)}
        if key:
            post["pending_post_id"] = hashed(f"{channel} {key}")[:26]
        return Posted(channel, self.api.call("POST", "posts", json=post)["id"])

    def update(self, posted: Posted, message: Message) -> None:
        self.api.call("PUT", "posts", posted.id, "patch", json=self._content(self.renderer.fit(message, attach=False)))

    def link_to(self, posted: Posted) -> str:
        return f"{self.api.url}/_redirect/pl/{posted.id}"

    def _content(self, message: Message) -> dict[str, Any]:
        # An update replaces the props whole, so the mark of a bot's post is sent again.
        props = {"attachments": self.renderer.attachments(message), "from_bot": "true"}
        return {"message": self.renderer.text(message), "props": props}

    def _upload(self, channel: str, file: Part) -> str:
        form = {"data": {"channel_id": bare(channel)}, "files": {"files": (file_name(file), file.content or b"\n")}}
        try:
            return str(self.api.call("POST", "files", **form)["file_infos"][0]["id"])
        except ChatError as error:
            if not error.permanent:
                raise
            log.error("could not attach a file: %s", error)
            return ""

    def _person(self, user_id: str) -> Person:
        user = self.api.get("users", user_id)
        is_guest = "system_guest" in user.get("roles", "").split()
        member = not (is_guest or user.get("is_bot") or user.get("delete_at") or user.get("remote_id"))
        zones = user.get("timezone") or {}
        automatic = str(zones.get("useAutomaticTimezone")).lower() == "true"
        zone = zones.get("automaticTimezone" if automatic else "manualTimezone") or ""
        return Person(f"mattermost:{user_id}", user["username"], member, zone)

    def _username(self, person_id: str) -> str:
        try:
            return self.person(person_id).name if platform_of(person_id) == "mattermost" else ""
        except ChatError:
            return ""

    def _open(self, user_id: str) -> str:
        return f"mattermost:{self.api.call('POST', 'channels', 'direct', json=[self.me()['id'], user_id])['id']}"
