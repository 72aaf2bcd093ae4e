"""Turns a person's notices into their one message, and decides when it may leave."""

import logging
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from handlers.alerts.alert import KINDS, Alert, urgency
from handlers.alerts.notices import Round, Turn, reconciled, without_old
from handlers.alerts.outbox import stored
from handlers.alerts.quiet import earliest_ping
from handlers.alerts.records import Letter, Notice, Preferences
from handlers.alerts.survey import cluster_tag
from handlers.context import Context, Services
from handlers.delivery import from_json
from handlers.ports.chat import ChatError
from handlers.ports.store import StoreError
from handlers.reply import Button, Message, Part, headline, note, says, text
from handlers.request import Person, platform_of
from rules.sorting import grouped
from rules.units import count

log = logging.getLogger(__name__)

_MOST_IN_FULL = 4
_MOST_LISTED = 8
_MOST_MUTED_AT_ONCE = 200
_MUTE = "mute-clusters"


@dataclass
class Recipient:
    services: Services
    id: str
    preferences: Preferences

    @cached_property
    def ctx(self) -> Context:
        """Asks the chat service, so it is made only when there is something to say."""
        try:
            person = self.services.chats[platform_of(self.id)].person(self.id)
        except ChatError as error:
            log.warning("could not look up %s: %s", self.id, error)
            person = Person(self.id, member=not error.permanent, timezone=self.preferences.timezone)
        return self.services.context(person)

    def section(self, alert: Alert, earlier: int) -> str:
        if not self.ctx.person.member:
            return ""
        message = described(self.ctx, alert)
        if message is None:
            return ""
        more = [note(f"And {count(earlier, 'job')} before that, for the same reason.")] if earlier else []
        clusters = list(dict.fromkeys(map(cluster_tag, alert.jobs)))[:_MOST_MUTED_AT_ONCE]
        mute = [Button("", _MUTE, {"clusters": clusters})] if alert.kind in KINDS else []
        return stored(Message([*message.parts, *more], [*message.buttons, *mute]))


def described(ctx: Context, alert: Alert) -> Message | None:
    """A warning in few words is better than none."""
    try:
        return alert.describe(ctx)
    except StoreError:
        raise
    except Exception:
        log.exception("could not describe %s", alert.kind)
        due = f" The time is up on {ctx.moment(alert.deadline)}." if alert.deadline else ""
        return Message([headline(f"Note: {alert.title}.{due}"), note("I could not get the details just now.")])


def notify(
    recipient: Recipient,
    before: Sequence[Notice],
    due: Sequence[Alert],
    audible: Sequence[Alert],
    shared: Round,
    unsent: Mapping[str, float],
) -> None:
    """Stores the person's notices along with the letters that tell of them."""
    services, now = recipient.services, shared.now
    settings = services.settings.alerts
    waiting = next((notice.letter for notice in before if notice.letter in unsent), "")
    key = waiting or f"alert/{uuid.uuid4().hex}"
    is_leaving = bool(waiting) and unsent[waiting] <= now + settings.every
    turn = Turn(**vars(shared), letter=key, is_leaving=is_leaving, describe=recipient.section)
    after = reconciled(before, due, audible, turn)
    letters = []
    if waiting or after != before:
        old, new = (grouped(each, lambda notice: notice.letter) for each in (before, after))
        for letter in (old.keys() | new.keys()) - {""}:
            own = new.get(letter, [])
            at = earliest_ping(recipient.ctx, recipient.preferences, own) if letter == key and own else now
            if _words(own) != _words(old.get(letter, [])) or (letter == waiting and max(at, now) < unsent[letter]):
                letters.append(addressed(services, letter, recipient.id, _composed(own), at))
    kept = without_old(after, now, unsent)
    if letters or kept != before:
        services.store.alerts.keep_notices(recipient.id, kept, letters, now, rehearsal=settings.rehearsal)


def _words(notices: Sequence[Notice]) -> list[tuple[str, str]]:
    return [(notice.section, notice.outcome) for notice in notices]


def _one_of_each_kind_first(notices: Sequence[Notice]) -> list[Notice]:
    """Only a few are shown in full, and several of one kind must not crowd out another."""
    kinds = grouped(sorted(notices, key=lambda notice: urgency(notice.kind)), lambda notice: notice.kind)
    return [notice for rank in zip_longest(*kinds.values()) for notice in rank if notice]


def _composed(notices: Sequence[Notice]) -> Message:
    current = _one_of_each_kind_first([notice for notice in notices if not notice.outcome])
    sections = [from_json(notice.section) for notice in current]
    parts = [part for section in sections[:_MOST_IN_FULL] for part in section.parts]
    lines = [text(f"Also: {lead.text}") for section in sections[_MOST_IN_FULL:] for lead in section.parts[:1]]
    lines += [text(f"{notice.outcome}: {notice.title}.") for notice in notices if notice.outcome]
    parts += lines[:_MOST_LISTED] + ([note(f"And {len(lines) - _MOST_LISTED} more.")] * (len(lines) > _MOST_LISTED))
    buttons = [button for section in sections[:_MOST_IN_FULL] for button in section.buttons if button.action != _MUTE]
    buttons = [button for place, button in enumerate(buttons) if button not in buttons[:place]]
    if len(current) > _MOST_IN_FULL:
        buttons.append(says("All my jobs", "overview"))
    mutes = (button for section in sections for button in section.buttons if button.action == _MUTE)
    if clusters := list(dict.fromkeys(cluster for button in mutes for cluster in button.data["clusters"])):
        buttons += [says("Snooze 8 h", "snooze 8h"), Button("Mute these jobs", _MUTE, {"clusters": clusters})]
    return Message(parts, buttons)


def addressed(services: Services, key: str, person: str, message: Message, due: float) -> Letter:
    """In a rehearsal it goes to the staff instead, with no buttons."""
    letter, settings = Letter(key, person, stored(message), due=due, person=person), services.settings
    if not settings.alerts.rehearsal:
        return letter
    staff = settings.staff_channel or next(iter(settings.staff), "")
    lead = Part("note", f"Rehearsal: this would go to {person}.")
    shown = stored(Message([lead, *message.parts])) if message.parts and staff else ""
    return replace(letter, to=staff or person, direct=not settings.staff_channel, message=shown)
