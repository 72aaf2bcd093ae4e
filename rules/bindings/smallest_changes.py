"""The smallest changes that let a job run. None is offered that was not tried on a copy of the job."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.bindings.match import Match
from rules.bindings.obstacles import conflicting, obstacle, offered, open_to_job
from rules.bindings.slots import Slots
from rules.expr.expressions import (
    EQUALITIES,
    ORDERINGS,
    all_of,
    as_reference,
    attribute_names,
    attribute_tests,
    branches,
    clauses,
    constant,
    renamed,
)
from rules.idle.matching import REQUESTS, Remedy, memory_meant
from rules.idle.needs import need_in
from rules.model.finding import Change
from rules.model.job import Value, literal
from rules.text.spelling import near_spellings

_MOST = 2
_MOST_TRIES = 12
_FAR_TOO_MANY = 4  # times the largest machine's CPUs, which says nothing of what the program can use
_DISK_MARGIN = 0.95  # free disk changes from one update to the next
_FOR_ANY_JOB = [f"TARGET.{resource} >= {request}" for request, resource in REQUESTS.items() if resource != "GPUs"]
_PLATFORM = ("arch", "opsys")


def for_own_requirements(match: Match) -> list[Remedy]:
    """Where no slot meets the job's Requirements. Each clause in conflict is tried as the one that gives way."""
    if match.clauses == ["false"]:
        return _tried(match, Change(requirements=all_of(_FOR_ANY_JOB)), [("false", all_of(_FOR_ANY_JOB))])
    found = []
    for start in dict.fromkeys([open_to_job(match), match.table.all]):
        for last in conflicting(match)[:_MOST_TRIES]:
            order = sorted(match.clauses, key=lambda text: (text == last, not _is_platform(match, text)))
            found += _giving_way(match, order, start)
        if found:
            break
    distinct = {repr(remedy.change): remedy for remedy in found}.values()
    return sorted(distinct, key=_size)[:_MOST]


def _size(remedy: Remedy) -> tuple[int, ...]:
    drops = sum(not after for _, after in remedy.rewrites)
    return len(remedy.rewrites) + len(remedy.change.values), drops, -remedy.fit.fitting


def _is_platform(match: Match, text: str) -> bool:
    return any(name in _PLATFORM for name in match.reads(text, of_job=True)[0])


def _giving_way(match: Match, order: Sequence[str], slots: Slots) -> list[Remedy]:
    """Keeps clauses in this order while any slot is left, and mends or drops the others."""
    yielding: list[str] = []
    for text in order:
        left = slots & match.meeting([text])
        slots, yielding = (left, yielding) if left else (slots, [*yielding, text])
    values: dict[str, int] = {}
    rewrites = []
    for text in yielding:
        if (request := _request_in(text)) and (amount := _to_ask_for(match, request, slots)):
            values[request] = amount
            slots &= match.after(Change(values)).meeting([text])
        else:
            mended = next((each for each in _mended(match, text, slots) if slots & match.meeting([each])), "")
            if not mended and need_in(text):
                return []
            rewrites.append((text, mended))
            slots &= match.meeting([mended or "true"])
    change = Change(values)
    if len(rewrites) == 1:
        change = Change(values, drop_clause=rewrites[0][0], add_clause=rewrites[0][1])
    elif rewrites:
        texts = (dict(rewrites).get(text, text) for text in match.clauses)
        change = Change(values, requirements=all_of([text for text in texts if text]))
    if remedies := _tried(match, change, rewrites):
        return remedies
    return [
        Remedy(replace(change, values={**values, **further.change.values}), further.fit, tuple(rewrites))
        for further in smaller_requests(match.after(change))[:1]
    ]


def _tried(match: Match, change: Change, rewrites: Sequence[tuple[str, str]]) -> list[Remedy]:
    fit = match.after(change).fit
    return [Remedy(change, fit, tuple(rewrites))] if fit.fitting else []


