"""The sweep: gather, sample, weigh the proxies, tell each person, and only then note how far it has come."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from handlers.alerts import outbox, proxies
from handlers.alerts.alert import Alert, Outlook, Told
from handlers.alerts.causes import new_holds, removed_by_policy
from handlers.alerts.gather import Gathered, alerts_for, gather, with_all_their_jobs
from handlers.alerts.letters import Recipient, notify
from handlers.alerts.notices import Round, told_stages
from handlers.alerts.progress import note_progress
from handlers.alerts.proxy_alerts import proxy_stage, proxy_tag
from handlers.alerts.proxy_release import may_be_held_for
from handlers.alerts.records import Notice, Preferences, Watch
from handlers.alerts.survey import cluster_tag, job_tag, schedd_tag
from handlers.alerts.unlinked import list_for_staff, owners
from handlers.alerts.watched import FINISHED, STARTED, watch_news
from handlers.context import Services
from handlers.fixes.holds_told import holds_told
from handlers.request import platform_of
from rules.facts import Job, Schedd, Status
from rules.forecast import Sample
from rules.sorting import grouped
from rules.trend import TREND_WINDOW
from rules.usage import Usage

log = logging.getLogger(__name__)


def sweep(services: Services) -> None:
    store, rehearsal = services.store.alerts, services.settings.alerts.rehearsal
    progress, watches = store.progress(), store.watches()
    gathered = gather(services, progress, watches)
    linked, unlinked = owners(services, gathered.by_account)
    notices = store.notices(rehearsal=rehearsal)
    outlook = _with_samples(services, gathered)
    outlook = _with_proxies(services, outlook, [job for jobs in linked.values() for job in jobs], notices)
    news = _watch_news(watches, gathered)
    alerts = _tell_everyone(
        services, gathered, outlook, linked, notices, [(each.person, alert) for each, _, alert in news]
    )
    for watch, event, _ in news:
        if event == FINISHED:
            store.end_watch(watch)
        elif watch in store.watches():  # not if it has been ended meanwhile
            started = (STARTED,) if watch.proc is None else ()
            store.keep_watch(replace(watch, reported=(*watch.reported, *started, event)), outlook.now)
    if any(scope.thorough for scope in outlook.scopes.values()):
        list_for_staff(services, unlinked, outlook)
    note_progress(services, gathered, progress, alerts)
    outbox.flush(services)


def _with_samples(services: Services, gathered: Gathered) -> Outlook:
    outlook, new = gathered.outlook, {}
    for survey in gathered.surveys.values():
        for job in survey.jobs:
            if job.status is Status.RUNNING and ((usage := Usage(job.ad)).memory or usage.disk):
                new[job.key] = Sample(outlook.now, usage.memory, usage.disk)
    services.store.samples.record(new)
    return replace(outlook, samples=services.store.samples.since(outlook.now - TREND_WINDOW) if new else {})


def _with_proxies(
    services: Services, outlook: Outlook, jobs: Sequence[Job], notices: Mapping[str, Sequence[Notice]]
) -> Outlook:
    """Looking for a renewal takes a second scan, so between thorough sweeps it is done only where it matters now."""
    known = proxies.proxies_of(services, jobs)
    if not known:
        return outlook
    told = told_stages([notice for own in notices.values() for notice in own], "proxy-expiring")

    def is_doubted(proxy: proxies.Proxy) -> bool:
        stage = proxy_stage(proxy, outlook)
        keeps_jobs_held = any(may_be_held_for(job, proxy) for job in proxy.jobs)
        if any(outlook.scopes[job.schedd].thorough for job in proxy.jobs):
            return bool(stage or proxy.renewed or keeps_jobs_held)
        return stage > told.get(proxy_tag(proxy), 0) or (proxy.expiry <= outlook.now and keeps_jobs_held)

    known |= with_all_their_jobs(services, filter(is_doubted, known.values()))
    proxies.remember(services, known.values())
    return replace(outlook, proxies=known)


def _watch_news(watches: Sequence[Watch], gathered: Gathered) -> list[tuple[Watch, str, Alert]]:
    if not watches:
        return []
    clusters = grouped(
        (job for jobs in gathered.by_account.values() for job in jobs), lambda job: (job.schedd, job.id.cluster)
    )
    news = []
    for watch in watches:
        schedd = Schedd(watch.pool, watch.schedd)
        if survey := gathered.surveys.get(schedd):
            jobs = clusters.get((schedd, watch.cluster), [])
            is_spooling = not jobs and any(job.id.cluster == watch.cluster for job in survey.jobs)
            if found := watch_news(watch, jobs, more_to_come=is_spooling or watch.cluster in survey.factories):
                news.append((watch, *found))
    return news


def _tell_everyone(
    services: Services,
    gathered: Gathered,
    outlook: Outlook,
    linked: Mapping[str, Sequence[Job]],
    notices: Mapping[str, Sequence[Notice]],
    news: Sequence[tuple[str, Alert]],
) -> list[Alert]:
    """Returns all that is due for linked people."""
    preferences, watched = services.store.alerts.all_preferences(), grouped(news, lambda each: each[0])
    answered = {schedd_tag(schedd) for schedd in gathered.surveys}
    gone = (job for jobs in gathered.by_account.values() for job in jobs if removed_by_policy(job))
    removed = {job_tag(job).rpartition("#")[0] for job in gone}
    incidents = tuple(each.id for each in services.store.support.incidents.current() if each.is_established)
    shared, all_told = Round(outlook.now, answered, removed, incidents), []
    with outbox.sending:
        unsent = services.store.alerts.outbox.unposted()
        for person in sorted(linked.keys() | notices.keys() | watched.keys()):
            if platform_of(person) not in services.chats:
                continue
            jobs, before, own = linked.get(person, ()), notices.get(person, []), preferences.get(person, Preferences())
            told = cache(partial(told_stages, before))
            due = alerts_for(jobs, outlook, told) if jobs else []
            unmuted = due
            if own.muted_clusters:
                unmuted = alerts_for([job for job in jobs if cluster_tag(job) not in own.muted_clusters], outlook, told)
            audible = [
                each
                for alert in unmuted
                if alert.kind not in own.muted_kinds
                for each in _not_yet_heard(services, person, alert, outlook, told)
            ]
            audible += [alert for _, alert in watched.get(person, ())]
            notify(Recipient(services, person, own), before, due, audible, shared, unsent)
            all_told += due
    return all_told


def _not_yet_heard(services: Services, person: str, alert: Alert, outlook: Outlook, told: Told) -> Iterable[Alert]:
    """A job that is held again after a fix is for the fix's own message to tell."""
    if alert.kind == "newly-held" and (heard := holds_told(services, person, alert.jobs)):
        return new_holds([job for job in alert.jobs if job.key not in heard], outlook, told)
    return [alert]
