"""Slack, in Socket Mode or over HTTP."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from slack_bolt import Ack, App, BoltRequest
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.signature import SignatureVerifier
from werkzeug import Request, Response

from bot.chat.web import token_variable, url_variable
from bot.front_end import Background, Check, FrontEnd, Route
from bot.slack import render
from bot.slack.api import Api, Json, SlackError
from bot.slack.chat import SlackChat
from bot.slack.checks import MEND_APP_TOKEN, MEND_BOT_TOKEN, slack_checks
from bot.slack.inbound import Inbound
from bot.slack.socket_mode import SocketMode, socket_url
from handlers.app.dispatcher import Dispatcher
from handlers.core.ports.chat import ChatError
from rules.text.documents import BadDocument

log = logging.getLogger(__name__)

T = TypeVar("T")
_ANY = re.compile("")


def from_environment() -> FrontEnd | None:
    token, app_token, secret = map(token_variable, ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "SLACK_SIGNING_SECRET"))
    if not (token or app_token or secret):
        return None
    if not token or token.startswith("xapp-"):
        raise BadDocument(f"SLACK_BOT_TOKEN is {'an app-level token' if token else 'not set'}. {MEND_BOT_TOKEN}")
    if not (app_token or secret):
        raise BadDocument("Slack needs SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP: set one")
    return Slack(token, app_token, secret, url_variable("SLACK_API_URL", "https://slack.com/api"))


class Slack:
    platform = "slack"

    def __init__(self, token: str, app_token: str, signing_secret: str, url: str) -> None:
        self.secrets = [token, app_token, signing_secret]
        self.chat = SlackChat(Api(token, url))
        self._app_token, self._signing_secret = app_token, signing_secret
        self._socket: SocketMode | None = None

    def start(self, dispatcher: Dispatcher, background: Background) -> Mapping[str, Route]:
        api = self.chat.api
        is_up = _unless_down(self.chat.me, MEND_BOT_TOKEN)
        self.chat.people.start()
        app = self._app(Inbound(self.chat, dispatcher, background))
        if self._app_token:
            url = _unless_down(partial(socket_url, api, self._app_token), MEND_APP_TOKEN) if is_up else None
            self._socket = SocketMode(app, api, self._app_token, url)
            self._socket.start()
        return {"/slack/events": partial(self._receive, app)} if self._signing_secret else {}

    def stop(self) -> None:
        self.chat.people.stop()
        if self._socket:
            self._socket.stop()

    def problem(self) -> str:
        return self._socket.problem if self._socket else ""

    def checks(self, channels: list[str]) -> Iterator[Check]:
        return slack_checks(self.chat.api, self._app_token, channels)

    def _app(self, inbound: Inbound) -> App:
        quiet = logging.getLogger("slack_bolt")
        quiet.setLevel(logging.ERROR)  # its warnings hold whole payloads
        app = App(
            name="condorbot",
            logger=quiet,
            client=self.chat.api.client,
            signing_secret=self._signing_secret,
            # Bolt's own would call Slack before the ack.
            authorize=lambda enterprise_id, team_id: AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id),
            ignoring_self_events_enabled=False,
            listener_executor=ThreadPoolExecutor(16, "slack"),
        )

        def later(work: Callable[[Json], None]) -> Callable[[Ack, Json], None]:
            return _acknowledged(lambda body: inbound.background(partial(work, body)))

        app.command(_ANY)(later(inbound.command))
        app.event("app_mention")(later(inbound.message))
        app.event({"type": "message", "subtype": ["channel_join", "group_join"]})(_acknowledged(inbound.join_noted))
        app.event("message")(later(inbound.message))
        app.event("app_home_opened")(later(inbound.home_opened))
        app.event(re.compile("member_(joined|left)_channel"))(_acknowledged(inbound.membership))
        app.event(re.compile("user_change|team_join"))(_acknowledged(inbound.user_changed))
        app.event(_ANY)(_acknowledged(lambda body: None))  # Slack sends again what is not acknowledged
        app.action(_ANY)(_acknowledged(inbound.click))
        app.message_shortcut("diagnose")(later(inbound.shortcut))
        app.view(render.FORM)(later(inbound.submission))
        return app

    def _receive(self, app: App, request: Request) -> Response:
        headers = dict(request.headers)
        try:  # before Bolt, which parses the body first
            body = request.get_data().decode()
            is_signed = SignatureVerifier(self._signing_secret).is_valid_request(body, headers)
        except (ValueError, TypeError, OverflowError):
            is_signed = False
        if not is_signed:
            return Response("the signature is wrong", 401)
        response = app.dispatch(BoltRequest(body=body, headers={**headers}))
        return Response(response.body, response.status, response.first_headers())


def _acknowledged(work: Callable[[Json], object]) -> Callable[[Ack, Json], None]:
    def listener(ack: Ack, body: Mapping[str, Any]) -> None:
        ack()
        work(body)

    return listener


def _unless_down(call: Callable[[], T], mend: str) -> T | None:
    try:
        return call()
    except ChatError as error:
        if isinstance(error, SlackError) and (error.bad_token or error.code == "missing_scope"):
            raise BadDocument(f"{error}. {mend}") from error
        log.warning("starting without Slack: %s", error)
        return None
