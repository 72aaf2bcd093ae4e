"""Who is asking, and who else is listening. What cannot be checked is not trusted."""

import logging
from contextlib import suppress

from bot.chat.patience import patiently
from handlers.ports.chat import Chat, ChatError, Responder
from handlers.reply import Message, text
from handlers.request import Person, Place

log = logging.getLogger(__name__)

FRESH = 60  # seconds for which a person or a channel is taken not to change


def bare(chat_id: str) -> str:
    return chat_id.partition(":")[2]


def place_of(chat: Chat, channel: str, thread: str, person_id: str) -> Place:
    try:
        return Place(channel, thread, patiently(lambda: chat.audience(channel, person_id), 10))
    except ChatError as error:
        log.info("cannot tell who reads %s, so I answer in private: %s", channel, error)
        return Place(channel, thread, "outsiders")


def identify(chat: Chat, person_id: str, responder: Responder | None) -> Person | None:
    """None if the service will not say. The person is then told so through the responder."""
    try:
        return patiently(lambda: chat.person(person_id))
    except ChatError as error:
        log.error("cannot look up %s: %s", person_id, error)
    if responder:
        with suppress(ChatError):
            responder.privately(Message([text("I could not check who you are, so I did nothing. Please try again.")]))
    return None
