"""What staff read in an incident's thread."""

from collections.abc import Sequence

from handlers.core.context import Services
from handlers.core.ports.support import Incident
from handlers.core.reply import Message, Part, headline, note, quote, table, text
from handlers.diagnosis.incidents import incident_name, post_key, staff_buttons
from handlers.send import outbox
from rules.incidents.failures import Failure
from rules.incidents.outbreaks import users
from rules.model.job import machine_of
from rules.model.sorting import grouped
from rules.text.units import clip, count, listing

_MOST_USERS = 8
_REASONS = {
    "error": "A job's own mistake does not give this error.",
    "contrast": "Jobs of the same clusters succeed elsewhere, and now fail there every time.",
    "likeness": "They have the same message, but each could be that user's own mistake.",
    "staff": "Staff have confirmed it.",
}


def announce_opening(services: Services, incident: Incident, failures: Sequence[Failure]) -> None:
    by_user = sorted(grouped(failures, lambda each: each.job.account).values(), key=len, reverse=True)
    rows = [(own[0].job.owner, len(own), f"{own[0].job.id} on {own[0].job.schedd.name}") for own in by_user]
    parts = [
        headline(f"{incident_name(incident)}."),
        text(f"{_extent(services, failures, incident.since)} {_REASONS[incident.proof]}"),
        quote(clip(failures[0].message, 400)),
        table([("user", "jobs", "such as"), *rows[:_MOST_USERS]]),
    ]
    if len(machines := sorted({machine_of(each.job) for each in failures} - {""})) > 1:
        parts.append(note(f"Machines: {listing(machines)}."))
    telling = "I tell" if incident.is_established else "If you confirm it, I will tell"
    parts.append(note(f"{telling} the owners that it is not their jobs' fault. Close it when it is mended."))
    outbox.tell_staff(services, post_key(incident), Message(parts, staff_buttons(incident)))


def announce_return(services: Services, incident: Incident, failures: Sequence[Failure]) -> None:
    """In the channel itself, since nobody reads the thread of an incident that has been quiet for long."""
    began = min(each.at for each in failures)
    parts = [
        headline(f"{incident_name(incident)}. It is back after a quiet spell."),
        text(_extent(services, failures, began)),
    ]
    outbox.tell_staff(services, f"{post_key(incident)}/back/{began:.0f}", Message(parts, staff_buttons(incident)))


def _extent(services: Services, failures: Sequence[Failure], since: float) -> str:
    moment = services.own_context().moment(since)
    return f"{count(len(failures), 'job')} of {count(users(failures), 'user')} since {moment}."


def announce_confirmation(services: Services, incident: Incident, words: str) -> None:
    update(services, incident, "confirmed", [text(f"{words} I now tell the owners that it is not their jobs' fault.")])


def update(services: Services, incident: Incident, event: str, parts: Sequence[Part]) -> None:
    outbox.tell_staff(services, f"{post_key(incident)}/{event}", Message(parts), thread_of=post_key(incident))
