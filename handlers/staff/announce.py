"""announce: a downtime or a notice, for the support channels and the owners whose jobs it will hit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import Gap, Selection
from handlers.core.ports.staff import Notice
from handlers.core.reply import Button, Field, Message, Payload, Refusal, Reply, headline, note, quote, text
from handlers.core.request import Click
from handlers.language.moments import HOW, read_moment
from handlers.lookup.locate import gap_notes
from handlers.lookup.places import place_called
from handlers.present.notices import is_at, notice_line, when_and_where
from handlers.present.staff_changes import check_text, form_button, only_in_chat, preview, record, refused, typed
from handlers.send import outbox
from handlers.send.delivery import for_staff
from handlers.send.people import jobs_by_person
from rules.incidents import failures
from rules.incidents.failures import FaultDomain
from rules.model.job import ACTIVE, Job, Status
from rules.text.units import count, listing

_LONGEST, _MOST_LISTED = 1000, 8
_FIELDS = {
    "words": ("What to say", "", "Plain text"),
    "starts": ("From", "now", HOW),
    "ends": ("Until", "", "The same forms. 3h counts from the start"),
    "hits": ("Jobs that it hits", "none", "none, all, schedd NAME, machine NAME or site NAME"),
}


class DraftNotice(Payload):
    action: ClassVar = "draft-notice"


@dataclass(frozen=True)
class Announce(Payload):
    action: ClassVar = "announce"

    notice: Notice
    people: Sequence[str] = ()  # as previewed, for a schedd that is down by the time it is sent


@dataclass(frozen=True)
class Withdraw(Payload):
    action: ClassVar = "withdraw-notice"

    notice: int
    confirmed: bool = False


def _form(label: str, values: Mapping[str, str]) -> Button:
    fields = (Field(name, title, values.get(name, usual), hint) for name, (title, usual, hint) in _FIELDS.items())
    return form_button(DraftNotice(), label, "Announce", *fields)


def announce(ctx: Context, asked: Invocation) -> Reply:
    only_in_chat(ctx)
    current = ctx.store.staff.notices.current(ctx.now)[:_MOST_LISTED]
    parts = [headline("Give me its words and its times. You see a preview before anything is sent.")]
    parts += [text(f"({notice.id}) {notice_line(ctx, notice).text}") for notice in current]
    withdrawals = [Withdraw(notice.id).button(f"Withdraw ({notice.id})…") for notice in current]
    return for_staff(ctx, Reply(parts, [_form("Write it…", {"words": asked.arguments[:_LONGEST]}), *withdrawals]))


def draft(ctx: Context, pressed: DraftNotice, click: Click) -> Reply:
    values = {name: typed(click, name) for name in _FIELDS}
    again = _form("Edit…", values)
    try:
        check_text(values["words"], "What to say", _LONGEST)
        starts = read_moment(values["starts"], ctx.now, ctx.zone)
        ends = read_moment(values["ends"], ctx.now, ctx.zone, after=starts)
        if ends <= max(starts, ctx.now):
            raise Refusal(f"It would end {ctx.moment(ends)}, which is past or before its start.")
        notice = Notice(0, values["words"], starts, ends, _hits(ctx, values["hits"]))
    except Refusal as refusal:
        raise refused(refusal, again) from None
    people, untold, gaps = _owners(ctx, notice)
    parts = [headline("Shall I announce this?"), text(f"{when_and_where(ctx, notice)}."), quote(notice.words)]
    parts += [text(f"It would go to {_extent(ctx, people, untold)}"), *gap_notes(gaps)]
    return preview(parts, Announce(notice, [*people]), "Announce it", again)


def _hits(ctx: Context, words: str) -> FaultDomain | Literal["all", "none"]:
    if words.lower() in ("all", "none"):
        return "all" if words.lower() == "all" else "none"
    if (place := place_called(ctx, words)).kind == "file system":
        raise Refusal("I cannot tell which jobs use a file system. Write all, or none.")
    return place


def _owners(ctx: Context, notice: Notice) -> tuple[dict[str, list[Job]], list[Job], Sequence[Gap]]:
    """Those who can be told, with their jobs; the jobs of the others; and what could not be seen."""
    if (place := notice.hits) == "none":
        return {}, [], ()
    is_on_workers = isinstance(place, FaultDomain) and place.kind != "schedd"
    selection = Selection(statuses=ACTIVE if is_on_workers else [*ACTIVE, Status.IDLE, Status.HELD])
    found = ctx.pool.queue(selection, ["RemoteHost", *failures.SITE_NAMES] if is_on_workers else ["JobStatus"])
    jobs = [job for job in found.jobs if isinstance(place, str) or is_at(place, job)]
    return *jobs_by_person(ctx.services, jobs), found.gaps


def _extent(ctx: Context, people: Mapping[str, Sequence[Job]], untold: Sequence[Job]) -> str:
    words = f"{count(len(ctx.settings.support_channels), 'support channel')} and {count(len(people), 'owner')}."
    owners = sorted({job.owner for job in untold})
    return f"{words} I cannot reach {listing(owners)} in chat." if owners else words


def publish(ctx: Context, pressed: Announce, click: Click) -> Reply:
    if pressed.notice.ends <= ctx.now:
        raise Refusal("That is over by now, so I sent nothing.")
    people, untold, gaps = _owners(ctx, pressed.notice)
    people = {person: [] for person in pressed.people if gaps} | people
    record(ctx, f"announce {notice_line(ctx, pressed.notice).text}")
    notice = ctx.store.staff.notices.add(pressed.notice)
    message = Message([headline(f"{when_and_where(ctx, notice)}."), text(notice.words)], mark="warning")
    for channel in ctx.settings.support_channels:
        outbox.publish(ctx.services, channel, message, key=f"{_key(notice)}{channel}")
    why = note("I am telling you because you have jobs that it may hit.")
    for person in people:
        outbox.send(ctx.services, person, message.plus([why]), key=f"{_key(notice)}{person}")
    parts = [text(f"I am sending it to {_extent(ctx, people, untold)}"), *gap_notes(gaps)]
    return Reply(parts, [Withdraw(notice.id).button("Withdraw…")], route="replace")


def withdraw(ctx: Context, pressed: Withdraw, click: Click) -> Reply:
    notice = next((each for each in ctx.store.staff.notices.current(ctx.now) if each.id == pressed.notice), None)
    if not notice:
        raise Refusal("That announcement is over, or has been withdrawn.")
    line = notice_line(ctx, notice).text
    if not pressed.confirmed:
        parts = [headline("Shall I withdraw this, and say so to all who got it?"), quote(line)]
        return preview(parts, Withdraw(notice.id, confirmed=True), "Withdraw it")
    record(ctx, f"withdraw {line}")
    message = Message([headline("Staff have withdrawn this announcement."), quote(line)])
    for key, recipient in ctx.store.staff.activity.recipients(_key(notice)).items():
        with outbox.sending(key):
            if not outbox.posted(ctx.services, key):
                outbox.cancel(ctx.services, key)
                continue
        send = outbox.publish if recipient in ctx.settings.support_channels else outbox.send
        send(ctx.services, recipient, message, key=f"{outbox.PUBLIC}withdrawn/{notice.id}/{recipient}")
    ctx.store.staff.notices.remove(notice.id)
    return Reply([text("I have withdrawn it.")], route="replace")


def _key(notice: Notice) -> str:
    return f"{outbox.PUBLIC}notice/{notice.id}/"