def _request_in(text: str) -> str | None:
    """The request, if the clause is the one that condor_submit writes for it."""
    for _, (left, operator, right) in attribute_tests(text):
        for request, resource in REQUESTS.items():
            if operator == ">=" and attribute_names(f"{left} {right}".lower()) == [resource.lower(), request.lower()]:
                return request
    return None


def _to_ask_for(match: Match, request: str, slots: Slots) -> int | None:
    """The most there is. After a slip of units that would only make the job wait for a whole machine."""
    most = next(iter(_amounts(request, offered(match, REQUESTS[request], slots))), None)
    asked = match.job_value(request)
    if request == "RequestCpus" and most and isinstance(asked, int) and asked > _FAR_TOO_MANY * most:
        return 1 if slots & open_to_job(match.after(Change({request: 1}))) else most
    return (request == "RequestMemory" and memory_meant(asked, most)) or most


def _amounts(request: str, values: Sequence[Value]) -> list[int]:
    numbers = [value for value in values if isinstance(value, int | float)]
    return [
        int(number * _DISK_MARGIN) // 1024 * 1024 if request == "RequestDisk" else int(number) for number in numbers
    ]


def _mended(match: Match, text: str, slots: Slots) -> Iterator[str]:
    """What the clause may have meant."""
    offers = obstacle(match, text, slots).offers
    yield from (renamed(text, offer.attribute, offer.near) for offer in offers if offer.near)
    for named, (left, operator, right) in attribute_tests(text):
        wanted, values = constant(right), offered(match, named.name, slots)
        if not values:
            continue
        if operator in ORDERINGS and type(wanted) in (int, float):
            yield f"{left} >= {literal(values[0])}" if ">" in operator else f"{left} <= {literal(values[-1])}"
        elif operator in EQUALITIES and not isinstance(wanted, bool):
            close = near_spellings(right.strip('"'), (value for value in values if isinstance(value, str)), 70)
            if close or named.name.lower() in _PLATFORM:
                yield f"{left} {operator} {literal(close[0] if close else values[0])}"


def smaller_requests(match: Match, *, now: bool = False) -> list[Remedy]:
    """For each request, the largest below it with which some machine would take the job, or would have room `now`."""
    found = []
    for request, resource in REQUESTS.items():
        asked = match.job_value(request)
        if not isinstance(asked, int | float) or asked <= 1:
            continue
        least = match.after(Change({request: 1}))
        slots = least.free if now else least.meeting(least.clauses)
        amounts = {*_amounts(request, offered(match, resource, slots, now=now)[:_MOST_TRIES])}
        amounts |= {*_limits(match, request, slots)} if slots else set()
        for amount in sorted((each for each in amounts if 0 < each < asked), reverse=True)[: 2 * _MOST_TRIES]:
            fit = match.after(change := Change({request: amount})).fit
            if fit.free if now else fit.fitting:
                found.append(Remedy(change, fit))
                break
    return found[:_MOST]


def _limits(match: Match, request: str, slots: Slots) -> Iterator[int]:
    """The bounds that the slots' own conditions put on a request."""
    for condition in match.table.conditions:
        for text in (part for branch in branches(condition) for part in clauses(branch)):
            for named, (_, operator, right) in attribute_tests(text):
                if named.name.lower() == request.lower():
                    other = as_reference(right)
                    if other and other.name.lower() == REQUESTS[request].lower():
                        continue
                    for bound in offered(match, other.name, slots)[:_MOST_TRIES] if other else [constant(right)]:
                        if isinstance(bound, int | float):
                            yield math.ceil(bound) - 1 if operator == "<" else int(bound)


def needless_clauses(match: Match) -> list[Remedy]:
    """The owner's own clauses that alone keep a waiting job from machines with room."""
    found = []
    for text in match.clauses:
        names = match.reads(text, of_job=True)[0]
        generated = _request_in(text) or _is_platform(match, text) or any(name.startswith("has") for name in names)
        if not (generated or need_in(text)) and match.meeting([text]) < match.table.all:
            found += _tried(match, Change(drop_clause=text), [(text, "")])
    return [remedy for remedy in found if remedy.fit.free][:_MOST]
