"""Mattermost's people, channels and posts."""

import logging
from functools import cache
from typing import Any

from bot.chat.directory import bare
from bot.chat.messages import NOT_ATTACHED, file_name, files_of, with_words
from bot.chat.retry import retry
from bot.mattermost.api import Api
from bot.mattermost.people import People
from bot.mattermost.render import Renderer
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message, Part
from handlers.core.request import Audience, Person, Posted, platform_of
from rules.text.hashing import hashed

log = logging.getLogger(__name__)

_MOST_FILES = 5  # on older servers; ten on newer


class MattermostChat:
    def __init__(self, api: Api, public_url: str) -> None:
        self.api, self.renderer = api, Renderer(public_url, self._username)
        self.me = cache(lambda: api.get("users", "me"))
        self.people = People(api)
        self.roster = self.people.roster
        self._direct = cache(self._open)

    def person(self, person_id: str) -> Person:
        return self.people.recent.get(bare(person_id))

    asker = person

    def id_of(self, username: str) -> str:
        try:
            return f"mattermost:{retry(lambda: self.api.get('users', 'username', username), 5)['id']}"
        except ChatError:
            return ""

    def direct_channel(self, person_id: str) -> str:
        return self._direct(bare(person_id))

    def audience(self, channel: str, person_id: str = "") -> Audience:
        """Read afresh each time: the server is the site's own, and these calls are cheap."""
        info = self.api.get("channels", bare(channel))
        if info["type"] == "D" and self.is_direct(info["name"], person_id):
            return "direct"
        if info.get("shared") or self.api.get("channels", info["id"], "stats").get("guest_count"):
            return "outsiders"
        if info.get("team_id"):  # only that team's members can read it
            return "members" if info["team_id"] in self.people.teams() else "outsiders"
        # A DM or a group message belongs to no team, and anyone on the server can be in it.
        readers = {member["user_id"] for member in self.api.get("channels", info["id"], "members")}
        others = readers - {self.me()["id"]}
        return "members" if others != readers and others <= self.people.in_my_teams(others) else "outsiders"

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

    def _username(self, person_id: str) -> str:
        try:
            return self.person(person_id).name if platform_of(person_id) == "mattermost" else ""
        except ChatError:
            return ""

    def _open(self, user_id: str) -> str:
        return f"mattermost:{self.api.call('POST', 'channels', 'direct', json=[self.me()['id'], user_id])['id']}"
