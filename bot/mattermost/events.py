"""Mattermost's websocket, resumed where it broke off."""

import json
from collections.abc import Mapping
from urllib.parse import urlencode

from websockets.sync.client import ClientConnection

from bot.chat.socket import KeptOpen
from bot.mattermost.api import Json
from bot.mattermost.posts import Posts

_CHANGES_A_PERSON = ("user_updated", "user_added", "leave_team")


class Events(KeptOpen):
    def __init__(self, posts: Posts) -> None:
        super().__init__("Mattermost")
        self._posts = posts
        self._connection_id, self._next = "", 0

    def address(self) -> tuple[str, Mapping[str, str]]:
        chat = self._posts.chat
        chat.api.get("users", "me")  # the socket does not say that a token is wrong
        chat.me()
        resume = urlencode({"connection_id": self._connection_id, "sequence_number": self._next})
        return chat.api.socket_url + (f"?{resume}" if self._connection_id else ""), chat.api.headers

    def receive(self, frame: Json, socket: ClientConnection) -> None:
        if "event" not in frame:
            return
        data, number = frame.get("data") or {}, frame.get("seq", self._next)
        if frame["event"] == "hello" or number != self._next:  # a connection that was resumed gets no hello
            self._connection_id = data.get("connection_id", self._connection_id)
            self._posts.background(self._posts.catch_up)
        self._next = number + 1
        if frame["event"] == "posted":
            self._posts.heard(json.loads(data["post"]), data.get("channel_type", ""))
        elif frame["event"] in _CHANGES_A_PERSON:
            self._posts.chat.people.recent.forget(data.get("user_id") or data["user"]["id"])
