"""Alerts for a proxy that is running out, and for jobs that are still held for one that has been renewed."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from handlers.alerts.alert import Alert, PoolScan
from handlers.alerts.proxy_release import may_be_held_for, release_offer
from handlers.core.alert_records import job_tag
from handlers.core.context import Context
from handlers.core.reply import Button, Message, Part, Payload, code, folded, headline, note, text
from handlers.lookup.proxy_expiry import Proxy, file_of
from handlers.present.deadlines import enforcer, verb, when
from handlers.present.jobs import name_jobs
from rules.model.job import Job, Status
from rules.model.sorting import grouped
from rules.policy.deadlines import Deadline
from rules.policy.warning_leads import stage_of
from rules.text.units import agree, count, listing

MOST_FILES = 4


def proxy_stage(proxy: Proxy, scan: PoolScan) -> int:
    """A policy may stop jobs some time before the expiry, and the warnings must come ahead of that."""
    leads = scan.settings.proxy
    if proxy.renewed or not leads:
        return 0
    hits = _hits([job for job in proxy.jobs if not proxy.is_newer_than(job)], scan)
    end = min([proxy.expiry, *(hit.at for hit in hits)])
    return stage_of(end - scan.now, leads) + (proxy.expiry <= scan.now)


def _hits(jobs: Sequence[Job], scan: PoolScan) -> list[Deadline]:
    return [hit for job in jobs if (hit := scan.deadlines.get(job.key)) and hit.topic == "proxy"]


def proxy_tag(proxy: Proxy) -> str:
    return f"{proxy.file}#{proxy.expiry:.0f}"


def proxy_alerts(jobs: Sequence[Job], scan: PoolScan, known: Mapping[str, Proxy]) -> Iterator[Alert]:
    expiring = []
    for file, own in grouped(jobs, file_of).items():
        if (proxy := known.get(file)) is None:
            continue
        if proxy_stage(proxy, scan) and (at_risk := [job for job in own if _could_outlive(job, proxy, scan)]):
            expiring.append((proxy, at_risk))
        is_valid = proxy.renewed == "file" or (not proxy.renewed and proxy.expiry > scan.now)
        if is_valid and (held := [job for job in own if may_be_held_for(job, proxy) and proxy.is_newer_than(job)]):
            title, stages = f"{name_jobs(held)} still held for a renewed proxy", dict.fromkeys(map(job_tag, held), 1)
            yield Alert("proxy-renewed", file, title, held, stages, partial(_renewed, proxy, held))
    # Copies of one proxy, as a tool makes for each task, are one alert.
    for expiry, group in grouped(expiring, lambda each: each[0].expiry).items():
        proxies, own = [proxy for proxy, _ in group], [job for _, at_risk in group for job in at_risk]
        yield Alert(
            "proxy-expiring",
            f"{expiry:.0f}",
            f"the proxy of {name_jobs(own)} running out",
            own,
            {proxy_tag(proxy): proxy_stage(proxy, scan) for proxy in proxies},
            partial(_expiring, proxies, own, min(_hits(own, scan), key=lambda hit: hit.at, default=None)),
            expiry,
            (*scan.settings.proxy, 0),
        )


def _could_outlive(job: Job, proxy: Proxy, scan: PoolScan) -> bool:
    ends = scan.deadlines.get(job.key)
    is_removed_first = ends and ends.action == "remove" and ends.topic != "proxy" and ends.at < proxy.expiry
    return not (is_removed_first and job.status is Status.RUNNING)


def dependents(jobs: Sequence[Job]) -> str:
    states = grouped(jobs, lambda job: job.status)
    return listing([f"{len(own):,} {state.word}" for state, own in sorted(states.items())])


def _expiring(proxies: Sequence[Proxy], jobs: Sequence[Job], hit: Deadline | None, ctx: Context) -> Message:
    expiry, one = proxies[0].expiry, len(jobs) == 1
    who = name_jobs(jobs) if len(jobs) > 3 else f"{count(len(jobs), 'job')}, {name_jobs(jobs)},"
    facts = f"{who} {agree(len(jobs), 'depends')} on {listing([proxy.path for proxy in proxies], 2)}"
    facts += f" ({dependents(jobs)})."
    if hit and hit.at > ctx.now:
        facts += f" {enforcer(hit, one)} {verb(hit.action)}s {agree(len(jobs), 'it')} on {ctx.moment(hit.at)}."
    else:
        facts += " Without a valid proxy a job cannot use grid storage."
    parts = [
        headline(f"Your grid proxy {'expires' if expiry > ctx.now else 'expired'} {when(ctx, expiry)}."),
        text(f"{facts} Renew it, into the same file:"),
        renewal_command(ctx, proxies),
    ]
    if all(job.status is not Status.RUNNING for job in jobs):
        caveat = note("HTCondor does not show me a renewal until a job runs, so you may have done this already.")
        parts += folded([caveat], "crowded")
    return Message(parts, [renewed_button(proxies)])


def renewal_command(ctx: Context, proxies: Sequence[Proxy]) -> Part:
    """The site's command writes to the default file, unless it is told the one that the jobs read."""
    command = ctx.rulebook.site.commands["renew_proxy"]
    paths = list(dict.fromkeys(proxy.path for proxy in proxies))[:MOST_FILES]
    return code(*([f"X509_USER_PROXY={shlex.quote(path)} {command}" for path in paths] or [command]))


@dataclass(frozen=True)
class ProxyRenewed(Payload):
    action: ClassVar = "proxy-renewed"

    expiries: dict[str, float]  # by file


def renewed_button(proxies: Sequence[Proxy]) -> Button:
    return ProxyRenewed({proxy.file: proxy.expiry for proxy in proxies}).button("I've renewed it")


def _renewed(proxy: Proxy, held: Sequence[Job], ctx: Context) -> Message | None:
    if offer := release_offer(ctx, proxy, held):
        lead = "Your proxy file has been written again." if proxy.renewed else "Your proxy has been renewed."
        return Message([headline(lead), *offer.parts], offer.buttons)
    return None
