"""The offer, after a renewal, to release the jobs that were held for the proxy."""

import re
from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.invocation import runs
from handlers.core.reply import Message, code, folded, text
from handlers.diagnosis.analyse import diagnose
from handlers.diagnosis.drafting import Step, draft_of
from handlers.diagnosis.vetting import vetted
from handlers.lookup.proxy_expiry import Proxy, newest_expiry
from handlers.present.allowed import is_allowed
from handlers.present.buttons import change_button
from handlers.present.deadlines import enforcer
from handlers.present.jobs import name_jobs
from rules.expr.shell import commands_for
from rules.model.codes import POLICY_HOLDS
from rules.model.edits import PROXY_EXPIRY
from rules.model.finding import Change
from rules.model.job import Job, JobKey, Status, by_schedd, literal
from rules.policy.deadlines import Deadline
from rules.text.units import count

_RELEASE = Change(then="release")
_OF_A_PROXY = re.compile(r"proxy|x509|credential", re.IGNORECASE)


def may_be_held_for(job: Job, proxy: Proxy) -> bool:
    """A cheap first look, which the diagnosis settles."""
    if job.status is not Status.HELD:
        return False
    reason = job.ad.text("HoldReason")
    return job.ad.get("HoldReasonCode") in POLICY_HOLDS or proxy.path in reason or bool(_OF_A_PROXY.search(reason))


def release_offer(ctx: Context, proxy: Proxy, jobs: Sequence[Job]) -> Message | None:
    """For exactly the jobs that were held for this proxy, and that no policy would stop again. Raises PoolError."""
    suspects = [job for job in jobs if may_be_held_for(job, proxy)]
    held = [
        job
        for finding in (vetted(ctx, diagnose(ctx, suspects)) if suspects else ())
        for job in finding.jobs
        if not finding.needs_staff
        if finding.cause == "proxy-expired" or (finding.cause == "proxy-missing" and job.entered_at <= proxy.seen)
    ]
    if not held:
        return None
    undone, offers = _undone(ctx, held, _RELEASE), []
    if free := [job for job in held if job.key not in undone]:
        offers.append(_for_free(ctx, free))
    if stuck := [job for job in held if job.key in undone]:
        offers.append(_for_stuck(ctx, proxy, stuck, undone[stuck[0].key]))
    return Message([part for each in offers for part in each.parts], [one for each in offers for one in each.buttons])


def _for_free(ctx: Context, jobs: Sequence[Job]) -> Message:
    ready, command = (
        text(f"Held for it, and ready to be released: {name_jobs(jobs)}."),
        code(*commands_for(_RELEASE, jobs)),
    )
    if not is_allowed(ctx.settings.actions, _RELEASE):
        return Message([ready, command])
    return Message([ready, *folded([command])], [change_button(f"Release {count(len(jobs), 'job')}", jobs, _RELEASE)])


def _for_stuck(ctx: Context, proxy: Proxy, jobs: Sequence[Job], hit: Deadline) -> Message:
    again = f"{enforcer(hit, len(jobs) == 1)} would {hit.action} {name_jobs(jobs)} as soon as released, because"
    if hit.topic != "proxy":
        return Message([text(f"{again} of the clause {hit.clause}. Submit again instead.")])
    again += " HTCondor keeps the old expiry on record."
    copy = Change({PROXY_EXPIRY: int(proxy.expiry)}, then="release")
    if is_allowed(ctx.settings.actions, copy) and newest_expiry(ctx.services, jobs) and not _undone(ctx, jobs, copy):
        offer = text(f"{again} I can copy the new expiry from another of your jobs.")
        return Message([offer], [change_button("Copy the expiry and release", jobs, copy)])
    advice = text(f"{again} Tell it the new one yourself, or submit again.")
    return Message([advice], [runs("Show me how", "why", jobs[:1])])


def _undone(ctx: Context, jobs: Sequence[Job], change: Change) -> dict[JobKey, Deadline]:
    step = Step(tuple((name, literal(value)) for name, value in change.values.items()), change.then)
    undone: dict[JobKey, Deadline] = {}
    for own in by_schedd(jobs).values():
        batches = draft_of((job, step) for job in own).batches
        hits = ctx.services.editor.deadlines_after(batches, ctx.now, ctx.rulebook.site.limits).hits
        undone |= {job.key: hits[job.id] for job in own if job.id in hits}
    return undone
