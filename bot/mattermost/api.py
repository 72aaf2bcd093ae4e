"""Mattermost's REST API. Each call is tried once, and fails with ChatError."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from bot.chat.web import Web
from handlers.core.ports.chat import ChatError

Json = Mapping[str, Any]


class Api:
    def __init__(self, url: str, token: str) -> None:
        self.url, self.headers = url, {"Authorization": f"Bearer {token}"}
        self.socket_url = f"ws{url[4:]}/api/v4/websocket"
        self._web = Web()

    def get(self, *path: str, **query: Any) -> Any:
        return self.call("GET", *path, params=query)

    def call(self, method: str, *path: str, **options: Any) -> Any:
        try:
            return json.loads(self.fetch(method, *path, **options))
        except ValueError as error:
            raise ChatError(f"{self.url} did not answer as a Mattermost server does") from error

    def fetch(self, method: str, *path: str, **options: Any) -> bytes:
        """Each step of the path is quoted, since ids come from outside."""
        steps = "/".join(quote(step, safe="", errors="replace").replace("..", "%2E%2E") for step in path)
        url = f"{self.url}/api/v4/{steps}"
        return self._web.fetch(f"Mattermost's {method} /{steps}", method, url, headers=self.headers, **options)

    def respond(self, response_url: str, body: Json) -> None:
        """By the address that the bot knows: the one in `response_url` may be out of its reach."""
        hook = quote(response_url.rpartition("/")[2], safe="")
        self._web.fetch("Mattermost's response URL", "POST", f"{self.url}/hooks/commands/{hook}", json=body)
