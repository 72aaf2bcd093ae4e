"""Reads routes in both syntaxes, and tries jobs against them as the job router does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import classad2

from rules.bindings.ads import evaluate, is_true, to_classad, to_plain
from rules.ce.routes import SOURCE_CONSTRAINT, Route, RouteFit, Router, route_of, statements
from rules.expr.expressions import attribute_names, clauses, functions
from rules.expr.syntax import TOKEN
from rules.model.job import Ad, Job, JobId, literal

_LAST_VERSION_WITH_ENTRIES = (24, 0)
_PRIVATE = frozenset({"args", "arguments", "env", "environment"})


def read_routes(config: Mapping[str, str], version: str) -> tuple[tuple[Route, ...], bool]:
    """The routes in the order in which they are tried, and whether they are all that there are."""
    routes: dict[str, Route] = {}
    complete = True
    if _uses_entries(config, version):
        complete = not {"JOB_ROUTER_ENTRIES_FILE", "JOB_ROUTER_ENTRIES_CMD"} & set(config)
        for entry in _entries(config.get("JOB_ROUTER_ENTRIES", "")):
            if route := _classad_route(entry, config):
                routes[route.name.upper()] = route
            complete &= route is not None
    names = config.get("JOB_ROUTER_ROUTE_NAMES", "").replace(",", " ").split()
    for name in names:
        text = config.get(f"JOB_ROUTER_ROUTE_{name.upper()}", "").strip()
        if text.startswith(("[", "/*")):
            if route := _classad_route(text, config, name):
                routes[name.upper()] = route
            complete &= route is not None
        elif text:
            routes[name.upper()] = route_of(name, _worked_out(statements(text)), config, sees_target=False)
    order = dict.fromkeys(map(str.upper, names)) or routes
    return tuple(routes[name] for name in order if name in routes), complete


def _uses_entries(config: Mapping[str, str], version: str) -> bool:
    wanted = config.get("JOB_ROUTER_USE_DEPRECATED_ROUTER_ENTRIES", "true").lower() in ("true", "yes", "1")
    number = re.search(r"(\d+)\.(\d+)", version)
    return wanted and not (number and (int(number[1]), int(number[2])) > _LAST_VERSION_WITH_ENTRIES)


def _entries(text: str) -> Iterator[str]:
    depth = start = 0
    for token in TOKEN.finditer(text):
        if token[0] == "[":
            start, depth = start if depth else token.start(), depth + 1
        elif token[0] == "]" and depth:
            depth -= 1
            if not depth:
                yield text[start : token.end()]
    if depth:
        yield text[start:]


def _classad_route(text: str, config: Mapping[str, str], name: str = "") -> Route | None:
    merged = classad2.ClassAd()
    with suppress(classad2.ClassAdException, ValueError):
        merged.update(classad2.ClassAd(config.get("JOB_ROUTER_DEFAULTS", "[]")))
    try:
        merged.update(classad2.ClassAd(text))
    except (classad2.ClassAdException, ValueError):
        return None
    ad = to_plain(merged)
    settings = {key.lower(): ad.stored(key) or "" for key in ad}
    name = name or ad.text("Name") or ad.text("GridResource")
    return route_of(name, _worked_out(settings), config, sees_target=True)


def _worked_out(settings: dict[str, str]) -> dict[str, str]:
    """A limit may be a sum, such as 2 * 500."""
    limits = (key for key in ("maxjobs", "maxidlejobs") if key in settings)
    return settings | {key: literal(evaluate(settings[key], classad2.ClassAd())) for key in limits}


def deciding_attributes(router: Router) -> list[str]:
    return attribute_names(" ".join([router.constraint, *(route.requirements for route in router.routes)]))


def fits(router: Router, jobs: Sequence[Job]) -> dict[JobId, RouteFit]:
    """Jobs that agree in the deciding attributes are tried once."""
    names = deciding_attributes(router)
    tried: dict[object, RouteFit] = {}
    result = {}
    for job in jobs:
        indirect = any(job.ad.spelling(name) in job.ad.expressions for name in names)
        kind = job.id if indirect else tuple(job.ad.stored(name) for name in names)
        if kind not in tried:
            tried[kind] = _fit(router, job.ad)
        result[job.id] = tried[kind]
    return result


def _only_routers_can_tell(text: str) -> bool:
    return "$(" in text or bool(functions(text) & {"usermap", "userhome"})


def _fit(router: Router, ad: Ad) -> RouteFit:
    job, as_target = to_classad(ad), to_classad(ad)

    def miss(expression: str, sees_target: bool) -> str:
        target = as_target if sees_target else None
        if is_true(expression, job, target):
            return ""
        decidable = (clause for clause in clauses(expression) if not _only_routers_can_tell(clause))
        return next((clause for clause in decidable if not is_true(clause, job, target)), "")

    misses = {route.name: miss(route.requirements, route.sees_target) for route in router.routes}
    possible = [route for route in router.routes if not misses[route.name]]
    undecided = tuple(route.name for route in possible if _only_routers_can_tell(route.requirements))
    refused = miss(router.constraint or "true", sees_target=True)
    misses = {SOURCE_CONSTRAINT: refused} if refused else {name: clause for name, clause in misses.items() if clause}
    named = [name for name in attribute_names(" ".join(misses.values())) if name.lower() not in _PRIVATE]
    return RouteFit(
        admitted=not refused,
        routes=() if refused else tuple(route.name for route in possible if route.name not in undecided),
        undecided=() if refused else undecided,
        misses=misses,
        values={name: evaluate(name, job) for name in named},
    )
