"""Turns a person's alerts into their one message, and queues it."""

import uuid
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from handlers.alerts.alert import Alert, urgency
from handlers.alerts.recipient import MUTE, Recipient
from handlers.alerts.reconcile import PoolState, Reconciler, without_old
from handlers.core.alert_records import SentAlert
from handlers.core.reply import Button, Message, note, says, text
from handlers.send import outbox
from handlers.send.delivery import from_json
from rules.model.sorting import grouped

_MOST_IN_FULL = 4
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
                messages.append(recipient.addressed(each, _composed(own), at))
    kept = without_old(after, now, unsent)
    if not messages and kept == before:
        return
    with outbox.sending:  # only now, since the wording above may wait for a schedd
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


def _composed(alerts: Sequence[SentAlert]) -> Message:
    current = _one_of_each_kind_first([sent for sent in alerts if not sent.outcome])
    sections = [from_json(sent.section) for sent in current]
    parts = [part for section in sections[:_MOST_IN_FULL] for part in section.parts]
    lines = [text(f"Also: {lead.text}") for section in sections[_MOST_IN_FULL:] for lead in section.parts[:1]]
    lines += [text(f"{sent.outcome}: {sent.title}.") for sent in alerts if sent.outcome]
    parts += lines[:_MOST_LISTED] + ([note(f"And {len(lines) - _MOST_LISTED} more.")] * (len(lines) > _MOST_LISTED))
    buttons = [button for section in sections[:_MOST_IN_FULL] for button in section.buttons if button.action != MUTE]
    buttons = [button for place, button in enumerate(buttons) if button not in buttons[:place]]
    if len(current) > _MOST_IN_FULL:
        buttons.append(says("All my jobs", "overview"))
    mutes = (button for section in sections for button in section.buttons if button.action == MUTE)
    if clusters := list(dict.fromkeys(cluster for button in mutes for cluster in button.data["clusters"])):
        buttons += [says("Snooze 8 h", "snooze 8h"), Button("Mute these jobs", MUTE, {"clusters": clusters})]
    return Message(parts, buttons)
