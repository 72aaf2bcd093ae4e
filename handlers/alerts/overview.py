"""overview: a person's jobs, deadlines and preferences. It is also Slack's App Home, and the daily digest."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from handlers.alerts import preferences
from handlers.alerts.proxy_command import proxy_sentence
from handlers.alerts.recipient import Recipient
from handlers.core.alert_records import Preferences
from handlers.core.context import Context, Services, zone_named
from handlers.core.diagnosis import Deadlines
from handlers.core.invocation import Invocation, JobSelector, runs
from handlers.core.ports.pool import LASTING
from handlers.core.reply import Card, Message, Refusal, Reply, headline, note, text
from handlers.core.request import platform_of
from handlers.diagnosis.batches import batch_title, batches_of, hold_causes, sure_fix
from handlers.diagnosis.enrich import deadlines_of
from handlers.lookup import proxy_expiry
from handlers.lookup.campaigns import campaigns_of_accounts, ended_since, standings
from handlers.lookup.locate import Located
from handlers.lookup.owned import owned_jobs
from handlers.present.deadlines import deadline_sentence
from handlers.present.jobs import mark_of, states
from handlers.present.progress import result
from handlers.present.screen import within_a_screen
from rules.model.finding import Finding
from rules.model.job import Job, Status
from rules.text.units import DAY, count

log = logging.getLogger(__name__)

_MOST_PROXIES = 3
_MOST_BATCHES = 8
_MOST_CAUSES = 2
_MOST_RESULTS = 6

M = TypeVar("M", bound=Message)


def overview(ctx: Context, asked: Invocation) -> Reply:
    try:
        jobs = _jobs(ctx, _own_jobs(ctx))
    except Refusal as refusal:
        jobs = Message([headline("Your jobs"), *refusal.reply.parts])
    alerts = Card([headline("Your alerts"), *preferences.described(ctx)], preferences.buttons(ctx))
    whole = Reply([*jobs.parts, *jobs.footer], cards=[*jobs.cards, alerts], mark=jobs.mark, route="private")
    is_a_page = asked.name == "home"  # which is made to be scrolled
    return whole if is_a_page else _first_screen(ctx, whole)


def _first_screen(ctx: Context, whole: M) -> M:
    def with_cards(number: int) -> M:
        more = [Invocation("overview", name="home").button("Show more")] if whole.cards[number:] else []
        return replace(whole, cards=whole.cards[:number]).plus(buttons=more)

    return within_a_screen(ctx, len(whole.cards), with_cards)


def _own_jobs(ctx: Context) -> Located:
    return owned_jobs(ctx, Invocation("overview"), attributes=proxy_expiry.ATTRIBUTES, settled=LASTING)


def _jobs(ctx: Context, located: Located) -> Message:
    if not located.jobs:
        where = " where I could look" if located.notes else ""
        return Message([headline("Your jobs"), text(f"You have no jobs in the queue{where}."), *located.notes])
    jobs, batches = located.jobs, batches_of(located.jobs)
    shown = sorted(batches, key=lambda batch: mark_of(batch) != "stopped")[:_MOST_BATCHES]
    causes, deadlines = hold_causes(ctx, [job for batch in shown for job in batch]), deadlines_of(ctx, shown)
    parts = [headline(f"You have {count(len(jobs), 'job')} in the queue: {states(jobs)}.")]
    parts += [text(proxy_sentence(ctx, proxy)) for proxy in _soonest_proxies(ctx, jobs)]
    parts += [note(f"They are in {count(len(batches), 'batch', 'batches')}.")] if batches[2:] else []
    cards = [_card(ctx, batch, causes, deadlines) for batch in shown]
    return Message(parts, cards=cards, footer=located.notes, mark=mark_of(jobs))


def _card(ctx: Context, batch: Sequence[Job], causes: Sequence[Finding], deadlines: Deadlines) -> Card:
    keys = {job.key for job in batch}
    own = (replace(each, jobs=tuple(job for job in each.jobs if job.key in keys)) for each in causes)
    held = sorted((each for each in own if each.jobs), key=lambda each: -len(each.jobs))
    parts = [headline(f"{batch_title(batch)}: {states(batch)}")]
    parts += [text(f"{len(each.jobs):,} held: {each.title}") for each in held[:_MOST_CAUSES]]
    buttons = [button for each in held[:1] for button in sure_fix(ctx, each)]
    for state in (Status.HELD, Status.IDLE):
        if waiting := [job for job in batch if job.status is state]:
            buttons.append(Invocation("why", JobSelector.of(waiting, state)).button(f"Why {state.word}"))
    return Card([*parts, note(deadline_sentence(ctx, batch, deadlines))], buttons, mark_of(batch), len(batch))


def _soonest_proxies(ctx: Context, jobs: Sequence[Job]) -> list[proxy_expiry.Proxy]:
    by_expiry = {proxy.expiry: proxy for proxy in proxy_expiry.proxies_of(ctx.services, jobs).values()}
    return [by_expiry[expiry] for expiry in sorted(by_expiry)[:_MOST_PROXIES]]


def send_digests(services: Services) -> None:
    """Once for each of the person's own days, at their hour or as soon after it as the pool answers."""
    store = services.store.alerts.preferences
    for person, own in store.read().items():
        if platform_of(person) not in services.chats or not _digest_due(services, person, own):
            continue
        recipient = Recipient(services, person, own)
        if (timezone := recipient.ctx.person.timezone) != own.timezone:
            store.keep(replace(store.read(person).get(person, own), timezone=timezone), services.clock(), person)
        if (
            not (key := _digest_due(services, person, replace(own, timezone=timezone)))
            or not recipient.ctx.own_accounts
        ):
            continue
        try:
            located = _own_jobs(recipient.ctx)
        except Refusal as refusal:
            log.warning("no digest for %s yet: %s", person, refusal)
            continue
        jobs = _jobs(recipient.ctx, located) if located.jobs else Message([])
        jobs = _with_results(recipient.ctx, jobs).plus(
            buttons=[runs("No more digests", "alerts", arguments="digest off")]
        )
        message = _first_screen(recipient.ctx, jobs)
        services.store.outbox.add(recipient.addressed(key, message, services.clock()), services.clock())


def _with_results(ctx: Context, queued: Message) -> Message:
    """The campaigns that have ended in the last day."""
    with suppress(Refusal):
        found = campaigns_of_accounts(ctx, ctx.own_accounts).all
        if ended := [each for each in ended_since(found, ctx.now - DAY) if not each.is_active]:
            counted, unread = standings(ctx, ended[:_MOST_RESULTS])
            more = [note(f"And {len(ended) - _MOST_RESULTS:,} more: say recent.")] if ended[_MOST_RESULTS:] else []
            results = [headline("Ended in the last day"), *(text(result(each)) for each in counted), *more, *unread]
            return queued.plus(results)
    return queued


def _digest_due(services: Services, person: str, own: Preferences) -> str:
    """The key of today's digest, if it is due. It goes by the stored time zone, and so asks no chat service."""
    if own.digest is None or own.snoozed_until > services.clock():
        return ""
    local = datetime.fromtimestamp(services.clock(), zone_named(own.timezone))
    key = f"digest/{person}/{local.date()}"
    if local.hour * 60 + local.minute < own.digest or services.store.outbox.get(key):
        return ""
    return key if services.accounts_of(person) or services.found_for(person) else ""
