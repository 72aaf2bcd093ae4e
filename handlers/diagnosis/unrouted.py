"""Jobs that wait for a job router, or were held for waiting too long."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.ports.pool import PoolError
from handlers.core.reply import note, owner_only, text
from handlers.diagnosis.router_checks import unrouted_parts
from handlers.lookup.router_state import Survey, sees_internals
from handlers.lookup.trail import is_routed
from handlers.present.jobs import name_jobs
from rules.ce.routes import RouteFit
from rules.ce.unrouted import WhyUnrouted, is_routers, verdict
from rules.ce.unrouted_wording import word
from rules.engine.case import Case
from rules.model.job import Job, JobKey, Schedd, Status, by_schedd, by_status, remembered

_NOT_ROUTED_RULE = "ce-not-routed"


@dataclass(frozen=True)
class Waiting:
    survey: Survey
    verdict: WhyUnrouted
    fit: RouteFit  # the first job's
    jobs: list[Job]


@remembered
def _speaks_of_routing(job: Job) -> bool:
    return "rout" in job.ad.text("HoldReason").lower()


def waiting_for_routers(ctx: Context, jobs: Sequence[Job]) -> list[Waiting]:
    """Those of any jobs that a router has yet to take, by cause and the commonest first."""
    in_state = by_status(jobs)
    held = in_state.get(Status.HELD, [])
    reasons = {job: job.ad.text("HoldReason") for job in filter(_speaks_of_routing, held)}
    ours = {each for each in set(reasons.values()) if _is_routing_hold(ctx, each)}
    waiting = [*(job for job, reason in reasons.items() if reason in ours), *in_state.get(Status.IDLE, [])]
    candidates = by_schedd(job for job in waiting if job.in_queue and job.is_live and not is_routed(job))
    groups: dict[object, Waiting] = {}
    for survey, job, fit in _claims(ctx, candidates):
        matched = fit.routes or fit.undecided or not survey.router.complete
        judged = verdict(survey.router, job, fit, survey.states if matched else {}, ctx.now)
        key = job.schedd, judged, job.status, tuple(fit.misses.values()) if judged.kind == "no-route" else ()
        groups.setdefault(key, Waiting(survey, judged, fit, [])).jobs.append(job)
    return sorted(groups.values(), key=lambda group: -len(group.jobs))


def goes_by_router(ctx: Context, job: Job) -> bool:
    """Whether a router has the job, or would take it once it is idle, so that no slot has to match it."""
    claims = _claims(ctx, {job.schedd: [job]})
    return is_routed(job) or any(is_routers(survey.router, job, fit) for survey, _, fit in claims)


def _is_routing_hold(ctx: Context, reason: str) -> bool:
    rule = ctx.rulebook.rule_for(Case(reason, "hold"))
    return rule is not None and rule.id == _NOT_ROUTED_RULE


def _claims(ctx: Context, candidates: Mapping[Schedd, list[Job]]) -> list[tuple[Survey, Job, RouteFit]]:
    """Each job with its router. Of several, that is one with a route for it."""
    claims: dict[JobKey, tuple[Survey, Job, RouteFit]] = {}
    routers = ctx.services.routers.serving(list(candidates))
    for router in routers:
        # A copy made by a router elsewhere is a source job here.
        here = {each.name for each in routers if each.source == router.source}
        survey, jobs = (
            Survey(ctx, router),
            [job for job in candidates[router.source] if job.ad.text("RoutedBy") not in here],
        )
        try:
            fits = ctx.services.routers.fits(router, [job.id for job in jobs]) if jobs else {}
        except PoolError:
            unknown = RouteFit(admitted=True, undecided=tuple(route.name for route in router.routes))
            fits = {job.id: unknown for job in jobs if router.is_ce}
        for job in jobs:
            fit = fits.get(job.id)
            if fit is None or (job.key in claims and not fit.routes):
                continue
            if job.status is Status.HELD or is_routers(router, job, fit):
                claims[job.key] = survey, job, fit
    return list(claims.values())


def examine_unrouted(ctx: Context, group: Waiting) -> Diagnosis:
    survey, judged, jobs = group.survey, group.verdict, group.jobs
    if judged.kind == "new":
        words = f"{name_jobs(jobs)}: just arrived, and about to be passed on by route {judged.route}."
        return Diagnosis(remarks=[text(words)])
    state = survey.states[judged.route] if judged.route else None
    is_also_down = judged.kind == "no-route" and survey.router.presence == "missing"
    remarks = [note("Besides, the job router seems not to be running.")] if is_also_down else []
    remarks += owner_only(unrouted_parts(survey, judged, group.fit, jobs[0])) if sees_internals(ctx) else []
    return Diagnosis([word(ctx.rulebook, survey.router, judged, group.fit, state, jobs)], remarks)
