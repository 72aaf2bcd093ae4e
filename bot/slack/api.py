"""Slack's Web API. Each call is tried once, and fails with ChatError."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web import SlackResponse

from bot.chat.retry import TIMEOUT, Refused, retry
from bot.chat.web import Web
from handlers.core.ports.chat import ChatError

Json = Mapping[str, Any]

PAGE = 1000  # the most that Slack lists at once

_BAD_TOKEN = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
_BAD_TOKEN |= {"not_allowed_token_type"}
_PASSING = {"ratelimited", "rate_limited", "internal_error", "fatal_error", "service_unavailable", "request_timeout"}


class SlackError(ChatError):
    def __init__(self, method: str, code: str) -> None:
        self.code, self.bad_token = code, code in _BAD_TOKEN
        super().__init__(f"Slack refused {method}: {code}", permanent=not self.bad_token and code not in _PASSING)


class Api:
    def __init__(self, token: str, url: str) -> None:
        self.client = WebClient(token, f"{url}/", timeout=TIMEOUT, retry_handlers=[])
        self._web = Web()

    def call(self, method: str, **arguments: Any) -> SlackResponse:
        """`method` is named as in Slack's reference: chat.postMessage."""
        send: Callable[..., SlackResponse] = getattr(self.client, method.replace(".", "_"))
        try:
            return send(**arguments)
        except SlackApiError as error:
            raise _failure(method, error.response) from error
        except (SlackClientError, OSError, HTTPException) as error:
            raise ChatError(f"Slack did not answer {method}: {error}") from error

    def pages(
        self,
        method: str,
        key: str = "members",
        *,
        retry_for: float = 0,
        stopped: threading.Event | None = None,
        **arguments: Any,
    ) -> Iterator[Any]:
        """A page that fails is asked for again for `retry_for` seconds, so a long listing goes on where it was."""
        cursor = None
        while cursor != "":
            page = retry(partial(self.call, method, limit=PAGE, cursor=cursor, **arguments), retry_for, stopped)
            yield from page[key] or ()
            cursor = (page["response_metadata"] or {}).get("next_cursor") or ""

    def respond(self, url: str, body: Json) -> None:
        self._web.fetch("Slack's response URL", "POST", url, json=body)

    def download(self, file: Json) -> bytes:
        url = file.get("url_private_download") or file.get("url_private") or ""
        if file.get("is_external") or not self._is_slacks(url):
            raise ChatError("that file is not kept by Slack", permanent=True)
        content = self._web.fetch("the download", "GET", url, headers={"Authorization": f"Bearer {self.client.token}"})
        is_page = content[:100].lstrip().lower().startswith((b"<!doctype html", b"<html"))
        if is_page and len(content) != file.get("size"):  # a failed transfer may have left a page in a real file
            raise ChatError("I must be in its channel, and the app needs the scope files:read", permanent=True)
        return content

    def _is_slacks(self, url: str) -> bool:
        """The API's own host or one under it, as files.slack.com is under slack.com."""
        own, other = urlsplit(self.client.base_url), urlsplit(url)
        return other.scheme == own.scheme and f".{other.hostname}".endswith(f".{own.hostname}")


def _failure(method: str, response: Any) -> ChatError:
    if not isinstance(response, SlackResponse):
        return ChatError(f"Slack's answer to {method} made no sense")
    if response.status_code != 200:
        headers = {name.lower(): value for name, value in response.headers.items()}
        return Refused(f"Slack refused {method}", response.status_code, headers.get("retry-after"))
    return SlackError(method, str(response.get("error")))
