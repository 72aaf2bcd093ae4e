"""Who is asking, and who else is listening. What cannot be checked is not trusted."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from cachetools import TTLCache, cached

from bot.chat.retry import retry
from bot.chat.roster import Roster
from handlers.core.context import Services
from handlers.core.ports.chat import Chat, ChatError, Responder
from handlers.core.reply import Message, text
from handlers.core.request import Person, Place
from handlers.send import topics

log = logging.getLogger(__name__)

_FRESH = 60  # seconds for which a person is taken not to change, unless an event says so


class Directory(Chat, Protocol):
    roster: Roster

    def asker(self, person_id: str) -> Person:
        """As `person`, but never from a list, since their rights hang on it."""


class RecentPeople:
    """Those who were looked up in the last minute. Failures are not kept."""

    def __init__(self, look_up: Callable[[str], Person]) -> None:
        self._people: TTLCache[str, Person] = TTLCache(10_000, _FRESH)
        self._lock = threading.Lock()
        self.get: Callable[[str], Person] = cached(self._people, key=str, lock=self._lock)(look_up)

    def forget(self, user_id: str) -> None:
        with self._lock:
            self._people.pop(user_id, None)

    def __len__(self) -> int:
        with self._lock:
            return len(self._people)


def bare(chat_id: str) -> str:
    return chat_id.partition(":")[2]


def may_concern_me(services: Services, place: Place, person_id: str) -> bool:
    """For a message that does not mention the bot. Other talk is not worth a call to the service."""
    if place.channel in services.settings.support_channels:
        return True
    return bool(place.thread and topics.recall(services, person_id, place))


def place_of(chat: Chat, channel: str, thread: str, person_id: str) -> Place:
    """It asks once: a private answer now is better than a public one later."""
    try:
        return Place(channel, thread, chat.audience(channel, person_id))
    except ChatError as error:
        log.info("cannot tell who reads %s, so I answer in private: %s", channel, error)
        return Place(channel, thread, "outsiders")


def identify(chat: Directory, person_id: str, responder: Responder | None) -> Person | None:
    """None if the service will not say. The person is then told so through the responder."""
    try:
        return retry(lambda: chat.asker(person_id))
    except ChatError as error:
        log.error("cannot look up %s: %s", person_id, error)
    if responder:
        with suppress(ChatError):
            responder.privately(Message([text("I could not check who you are, so I did nothing. Please try again.")]))
    return None
