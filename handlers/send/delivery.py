"""The one way out: decides who sees which part, and makes every message safe and bounded."""

import logging
import re
from contextlib import suppress
from dataclasses import replace

from pydantic import ConfigDict, TypeAdapter

from handlers.core.context import Context, Services
from handlers.core.ports.chat import Chat, ChatError, Responder
from handlers.core.ports.store import StoreError
from handlers.core.reply import Button, Message, Part, Reply, note
from handlers.core.request import Posted, platform_of
from handlers.send import topics
from rules.text.secrets import redact
from rules.text.units import clip

log = logging.getLogger(__name__)

_CONTROLS = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# HTCondor copies a job's arguments into its hold reason, which anyone may see. The reason may have been cut short.
_ARGUMENTS = re.compile(r"(?<=' with arguments )(?:.{0,2000}(?=: (?:\(errno|invalid interpreter))|[^\n]*)")
_LONGEST_PROSE = 1500
_LONGEST_CODE = 2800
_MOST_PARTS = 40
_NOT_POSTED = note("I could not post this in the channel. If I am not a member there, invite me.")
_STORED = TypeAdapter(list[Message], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


def to_json(message: Message) -> str:
    """For a message that is kept to be sent later."""
    return _STORED.dump_json([Message([_safe(part) for part in message.parts], list(message.buttons))]).decode()


def from_json(stored: str) -> Message:
    return _STORED.validate_json(stored)[0]


def for_channel(message: Message) -> Message:
    return Message(
        [part for part in message.parts if not part.owner_only],
        [button for button in message.buttons if not button.person],
    )


def sendable(services: Services, message: Message, recipient: str = "") -> Message:
    """Redacted and bounded, with its buttons stored. Without a `recipient` it is for a channel."""
    if not recipient:
        message = for_channel(message)
    parts = [part for part in map(_safe, message.parts) if part.text or part.target]
    if len(parts) > _MOST_PARTS:
        parts[_MOST_PARTS:] = [note("There is more than fits in a message. Ask about fewer jobs.")]
    buttons = [
        replace(button, label=_plain(button.label), person=button.person or recipient) for button in message.buttons
    ]
    try:
        return Message(parts, services.store.buttons.issue(buttons, services.clock()) if buttons else ())
    except StoreError:
        log.exception("buttons could not be stored")
        return Message([*parts, note("I cannot offer buttons just now: my database is not available.")])


def _plain(words: str) -> str:
    return redact(_CONTROLS.sub("", words))


def shown(words: str, *, owner_only: bool) -> str:
    return _plain(words if owner_only else _ARGUMENTS.sub("…", words))


def _safe(part: Part) -> Part:
    words = shown(part.text, owner_only=part.owner_only)
    if part.kind == "code" and len(words) > _LONGEST_CODE:  # a cut command would be a wrong one
        return Part("file", "condorbot.txt", content=words.encode(), owner_only=part.owner_only)
    if part.kind == "file":
        content = shown(part.content.decode(errors="replace"), owner_only=part.owner_only)
        return replace(part, text=words, content=content.encode())
    return replace(part, text=words if part.kind == "code" else clip(words, _LONGEST_PROSE))


def is_public(ctx: Context, reply: Reply) -> bool:
    """Whether all of a channel saw the request, and will see the whole of this answer."""
    is_whole = for_channel(reply).parts == list(reply.parts)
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
    reply = replace(reply, buttons=[replace(button, asker=asker) for button in reply.buttons])
    public = for_channel(reply)
    if reply.route == "replace":
        # The pressed message may be one that the whole channel sees.
        if in_channel and not (fit_for_channel and len(public.parts) == len(reply.parts)):
            responder.privately(sendable(services, reply, asker))
        else:
            responder.replace(sendable(services, reply, "" if in_channel else asker))
    elif not in_channel or not (ctx.in_the_open or reply.route == "public"):
        if shareable and in_channel and fit_for_channel and reply.route == "fitting" and public.parts:
            shared = {"message": to_json(public), "tells_of_pool": reply.tells_of_pool}
            reply = reply.plus(buttons=[Button("Share", "share", shared)])
        responder.privately(sendable(services, reply, asker))
    elif reply.route == "private" or not fit_for_channel or not public.parts:
        responder.privately(sendable(services, reply, asker))
        _posted(responder, Message([note("I have answered you privately.")]))
    elif len(public.parts) < len(reply.parts) or len(public.buttons) < len(reply.buttons):
        responder.privately(sendable(services, reply, asker))
        more = note("I sent you more in private.")
        _posted(responder, sendable(services, replace(public, parts=[*public.parts, more])))
    elif not _posted(responder, sendable(services, reply)):
        responder.privately(sendable(services, reply.plus([_NOT_POSTED]), asker))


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
    topics.note_direct_message(services, person_id, posted.channel, message)
    return posted


def _open_direct(services: Services, person_id: str) -> str:
    """It is stored, since Slack opens only 50 a minute."""
    channel = _chat_for(services, person_id).direct_channel(person_id)
    with suppress(StoreError):
        services.store.conversations.keep_direct_channel(person_id, channel, services.clock())
    return channel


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
