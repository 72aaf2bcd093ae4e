"""What staff are told beside an answer: evidence from configuration and logs, and the next steps."""

import re

from handlers.core.context import Context
from handlers.core.reply import Part, code, note, quote, text, unchecked
from handlers.lookup.router_state import Survey
from rules.ce.routes import SOURCE_CONSTRAINT, RouteFit, Router
from rules.ce.unrouted import RouteState, WhyUnrouted
from rules.engine.case import Case
from rules.expr.shell import condor
from rules.model.job import Job
from rules.text.units import clip, count

USUAL_LOGS = "/var/log/condor-ce"
_LOGS = {"master": "MasterLog", "collector": "CollectorLog", "schedd": "SchedLog", "job router": "JobRouterLog"}
_MOST_ROUTES_QUOTED = 6
_LONGEST_CLAUSE = 200


def daemon_steps(roles: list[str], folder: str) -> list[Part]:
    logs = dict.fromkeys(f"{folder}/{_LOGS[role]}" for role in [*roles, "master"])
    return [
        text(f"Read the end of {', then '.join(logs)}."),
        text(
            "If it runs but cannot report, the usual causes are an expired host certificate, outdated CAs or CRLs, "
            "a mapfile that does not map the host, and the network. ALL_DEBUG = D_SECURITY shows which."
        ),
        code(
            "# 1. A job runs when submitted on the CE's host:",
            "#    sbatch, qsub, bsub or condor_submit",
            "# 2. All four daemons are listed",
            "condor_ce_status -any",
            "# 3. The name and address agree",
            "condor_ce_host_network_check",
            "# 4. End to end: from the CE, then from outside",
            "condor_ce_trace CE_HOST",
        ),
    ]


def log_folder(ctx: Context, pool: str, router: Router | None) -> str:
    ce = ctx.settings.pool(pool).ce
    return (router and router.log.rpartition("/")[0]) or str((ce and ce.logs) or USUAL_LOGS)


def failure_parts(survey: Survey, state: RouteState, job: Job | None = None) -> list[Part]:
    """The last failure on a route, the job's own if it has one, with what the rules advise."""
    failures = sorted(state.failures, key=lambda failure: not (job and failure.job == job.id))
    said = failures[0].lines if failures else state.refused[-1].ad.text("HoldReason") if state.refused else ""
    if not said:
        other_log = (
            f"the SchedLog of {survey.router.destination}" if survey.router.destination else "the GridmanagerLog"
        )
        return [
            *unread_log(survey),
            text(
                f"Look for “JobRouter failure” in the JobRouterLog, and for errors in {other_log}. "
                "Check that the owner can submit from that host."
            ),
        ]
    if not survey.ctx.rulebook.rule_for(Case(said)):
        return [quote(said)]
    finding = survey.ctx.rulebook.explain(Case(said))
    commands = [command for fix in finding.fixes for command in fix.commands]
    return [quote(said), text(" ".join([finding.summary, *finding.advice])), *([code(*commands)] if commands else [])]


def unread_log(survey: Survey) -> list[Part]:
    problem = survey.log.problem
    return [unchecked(f"I could not check for failures: the JobRouterLog {problem}.")] if problem else []


def unrouted_parts(survey: Survey, verdict: WhyUnrouted, fit: RouteFit, job: Job) -> list[Part]:
    router = survey.router
    if verdict.kind in ("stopped", "silent"):
        folder = log_folder(survey.ctx, router.source.pool, router)
        return [text(f"Read the end of {folder}/JobRouterLog, then the MasterLog. “ce status” has the checklist.")]
    if verdict.kind in ("no-route", "undecided"):
        return _misses(router, fit, job)
    state = survey.states[verdict.route]
    if verdict.kind == "full":
        values = {"MaxJobs": state.route.max_jobs, "MaxIdleJobs": state.route.max_idle}
        limit = f"{verdict.route} is at {state.limit} = {values.get(state.limit, router.max_jobs):,}."
        return [quote(limit), code(f"{router.tools}_router_q")]
    return unread_log(survey) if verdict.kind == "room" else failure_parts(survey, state, job)


def _misses(router: Router, fit: RouteFit, job: Job) -> list[Part]:
    lines = [
        f"{'The source constraint' if name == SOURCE_CONSTRAINT else name} needs {clip(clause, _LONGEST_CLAUSE)}"
        for name, clause in fit.misses.items()
    ]
    if len(lines) > _MOST_ROUTES_QUOTED:
        lines[_MOST_ROUTES_QUOTED:] = [f"And {count(len(lines) - _MOST_ROUTES_QUOTED, 'more route')}."]
    parts = [quote("\n".join(lines))] if lines else []
    if not router.routes and router.complete:
        parts.append(text("The router has no route that it can use: see JOB_ROUTER_ROUTE_NAMES."))
    for route in router.routes:
        if not route.sees_target and re.search(r"\btarget\.", fit.misses.get(route.name, ""), re.IGNORECASE):
            parts.append(text(f"In route {route.name}, TARGET is undefined: write the attribute's name alone."))
    try_it = f"{router.tools}_job_router_info -match-jobs -ignore-prior-routing -diagnostic -jobads -"
    parts.append(code(f"{condor('q', router.tools_schedd, '-l', str(job.id))} | {try_it}"))
    return [*parts, note("With debug() around a route's requirements, the JobRouterLog shows each step.")]
