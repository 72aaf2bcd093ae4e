"""Staff open an incident themselves, and add a note and an expected end to any."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.support import BY_HAND, Incident
from handlers.core.reply import Button, Field, Message, Part, Payload, Refusal, Reply, headline, note, text
from handlers.core.request import Click
from handlers.diagnosis.health import schedds_mentioned
from handlers.diagnosis.incidents import hit_by, incident_name, post_key, staff_buttons, staffs_word
from handlers.incidents.announcements import update
from handlers.incidents.closing import open_one
from handlers.incidents.detection import held_since
from handlers.language.moments import HOW, read_moment
from handlers.lookup.places import place_called
from handlers.present.staff_changes import check_text, form_button, only_in_chat, preview, record, refused, typed
from handlers.send import outbox
from handlers.send.delivery import for_staff
from rules.text.units import count, listing

_LONGEST_TITLE, _LONGEST_NOTE, _MOST_LISTED = 100, 500, 8
_OPENING = {
    "where": ("Where", "", "machine NAME, schedd NAME, site NAME or /folder"),
    "title": ("What is wrong", "", "A few words"),
}
_NOTING = {
    "note": ("Note for users", "none", "Plain text, or none"),
    "end": ("Expected end", "unknown", f"unknown, {HOW.removeprefix('now, ')}"),
}


@dataclass(frozen=True)
class DraftIncident(Payload):
    action: ClassVar = "draft-incident"

    incident: int = 0  # for a new one


@dataclass(frozen=True)
class KeepIncident(Payload):
    action: ClassVar = "keep-incident"

    incident: Incident


def _form(label: str, incident_id: int, values: Mapping[str, str]) -> Button:
    asked = _NOTING if incident_id else _OPENING | _NOTING
    fields = (Field(name, title, values.get(name) or usual, hint) for name, (title, usual, hint) in asked.items())
    title = f"Incident {incident_id}" if incident_id else "Open an incident"
    return form_button(DraftIncident(incident_id), label, title, *fields)


def offer_to_open(ctx: Context, asked: Invocation) -> Reply:
    only_in_chat(ctx)
    where = {"where": "".join(f"schedd {each.name}" for each in schedds_mentioned(ctx, asked)[:1])}
    words = "Tell me where it is and what is wrong. You see a preview first."
    return for_staff(ctx, Reply([text(words)], [_form("Open an incident…", 0, where)]))


def offer_to_update(ctx: Context, asked: Invocation) -> Reply:
    only_in_chat(ctx)
    named = [open_one(ctx, ref.cluster) for ref in asked.jobs.refs[:1] if ref.cluster < 10**9]
    if not (incidents := named or ctx.store.support.incidents.current()[-_MOST_LISTED:]):
        raise Refusal("No incident is open. To open one, say: open incident")
    lines = [text(" ".join([f"{incident_name(each)}.", *staffs_word(ctx, each)])) for each in incidents]
    said = asked.arguments.partition(str(named[0].id))[2].strip(" :,-") if named else ""
    typed_note = {"note": said[:_LONGEST_NOTE]} if said else {}
    buttons = [_form(f"Update incident {each.id}…", each.id, _filled(ctx, each) | typed_note) for each in incidents]
    return for_staff(ctx, Reply(lines, buttons))


def _filled(ctx: Context, incident: Incident) -> dict[str, str]:
    end = incident.expected_end or 0
    written = f"{datetime.fromtimestamp(end, ctx.zone):%Y-%m-%d %H:%M}" if end > ctx.now else ""
    return {"note": incident.note, "end": written}


def draft(ctx: Context, pressed: DraftIncident, click: Click) -> Reply:
    values = {name: typed(click, name) for name in _OPENING | _NOTING}
    known = open_one(ctx, pressed.incident) if pressed.incident else None
    again = _form("Edit…", pressed.incident, values)
    try:
        check_text(values["note"] or "none", "The note", _LONGEST_NOTE)
        end = None if values["end"].lower() in ("", "unknown") else read_moment(values["end"], ctx.now, ctx.zone)
        if end and end <= ctx.now:
            raise Refusal(f"The expected end, {ctx.moment(end)}, is past.")
        words = "" if values["note"].lower() == "none" else values["note"]
        incident = replace(known or _new(ctx, values), note=words, expected_end=end)
    except Refusal as refusal:
        raise refused(refusal, again) from None
    parts = [
        headline(f"Shall I {'update' if known else 'open'} the incident on {incident.scope}: {incident.title}?"),
        text(" ".join(staffs_word(ctx, incident)) or "It has no note and no expected end."),
        *([] if known else [text(_extent(ctx, incident))]),
        note(
            "While it is open and confirmed, users see this in known problems, and in answers about jobs that it hit."
        ),
    ]
    return preview(parts, KeepIncident(incident), "Update it" if known else "Open it", again)


def _extent(ctx: Context, incident: Incident) -> str:
    """Their owners will be told that it is not their fault."""
    hit = hit_by(ctx.services, incident, held_since(ctx.services, incident.since)[0])
    causes = [f"{count(jobs, 'job')} ({title})" for title, jobs in Counter(each.title for each in hit).most_common()]
    if not causes:
        return "It covers no held job now. It will cover holds there that the site can cause, but none by a policy."
    return f"Of the jobs that are held now, it covers {listing(causes, 3)}."


def _new(ctx: Context, values: Mapping[str, str]) -> Incident:
    check_text(values["title"], "What is wrong", _LONGEST_TITLE)
    since = ctx.now - ctx.settings.support.incident_window  # staff hear of trouble after it has begun
    return Incident(0, place_called(ctx, values["where"]), BY_HAND, values["title"].rstrip("."), "", "staff", since)


def keep(ctx: Context, pressed: KeepIncident, click: Click) -> Reply:
    store, wanted = ctx.store.support.incidents, pressed.incident
    incident = open_one(ctx, wanted.id) if wanted.id else store.open(wanted, (), ctx.now)
    store.annotate(incident.id, wanted.note, wanted.expected_end, ctx.now)
    did, said = "updated" if wanted.id else "opened", " ".join(staffs_word(ctx, wanted))
    record(ctx, f"{did} {incident_name(incident)}. {said}")
    who = Part("person", f"has {did} it. {said}".strip(), ctx.person.id)
    if wanted.id:
        update(ctx.services, incident, f"note/{ctx.now}", [who])
    else:
        post = Message([headline(f"{incident_name(incident)}."), who], staff_buttons(incident))
        outbox.tell_staff(ctx.services, post_key(incident), post)
    return Reply([text(f"I have {did} incident {incident.id}.")], route="replace")
