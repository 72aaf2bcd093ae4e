"""Turns Slack's payloads into requests and clicks for the dispatcher."""

import json
import logging
import uuid
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Literal

from bot.chat.directory import identify, may_concern_me, place_of
from bot.chat.messages import NO_DIALOG
from bot.chat.retry import retry
from bot.front_end import Background
from bot.slack import render
from bot.slack.api import Json
from bot.slack.chat import SlackChat
from bot.slack.responders import HomePage, SlackResponder
from bot.slack.typed import as_typed, mentions
from handlers.app.dispatcher import Dispatcher
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message, Part, headline, text
from handlers.core.request import Click, Person, Place, Posted, Quoted, Request, Upload

log = logging.getLogger(__name__)

_TYPED_BY_PEOPLE = (None, "file_share", "thread_broadcast")
_FORWARDED = ("is_share", "is_msg_unfurl")  # marks of an attachment that is another message


@dataclass(frozen=True)
class _Pressed:
    """A button and where it was. A form carries this along, since Slack does not."""

    token: str
    channel: str  # empty for the Home tab
    thread: str
    message: str  # empty unless everyone in the channel sees it


@dataclass(frozen=True)
class Inbound:
    chat: SlackChat
    dispatcher: Dispatcher
    background: Background

    def command(self, body: Json) -> None:
        self._ask(body, f"slack:{body['user_id']}", f"slack:{body['channel_id']}", body.get("text", ""), {})

    def shortcut(self, body: Json) -> None:
        self._ask(body, f"slack:{body['user']['id']}", f"slack:{body['channel']['id']}", "", body["message"])

    def _ask(self, body: Json, person_id: str, channel: str, words: str, about: Json) -> None:
        """In place and in private. `about` is the message that a shortcut was used on."""
        place = place_of(self.chat, channel, about.get("thread_ts", ""), person_id)
        responder = SlackResponder(self.chat, person_id, place, True, body.get("response_url", ""))
        if person := identify(self.chat, person_id, responder):
            request_id = f"slack:{body.get('trigger_id') or uuid.uuid4()}"
            typed = as_typed(words, self._bot_user())
            quoted = self._quoted([about, *(about.get("attachments") or ())] if about else [])
            self.dispatcher.handle(Request(request_id, person, place, typed, "command", quoted=quoted), responder)

    def message(self, body: Json) -> None:
        event = body["event"]
        by_person = event.get("user") not in (None, "USLACKBOT") and not (event.get("bot_id") or event.get("edited"))
        if not by_person or event.get("subtype") not in _TYPED_BY_PEOPLE or event["user"] == self._bot_user():
            return
        person_id, channel, words = f"slack:{event['user']}", f"slack:{event['channel']}", event.get("text") or ""
        via: Literal["direct", "mention", "overheard"]
        if event.get("channel_type") == "im":
            via, place = "direct", Place(channel, event.get("thread_ts", ""), "direct")
        else:
            via = "mention" if event["type"] == "app_mention" or mentions(words, self._bot_user()) else "overheard"
            thread = event.get("thread_ts", "")
            if via == "overheard" and not may_concern_me(self.dispatcher.services, Place(channel, thread), person_id):
                return
            thread, shared = thread or event["ts"], body.get("is_ext_shared_channel")
            place = Place(channel, thread, "outsiders") if shared else place_of(self.chat, channel, thread, person_id)
        responder = SlackResponder(self.chat, person_id, place)
        if person := identify(self.chat, person_id, None if via == "overheard" else responder):
            forwarded = [each for each in event.get("attachments") or () if any(map(each.get, _FORWARDED))]
            uploads, quoted = self._uploads([event]), self._quoted(forwarded)
            typed, is_reply = as_typed(words, self._bot_user()), event.get("thread_ts", event["ts"]) != event["ts"]
            # A mention comes as two events, which share only the message's channel and time.
            request = Request(f"{channel}:{event['ts']}", person, place, typed, via, uploads, is_reply, quoted)
            self.dispatcher.handle(request, responder)

    def membership(self, body: Json) -> None:
        event, channels = body["event"], self.chat.channels
        note = channels.joined if event["type"] == "member_joined_channel" else channels.left
        note(event["channel"], event["user"])

    def join_noted(self, body: Json) -> None:
        """Slack's "has joined the channel", which an app without the event for joins hears too."""
        self.chat.people.doubt(body["event"]["user"])

    def user_changed(self, body: Json) -> None:
        self.chat.people.changed(body["event"]["user"])

    def home_opened(self, body: Json) -> None:
        person_id = f"slack:{body['event']['user']}"
        if body["event"].get("tab") == "home" and (person := identify(self.chat, person_id, None)):
            self._show_home(person)

    def click(self, body: Json) -> None:
        """A form must open within three seconds, so this does not queue behind slow questions."""
        container, message = body.get("container") or {}, body.get("message") or {}
        pressed = _Pressed(
            body["actions"][0].get("value", ""),
            container.get("channel_id") or (body.get("channel") or {}).get("id", ""),
            container.get("thread_ts") or message.get("thread_ts", ""),
            "" if container.get("is_ephemeral") else container.get("message_ts", ""),
        )
        person_id, response_url = f"slack:{body['user']['id']}", body.get("response_url", "")
        if not (asked := self.dispatcher.form_for(pressed.token, Person(person_id))):
            self.background(partial(self._press, person_id, pressed, {}, response_url))
            return
        form, own_token = asked
        view = render.modal(form, json.dumps(asdict(pressed) | {"token": own_token}))
        try:
            self.chat.api.call("views.open", trigger_id=body["trigger_id"], view=view)
        except ChatError as error:
            log.warning("could not open a form: %s", error)
            apology = Message([text(NO_DIALOG)])
            self.background(lambda: self._responder(person_id, pressed, response_url).privately(apology))

    def submission(self, body: Json) -> None:
        view = body["view"]
        values = {name: field["value"].get("value") or "" for name, field in view["state"]["values"].items()}
        self._press(f"slack:{body['user']['id']}", _Pressed(**json.loads(view["private_metadata"])), values)

    def _press(self, person_id: str, pressed: _Pressed, values: dict[str, str], response_url: str = "") -> None:
        responder = self._responder(person_id, pressed, response_url)
        if not (person := identify(self.chat, person_id, responder)):
            return
        self.dispatcher.press(Click(person, responder.place, pressed.token, values, responder.pressed), responder)
        if not pressed.channel:
            self._show_home(person, headline("I have answered in the Messages tab."))

    def _responder(self, person_id: str, pressed: _Pressed, response_url: str) -> SlackResponder:
        if not pressed.channel:
            return SlackResponder(self.chat, person_id, self._direct(person_id))
        place = place_of(self.chat, f"slack:{pressed.channel}", pressed.thread, person_id)
        message = Posted(place.channel, pressed.message) if pressed.message else None
        return SlackResponder(self.chat, person_id, place, True, response_url, message)

    def _show_home(self, person: Person, *banner: Part) -> None:
        request = Request(f"slack:{uuid.uuid4()}", person, self._direct(person.id), "home", "direct")
        self.dispatcher.handle(request, HomePage(self.chat, person.id, banner))

    def _direct(self, person_id: str) -> Place:
        return Place(retry(lambda: self.chat.direct_channel(person_id)), audience="direct")

    def _bot_user(self) -> str:
        return str(retry(self.chat.me)["user_id"])

    def _quoted(self, messages: Sequence[Json]) -> Quoted | None:
        """Slack has shown these to the asker, so there is no right to check."""
        words = "\n".join(as_typed(each["text"], self._bot_user()) for each in messages if each.get("text"))
        return Quoted(words, self._uploads(messages)) if messages else None

    def _uploads(self, messages: Sequence[Json]) -> tuple[Upload, ...]:
        return tuple(self._upload(file) for each in messages for file in each.get("files") or ())

    def _upload(self, file: Json) -> Upload:
        if file.get("file_access") == "check_file_info":  # all that a shared channel tells
            try:
                file = retry(partial(self.chat.api.call, "files.info", file=file["id"]), 20)["file"]
            except ChatError as error:
                log.warning("could not look up a file: %s", error)
        download = partial(retry, partial(self.chat.api.download, file), 20)
        return Upload(file.get("name") or "the file", file.get("size") or 0, download)
