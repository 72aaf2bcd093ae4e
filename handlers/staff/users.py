"""users: who has the most waiting and failing jobs, and who leaves the most unused. Staff can write to them."""

import uuid
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import ClassVar

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import WAITING, Gap, Selection
from handlers.core.reply import (
    Button,
    Field,
    Message,
    Part,
    Payload,
    Refusal,
    Reply,
    headline,
    note,
    quote,
    table,
    text,
)
from handlers.core.request import Click
from handlers.language.times import period_asked
from handlers.lookup.locate import gap_notes
from handlers.present.staff_changes import check_text, form_button, preview, record, refused, typed
from handlers.send import outbox
from handlers.send.delivery import for_staff
from handlers.send.people import people_of
from rules.model.job import Account, Ad, Job, JobId, Schedd, Status
from rules.runs import waste
from rules.runs.records import OUTCOME, Outcome
from rules.text.units import DAY, duration, listing

_MOST_EACH, _MOST_BUTTONS, _LONGEST = 3, 8, 1000
_MOST_MEASURED = 20_000  # on each schedd
_TITLES = ("Idle", "Held", "Failed", *(f"Unused {unit}" for unit in waste.UNITS))


@dataclass(frozen=True)
class Owner:
    """What it takes to find the people behind an account."""

    account: Account
    domain: str

    @property
    def job(self) -> Job:
        return Job(Schedd(self.account.pool, "", domain=self.domain), JobId(0, 0), Ad({"User": self.account.user}))


@dataclass(frozen=True)
class DraftLetter(Payload):
    action: ClassVar = "draft-letter"

    to: Owner


@dataclass(frozen=True)
class SendLetter(Payload):
    action: ClassVar = "send-letter"

    to: Owner
    words: str


def users(ctx: Context, asked: Invocation) -> Reply:
    period = min(period_asked(asked.arguments, DAY, "users 7d"), ctx.settings.history)
    figures, gaps = _figures(ctx, ctx.now - period)
    tops = {title: [each for each in figures[title].most_common(_MOST_EACH) if each[1] >= 1] for title in _TITLES}
    places = (top[place][0] for place in range(_MOST_EACH) for top in tops.values() if place < len(top))
    owners = list(dict.fromkeys(places))
    namesakes = Counter(each.job.owner for each in owners)
    names = {
        each: each.job.owner if namesakes[each.job.owner] == 1 else f"{each.account.pool}/{each.account.user}"
        for each in owners
    }
    rows = [(title, ", ".join(f"{names[who]} {n:,.0f}" for who, n in top)) for title, top in tops.items() if top]
    if not rows:
        return for_staff(ctx, Reply([text("I found no idle, held, failed or wasteful jobs."), *gap_notes(gaps)]))
    parts = [
        headline("The users with the most"),
        table(rows, headed=False),
        note(f"Failed and unused count the jobs that ended in the last {duration(period)}."),
    ]
    buttons = [] if ctx.in_terminal else [_form(f"Write to {names[each]}…", each) for each in owners[:_MOST_BUTTONS]]
    return for_staff(ctx, Reply([*parts, *gap_notes(gaps)], buttons))


def _figures(ctx: Context, since: float) -> tuple[dict[str, Counter[Owner]], list[Gap]]:
    figures: dict[str, Counter[Owner]] = defaultdict(Counter)
    queued = ctx.pool.tally_queue(WAITING)
    if not queued.answered:
        raise Refusal("I could not look at any queue.", *gap_notes(queued.gaps))
    for each in queued.tallies:
        figures[each.job.status.word.capitalize()][_owner(each.job)] += each.count
    failing = Selection(where={OUTCOME: [Outcome.FAILED.value, Outcome.REMOVED.value]})
    failed = ctx.pool.tally_history(failing, ["Owner", "User"], since=since)
    for each in failed.tallies:
        figures["Failed"][_owner(each.job)] += each.count
    ended = ctx.pool.history(
        Selection(statuses=[Status.COMPLETED]), waste.ATTRIBUTES, since=since, limit=_MOST_MEASURED
    )
    for job in ended.jobs:
        for unit, amount in waste.unused(job.ad).items():
            figures[f"Unused {unit}"][_owner(job)] += amount  # type: ignore[assignment]
    sizes = Counter(job.schedd for job in ended.jobs).items()
    cut = [Gap(on.pool, "cut", f"{size:,}", on.name) for on, size in sizes if size == _MOST_MEASURED]
    return figures, [*queued.gaps, *failed.gaps, *ended.gaps, *cut]


def _owner(job: Job) -> Owner:
    return Owner(job.account, job.schedd.domain)


def _form(label: str, to: Owner, words: str = "") -> Button:
    return form_button(DraftLetter(to), label, "Write to a user", Field("words", f"To {to.job.owner}", words))


def draft(ctx: Context, pressed: DraftLetter, click: Click) -> Reply:
    words, people = typed(click, "words"), _people(ctx, pressed.to)
    again = _form("Edit…", pressed.to, words)
    try:
        check_text(words, "The message", _LONGEST)
    except Refusal as refusal:
        raise refused(refusal, again) from None
    parts = [headline(f"Shall I send this to {pressed.to.job.owner}, in your name?"), quote(words)]
    parts += [Part("person", "gets it.", person) for person in people]
    return preview(parts, SendLetter(pressed.to, words), "Send it", again)


def send(ctx: Context, pressed: SendLetter, click: Click) -> Reply:
    people, name = _people(ctx, pressed.to), pressed.to.job.owner
    record(ctx, f"write to {name} ({listing(people)})")
    parts = [
        headline(f"A message from the staff about the jobs of {name}"),
        Part("person", "writes:", ctx.person.id),
        quote(pressed.words),
        note("To answer, write to them directly: what you say here reaches only me."),
    ]
    keys = {person: f"letter/{uuid.uuid4().hex}" for person in people}
    for person, key in keys.items():
        outbox.send(ctx.services, person, Message(parts), key=key)
    arrived = [outbox.send_now(ctx.services, key) for key in keys.values()]
    words = f"I have sent it to {name}." if all(arrived) else f"It has not reached {name} yet. I will keep trying."
    return Reply([text(words)], route="replace")


def _people(ctx: Context, owner: Owner) -> list[str]:
    if people := people_of(ctx.services, owner.job):
        return people
    raise Refusal(f"I cannot reach {owner.job.owner} in chat: I know nobody for that account who takes my messages.")
