"""Turns a person's alerts into their one message, and queues it."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from handlers.alerts.alert import Alert, urgency
from handlers.alerts.causes import what_happened
from handlers.alerts.recipient import MuteClusters, Recipient
from handlers.alerts.reconcile import PoolState, Reconciler, without_old
from handlers.core.alert_records import SentAlert
from handlers.core.invocation import runs
from handlers.core.reply import Card, Message, headline, note, text
from handlers.present.screen import fitting
from handlers.send import outbox
from handlers.send.delivery import from_json
from rules.model.job import Status
from rules.model.sorting import grouped
from rules.text.units import count

_MOST_CARDS = 3
_MOST_LISTED = 8


def notify(
    recipient: Recipient,
    before: Sequence[SentAlert],
    due: Sequence[Alert],
    wanted: Sequence[Alert],
    state: PoolState,
    unsent: Mapping[str, float],
) -> None:
    """Stores the person's alerts along with the messages that tell of them. `wanted` is `due` less what is muted."""
    services, now, settings = recipient.services, state.now, recipient.services.settings.alerts
    waiting = next((sent.letter for sent in before if sent.letter in unsent), "")
    key = waiting or f"alert/{uuid.uuid4().hex}"
    is_leaving = bool(waiting) and unsent[waiting] <= now + settings.every
    after = Reconciler(state, recipient, key, is_leaving).reconciled(before, due, wanted)
    messages = []
    if waiting or after != before:
        old, new = (grouped(each, lambda sent: sent.letter) for each in (before, after))
        for each in (old.keys() | new.keys()) - {""}:
            own = new.get(each, [])
            at = recipient.earliest_ping(own) if each == key and own else now
            if _words(own) != _words(old.get(each, [])) or (each == waiting and max(at, now) < unsent[each]):
                messages.append(recipient.addressed(each, _composed(own, whole=recipient.by_mail), at, own))
    kept = without_old(after, now, unsent)
    if not messages and kept == before:
        return
    with outbox.sending(key):  # only now, since the wording above may wait for a schedd
        if not (waiting and outbox.posted(services, waiting)):
            services.store.alerts.sent(settings.rehearsal).keep(kept or None, now, recipient.id, messages=messages)
            return
    # The waiting message has left meanwhile, and news added to it would ping nobody.
    notify(recipient, before, due, wanted, state, {each: at for each, at in unsent.items() if each != waiting})


def _words(alerts: Sequence[SentAlert]) -> list[tuple[str, str]]:
    return [(sent.section, sent.outcome) for sent in alerts]


def _one_of_each_kind_first(alerts: Sequence[SentAlert]) -> list[SentAlert]:
    """Only a few are shown in full, and several of one kind must not crowd out another."""
    kinds = grouped(sorted(alerts, key=lambda sent: urgency(sent.kind)), lambda sent: sent.kind)
    return [sent for rank in zip_longest(*kinds.values()) for sent in rank if sent]


def _composed(alerts: Sequence[SentAlert], *, whole: bool) -> Message:
    """`whole` is for mail, which has no button for the rest."""
    current = _one_of_each_kind_first([sent for sent in alerts if not sent.outcome])
    sections = [from_json(sent.section) for sent in current]
    mutes = (button for section in sections for button in section.buttons if button.action == MuteClusters.action)
    clusters = list(dict.fromkeys(cluster for button in mutes for cluster in MuteClusters.read(button.data).clusters))
    sections = [
        replace(each, buttons=[one for one in each.buttons if one.action != MuteClusters.action]) for each in sections
    ]
    kinds = {sent.kind for sent in current}
    if len(sections) > 1 and all(section.cards for section in sections) and kinds in ({"newly-held"}, {"removed"}):
        message = _by_cause(sections, Status.HELD if "newly-held" in kinds else Status.REMOVED)
    elif len(sections) == 1:
        message = _with_cause(sections[0])
    else:
        cards = [card for section in sections for card in _as_cards(_with_cause(section))]
        message = Message([], cards=cards if whole else [*cards[:1], *map(_brief, cards[1:])])
    times = {phrase: at for section in sections for phrase, at in section.times.items()}
    if whole:
        return replace(message, times=times)
    about = [job for section in sections for job in section.about]
    mark = (sections[0].mark or "warning") if sections else "done"
    quieters = [runs("Snooze 8 h", "snooze", arguments="8h"), MuteClusters(clusters).button("Mute these jobs")]

    def with_cards(number: int) -> Message:
        lines = [note(f"Also: {card.parts[0].text}") for card in message.cards[number:] if card.parts]
        buttons = [*[runs("All my jobs", "overview")] * bool(lines), *quieters * bool(clusters)]
        lines += [text(f"{sent.outcome}: {sent.title}.") for sent in alerts if sent.outcome]
        lines[_MOST_LISTED:] = [note(f"And {len(lines) - _MOST_LISTED} more.")] if lines[_MOST_LISTED:] else []
        return replace(message, cards=message.cards[:number], mark=mark, about=about, times=times).plus(lines, buttons)

    return fitting(_MOST_CARDS, with_cards)


def _by_cause(sections: Sequence[Message], status: Status) -> Message:
    """Each section tells of one hold code or reason, and a person thinks of them as one event."""
    cards = sorted(
        (card for section in sections for card in section.cards), key=lambda card: (card.size > 0, -card.size)
    )
    jobs, reasons = sum(card.size for card in cards), sum(card.size > 0 for card in cards)
    lead = headline(f"{count(jobs, 'job')} {what_happened(status, jobs)}, for {count(reasons, 'reason')}.")
    footer = [part for section in sections for part in section.footer]
    return Message([lead, *sections[0].parts[1:]], cards=cards, footer=footer)


def _with_cause(section: Message) -> Message:
    """A notification shows only the headline, so that says why too."""
    if len(section.cards) != 1 or not (card := section.cards[0]).cause:
        return section
    lead, *rest = section.parts
    told = [replace(part, kind="text") for part in card.parts[:1] if card.size == 1]
    parts = [replace(lead, text=f"{lead.text.removesuffix('.')}: {card.cause}."), *rest]
    return replace(section, parts=parts, cards=[replace(card, parts=[*told, *card.parts[1:]])])


def _brief(card: Card) -> Card:
    """Its headline and its deadline."""
    parts = [
        each if each.fold or each.kind in ("headline", "note") else replace(each, fold="crowded") for each in card.parts
    ]
    return replace(card, parts=parts)


def _as_cards(section: Message) -> list[Card]:
    first, *others = section.cards or [Card([], mark="warning")]
    parts, buttons = [*section.parts, *first.parts, *section.footer], [*first.buttons, *section.buttons]
    return [replace(first, parts=parts, buttons=buttons), *others]
