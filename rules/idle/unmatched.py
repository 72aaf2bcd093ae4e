"""Why no machine will run a job, in words: its own Requirements, or theirs."""

from collections.abc import Sequence

from rules.engine.rulebook import Rulebook, Values
from rules.expr.expressions import as_reference, attribute_tests, branches, clauses, comparison, constant
from rules.idle.matching import Analysis, Obstacle, Offer, Rejection, Remedy, memory_meant
from rules.idle.needs import need_in
from rules.idle.remedies import action, amount, figure, fix_for, resource_in, shown, submit_lines
from rules.model.finding import Finding
from rules.model.job import Job
from rules.model.usage import Usage
from rules.text.units import agree, count, listing, megabytes

_OPERATORS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least", "!=": "not", "=!=": "not"}
_NOUNS = {"memory": "memory", "disk": "disk", "cpus": "CPUs", "gpus": "GPUs"}
_SLIPS = {
    "unit": " That looks like a slip: a request_memory without a unit is in MB.",
    "gigabytes": " That looks like a slip: GB where MB was meant.",
}
_MOST_GIGABYTES_TYPED = 32_768  # a larger figure was meant in bytes


def never_matched(
    rulebook: Rulebook, analysis: Analysis, jobs: Sequence[Job], *, glideins: bool, flocks_to: Sequence[str] = ()
) -> Finding:
    """For an analysis in which no machine would run the first of the jobs, even if it were empty."""
    rule_id, values = _rejected(analysis) if analysis.wanted else _unmet(analysis)
    values |= {"machines": analysis.fit.machines, "glideins": glideins, "flocks_to": flocks_to}
    if remedies := [remedy for remedy in analysis.remedies if _leaves_enough(remedy, jobs[0])]:
        best = remedies[0]
        values |= {"remedy": action(best), "fitting": best.fit.fitting, "submit_lines": submit_lines(best)}
    values["has_used_more"] = bool(analysis.remedies and not remedies)
    return rulebook.finding(rule_id, jobs, fixes=[fix_for(remedy, jobs) for remedy in remedies], **values)


def _leaves_enough(remedy: Remedy, job: Job) -> bool:
    usage, values = Usage(job.ad), remedy.change.values
    used = {"RequestMemory": usage.memory, "RequestDisk": usage.disk}
    return all(values[name] >= (need or 0) for name, need in used.items() if name in values)


def _unmet(analysis: Analysis) -> tuple[str, Values]:
    obstacles = analysis.obstacles
    values: Values = {
        "obstacles": obstacles,
        "clauses": [f"the need for {each.gpus}" if each.gpus else shown(each.text) for each in obstacles],
    }
    if obstacles[0].text.lower() == "false":
        return "idle-requirements-false", values | {"only_clause": len(analysis.clauses) == 1}
    if obstacles[0].machines:
        return "idle-clauses-conflict", values | {"offers": [*map(_offer, obstacles[-1].offers)]}
    values |= {"reasons": [*map(_obstacle, obstacles)], "hints": [*dict.fromkeys(filter(None, map(_hint, obstacles)))]}
    return "idle-clause-unmet", values | {"resource": _NOUNS.get(resource_in(_request(obstacles[0])))}


def _request(obstacle: Obstacle) -> str:
    """The job's attribute, if the clause sets one request against what machines have of it."""
    offers, name = obstacle.offers, next(iter(obstacle.job_values), "")
    alone = len(offers) == len(obstacle.job_values) == 1
    return name if alone and resource_in(name) == resource_in(offers[0].attribute) != "" else ""


def _hint(obstacle: Obstacle) -> str:
    name = _request(obstacle)
    most = next(iter(obstacle.offers[0].values), 0) if name else 0
    asked = obstacle.job_values.get(name)
    if resource_in(name) == "memory" and isinstance(most, int) and isinstance(asked, int):
        is_in_gigabytes = asked % 1024 == 0 and asked < _MOST_GIGABYTES_TYPED * 1024
        return ("gigabytes" if is_in_gigabytes else "unit") if memory_meant(asked, most) else ""
    if most and resource_in(name) == "cpus":
        return "cpus"
    return "" if most else need_in(obstacle.text)


