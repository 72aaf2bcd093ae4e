"""Watches on a campaign of many clusters, or on all of a person's jobs. Each gives one DM, at the end."""

from collections.abc import Sequence
from functools import partial

from handlers.alerts.alert import Alert
from handlers.alerts.watch_alerts import FINISHED, WatchEvent
from handlers.core.alert_records import EVERYTHING, Watch
from handlers.core.context import Context, Services
from handlers.core.ports.pool import Selection
from handlers.core.reply import Message, Refusal, headline, note
from handlers.lookup.campaigns import campaigns_of_accounts, standings
from handlers.present.progress import brief_card
from handlers.send.people import context_of
from rules.campaigns.standing import Standing
from rules.model.job import ACTIVE, Status
from rules.text.units import MINUTE

_BETWEEN_STEPS = 2 * MINUTE  # a workflow tool has nothing in the queue while it works out its next jobs
_MOST_CARDS = 4


def with_campaigns_ended(
    services: Services, watches: Sequence[Watch], events: dict[str, list[WatchEvent]]
) -> dict[str, list[WatchEvent]]:
    for watch in (each for each in watches if each.campaign):
        if (ctx := context_of(services, watch.person)) and ctx.accounts and (ended := _ended(ctx, watch)) is not None:
            tag = f"{watch.key}#{watch.submitted:.0f}"
            alert = Alert("watch", tag, f"{watch.name} has finished", [], {tag: 1}, partial(_summary, watch, ended))
            events.setdefault(watch.person, []).append(WatchEvent(watch, FINISHED, alert))
    return events


def _ended(ctx: Context, watch: Watch) -> list[Standing] | None:
    """None until nothing of it gets further by itself, or while a schedd cannot tell."""
    going = ctx.pool.queue(Selection(accounts=ctx.accounts, statuses=[Status.IDLE, *ACTIVE]), [], limit=1)
    if going.gaps or not going.answered or (going.jobs and watch.campaign == EVERYTHING):
        return None
    try:
        found = campaigns_of_accounts(ctx, ctx.accounts).all
    except Refusal:
        return None
    own = [
        each
        for each in found
        if watch.campaign in (EVERYTHING, each.name) and (each.is_active or each.last_left >= watch.submitted)
    ]
    if any(each.kind == "workflow" and ctx.now - each.last_left < _BETWEEN_STEPS for each in own):
        return None
    counted, _ = standings(ctx, own)
    return None if any(each.is_going for each in counted) else counted


def _summary(watch: Watch, ended: Sequence[Standing], ctx: Context) -> Message:
    failed, held = (sum(each.counts[state] for each in ended) for state in ("failed", "held"))
    words = "Everything" if watch.campaign == EVERYTHING else watch.campaign
    words += " has stopped" if held else " has finished"
    troubles = [f"{number:,} {word}" for number, word in ((failed, "failed"), (held, "held")) if number]
    worst_first = sorted(ended, key=lambda each: -each.counts["failed"] - each.counts["held"])
    more = [note(f"And {len(ended) - _MOST_CARDS:,} more: say recent.")] if ended[_MOST_CARDS:] else []
    return Message(
        [headline(f"{words}{': ' * bool(troubles)}{', '.join(troubles)}.")],
        cards=[brief_card(ctx, each) for each in worst_first[:_MOST_CARDS]],
        mark="stopped" if troubles or any(each.has_failed_as_a_dag for each in ended) else "done",
    ).plus(more)
