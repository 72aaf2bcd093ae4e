"""Messages that nobody is waiting for. Each is stored first and sent once for its key, whatever is down meanwhile."""

import logging
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from handlers.core.alert_records import QueuedMessage, Rank
from handlers.core.context import Services
from handlers.core.ports.chat import ChatError
from handlers.core.ports.store import StoreError
from handlers.core.reply import Message
from handlers.core.request import Posted, platform_of
from handlers.send.delivery import announce, check_members_only, from_json, revise, tell, to_json, with_times_as_of
from handlers.send.strangers import introduced

log = logging.getLogger(__name__)

PUBLIC = "public/"  # begins the key of what guests and outsiders may read too
_FIRST_PAUSE, _LONGEST_PAUSE = 2, 240
_FAILURES_PER_ROUND = 3  # so many in a row, and the platform is probably down
_TRIES_UNTIL_STUCK = 3
_AT_ONCE, _BATCH = 8, 64  # in a backlog of at least a batch; after each, what has been queued meanwhile may overtake

_locks = [threading.RLock() for _ in range(64)]


@contextmanager
def sending(key: str | None = None) -> Iterator[None]:
    """Held while a message is on its way, and by whoever relies on its being unsent. Without a key it is for all."""
    with ExitStack() as stack:
        for lock in _locks if key is None else [_locks[hash(key) % len(_locks)]]:
            stack.enter_context(lock)
        yield


def send(services: Services, person: str, message: Message, *, key: str, delay: float = 0) -> None:
    """Queues a DM, unless the key has been used."""
    now = services.clock()
    services.store.outbox.add(QueuedMessage(key, person, stored(message), due=now + delay, person=person), now)


def cancel(services: Services, key: str) -> None:
    """Its key stays used."""
    now = services.clock()
    if queued := services.store.outbox.get(key):
        services.store.outbox.add(replace(queued, message="", due=now), now, rewrite=True)


def tell_staff(
    services: Services, key: str, message: Message, *, thread_of: str = "", person: str = "", rewrite: bool = False
) -> None:
    """Queues a post in the staff channel, if there is one. It may hold the words of `person`.

    It goes under the post whose key is `thread_of`. With `rewrite` it replaces one with its own key, and pings nobody.
    """
    if channel := services.settings.staff_channel:
        now = services.clock()
        queued = QueuedMessage(key, channel, stored(message), False, thread_of=thread_of, due=now, person=person)
        services.store.outbox.add(queued, now, rewrite=rewrite)


def publish(services: Services, channel: str, message: Message, *, key: str) -> None:
    """Queues a post in any channel."""
    now = services.clock()
    services.store.outbox.add(QueuedMessage(key, channel, stored(message), False, due=now), now)


def alert_staff(services: Services, key: str, message: Message) -> None:
    """In their channel, or without one by DM."""
    tell_staff(services, key, message)
    for person in () if services.settings.staff_channel else services.settings.staff:
        send(services, person, message, key=f"{key}/{person}")


def posted(services: Services, key: str) -> Posted | None:
    queued = services.store.outbox.get(key)
    return queued.posted if queued else None


def is_sent_or_queued(services: Services, key: str) -> bool:
    queued = services.store.outbox.get(key)
    return queued is not None and (queued.posted is not None or queued.due is not None)


def stored(message: Message) -> str:
    return to_json(message) if message.all_parts else ""


def flush(services: Services, down_to: Rank = Rank.NEWS) -> str | None:
    """Tries every message that is due, the most urgent first. Says so if nothing can be sent."""
    tried: set[str] = set()
    failures: Counter[str] = Counter()
    with ThreadPoolExecutor(_AT_ONCE, "outbox") as senders:
        while batch := _next_batch(services, down_to, tried, failures):
            tried.update(batch)
            each = senders.map if len(batch) == _BATCH else map
            list(each(partial(_try, services, failures), batch))
    return "no message can be sent" if services.store.outbox.is_stuck(_TRIES_UNTIL_STUCK) else None


def _next_batch(services: Services, down_to: Rank, tried: set[str], failures: Counter[str]) -> list[str]:
    """One message for each recipient, so that theirs keep their order."""
    batch: dict[str, str] = {}
    for key, to in services.store.outbox.due(services.clock(), down_to):
        if key not in tried and failures[platform_of(to)] < _FAILURES_PER_ROUND and len(batch) < _BATCH:
            batch.setdefault(to, key)
    return list(batch.values())


def _try(services: Services, failures: Counter[str], key: str) -> None:
    with sending(key):
        queued = services.store.outbox.get(key)
        if queued is None or queued.due is None or queued.due > services.clock():
            return
        platform = platform_of(queued.to)
        if failures[platform] >= _FAILURES_PER_ROUND:
            return
        error = _attempt(services, queued)
        if error is None or error.permanent:
            failures[platform] = 0
        elif error.retry_after is not None:
            failures[platform] = _FAILURES_PER_ROUND
        else:
            failures[platform] += not queued.failures  # messages that always fail must not keep the rest waiting


def send_now(services: Services, key: str) -> bool:
    """For someone who waits to hear whether it has arrived. If it has not, the tries go on."""
    with sending(key):
        queued = services.store.outbox.get(key)
        return queued is not None and (queued.posted is not None or _attempt(services, queued) is None)


def _attempt(services: Services, queued: QueuedMessage) -> ChatError | None:
    outbox, now = services.store.outbox, services.clock()
    # First, so that nothing is sent while the database could not record it.
    outbox.postpone(queued.key, now + min(_FIRST_PAUSE << queued.failures, _LONGEST_PAUSE), queued.failures + 1)
    try:
        outbox.settle(queued, _deliver(services, queued) if queued.message else None)
    except ChatError as error:
        log.warning("could not send %s to %s: %s", queued.key, queued.to, error)
        if error.retry_after is not None:
            outbox.pause(queued, services.clock() + error.retry_after)
            outbox.postpone(queued.key, now, queued.failures)
        elif error.permanent and (queued.direct or queued.posted):  # a channel can still invite the bot
            outbox.settle(queued, None)
        return error
    except StoreError:
        raise
    except Exception as error:
        log.exception("could not send %s to %s", queued.key, queued.to)
        return ChatError(str(error))
    return None


def _deliver(services: Services, queued: QueuedMessage) -> Posted:
    message, key = with_times_as_of(from_json(queued.message), services.clock()), f"{queued.key}/{queued.version}"
    if not (queued.direct or queued.key.startswith(PUBLIC)):
        check_members_only(services, queued.to)
    if queued.direct and not services.settings.alerts.rehearsal:
        message = introduced(services, queued, message)
    if queued.posted:
        revise(services, queued.posted, message, queued.to if queued.direct else "")
        return queued.posted
    if queued.direct:
        return tell(services, queued.to, message, key=key)
    parent = services.store.outbox.get(queued.thread_of) if queued.thread_of else None
    if parent and parent.due is not None and not parent.posted:
        raise ChatError("the post that it answers is still waiting")
    thread = parent.posted.id if parent and parent.posted else ""
    return announce(services, queued.to, message, thread=thread, key=key)
