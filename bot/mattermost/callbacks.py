"""Commands, clicks and dialogs, which Mattermost sends over HTTP.

A click or a dialog carries no credential, and any user can make the server send one. Only the button's token proves
anything. A button's own token never leaves the server. A dialog's does, so it is bound to the person who opened it, and
is answered only in that person's DM.
"""

import hmac
import json
import logging
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError
from werkzeug import Request as HttpRequest
from werkzeug import Response

from bot.chat.directory import identify, place_of
from bot.chat.messages import NO_DIALOG
from bot.chat.retry import retry
from bot.front_end import Background
from bot.mattermost.api import Json
from bot.mattermost.chat import MattermostChat
from bot.mattermost.permalinks import follow_links
from bot.mattermost.responders import ClickAnswer, MattermostResponder
from bot.mattermost.typed import as_typed
from bot.terminal.render import as_text
from handlers.app.dispatcher import Dispatcher
from handlers.core.ports.chat import ChatError
from handlers.core.ports.store import StoreError
from handlers.core.reply import Message
from handlers.core.request import Click, Person, Place, Posted, Request

log = logging.getLogger(__name__)

_CLICK_WAIT = 0.7  # seconds for which a click in a channel waits, to carry a quick answer back itself
# Stands for the sender of a forged callback, so that the person named is neither blamed nor slowed down.
_UNPROVEN = Person("mattermost:unproven", member=False)
_Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]


class _Context(BaseModel):
    token: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class _Click(BaseModel):
    user_id: _Id
    channel_id: _Id
    channel_name: str = ""
    post_id: str = ""
    trigger_id: str = ""
    context: _Context


class _Submission(BaseModel):
    user_id: _Id
    state: Annotated[str, Field(pattern=r"^[0-9a-f]{32} [\w-]*$")]  # the token and the post
    submission: dict[str, Any] | None = None
    cancelled: bool = False


@dataclass
class _Words:
    """Keeps an answer, and sends nothing."""

    said: list[str] = field(default_factory=list)

    def privately(self, message: Message) -> None:
        self.said.append(as_text(message))

    publicly = replace = privately

    def working(self) -> None:
        """A form's answer is the first that its sender sees."""


@dataclass(frozen=True)
class Callbacks:
    chat: MattermostChat
    dispatcher: Dispatcher
    background: Background
    command_tokens: Sequence[str]

    def command(self, request: HttpRequest) -> Response:
        form = request.form.to_dict()
        given = form.get("token", "").encode()
        if not any(hmac.compare_digest(given, token.encode()) for token in self.command_tokens):
            return _json({"error": "the command's token is wrong"}, 401)
        if not (form.get("user_id") and form.get("channel_id")):
            return _json({"error": "user_id or channel_id is missing"}, 400)
        self.background(partial(self._answer, form))
        return _json({})

    def click(self, request: HttpRequest) -> Response:
        try:
            click = _Click.model_validate_json(request.get_data())
        except ValidationError:
            return _json({"error": "that is no button of mine"}, 401)
        person, token = Person(f"mattermost:{click.user_id}"), click.context.token
        if words := self._refusal(token, person.id):
            return _ephemeral(words)
        if asked := self.dispatcher.form_for(token, person):
            dialog = self.chat.renderer.dialog(asked[0], f"{asked[1]} {click.post_id}")
            try:
                self.chat.api.call("POST", "actions", "dialogs", "open", json=dialog | {"trigger_id": click.trigger_id})
            except ChatError as error:
                log.warning("could not open a form: %s", error)
                return _ephemeral(NO_DIALOG)
            return _json({})
        answer = ClickAnswer()
        if self.chat.is_direct(click.channel_name, person.id):  # there the answer itself will show
            answer.give("")
        self.background(partial(self._press, click, answer))
        return _ephemeral(answer.take(_CLICK_WAIT))

    def dialog(self, request: HttpRequest) -> Response:
        try:
            sent = _Submission.model_validate_json(request.get_data())
        except ValidationError:
            return _json({"error": "that is no form of mine"}, 401)
        if sent.cancelled:
            return _json({})
        token, post_id = sent.state.split(" ")
        if words := self._refusal(token, f"mattermost:{sent.user_id}"):
            return _json({"error": words})
        values = {name: "" if value is None else str(value) for name, value in (sent.submission or {}).items()}
        self.background(partial(self._submit, f"mattermost:{sent.user_id}", token, post_id, values))
        return _json({})

    def _refusal(self, token: str, person_id: str) -> str:
        """If the token does not bear out the claim, the refusal goes back to the caller, not to the person named."""
        try:
            issued = self.dispatcher.services.store.buttons.look_up(token)
        except StoreError:
            log.exception("could not look up a button")
            return "My database is not available just now, so I did nothing. Please try again."
        if issued and issued.button.person in ("", person_id):
            return ""
        log.warning("refused a callback that claimed to be from %s", person_id)
        words = _Words()
        self.dispatcher.press(Click(_UNPROVEN, Place("mattermost:", audience="direct"), token), words)
        return " ".join(words.said) or "I do not know that button."

    def _answer(self, form: dict[str, str]) -> None:
        person_id = f"mattermost:{form['user_id']}"
        place = place_of(self.chat, f"mattermost:{form['channel_id']}", form.get("root_id", ""), person_id)
        responder = MattermostResponder(self.chat, person_id, place, form.get("response_url", ""))
        if person := identify(self.chat, person_id, responder):
            words = as_typed(form.get("text", ""), retry(self.chat.me)["username"], self.chat.id_of)
            request_id = f"mattermost:{form.get('trigger_id') or uuid.uuid4()}"
            quoted = follow_links(self.chat, person, form.get("text", "")).quoted
            self.dispatcher.handle(Request(request_id, person, place, words, "command", quoted=quoted), responder)

    def _press(self, click: _Click, answer: ClickAnswer) -> None:
        person_id, channel = f"mattermost:{click.user_id}", f"mattermost:{click.channel_id}"
        try:
            post = self._own_post(click.post_id, channel)
            place = place_of(self.chat, channel, post["root_id"] if post else "", person_id)
            pressed = Posted(channel, post["id"]) if post else None
            self._hand_in(
                MattermostResponder(self.chat, person_id, place, "", answer, pressed), click.context.token, {}
            )
        finally:
            answer.give("")

    def _submit(self, person_id: str, token: str, post_id: str, values: dict[str, str]) -> None:
        direct = retry(lambda: self.chat.direct_channel(person_id))
        post = self._own_post(post_id, direct)
        place = Place(direct, post["root_id"] if post else "", "direct")
        pressed = Posted(direct, post_id) if post else None
        self._hand_in(MattermostResponder(self.chat, person_id, place, pressed=pressed), token, values)

    def _hand_in(self, responder: MattermostResponder, token: str, values: dict[str, str]) -> None:
        if person := identify(self.chat, responder.person_id, responder):
            self.dispatcher.press(Click(person, responder.place, token, values, responder.pressed), responder)

    def _own_post(self, post_id: str, channel: str) -> Json | None:
        """None also for a private answer to a command, which the server does not keep."""
        with suppress(ChatError):
            post: Json = retry(lambda: self.chat.api.get("posts", post_id or "-"), 10)
            if f"mattermost:{post['channel_id']}" == channel and post["user_id"] == self.chat.me()["id"]:
                return post
        return None


def _ephemeral(words: str) -> Response:
    return _json({"ephemeral_text": words, "skip_slack_parsing": True} if words else {})


def _json(body: Json, status: int = 200) -> Response:
    return Response(json.dumps(body), status, content_type="application/json")
