"""Mattermost: messages come over a websocket, and commands, clicks and dialogs over HTTP."""

import logging
import time
from collections.abc import Iterator, Mapping

from bot.chat.retry import Refused
from bot.chat.web import token_variable, url_variable
from bot.config import variable
from bot.front_end import Background, Check, FrontEnd, Route
from bot.listener import listen_address
from bot.mattermost.api import Api
from bot.mattermost.callbacks import Callbacks
from bot.mattermost.chat import MattermostChat
from bot.mattermost.checks import MEND_TOKEN, mattermost_checks
from bot.mattermost.events import Events
from bot.mattermost.posts import Posts
from bot.mattermost.render import ACTION_PATH, DIALOG_PATH
from handlers.app.dispatcher import Dispatcher
from handlers.core.ports.chat import ChatError
from rules.text.documents import BadDocument

log = logging.getLogger(__name__)


def from_environment() -> FrontEnd | None:
    url, token = url_variable("MATTERMOST_URL").removesuffix("/api/v4"), token_variable("MATTERMOST_TOKEN")
    command_tokens = variable("MATTERMOST_COMMAND_TOKEN").replace(",", " ").split()  # each team's command has its own
    if not (url or token or command_tokens):
        return None
    if not url:
        raise BadDocument("MATTERMOST_URL is not set: give the server's address, as in https://chat.example.org")
    if not token:
        raise BadDocument(f"MATTERMOST_TOKEN is not set. {MEND_TOKEN}")
    return Mattermost(url, token, command_tokens, url_variable("CONDORBOT_PUBLIC_URL") or _own_url())


def _own_url() -> str:
    host, port = listen_address()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Mattermost:
    platform = "mattermost"

    def __init__(self, url: str, token: str, command_tokens: list[str], public_url: str) -> None:
        self.secrets = [token, *command_tokens]
        self.chat = MattermostChat(Api(url, token), public_url)
        self._command_tokens = command_tokens
        self._events: Events | None = None
        self._started = time.time()  # before any alert can be sent, which catching up would take for an answer

    def start(self, dispatcher: Dispatcher, background: Background) -> Mapping[str, Route]:
        try:
            self.chat.me()
        except ChatError as error:
            if isinstance(error, Refused) and error.status == 401:
                raise BadDocument(f"Mattermost refused the token. {MEND_TOKEN}") from error
            log.warning("starting without Mattermost: %s", error)
        self._events = Events(Posts(self.chat, dispatcher, background, self._started))
        self._events.start()
        callbacks = Callbacks(self.chat, dispatcher, background, self._command_tokens)
        return {"/mattermost/command": callbacks.command, ACTION_PATH: callbacks.click, DIALOG_PATH: callbacks.dialog}

    def stop(self) -> None:
        self.chat.people.stop()
        if self._events:
            self._events.stop()

    def problem(self) -> str:
        return self._events.problem if self._events else "Mattermost is not connected"

    def checks(self, channels: list[str]) -> Iterator[Check]:
        return mattermost_checks(self.chat, bool(self._command_tokens), channels)
