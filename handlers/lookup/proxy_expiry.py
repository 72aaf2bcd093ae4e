"""When a proxy file expires, from the newest evidence. The file itself is never opened.

HTCondor notes the expiry at submission and refreshes it only while a job runs, so most ads are stale after a renewal.
"""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from handlers.core.alert_records import Renewal, schedd_tag
from handlers.core.context import Services
from handlers.core.ports.pool import Selection
from rules.model.edits import PROXY_EXPIRY
from rules.model.job import Job, JobKey, Schedd, Status, by_schedd, having
from rules.model.sorting import grouped
from rules.text.units import MINUTE

ATTRIBUTES = (PROXY_EXPIRY, "x509userproxy", "Iwd", "QDate", "EnteredCurrentStatus", "NumJobStarts", "LastVacateTime")

_REFRESH = 15 * MINUTE  # a shadow looks at the file every ten minutes
_LOCAL_FOLDERS = ("/tmp/", "/var/", "/run/")


@dataclass(frozen=True)
class Proxy:
    file: str
    jobs: Sequence[Job]
    expiry: float
    seen: float  # when the file is known to have had that expiry, or to have been renewed
    renewed: Literal["", "file", "owner"] = ""  # who says that it has been renewed since, until a time unknown
    is_in_sight: bool = False  # the file's modification time can be read, so a change would show

    @property
    def path(self) -> str:
        return _path(self.jobs[0])

    def is_newer_than(self, job: Job) -> bool:
        return bool(self.renewed) or self.expiry > (job.ad.number(PROXY_EXPIRY) or 0)


def _path(job: Job) -> str:
    return posixpath.normpath(posixpath.join(job.ad.text("Iwd"), job.ad.text("x509userproxy")))


def file_of(job: Job) -> str:
    """Empty without a proxy. A path is one file on all of a pool's schedds, unless it is on a local disk."""
    if job.ad.number(PROXY_EXPIRY) is None or job.status in (Status.REMOVED, Status.COMPLETED):
        return ""
    path = _path(job)
    return f"{job.account.user} {schedd_tag(job.schedd) if path.startswith(_LOCAL_FOLDERS) else job.schedd.pool} {path}"


def proxies_of(services: Services, jobs: Iterable[Job]) -> dict[str, Proxy]:
    """By file."""
    files = grouped(having(list(jobs), PROXY_EXPIRY), file_of)
    files.pop("", None)
    renewals = services.store.alerts.renewals.read() if files else {}
    return {file: _weigh(services, file, own, renewals.get(file)) for file, own in files.items()}


def with_all_their_jobs(services: Services, proxies: Iterable[Proxy]) -> dict[str, Proxy]:
    """The proxies again, weighed with the jobs that a sweep does not fetch: those that show a renewal."""
    known = [job for proxy in proxies for job in proxy.jobs]
    return proxies_of(services, {job.key: job for job in (*_sharing_a_file(services, known), *known)}.values())


def newest_expiry(services: Services, jobs: Sequence[Job]) -> dict[JobKey, int]:
    """For the held jobs whose proxy file another job on the same schedd shows as renewed."""
    newer = {}
    for schedd, held in by_schedd(
        job for job in jobs if job.status is Status.HELD and "x509userproxy" in job.ad
    ).items():
        by_file = grouped(_sharing_a_file(services, held, [schedd]), file_of)
        latest = {file: max(job.ad.integer(PROXY_EXPIRY) or 0 for job in own) for file, own in by_file.items()}
        for job in held:
            if (expiry := latest.get(file_of(job), 0)) > max(services.clock(), job.ad.integer(PROXY_EXPIRY) or 0):
                newer[job.key] = expiry
    return newer


def _sharing_a_file(services: Services, jobs: Sequence[Job], on: Sequence[Schedd] | None = None) -> list[Job]:
    if not (files := set(map(file_of, jobs)) - {""}):
        return []
    selection = Selection(accounts=sorted({job.account for job in jobs}), defined=[PROXY_EXPIRY])
    return [job for job in services.pool.queue(selection, ATTRIBUTES, on=on).jobs if file_of(job) in files]


def _weigh(services: Services, file: str, jobs: list[Job], stored: Renewal | None) -> Proxy:
    now = services.clock()
    reports = [(*_noted_between(job, now), job.ad.number(PROXY_EXPIRY) or 0) for job in jobs]
    if stored and not stored.claimed:
        reports.append((stored.seen, stored.seen, stored.expiry))
    # A new proxy can be shorter than the old one, so the latest expiry wins only among the newest reports.
    newest = max(earliest for earliest, _, _ in reports)
    slack = 0 if (newest, newest) in (report[:2] for report in reports) else _REFRESH  # a submission's time is exact
    expiry, seen = max((expiry, latest) for _, latest, expiry in reports if latest >= newest - slack)
    surely_seen = max(earliest for earliest, _, reported in reports if reported == expiry)
    proxy = Proxy(file, jobs, expiry, seen)
    if stored and stored.claimed and stored.expiry >= expiry and stored.seen >= surely_seen:
        return replace(proxy, seen=stored.seen, renewed="owner")
    modified = services.pool.read_file(jobs[0], "x509userproxy", 0).modified
    return (
        replace(proxy, seen=modified, renewed="file")
        if int(modified) > surely_seen
        else replace(proxy, is_in_sight=bool(modified))
    )


def _noted_between(job: Job, now: float) -> tuple[float, float]:
    """The earliest and the latest time at which its ad can have taken the expiry from the file."""
    submitted = job.ad.number("QDate") or 0
    if job.status is Status.RUNNING:
        now = min(now, job.ad.number("ServerTime") or now)
        return max(submitted, now - _REFRESH), now
    if job.ad.number("NumJobStarts"):
        stopped = job.ad.number("LastVacateTime") or job.entered_at or submitted
        return max(submitted, stopped - _REFRESH), stopped
    return submitted, submitted


def remember(services: Services, proxies: Iterable[Proxy]) -> None:
    """The job that showed a renewal may finish long before the stale ones do."""
    known = services.store.alerts.renewals.read()
    for proxy in proxies:
        stored = known.get(proxy.file)
        is_news = not (proxy.renewed or (stored and stored.expiry == proxy.expiry))
        if is_news and any(map(proxy.is_newer_than, proxy.jobs)):
            services.store.alerts.renewals.keep(Renewal(proxy.expiry, proxy.seen), services.clock(), proxy.file)
