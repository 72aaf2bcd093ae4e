"""Tells the staff when a CE's daemon vanishes or a route fails or holds jobs: once, and again when it is over."""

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
from rules.model.codes import HoldCode
from rules.model.job import Status
from rules.text.units import count, duration

_COLLECTOR = "collector"
_COLLECTOR_PATIENCE = 600
_MOST_GIVEN_BACK = 200
_MOST_HELD = 2000
_FULL = " (full)"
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
    # A router that has only just come back has not yet counted the jobs on its routes.
    if seen.keys() - {"master"} or not routers or "job router" in known:
        return dict.fromkeys(subject for subject in known if subject.startswith("route ")) | seen
    for router in routers:
        survey = Survey(ctx, router)
        seen |= _failing_routes(survey, name) | _full_routes(survey, name)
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


def _full_routes(survey: Survey, ce_name: str) -> Sightings:
    """A full route is no trouble until jobs are held for waiting on it."""
    ctx, source = survey.ctx, survey.router.source
    if not (full := {route: state.limit for route, state in survey.states.items() if state.limit}):
        return {f"route {route}{_FULL}": None for route, state in survey.states.items() if state.use is None}
    selection = Selection(statuses=[Status.HELD], where={"HoldReasonCode": [HoldCode.SYSTEM_POLICY.value]})
    attributes = ["HoldReason", "Managed", "RoutedToJobId", "RoutedBy", "JobUniverse", "EnteredCurrentStatus"]
    found = ctx.pool.queue(selection, attributes, on=[source], limit=_MOST_HELD)
    groups = [each for each in waiting_for_routers(ctx, found.jobs) if each.verdict.kind == "full"]
    seen: Sightings = {} if found.answered else {f"route {route}{_FULL}": None for route in full}
    for route, limit in full.items():
        if held := sum(len(each.jobs) for each in groups if each.verdict.route == route):
            words = headline(f"Route {route} of {ce_name} is full, and jobs are being held for waiting on it.")
            parts = [words, text(f"It is at its {limit}, with {count(held, 'job')} held so far.")]
            seen[f"route {route}{_FULL}"] = Sighting(parts, runs("Routes", "routes", arguments=source.pool), patience=0)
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
        if subject.endswith(_FULL):
            words = f"Jobs are no longer held for the full {subject.removesuffix(_FULL)} of {name}, after {lasted}."
        elif subject.startswith("route "):
            words = f"I see no more failures on {subject} of {name}. They began {lasted} ago."
        else:
            words = f"The {subject} of {name} is back, after {lasted}."
        _tell_staff(services, trouble, Message([text(words)]), "ended")
    services.store.ce.drop(trouble)


def _tell_staff(services: Services, trouble: Trouble, message: Message, event: str) -> None:
    """A channel may hold others than staff, so there the log's lines stay behind the button."""
    key = f"ce/{trouble.pool}/{trouble.subject}/{trouble.since:.0f}/{event}"
    outbox.alert_staff(services, key, message)
