"""Tries a rerun before it is offered: against the operator's caps, the site's rules and policy, and the machines."""

from collections.abc import Iterator

from handlers.changes.checks import Checks, machines_for
from handlers.changes.rerun.work import Rerun, Work, has_succeeded
from handlers.core.context import Context
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Refusal
from handlers.present.allowed import why_too_much
from handlers.present.buttons import ask_staff_buttons
from handlers.present.changes import name_runs
from handlers.present.deadlines import enforcer
from rules.model.edits import MEMORY, PROXY_EXPIRY
from rules.model.finding import Change
from rules.model.job import Job
from rules.model.sorting import grouped, runs_of
from rules.model.usage import Usage
from rules.reruns.fresh import as_queued
from rules.text.units import clip, count, megabytes

_MOST_MATCHED = 4


def check_caps(ctx: Context, change: Change) -> None:
    if reason := why_too_much(ctx.settings.actions, change.values):
        raise Refusal(reason)


def check(ctx: Context, work: Work) -> Checks:
    """Raises Refusal if the site would not take the jobs."""
    checks = Checks(warnings=list(_cautions(ctx, work)))
    for each in work.reruns:
        check_caps(ctx, each.change)
    tried = [(as_queued(each.fresh, each.old, ctx.now), each) for each in work.reruns if each.fresh]
    allowed = [_site_allows(ctx, own, checks) for own in grouped(tried, lambda pair: pair[0].schedd).values()]
    kinds = grouped(tried, lambda pair: (pair[0].id.cluster, *pair[1].edits.items())).values()
    samples = [own[0] for own in sorted(kinds, key=len, reverse=True)[:_MOST_MATCHED]]
    fits = [machines_for(ctx, job, each.change, checks) for job, each in samples]
    if fits and all(fits):
        checks.passed.append(min(fit for fit in fits if fit)[1])
    if allowed and all(allowed):
        checks.passed.append("The site's policy allows it.")
    if len(tried) < len(work.reruns):
        checks.unchecked.append("I could not try the jobs that come from a submit file.")
    checks.warnings = list(dict.fromkeys(checks.warnings))
    checks.unchecked = list(dict.fromkeys(checks.unchecked))
    return checks


def _site_allows(ctx: Context, tried: list[tuple[Job, Rerun]], checks: Checks) -> bool:
    jobs, name = [(job, each.edits) for job, each in tried], tried[0][0].schedd.name
    try:
        objections, forecast = ctx.services.editor.try_new(jobs, ctx.now, ctx.rulebook.site.limits)
    except PoolError as error:
        raise Refusal(f"{name} {error}, so I cannot tell what the site allows. I submitted nothing.") from None
    if refusal := next((each for each in objections if each.refuses), None):
        raise Refusal(f"{refusal.words}. I submitted nothing.", buttons=ask_staff_buttons(ctx, [tried[0][1].old]))
    checks.warnings += [f"{each.words}." for each in objections]
    for hit in forecast.hits.values():
        checks.warnings.append(f"{enforcer(hit, False)} would {hit.action} the rerun at once: {clip(hit.clause, 200)}")
        checks.fatal |= hit.action == "remove"
    if forecast.assumed:
        checks.unchecked.append(f"I could not read the site's policy on {name}.")
    return not (forecast.assumed or forecast.hits)


def _cautions(ctx: Context, work: Work) -> Iterator[str]:
    if ids := [job.id for job in work.jobs if has_succeeded(job)]:
        yield f"{name_runs(runs_of(ids))} exited with 0. {'Their' if ids[1:] else 'Its'} outputs will be overwritten."
    edited = [each for each in work.reruns if MEMORY in each.change.values]
    if short := [each.old for each in edited if (Usage(each.old.ad).memory or 0) >= each.change.values[MEMORY]]:
        most = max(short, key=lambda job: Usage(job.ad).memory or 0)
        used = megabytes(Usage(most.ad).memory or 0)
        yield f"That is too little memory for {count(len(short), 'job')}: {most.id} has used {used} already."
    if any(0 < (job.ad.number(PROXY_EXPIRY) or 0) < ctx.now for job in work.jobs):
        yield "The proxy on their record has expired. Renew it first, if you have not."
    if folders := [old for old, new in work.renamed.items() if old == new]:
        yield f"Jobs that succeeded wrote to {folders[0]} too. Files of the same name in it would be replaced."
