"""proxy: when a person's proxies expire. Also the button by which they say that they have renewed one."""

import shlex
from dataclasses import replace

from handlers.alerts.proxy_alerts import MOST_FILES, ProxyRenewed, dependents, renewal_command, renewed_button
from handlers.alerts.proxy_release import release_offer
from handlers.core.alert_records import Renewal
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector
from handlers.core.payloads import LinkFirst
from handlers.core.ports.pool import LASTING
from handlers.core.reply import Part, Refusal, Reply, code, folded, headline, note, text
from handlers.core.request import Click
from handlers.lookup import proxy_expiry
from handlers.lookup.locate import locate
from handlers.lookup.owned import owned_jobs
from handlers.lookup.proxy_expiry import Proxy, proxies_of
from handlers.present.deadlines import when
from handlers.present.jobs import name_jobs
from rules.model.job import Status


def show_proxy(ctx: Context, asked: Invocation) -> Reply:
    if asked.jobs.refs:
        located = locate(ctx, asked, attributes=proxy_expiry.ATTRIBUTES, history=False)
        files = set(map(proxy_expiry.file_of, located.jobs))
        others = owned_jobs(
            ctx, asked.of(JobSelector(user=located.jobs[0].account.user)), attributes=proxy_expiry.ATTRIBUTES
        )
        jobs = [job for job in others.jobs if proxy_expiry.file_of(job) in files]
    else:
        located = owned_jobs(ctx, asked, attributes=proxy_expiry.ATTRIBUTES, settled=LASTING, sees="proxies")
        jobs = list(located.jobs)
    found = sorted(proxies_of(ctx.services, jobs).values(), key=lambda proxy: (bool(proxy.renewed), proxy.expiry))
    reply = Reply([], jobs=[job for proxy in found for job in proxy.jobs])
    for proxy in found[:MOST_FILES]:
        reply = reply.plus([headline(proxy_sentence(ctx, proxy)), text(_use(proxy)), *_basis(ctx, proxy)])
        if (proxy.renewed or proxy.expiry > ctx.now) and all(map(ctx.may_change, proxy.jobs)):
            stale = [job for job in proxy.jobs if proxy.is_newer_than(job)]
            if offer := release_offer(ctx, proxy, stale):
                reply = reply.plus(offer.parts, offer.buttons)
    if len(found) > MOST_FILES:
        reply = reply.plus([note(f"And {len(found) - MOST_FILES} more proxy files, which expire later.")])
    if not found:
        reply = reply.plus([text("I found no queued job that uses a grid proxy, and I see proxies only through jobs.")])
    reply = reply.plus([text("To renew it:" if found else "To make one:"), renewal_command(ctx, found), *located.notes])
    own = [proxy for proxy in found if not proxy.renewed and ctx.owns(proxy.jobs[0])]
    soon = [proxy for proxy in own if proxy.expiry - ctx.now <= max(ctx.settings.alerts.proxy, default=0)]
    return reply.plus(buttons=[renewed_button(soon)] if soon else [])


def proxy_sentence(ctx: Context, proxy: Proxy) -> str:
    if proxy.renewed:
        how = "was written again" if proxy.renewed == "file" else "was reported renewed"
        return f"The proxy {how} {when(ctx, proxy.seen)}. I cannot see its new expiry until a job starts with it."
    return f"The proxy {'expires' if proxy.expiry > ctx.now else 'expired'} {when(ctx, proxy.expiry)}."


def _basis(ctx: Context, proxy: Proxy) -> list[Part]:
    if proxy.renewed or proxy.is_in_sight:
        return []
    is_running = any(job.status is Status.RUNNING for job in proxy.jobs)
    read = "up to 15 minutes ago" if is_running else f"on {ctx.moment(proxy.seen)}"
    check = f"X509_USER_PROXY={shlex.quote(proxy.path)} {ctx.rulebook.site.commands['check_proxy']}"
    words = (
        f"That is what the file held when HTCondor last read it, {read}. I cannot see if it has been replaced since."
    )
    return [note(words), *folded([code(check)])]


def _use(proxy: Proxy) -> str:
    sentence = f"{proxy.path} is used by {name_jobs(proxy.jobs)} ({dependents(proxy.jobs)})."
    if not proxy.renewed and any(map(proxy.is_newer_than, proxy.jobs)):
        sentence += " Some still show an older expiry, which HTCondor refreshes only while a job runs."
    return sentence


def renewed(ctx: Context, pressed: ProxyRenewed, click: Click) -> Reply:
    if not ctx.accounts:
        words = "That would silence the warning for everyone, so I need to know that the jobs are yours."
        raise Refusal(words, buttons=[LinkFirst(Invocation("proxy")).offer()])
    located = owned_jobs(ctx, Invocation("proxy"), attributes=proxy_expiry.ATTRIBUTES)
    current = proxies_of(ctx.services, [job for job in located.jobs if proxy_expiry.file_of(job) in pressed.expiries])
    reply = Reply([text("Thank you. I will not warn you of that expiry again, unless a running job still reports it.")])
    for file, expiry in pressed.expiries.items():
        proxy = current.get(file)
        if proxy is None and not (located.notes and _is_linked_to(ctx, file)):
            continue
        if proxy is None or proxy.expiry <= expiry:
            ctx.store.alerts.renewals.keep(Renewal(expiry, ctx.now, claimed=True), ctx.now, file)
            proxy = proxy and replace(proxy, seen=ctx.now, renewed="owner")
        if proxy and (offer := release_offer(ctx, proxy, proxy.jobs)):
            reply = reply.plus(offer.parts, offer.buttons)
    return replace(reply.plus(located.notes), route="private")


def _is_linked_to(ctx: Context, file: str) -> bool:
    """A proxy file's key begins with its account."""
    return any(file.startswith((f"{account.user} ", f"{account.user}@")) for account in ctx.accounts)
