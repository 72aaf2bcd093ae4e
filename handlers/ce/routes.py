"""routes: each route's use against its limits."""

from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.reply import Part, Refusal, Reply, code, headline, note, owner_only, table, text
from handlers.diagnosis.router_checks import failure_parts, unread_log
from handlers.lookup.locate import gap_notes, schedds_called
from handlers.lookup.router_state import Survey
from rules.ce.unrouted import RouteState
from rules.text.units import clip, count, listing

_LONGEST_REQUIREMENTS = 300


def routes(ctx: Context, asked: Invocation) -> Reply:
    directory = ctx.pool.directory()
    hint = asked.jobs.schedd or next(
        (pool.name for pool in ctx.settings.pools if pool.name in asked.arguments.split()), ""
    )
    routers = ctx.services.routers.serving(schedds_called(ctx, hint) or directory.schedds, fresh=True)
    if not routers:
        raise Refusal("I found no job router.", *gap_notes(directory.gaps))
    parts = [part for router in routers for part in _of_router(Survey(ctx, router))]
    stopped = any(router.presence != "running" for router in routers)
    return Reply(owner_only([*parts, *gap_notes(directory.gaps)]), [runs("CE status", "ce status")] * stopped)


def condition(state: RouteState) -> str:
    words = {"failing": state.failing, "throttled": state.throttled, "full": state.limit}
    return listing([word for word, holds in words.items() if holds])


def _of_router(survey: Survey) -> list[Part]:
    router, states = survey.router, list(survey.states.values())
    onward = f" to {router.destination}" if router.destination else ""
    parts = [headline(f"{count(len(states), 'route')} from {router.source.name}{onward}")]
    if router.presence != "running":
        how = "is not running" if router.presence == "missing" else "could not be asked"
        parts.append(text(f"The job router {how}. These are the routes in its schedd's configuration."))
    if states:
        parts.append(table([("route", "jobs", "idle", ""), *map(_row, states)]))
        parts.append(code(*map(_definition, states)))
    for state in states:
        if state.failing:
            parts += [text(f"{state.route.name} is failing:"), *failure_parts(survey, state)]
    if router.max_jobs >= 0:
        parts.append(note(f"All routes together take at most {count(router.max_jobs, 'job')}."))
    if any(state.use is None for state in states):
        where = "did not answer" if survey.destination else "is in none of my pools (set ce.local_pool)"
        parts.append(note(f"I could not count the jobs: the schedd that they are routed to {where}."))
    if not router.complete:
        parts.append(note("There are more routes, which come from a file or a command or cannot be parsed."))
    return [*parts, *unread_log(survey)]


def _row(state: RouteState) -> tuple[str, ...]:
    route, use = state.route, state.use
    jobs, idle = (f"{use.jobs:,}", f"{use.idle:,}") if use else ("?", "?")
    idle += f"/{route.max_idle:,}" if route.max_idle >= 0 else ""
    return route.name, f"{jobs}/{route.max_jobs:,}", idle, condition(state)


def _definition(state: RouteState) -> str:
    route = state.route
    takes = "any job" if route.requirements == "true" else clip(route.requirements, _LONGEST_REQUIREMENTS)
    return f"{route.name}{f' ({route.grid_resource})' if route.grid_resource else ''}: {takes}"
