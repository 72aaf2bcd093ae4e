"""The one way out: decides who sees which part, and makes every message safe and bounded."""

import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice, takewhile
from typing import TypeVar

from pydantic import ConfigDict, TypeAdapter

from handlers.core.context import Context, Services
from handlers.core.payloads import Share, Unfold
from handlers.core.ports.chat import Chat, ChatError, NoDirectChannel, Responder
from handlers.core.ports.store import StoreError
from handlers.core.reply import Button, Message, Part, Reply, aligned, note
from handlers.core.request import TERMINAL, Posted, platform_of
from handlers.send import topics
from rules.text.secrets import redact, without_arguments
from rules.text.units import clip, time_left

log = logging.getLogger(__name__)

_CONTROLS = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LONGEST_PROSE = 1500
_LONGEST_CODE = 2800
_MOST_PARTS = 40
_BUTTONS_ON_A_CARD = 3
_LONGEST_LABEL = 30
M = TypeVar("M", bound=Message)
_NOT_POSTED = note("I could not post this in the channel. If I am not a member there, invite me.")
_STORED = TypeAdapter(list[Message], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


def to_json(message: Message) -> str:
    """For a message that is kept to be sent later."""
    plain = Message(message.parts, message.buttons, cards=message.cards, footer=message.footer, mark=message.mark)
    return _STORED.dump_json(
        [replace(plain, about=message.about, times=message.times).with_parts(_safe_parts)], warnings=False
    ).decode()


def from_json(stored: str) -> Message:
    return _STORED.validate_json(stored)[0]


def retimed(words: str, times: Mapping[str, float], now: float, *, dates: bool = True) -> str:
    """Each of `times` reads "on DATE (TIME LEFT)". Without `dates`, only the time left remains."""
    for phrase, at in times.items():
        left = time_left(at - now)
        words = words.replace(phrase, f"{phrase.rpartition('(')[0]}({left})" if dates else left)
    return words


def with_times_as_of(message: Message, now: float) -> Message:
    """For one that was written a while ago."""

    def reworded(part: Part) -> Part:
        return part if part.kind == "quote" else replace(part, text=retimed(part.text, message.times, now))

    return message.with_parts(lambda parts: list(map(reworded, parts)))


def for_channel(message: M) -> M:
    public = message.with_parts(lambda parts: [part for part in parts if not part.owner_only]).unfolded("stand-in")
    public = public.with_buttons(lambda buttons: [button for button in buttons if not button.person])
    return replace(public, cards=[card for card in public.cards if card.parts])


def sendable(services: Services, message: Message, recipient: str = "", asker: str = "") -> Message:
    """Redacted and bounded, with its buttons stored. Without a `recipient` it is for a channel."""
    message = (message if recipient else for_channel(message)).with_parts(_safe_parts)
    message = message.plus([note(services.footnote)] if services.footnote else [])
    message = _with_details(message, shows_all=platform_of(recipient) == TERMINAL)
    buttons = [
        replace(
            each,
            label=clip(_plain(each.label), _LONGEST_LABEL),
            person=each.person or recipient,
            asker=each.asker or asker,
        )
        for each in message.all_buttons
    ]
    try:
        issued = iter(services.store.buttons.issue(buttons, services.clock()) if buttons else ())
    except StoreError:
        log.exception("buttons could not be stored")
        apology = note("I cannot offer buttons just now: my database is not available.")
        return message.with_buttons(lambda _: ()).unfolded().plus([apology])
    return message.with_buttons(lambda own: list(islice(issued, len(own))))


def _with_details(message: Message, *, shows_all: bool) -> Message:
    """Whatever is folded, and any button for which a card has no room, is one tap away."""
    tells_of_pool = not isinstance(message, Reply) or message.tells_of_pool

    def details(parts: Sequence[Part], buttons: Sequence[Button] = ()) -> list[Button]:
        if shows_all or not (any(map(message.hides, parts)) or buttons[_BUTTONS_ON_A_CARD:]):
            return []
        return [Unfold(to_json(Message(parts, buttons).unfolded()), tells_of_pool).button("Details")]

    cards, is_one = [], len(message.cards) == 1
    for card in message.cards:
        more = [card.details] if card.details else details(message.all_parts if is_one else card.parts, card.buttons)
        own = card.buttons if shows_all else card.buttons[: _BUTTONS_ON_A_CARD - len(more)]
        cards.append(replace(card, buttons=[*own, *more], details=None))
    buttons = list(message.buttons)
    place = len(list(takewhile(lambda button: button.style != "default", buttons)))  # the fix comes first
    buttons[place:place] = [] if is_one else details([*message.parts, *message.footer])
    return replace(message, cards=cards, buttons=buttons)


def _safe_parts(parts: Sequence[Part]) -> list[Part]:
    safe = [part for part in map(_safe, parts) if part.text or part.target]
    if len(safe) > _MOST_PARTS:
        safe[_MOST_PARTS:] = [note("There is more than fits in a message. Ask about fewer jobs.")]
    return safe


@lru_cache(1024)  # a stored message is made safe at each step
def _plain(words: str) -> str:
    return redact(_CONTROLS.sub("", words))


def shown(words: str, *, owner_only: bool) -> str:
    return _plain(words if owner_only else without_arguments(words))


def _safe(part: Part) -> Part:
    words = shown(part.text, owner_only=part.owner_only)
    part = replace(part, gist=shown(part.gist, owner_only=part.owner_only)) if part.gist else part
    is_prose = part.kind not in ("code", "table")
    if not is_prose and len(words) > _LONGEST_CODE:  # a cut command would be a wrong one
        whole = words if part.kind == "code" else aligned(replace(part, text=words))
        return replace(part, kind="file", text="condorbot.txt", content=whole.encode())
    if part.kind == "file":
        content = shown(part.content.decode(errors="replace"), owner_only=part.owner_only)
        return replace(part, text=words, content=content.encode())
    return replace(part, text=clip(words, _LONGEST_PROSE) if is_prose else words)


def is_public(ctx: Context, reply: Reply) -> bool:
    """Whether all of a channel saw the request, and will see the whole of this answer."""
    is_whole = not any(part.owner_only for part in reply.all_parts)
    return ctx.in_the_open and reply.route != "private" and _fits_channel(ctx, reply) and is_whole


def for_staff(ctx: Context, reply: Reply) -> Reply:
    """Private anywhere but in the staff channel."""
    among_staff = ctx.place is not None and ctx.place.channel == ctx.settings.staff_channel
    return reply if among_staff else replace(reply, route="private")


def _fits_channel(ctx: Context, reply: Reply) -> bool:
    return not reply.tells_of_pool or (
        ctx.place is not None and ctx.place.audience == "members" and ctx.settings.visibility == "members"
    )


def deliver(ctx: Context, reply: Reply, responder: Responder, *, shareable: bool = False) -> None:
    services, asker = ctx.services, ctx.person.id
    in_channel = ctx.place is not None and ctx.place.audience != "direct"
    fit_for_channel = _fits_channel(ctx, reply)
    public, send = for_channel(reply), partial(sendable, services, asker=asker)
    is_whole = len(public.all_parts) == len(reply.all_parts)
    if reply.route == "replace":
        # The pressed message may be one that the whole channel sees.
        if in_channel and not (fit_for_channel and is_whole):
            responder.privately(send(reply, asker))
        else:
            responder.replace(send(reply, "" if in_channel else asker))
    elif not in_channel or not (ctx.in_the_open or reply.route == "public"):
        if shareable and in_channel and fit_for_channel and reply.route == "fitting" and public.all_parts:
            reply = reply.plus(buttons=[Share(to_json(public), reply.tells_of_pool).button("Share")])
        responder.privately(send(reply, asker))
    elif reply.route == "private" or not fit_for_channel or not public.all_parts:
        responder.privately(send(reply, asker))
        _posted(responder, Message([note("I have answered you privately.")]))
    elif not is_whole or len(public.all_buttons) < len(reply.all_buttons):
        responder.privately(send(reply, asker))
        more = note("I sent you more in private.")
        _posted(responder, send(public.plus([more])))
    elif not _posted(responder, send(reply)):
        responder.privately(send(reply.plus([_NOT_POSTED]), asker))


def _posted(responder: Responder, message: Message) -> bool:
    """False in a channel that is read-only or lacks the bot, and in a thread that was deleted."""
    try:
        responder.publicly(message)
    except ChatError as error:
        log.warning("could not post in the channel: %s", error)
        return False
    return True


def tell(services: Services, person_id: str, message: Message, *, key: str = "") -> Posted:
    """A DM that nobody asked for. Raises ChatError."""
    chat, outgoing = _chat_for(services, person_id), sendable(services, message, person_id)
    channel = ""
    with suppress(StoreError):
        channel = services.store.conversations.direct_channel(person_id)
    try:
        posted = chat.post(channel or _open_direct(services, person_id), outgoing, key=key)
    except ChatError as error:
        # The stored one is wrong once the site has replaced its app or bot account.
        if not (channel and error.permanent) or (opened := _open_direct(services, person_id)) == channel:
            raise
        posted = chat.post(opened, outgoing, key=key)
    if posted.channel != channel:  # it is stored, since Slack opens only 50 a minute
        with suppress(StoreError):
            services.store.conversations.keep_direct_channel(person_id, posted.channel, services.clock())
    topics.note_direct_message(services, person_id, posted.channel, message)
    return posted


def _open_direct(services: Services, person_id: str) -> str:
    try:
        return _chat_for(services, person_id).direct_channel(person_id)
    except NoDirectChannel:
        return person_id


def announce(services: Services, channel: str, message: Message, *, thread: str = "", key: str = "") -> Posted:
    """A post in a channel that the operator named. Raises ChatError."""
    return _chat_for(services, channel).post(channel, sendable(services, message), thread=thread, key=key)


def check_members_only(services: Services, channel: str) -> None:
    """Raises ChatError if guests or outsiders can read it, or if the service will not say."""
    if _chat_for(services, channel).audience(channel) != "members":
        raise ChatError("it is withheld while guests or outsiders can read that channel")


def revise(services: Services, posted: Posted, message: Message, recipient: str = "") -> None:
    """Updates a message in place, which pings nobody. Raises ChatError."""
    _chat_for(services, posted.channel).update(posted, sendable(services, message, recipient))


def _chat_for(services: Services, chat_id: str) -> Chat:
    platform = platform_of(chat_id)
    if platform not in services.chats:
        raise ChatError(f"{platform} is not configured", permanent=True)
    return services.chats[platform]
