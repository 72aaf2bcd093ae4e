"""The sweep. Its checkpoints are saved last, so that a sweep that dies is done again."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby

from handlers.alerts.alert import Alert, Detect, PoolScan, Told, rank_of
from handlers.alerts.blind_spots import report_blind_spots
from handlers.alerts.campaign_watches import with_campaigns_ended
from handlers.alerts.campaigns import with_campaign_alerts
from handlers.alerts.causes import new_holds, removed_by_policy
from handlers.alerts.compose import notify
from handlers.alerts.holds_told import holds_told
from handlers.alerts.mailing import NOT_MAILED, Mailed, gathered_until
from handlers.alerts.proxy_alerts import proxy_stage, proxy_tag
from handlers.alerts.proxy_release import may_be_held_for
from handlers.alerts.recipient import Recipient
from handlers.alerts.reconcile import PoolState, told_stages
from handlers.alerts.scan import due_alerts, save_checkpoints, scan_pool
from handlers.alerts.unlinked import list_for_staff
from handlers.alerts.usage import Samples
from handlers.alerts.watch_alerts import WatchEvent, advance_watches, watch_events
from handlers.core.alert_records import Preferences, Rank, SentAlert, cluster_tag, job_tag, schedd_tag
from handlers.core.context import Services
from handlers.core.request import platform_of
from handlers.diagnosis.incidents import established
from handlers.lookup.proxy_expiry import Proxy, proxies_of, remember, with_all_their_jobs
from handlers.send import outbox
from handlers.send.people import by_recipient, reach_of, refresh_directory
from rules.model.job import Job, Status
from rules.model.usage import Usage
from rules.policy.deadlines import Sample
from rules.runs.trend import TREND_WINDOW

# After so many seconds of writing, the rest are told only what the sweep has at hand.
_UNHURRIED = {Rank.LAST_WARNING: 2, Rank.USUAL: 30, Rank.NEWS: 30}
_WAIT_FOR_PEOPLE = 30  # seconds, after a start


def sweep(services: Services) -> str | None:
    """Says so if it could see nothing."""
    store = services.store.alerts
    checkpoints, watches = store.checkpoints.read(), list(store.watches.read().values())
    sent = store.sent(services.settings.alerts.rehearsal).read()

    refresh_directory(services)
    knows_owners = not services.owners or services.owners.is_ready(_WAIT_FOR_PEOPLE)
    scan = with_campaign_alerts(services, scan_pool(services, checkpoints, watches), sent)
    report_blind_spots(services, scan, checkpoints)
    ways = reach_of(services, scan.jobs)
    linked = by_recipient(ways)
    samples = _sample_usage(services, scan)
    proxies = _check_proxies(services, scan, linked, sent)
    events = with_campaigns_ended(services, watches, watch_events(scan, watches))
    # Until the owners are known, no alert counts as over, and the next sweep looks at the same time again.
    checked = scan if knows_owners else replace(scan, queues={})
    due = _notify_everyone(services, checked, partial(due_alerts, scan, samples, proxies), linked, sent, events)
    advance_watches(services, events)
    if knows_owners:
        list_for_staff(services, scan, ways)
        save_checkpoints(services, scan, checkpoints, due)
    outbox.flush(services)
    return None if scan.queues else "no schedd can be swept"


def _sample_usage(services: Services, scan: PoolScan) -> Samples:
    new = {
        job.key: Sample(scan.now, usage.memory, usage.disk)
        for job in scan.jobs
        if job.status is Status.RUNNING and ((usage := Usage(job.ad)).memory or usage.disk)
    }
    services.store.samples.record(new)
    return services.store.samples.since(scan.now - TREND_WINDOW) if new else {}


def _check_proxies(
    services: Services, scan: PoolScan, linked: Mapping[str, Sequence[Job]], sent: Mapping[str, Sequence[SentAlert]]
) -> dict[str, Proxy]:
    """Looking for a renewal takes a second scan, so between thorough sweeps it is done only where it matters now."""
    known = proxies_of(services, [job for jobs in linked.values() for job in jobs])
    if not known:
        return {}
    told = told_stages([each for own in sent.values() for each in own], "proxy-expiring")

    def may_be_renewed(proxy: Proxy) -> bool:
        stage = proxy_stage(proxy, scan)
        keeps_jobs_held = any(may_be_held_for(job, proxy) for job in proxy.jobs)
        if any(scan.windows[job.schedd].thorough for job in proxy.jobs):
            return bool(stage or proxy.renewed or keeps_jobs_held)
        return stage > told.get(proxy_tag(proxy), 0) or (proxy.expiry <= scan.now and keeps_jobs_held)

    known |= with_all_their_jobs(services, filter(may_be_renewed, known.values()))
    remember(services, known.values())
    return known


def _notify_everyone(
    services: Services,
    scan: PoolScan,
    detect: Detect,
    linked: Mapping[str, Sequence[Job]],
    sent: Mapping[str, Sequence[SentAlert]],
    events: Mapping[str, Sequence[WatchEvent]],
) -> list[Alert]:
    """Returns all that is due for linked people."""
    preferences, unsent = services.store.alerts.preferences.read(), services.store.outbox.unposted()
    state = PoolState(
        scan.now,
        set(map(schedd_tag, scan.queues)),
        {job_tag(job).rpartition("#")[0] for job in scan.jobs if removed_by_policy(job)},
        tuple(incident.id for incident in established(services)),
    )
    people = [
        each for each in sorted(linked.keys() | sent.keys() | events.keys()) if platform_of(each) in services.chats
    ]
    told = {person: cache(partial(told_stages, sent.get(person, []))) for person in people}
    due = {person: detect(linked.get(person, ()), told[person]) for person in people}
    waiting = {person: [each for each in sent.get(person, ()) if each.letter in unsent] for person in people}
    urgency = {person: _urgency(due[person], told[person], waiting[person]) for person in people}
    began, mailed = services.clock(), Mailed(sent, unsent)

    def tell(person: str, is_hurried: bool) -> None:
        recipient = Recipient(services, person, preferences.get(person, Preferences()), is_hurried)
        unmuted = due[person]
        if muted := recipient.preferences.muted_clusters:
            unmuted = detect([job for job in linked.get(person, ()) if cluster_tag(job) not in muted], told[person])
        wanted = [each for alert in unmuted for each in _wanted(recipient, alert, scan, told[person])]
        wanted = list(mailed.news(wanted, detect, told[person]))
        if recipient.by_mail:
            recipient.not_before = gathered_until(wanted, sent.get(person, []), unsent, scan.now)
        wanted += [event.alert for event in events.get(person, ())]
        notify(recipient, sent.get(person, []), due[person], wanted, state, unsent)

    for rank, own in groupby(sorted(people, key=urgency.__getitem__), lambda person: urgency[person][0]):
        for person in own:  # the outbox sends meanwhile
            tell(person, services.clock() - began > _UNHURRIED[rank])
        if rank is Rank.LAST_WARNING:  # writing to the others would slow these down
            outbox.flush(services, rank)
    return [alert for own in due.values() for alert in own]


def _urgency(due: Sequence[Alert], told: Told, waiting: Sequence[SentAlert]) -> tuple[Rank, float]:
    """Of what the person has not heard yet. A message that still waits is brought up to date before it leaves."""
    news = (each for each in due if any(stage > told(each.kind).get(tag, 0) for tag, stage in each.stages.items()))
    ranks = [(rank_of(alert.kind, alert.is_last_call), alert.deadline or math.inf) for alert in news]
    ranks += [(rank_of(each.kind, each.last_call), each.deadline or math.inf) for each in waiting]
    return min(ranks, default=(Rank.NEWS, math.inf))


def _wanted(recipient: Recipient, alert: Alert, scan: PoolScan, told: Told) -> list[Alert]:
    """A job that is held again after a fix is for the fix's own message to tell."""
    own = recipient.preferences
    if own.stopped or alert.kind in own.muted_kinds or (recipient.by_mail and alert.kind in NOT_MAILED):
        return []
    if alert.kind == "newly-held" and (heard := holds_told(recipient.services, recipient.id, alert.jobs)):
        return list(new_holds([job for job in alert.jobs if job.key not in heard], scan, told))
    return [alert]
