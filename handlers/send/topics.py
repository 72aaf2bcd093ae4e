"""What "it" means in a conversation. Once the talk has moved to other jobs, the old ones are no longer meant."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from handlers.core.context import Context, Services
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.store import StoreError, Topic
from handlers.core.reply import Message, Reply
from handlers.core.request import Place
from rules.text.units import DAY

_MEMORY = 3 * DAY
_LISTS = ("status", "progress", "recent", "overview")


def recall(services: Services, person: str, place: Place) -> Topic | None:
    with suppress(StoreError):
        return services.store.conversations.recall(conversation_of(person, place), services.clock() - _MEMORY)
    return None


def note_answer(ctx: Context, place: Place, reply: Reply) -> None:
    asked = reply.asked.jobs if isinstance(reply.asked, Invocation) else JobSelector()
    command = reply.asked.command if isinstance(reply.asked, Invocation) else ""
    named, is_narrowed = asked.refs, asked.cause or asked.states or asked.machine or asked.longer_than
    # After "12.0 is held already", "it" is still 12.0.
    is_unsure = is_narrowed or (len(named) > 1 and command != "usage")
    jobs = JobSelector.of(reply.jobs) if reply.jobs or is_unsure else JobSelector(named)
    # An answer about jobs that it does not hand on, such as a list of campaigns or a pasted error, ends the topic.
    is_of_others = not named and (command in _LISTS or asked.name or asked.user or reply.findings)
    if jobs.refs or _moves_on(ctx.topic, named) or (ctx.topic and is_of_others):
        _remember(ctx.services, ctx.person.id, place, jobs)


def note_direct_message(services: Services, person: str, channel: str, message: Message) -> None:
    """After an alert about one job, "release it" must not mean the job of yesterday's question."""
    place, named = Place(channel, audience="direct"), [JobRef(*job) for job in message.about]
    if (topic := recall(services, person, place)) and _moves_on(topic.jobs.refs, named):
        _remember(services, person, place, JobSelector())


def _moves_on(topic: Sequence[JobRef], named: Iterable[JobRef]) -> bool:
    old = {(ref.cluster, ref.proc) for ref in topic}
    return bool(old) and any(not old & {(ref.cluster, ref.proc), (ref.cluster, None)} for ref in named)


def _remember(services: Services, person: str, place: Place, jobs: JobSelector) -> None:
    with suppress(StoreError):
        services.store.conversations.remember(conversation_of(person, place), Topic(person, jobs), services.clock())


def conversation_of(person: str, place: Place) -> str:
    return f"{place.channel}/{place.thread if place.thread and place.audience != 'direct' else person}"
