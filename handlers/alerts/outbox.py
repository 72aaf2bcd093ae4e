"""Messages that nobody is waiting for. Each is stored first and sent once for its key, whatever is down meanwhile."""

import logging
import threading
from collections import Counter

from handlers.alerts.records import Letter
from handlers.context import Services
from handlers.delivery import announce, check_members_only, from_json, revise, tell, to_json
from handlers.ports.chat import ChatError
from handlers.ports.store import StoreError
from handlers.reply import Message
from handlers.request import Posted, platform_of

log = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 2, 240
_FAILURES_PER_ROUND = 3  # so many in a row, and the platform is probably down

# Held while a letter is on its way, and by whoever relies on a letter's being unsent.
sending = threading.RLock()


def send(services: Services, person: str, message: Message, *, key: str, delay: float = 0) -> bool:
    """Queues a DM. False if the key has been used."""
    now = services.clock()
    return services.store.alerts.outbox.add(Letter(key, person, stored(message), due=now + delay, person=person), now)


def post(
    services: Services, channel: str, message: Message, *, key: str, thread_of: str = "", person: str = ""
) -> bool:
    """Queues a post for staff, under the earlier one whose key is `thread_of`. It may hold the words of `person`."""
    now = services.clock()
    letter = Letter(key, channel, stored(message), direct=False, thread_of=thread_of, due=now, person=person)
    return services.store.alerts.outbox.add(letter, now)


def rewrite(services: Services, key: str, message: Message) -> None:
    """Changes a queued or sent message, which pings nobody. The same words again change nothing."""
    services.store.alerts.outbox.rewrite(key, stored(message), services.clock())


def posted(services: Services, key: str) -> Posted | None:
    letter = services.store.alerts.outbox.letter(key)
    return letter.posted if letter else None


def is_sent_or_queued(services: Services, key: str) -> bool:
    letter = services.store.alerts.outbox.letter(key)
    return letter is not None and (letter.posted is not None or letter.due is not None)


def stored(message: Message) -> str:
    return to_json(message) if message.parts else ""


def flush(services: Services) -> None:
    """Tries every letter that is due."""
    outbox = services.store.alerts.outbox
    failures: Counter[str] = Counter()
    for key in outbox.due(services.clock()):
        with sending:
            letter = outbox.letter(key)
            if letter is None or letter.due is None or letter.due > services.clock():
                continue
            platform = platform_of(letter.to)
            if failures[platform] >= _FAILURES_PER_ROUND:
                continue
            error = _attempt(services, letter)
            if error is None or error.permanent:
                failures[platform] = 0
            elif error.retry_after is not None:
                failures[platform] = _FAILURES_PER_ROUND
            else:
                failures[platform] += not letter.failures  # letters that always fail must not keep the rest waiting


def send_now(services: Services, key: str) -> bool:
    """For someone who waits to hear whether it has arrived. If it has not, the tries go on."""
    with sending:
        letter = services.store.alerts.outbox.letter(key)
        return letter is not None and (letter.posted is not None or _attempt(services, letter) is None)


def _attempt(services: Services, letter: Letter) -> ChatError | None:
    outbox, now = services.store.alerts.outbox, services.clock()
    # First, so that nothing is sent while the database could not record it.
    outbox.postpone(letter.key, now + min(_FIRST_PAUSE << letter.failures, _LONGEST_PAUSE), letter.failures + 1)
    try:
        outbox.settle(letter, _deliver(services, letter) if letter.message else None)
    except ChatError as error:
        log.warning("could not send %s to %s: %s", letter.key, letter.to, error)
        if error.retry_after is not None:
            outbox.pause(platform_of(letter.to), services.clock() + error.retry_after)
            outbox.postpone(letter.key, now, letter.failures)
        elif error.permanent and (letter.direct or letter.posted):  # a channel can still invite the bot
            outbox.settle(letter, None)
        return error
    except StoreError:
        raise
    except Exception as error:
        log.exception("could not send %s to %s", letter.key, letter.to)
        return ChatError(str(error))
    return None


def _deliver(services: Services, letter: Letter) -> Posted:
    message, key = from_json(letter.message), f"{letter.key}/{letter.version}"
    if not letter.direct:
        check_members_only(services, letter.to)
    if letter.posted:
        revise(services, letter.posted, message, letter.to if letter.direct else "")
        return letter.posted
    if letter.direct:
        return tell(services, letter.to, message, key=key)
    parent = services.store.alerts.outbox.letter(letter.thread_of) if letter.thread_of else None
    if parent and parent.due is not None and not parent.posted:
        raise ChatError("the post that it answers is still waiting")
    thread = parent.posted.id if parent and parent.posted else letter.thread
    return announce(services, letter.to, message, thread=thread, key=key)
