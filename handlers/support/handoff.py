"""Passes a case to the staff, and keeps it on their list until it is settled."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.chat import ChatError
from handlers.core.ports.support import HelpRequest
from handlers.core.reply import Button, Message, Part, Reply, headline, link, note, quote, text
from handlers.core.request import Click, Place, Posted, platform_of
from handlers.present.changes import tried_sentence
from handlers.send import outbox
from handlers.send.delivery import from_json, to_json
from handlers.support.payloads import Handled, KeepPrivate, SendToStaff, WholeCase
from handlers.support.summary import Summary
from handlers.support.teaching import teach_button
from handlers.support.threads import thread_of
from rules.text.hashing import hashed
from rules.text.units import count

_MOST_CHANGES = 4


def hand_over(ctx: Context, summary: Summary, occasion: str, said: str = "") -> Reply:
    """What was not said openly in a support channel is first shown to the asker, word for word."""
    request = _open_request(ctx, summary.id)
    is_open = request is not None and outbox.is_sent_or_queued(ctx.services, _key(request))
    addition = [Part("person", "adds:", summary.asker), quote(said)]
    parts = addition if is_open and said else _case(ctx, summary, occasion, said)
    if summary.public or (is_open and not said):
        return Reply(_send(ctx, summary, parts, said), tells_of_pool=False)
    if not ctx.settings.staff_channel:  # triage shows no more than this
        parts = [Part("person", f"needs a person: {summary.subject}", summary.asker)]
    return Reply(
        [
            text("Shall I send this to the staff? They have seen none of it yet."),
            *parts,
            note("If you tell me later that it is solved, I tell them that too."),
        ],
        [
            SendToStaff(summary, to_json(Message(parts)), said).button("Send to staff", style="primary", once=True),
            KeepPrivate().button("Cancel", once=True),
        ],
        route="private",
    )


def send_as_shown(ctx: Context, shown: SendToStaff, click: Click) -> Reply:
    leave_to_staff(ctx, shown.summary)
    parts = _send(ctx, shown.summary, from_json(shown.message).parts, shown.said)
    return Reply(parts, route="replace", tells_of_pool=False)


def keep_private(ctx: Context, pressed: KeepPrivate, click: Click) -> Reply:
    return Reply([text("I have sent the staff nothing.")], route="replace", tells_of_pool=False)


def _send(ctx: Context, summary: Summary, parts: Sequence[Part], said: str) -> list[Part]:
    """Returns what to tell the asker. A case that staff have already is not sent again, but what they `said` is."""
    job = next((f"{cluster}.{proc}" for _, _, cluster, proc in summary.keys), "")
    services, request = ctx.services, HelpRequest(summary.id, summary.asker, summary.subject, ctx.now, job)
    ctx.store.support.requests.open(request)
    if not ctx.settings.staff_channel:
        return [text("I have put this on the staff's list, but I have no channel to call them in."), *_ticket(ctx)]
    case = key = _key(_open_request(ctx, summary.id) or request)
    words = "Staff have this already."
    if not outbox.is_sent_or_queued(services, case):
        words = f"I have passed this to the staff{', with what I checked' * bool(from_json(summary.message).parts)}."
        message = Message(parts, _buttons(summary, request))
        outbox.tell_staff(services, case, message, person=summary.asker, rewrite=True)  # one may have been given up
    elif said:
        key, words = f"{case}/{hashed(said)[:16]}", "Staff have this already, and I have added your words."
        outbox.tell_staff(services, key, Message(parts), thread_of=case, person=summary.asker)
    if not (outbox.send_now(services, case) and outbox.send_now(services, key)):
        words = "I could not reach the staff just now. It is on their list, and I will keep trying."
    return [text(words), *_ticket(ctx)]


def _open_request(ctx: Context, request_id: str) -> HelpRequest | None:
    return next((each for each in ctx.store.support.requests.waiting() if each.id == request_id), None)


def leave_to_staff(ctx: Context, summary: Summary) -> None:
    if summary.thread:
        ctx.store.support.threads.advance(thread_of(Place(summary.channel, summary.thread)), "staff", ctx.now)


def close_request(ctx: Context, request_id: str, words: str) -> HelpRequest | None:
    """None if it was not open. The words follow the person's name in the case's thread."""
    if request := ctx.store.support.requests.close(request_id):
        case, message = _key(request), Message([Part("person", words, ctx.person.id)])
        outbox.tell_staff(ctx.services, f"{case}/closed", message, thread_of=case, person=request.person)
    return request


def handled_button(request: HelpRequest, label: str = "Mark as handled") -> Button:
    return Handled(request.id).button(label)


def mark_handled(ctx: Context, pressed: Handled, click: Click) -> Reply:
    request = close_request(ctx, pressed.request, "has handled this.")
    return Reply([text(f"Closed: {request.subject}." if request else "That request is closed already.")])


def show_whole_case(ctx: Context, pressed: WholeCase, click: Click) -> Reply:
    return Reply(from_json(pressed.message).parts, route="private")


def _case(ctx: Context, summary: Summary, occasion: str, said: str) -> list[Part]:
    parts = [headline(summary.subject), Part("person", f"{occasion}.", summary.asker), *[quote(said)] * bool(said)]
    parts += from_json(summary.message).parts
    if summary.keys:
        parts.append(text(" ".join(_tried(ctx, summary)) or "Nothing has been changed through me."))
    return [*parts, _conversation(ctx, summary), *_ticket(ctx)]


def _buttons(summary: Summary, request: HelpRequest) -> list[Button]:
    buttons = [handled_button(request)]
    if summary.keys:
        buttons.append(Invocation("why", summary.jobs).button("Look at it now"))
    if any(part.owner_only for part in from_json(summary.message).parts):
        buttons.append(WholeCase(summary.message).button("Show the private part"))
    if summary.shape:
        buttons.append(teach_button("Teach an answer…", summary.shape))
    return [replace(button, asker=summary.asker) for button in buttons]


def _tried(ctx: Context, summary: Summary) -> Iterator[str]:
    for key in summary.keys[:1]:
        for made in ctx.store.changes.tried_on(key)[-_MOST_CHANGES:]:
            fates = ", ".join(f"{count(jobs, 'job')} {verdict}" for verdict, jobs in made.verdicts.items() if jobs)
            yield f"Tried {ctx.moment(made.at)}: {tried_sentence(made, key)}" + (f" ({fates})." if fates else ".")


def _conversation(ctx: Context, summary: Summary) -> Part:
    chat = ctx.services.chats.get(platform_of(summary.channel))
    if not (chat and summary.thread):
        return note("They asked me in private, so write to them directly.")
    with suppress(ChatError):
        return link("The conversation", chat.link_to(Posted(summary.channel, summary.thread)))
    return note(f"They asked in the channel {summary.channel}.")


def _ticket(ctx: Context) -> list[Part]:
    url = ctx.rulebook.site.links.get("ticket")
    return [link("Open a ticket", url)] if url else []


def _key(request: HelpRequest) -> str:
    return f"request/{request.id}/{request.at}"