def _obstacle(obstacle: Obstacle) -> str:
    offers, own = obstacle.offers, obstacle.job_values
    if obstacle.gpus:
        return f"it asks for {obstacle.gpus}, but {_offer(offers[0])}."
    if name := _request(obstacle):
        if own[name] is None:
            return f"its {name} has no value, as after an edit that could not be read."
        slip = _SLIPS.get(_hint(obstacle), "")
        return f"it asks for {amount(name, own[name])}, and {_offer(offers[0])}.{slip}"
    if len(offers) == len(own) == 1 and offers[0].attribute in own:  # as in TARGET.X == MY.X
        name = offers[0].attribute
        return f"it has {name} = {figure(name, own[name])}, but {_offer(offers[0])}."
    facts = [*map(_offer, offers), *(f"its {name} is {figure(name, value)}" for name, value in own.items())]
    words = f"it requires {shown(obstacle.text)}, " + (f"but {listing(facts, 4)}." if facts else "which is never true.")
    if (compared := comparison(obstacle.text)) and offers:
        spellings = {value.lower() for offer in offers for value in offer.values if isinstance(value, str)}
        for side in (compared.left, compared.right):
            if side.strip('"').lower() in spellings:
                words += " Case matters for =?= and is, though not for ==." if '"' in side else " Text needs quotes."
    return words


def _offer(offer: Offer) -> str:
    name, values = offer.attribute, offer.values
    if name == "AvailableGPUs":
        return f"machines have {listing(list(map(str, values)), last='or')}" if values else "no machine describes a GPU"
    if not values:
        return f"no machine has {name}" + (f" (they do have {offer.near})" if offer.near else "")
    if resource_in(name):
        return f"the largest machine has {figure(name, values[0])}" if values[0] else f"no machine has any {name}"
    return f"machines say {name} = {listing([figure(name, value) for value in values], 4, 'or')}"


def _rejected(analysis: Analysis) -> tuple[str, Values]:
    first = analysis.rejections[0]
    refusals = [
        {"machines": each.machines, "text": each.text, "figures": _figures(each)}
        for each in analysis.rejections
        if each is first or each.text != "false"  # a slot says that for the moments in which it changes hands
    ]
    if not first.job_values:
        return "idle-machines-closed", {"refusals": refusals, "suitable": analysis.wanted}
    reasons = [_rejection(each) for each in analysis.rejections[:2] if each.job_values]
    return "idle-start-rejects", {"refusals": refusals, "reasons": reasons}


def _figures(rejection: Rejection) -> list[str]:
    return [
        f"{name} = {figure(name, value)}" for name, value in {**rejection.job_values, **rejection.slot_values}.items()
    ]


def _rejection(rejection: Rejection) -> str:
    one = rejection.machines == 1
    subject = f"{count(rejection.machines, 'machine')} "
    asked = next((value for name, value in rejection.job_values.items() if name.lower() == "requestmemory"), None)
    if isinstance(asked, int) and rejection.memory and rejection.memory >= asked:
        subject += f"{'has' if one else 'have up to'} {megabytes(rejection.memory)}, yet "
    options = [
        " and ".join(_condition(part, rejection) for part in clauses(branch)) for branch in branches(rejection.text)
    ]
    own = [
        f"no {name}" if value is None else f"{name} = {figure(name, value)}"
        for name, value in rejection.job_values.items()
    ]
    conditions = listing(options, 3, "or")
    return (
        f"{subject}{agree(rejection.machines, 'takes')} only jobs where {conditions}; this one has {listing(own, 3)}."
    )


def _condition(text: str, rejection: Rejection) -> str:
    """A comparison in plain words, from the job's side."""
    for named, (_, operator, right) in attribute_tests(text):
        if named.scope != "my" and named.name in rejection.job_values:
            other = as_reference(right)
            value = rejection.slot_values.get(other.name) if other else constant(right)
            bound = shown(right) if value is None else figure(named.name, value)
            return " ".join(filter(None, [named.name, "is", _OPERATORS.get(operator), bound]))
    return shown(text)
