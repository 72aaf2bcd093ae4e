"""overview: a person's jobs, deadlines and preferences. It is also Slack's App Home, and the daily digest."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from handlers.alerts import preferences
from handlers.alerts.proxy_command import proxy_sentence
from handlers.alerts.recipient import Recipient
from handlers.core.alert_records import Preferences
from handlers.core.context import Context, Services, zone_named
from handlers.core.reply import Button, Message, Part, Refusal, Reply, headline, says, text
from handlers.core.request import platform_of
from handlers.language.job_words import Query
from handlers.lookup import proxy_expiry
from handlers.lookup.locate import Located, owned_jobs
from handlers.present.deadlines import deadline_sentence
from handlers.present.findings import name_jobs
from rules.model.job import Job, Status
from rules.model.sorting import grouped
from rules.text.units import count

log = logging.getLogger(__name__)

_MOST_PROXIES = 3
_ORDER = {Status.HELD: 0, Status.RUNNING: 1, Status.IDLE: 2}


def overview(ctx: Context, query: Query) -> Reply:
    try:
        jobs = _jobs(ctx, _own_jobs(ctx))
    except Refusal as refusal:
        jobs = Message([headline("Your jobs"), *refusal.reply.parts])
    parts = [*jobs.parts, headline("Your alerts"), *preferences.described(ctx)]
    return Reply(parts, [*jobs.buttons, *preferences.buttons(ctx)], route="private")


def _own_jobs(ctx: Context) -> Located:
    return owned_jobs(ctx, Query("", raw="overview"), attributes=proxy_expiry.ATTRIBUTES)


def _jobs(ctx: Context, located: Located) -> Message:
    if not located.jobs:
        where = " where I could look" if located.notes else ""
        return Message([headline("Your jobs"), text(f"You have no jobs in the queue{where}."), *located.notes])
    states = sorted(grouped(located.jobs, lambda job: job.status).items(), key=lambda item: _ORDER.get(item[0], 9))
    parts: list[Part] = [headline(f"You have {count(len(located.jobs), 'job')} in the queue.")]
    parts += [
        text(f"{state.word.capitalize()}: {name_jobs(own)}. {deadline_sentence(ctx, own)}".strip())
        for state, own in states
    ]
    parts += [text(proxy_sentence(ctx, proxy)) for proxy in _soonest_proxies(ctx, located.jobs)]
    buttons: list[Button] = [
        says(f"Why {state.word}", f"why are my jobs {state.word}")
        for state, _ in states
        if state in (Status.HELD, Status.IDLE)
    ]
    return Message([*parts, *located.notes], buttons)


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
        if not (key := _digest_due(services, person, replace(own, timezone=timezone))) or not recipient.ctx.accounts:
            continue
        try:
            located = _own_jobs(recipient.ctx)
        except Refusal as refusal:
            log.warning("no digest for %s yet: %s", person, refusal)
            continue
        jobs = _jobs(recipient.ctx, located) if located.jobs else Message([])
        message = Message(jobs.parts, [*jobs.buttons, says("No more digests", "alerts digest off")])
        services.store.outbox.add(recipient.addressed(key, message, services.clock()), services.clock())


def _digest_due(services: Services, person: str, own: Preferences) -> str:
    """The key of today's digest, if it is due. It goes by the stored time zone, and so asks no chat service."""
    if own.digest is None or own.snoozed_until > services.clock():
        return ""
    local = datetime.fromtimestamp(services.clock(), zone_named(own.timezone))
    key = f"digest/{person}/{local.date()}"
    if local.hour * 60 + local.minute < own.digest or services.store.outbox.get(key):
        return ""
    return key if services.accounts_of(person) else ""
