"""ce status: whether a CE's four daemons are there, and what to check if one is not."""

from handlers.ce.routes import condition
from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.ports.ce import Daemon
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Part, Reply, headline, note, owner_only, table, text
from handlers.core.settings import Settings
from handlers.diagnosis.router_checks import daemon_steps, log_folder
from handlers.lookup.router_state import Survey, sees_internals
from handlers.present.findings import what_to_do
from rules.ce.routes import Router
from rules.model.finding import Finding

_WORDS = {"running": "up", "silent": "no answer", "missing": "missing", "unknown": "not known"}
_EFFECTS = {
    "master": "Nothing restarts a daemon that stops.",
    "schedd": "No job can be submitted.",
    "job router": "New jobs stay idle, and reach no batch system.",
}


def name_of(settings: Settings, pool: str) -> str:
    return "the CE" if len(settings.pools) == 1 or pool == "ce" else f"the CE {pool}"


def routers_in(ctx: Context, pool: str, *, fresh: bool = False) -> list[Router]:
    schedds = [schedd for schedd in ctx.pool.directory().schedds if schedd.pool == pool]
    return ctx.services.routers.serving(schedds, fresh=fresh)


def ce_status(ctx: Context, asked: Invocation) -> Reply:
    pools = ctx.settings.pools
    chosen = (
        [pool for pool in pools if pool.name in asked.arguments.split()] or [pool for pool in pools if pool.ce] or pools
    )
    replies = [_status(ctx, pool.name) for pool in chosen]
    buttons = {button.label: button for reply in replies for button in reply.buttons}
    return Reply(
        [part for reply in replies for part in reply.parts],
        list(buttons.values()),
        [finding for reply in replies for finding in reply.findings],
    )


def _status(ctx: Context, pool: str) -> Reply:
    name = name_of(ctx.settings, pool)
    try:
        daemons = ctx.services.routers.daemons(pool)
    except PoolError as error:
        down = ctx.rulebook.finding("ce-collector-down", ce=name, error=str(error))
        more = text("The CE may be down, or a firewall may block its port, 9619, from where I run.")
        return _trouble(ctx, pool, None, {"collector": down}, [more])
    if all(daemon.presence == "unknown" for daemon in daemons):
        down = ctx.rulebook.finding("ce-collector-down", ce=name)
        more = text("If it has just restarted, they report again within 5 minutes. If not, it is refusing them.")
        return _trouble(ctx, pool, None, {"collector": down}, [more])
    routers = routers_in(ctx, pool, fresh=True)
    rows = table(
        [("collector", "up", ""), *((each.role, _WORDS[each.presence], each.name) for each in daemons)], headed=False
    )
    absent = [daemon for daemon in daemons if daemon.presence != "running"]
    has_schedd = any(daemon.role == "schedd" and daemon.presence == "running" for daemon in daemons)
    has_router = routers or any(daemon.role == "job router" and daemon.name for daemon in daemons)
    if has_schedd and not has_router and not ctx.settings.pool(pool).ce:
        return Reply(
            [headline(f"Pool {pool} is no HTCondor-CE: it has no job router, and I see none configured."), rows]
        )
    if absent:
        more_parts = [text(" ".join(dict.fromkeys(_EFFECTS[daemon.role] for daemon in absent))), rows]
        if any(daemon.presence == "missing" for daemon in absent):
            more_parts.append(note("After the collector restarts, a running daemon can be missing for 5 minutes."))
        findings = {daemon.role: absence(ctx, daemon, name) for daemon in absent}
        return _trouble(ctx, pool, next(iter(routers), None), findings, more_parts)
    parts = [headline(f"All four daemons of {name} are up."), rows]
    if not sees_internals(ctx):
        return Reply(parts)
    states = [state for router in routers for state in Survey(ctx, router).states.values()]
    if troubled := [f"Route {state.route.name} is {condition(state)}." for state in states if condition(state)]:
        parts += owner_only([text(" ".join(troubled))])
    parts.append(note("If submissions fail and the SchedLog shows nothing of them, check the firewall on port 9619."))
    return Reply(parts, [runs("Routes", "routes")])


def absence(ctx: Context, daemon: Daemon, ce_name: str) -> Finding:
    rule_id = f"ce-{daemon.role.replace(' ', '-')}-down"
    return ctx.rulebook.finding(rule_id, ce=ce_name, role=daemon.role, listed=daemon.presence != "missing")


def _trouble(ctx: Context, pool: str, router: Router | None, by_role: dict[str, Finding], more: list[Part]) -> Reply:
    findings = list(by_role.values())
    advice = dict.fromkeys(part for finding in findings for part in what_to_do(ctx, finding))
    steps = owner_only(daemon_steps(list(by_role), log_folder(ctx, pool, router))) if sees_internals(ctx) else []
    return Reply([headline(" ".join(each.summary for each in findings)), *more, *advice, *steps], findings=findings)
