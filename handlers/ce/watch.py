"""Tells the staff when a CE's daemon vanishes or a route starts failing: once, and again when it is over."""

from dataclasses import dataclass, replace

from handlers.ce.status import absence, name_of, routers_in
from handlers.core.context import Context, Services
from handlers.core.invocation import runs
from handlers.core.ports.ce import Daemon, Trouble
from handlers.core.ports.pool import PoolError, Selection
from handlers.core.reply import Button, Message, Part, headline, owner_only, text
from handlers.diagnosis.router_checks import daemon_steps, failure_parts, log_folder
from handlers.diagnosis.unrouted import waiting_for_routers
from handlers.lookup.router_state import Survey
from handlers.send import outbox
from rules.ce.routes import USUAL_UPDATE_INTERVAL, Router
from rules.model.job import Status
from rules.text.units import count, duration

_COLLECTOR = "collector"
_COLLECTOR_PATIENCE = 600
_MOST_GIVEN_BACK = 200
_FAILING = ("refused", "failing")


@dataclass(frozen=True)
class Sighting:
    parts: list[Part]
    button: Button
    patience: float  # for how long it must last before anyone is told


# By subject. None means that it could not be checked, so a trouble neither starts nor ends.
Sightings = dict[str, Sighting | None]


def watch_ces(services: Services) -> None:
    settings, ctx = services.settings, services.own_context()
    if not (settings.staff_channel or settings.staff):
        return
    troubles = services.store.ce.troubles()
    for pool in settings.pools:
        known = {trouble.subject: trouble for trouble in troubles if trouble.pool == pool.name}
        routers = routers_in(ctx, pool.name)
        if pool.ce or routers or known:
            seen = _look(ctx, pool.name, routers, list(known))
            for subject in known.keys() - seen.keys():
                _end(services, known[subject])
            for subject, sighting in seen.items():
                if sighting:
                    _go_on(services, known.get(subject) or Trouble(pool.name, subject, ctx.now), sighting)


def _look(ctx: Context, pool: str, routers: list[Router], known: list[str]) -> Sightings:
    name, status = name_of(ctx.settings, pool), runs("CE status", "ce status", arguments=pool)
    folder = log_folder(ctx, pool, next(iter(routers), None))
    try:
        daemons = ctx.services.routers.daemons(pool)
        blind = "lists none of its daemons" if all(daemon.presence == "unknown" for daemon in daemons) else ""
    except PoolError as error:
        daemons, blind = [], str(error)
    if blind:
        words = headline(f"The collector of {name} {blind}, so I cannot tell whether the CE works.")
        sighting = Sighting([words, *daemon_steps([_COLLECTOR], folder)], status, _COLLECTOR_PATIENCE)
        return dict.fromkeys(known) | {_COLLECTOR: sighting}
    seen: Sightings = {}
    for daemon in daemons:
        # So long may a restarted collector go without hearing from a daemon that is well.
        interval = routers[0].update_interval if routers and daemon.role == "job router" else USUAL_UPDATE_INTERVAL
        if _has_vanished(daemon, interval):
            seen[daemon.role] = Sighting(
                [headline(absence(ctx, daemon, name).summary), *daemon_steps([daemon.role], folder)], status, interval
            )
        elif daemon.presence != "running":
            seen.setdefault(daemon.role, None)
    if seen.keys() - {"master"} or not routers:
        return dict.fromkeys(subject for subject in known if subject.startswith("route ")) | seen
    for router in routers:
        seen |= _failing_routes(Survey(ctx, router), name)
    return seen


def _has_vanished(daemon: Daemon, interval: float) -> bool:
    """One that still reports to the collector is only out of my reach."""
    return daemon.presence == "missing" or (daemon.presence == "silent" and daemon.quiet_for > interval)


def _failing_routes(survey: Survey, ce_name: str) -> Sightings:
    ctx, source = survey.ctx, survey.router.source
    selection = Selection(statuses=[Status.IDLE], where={"Managed": ["Schedd"]})
    attributes = ["Managed", "RoutedToJobId", "RoutedBy", "JobUniverse", "EnteredCurrentStatus"]
    found = ctx.pool.queue(selection, attributes, on=[source], limit=_MOST_GIVEN_BACK)
    groups = waiting_for_routers(ctx, found.jobs)
    seen: Sightings = {}
    for route, state in survey.states.items():
        stuck = sum(len(each.jobs) for each in groups if each.verdict.route == route and each.verdict.kind in _FAILING)
        if state.failing or stuck:
            waiting = [text(f"The router has given back {count(stuck, 'job')}.")] if stuck else []
            words = headline(f"Route {route} of {ce_name} fails to submit jobs to the batch system.")
            parts = [words, *waiting, *owner_only(failure_parts(survey, state))]
            seen[f"route {route}"] = Sighting(parts, runs("Routes", "routes", arguments=source.pool), patience=1)
        elif not found.answered or state.throttled or (survey.log_path and survey.log.problem):
            seen[f"route {route}"] = None
    return seen


def _go_on(services: Services, trouble: Trouble, sighting: Sighting) -> None:
    if trouble.told:
        return
    services.store.ce.keep(trouble)  # first, so that a restart here finds the same key
    if services.clock() - trouble.since >= sighting.patience:
        _tell_staff(services, trouble, Message(sighting.parts, [sighting.button]), "began")
        services.store.ce.keep(replace(trouble, told=True))


def _end(services: Services, trouble: Trouble) -> None:
    if trouble.told:
        name = name_of(services.settings, trouble.pool)
        subject, lasted = trouble.subject, duration(services.clock() - trouble.since)
        if subject.startswith("route "):
            words = f"I see no more failures on {subject} of {name}. They began {lasted} ago."
        else:
            words = f"The {subject} of {name} is back, after {lasted}."
        _tell_staff(services, trouble, Message([text(words)]), "ended")
    services.store.ce.drop(trouble)


def _tell_staff(services: Services, trouble: Trouble, message: Message, event: str) -> None:
    """A channel may hold others than staff, so there the log's lines stay behind the button."""
    key = f"ce/{trouble.pool}/{trouble.subject}/{trouble.since:.0f}/{event}"
    if services.settings.staff_channel:
        outbox.tell_staff(services, key, message)
    else:
        for person in services.settings.staff:
            outbox.send(services, person, message, key=f"{key}/{person}")
