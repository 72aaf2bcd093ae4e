"""A conversation with one person at a terminal."""

import sys
import uuid
from collections.abc import Mapping

import click

from handlers.app.dispatcher import Dispatcher
from handlers.core.context import Services
from handlers.core.reply import Button, Message, Reply
from handlers.core.request import TERMINAL, Click, Person, Place, Request


class Conversation:
    """It is its own Responder, and keeps the last answer as it was sent."""

    def __init__(self, services: Services, user: str) -> None:
        self._dispatcher = Dispatcher(services)
        self._person = Person(f"{TERMINAL}:{user}", user)
        self._place = Place(f"{TERMINAL}:{uuid.uuid4()}", audience="direct")
        self.last = Message([])

    def say(self, text: str) -> Reply | None:
        request = Request(str(uuid.uuid4()), self._person, self._place, text, "direct")
        return self._dispatcher.handle(request, self)

    def press(self, button: Button, values: Mapping[str, str] | None = None) -> Reply | None:
        return self._dispatcher.press(Click(self._person, self._place, button.token, values or {}), self)

    def privately(self, message: Message) -> None:
        self.last = message

    def working(self) -> None:
        if sys.stderr.isatty():
            click.secho("Working on it…", dim=True, err=True)

    publicly = replace = privately
