"""Why no machine will run a job, in words: its own Requirements, or theirs."""

from collections.abc import Sequence
from dataclasses import replace

from rules.expressions import as_reference, attribute_tests, branches, clauses, comparison, constant
from rules.facts import Job
from rules.findings import Finding
from rules.matching import Analysis, Obstacle, Offer, Rejection, Remedy
from rules.needs import advice_on_need
from rules.remedies import action, amount, figure, fix_for, resource_in, shown, submit_lines
from rules.units import clip, count, listing, megabytes
from rules.usage import Usage

_OPERATORS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least", "!=": "not", "=!=": "not"}
_NOUNS = {"memory": "memory", "disk": "disk", "cpus": "CPUs", "gpus": "GPUs"}
_A_WRONG_UNIT = 100  # times the most that any machine has
_GLIDEINS = "Machines come and go in this pool, so one that fits may still arrive."


def never_matched(analysis: Analysis, jobs: Sequence[Job], *, glideins: bool) -> Finding:
    """For an analysis in which no machine would run the first of the jobs, even if it were empty."""
    job = jobs[0]
    finding = _rejected(analysis, job) if analysis.wanted else _unmet(analysis, job)
    verdict = "matches no machine that is in the pool now" if glideins else "cannot run as it is"
    if finding.rule == "idle-machines-closed":
        verdict = "cannot start for now"
    remedies = [remedy for remedy in analysis.remedies if _leaves_enough(remedy, job)]
    advice = [*([_GLIDEINS] if glideins else []), *finding.advice]
    if remedies:
        best = remedies[0]
        advice.append(
            f"If you {action(best)}, {best.fit.fitting:,} of {count(best.fit.machines, 'machine')} can run it."
        )
        advice += [f"Next time: {', '.join(lines)}"] if (lines := submit_lines(best)) else []
    elif analysis.remedies:
        advice.append("A request that fits would be less than it has already used, so the job itself must need less.")
    return replace(
        finding,
        summary=f"{job.id} {verdict}: {finding.summary}",
        jobs=tuple(jobs),
        advice=tuple(advice),
        fixes=tuple(fix_for(remedy, jobs) for remedy in remedies),
    )


def _leaves_enough(remedy: Remedy, job: Job) -> bool:
    usage, values = Usage(job.ad), remedy.change.values
    used = {"RequestMemory": usage.memory, "RequestDisk": usage.disk}
    return all(values[name] >= (need or 0) for name, need in used.items() if name in values)


def _unmet(analysis: Analysis, job: Job) -> Finding:
    obstacles = analysis.obstacles
    evidence = tuple(
        f"{clip(each.text, 300)}: met by {each.machines:,} of {count(analysis.fit.machines, 'machine')}"
        for each in obstacles
    )
    advice: tuple[str, ...] = ()
    if obstacles[0].text.lower() == "false":
        rule, title, words = "idle-requirements-false", "Requirements is false", "its Requirements is literally false."
        if len(analysis.clauses) == 1:
            advice = ("Whatever else it once required is lost: add that again from your submit file.",)
    elif obstacles[0].machines:
        rule, title = "idle-clauses-conflict", "no machine meets all its requirements"
        words = (
            f"some machines meet each of {listing([shown(each.text) for each in obstacles])}, but none meets them all."
        )
        if offers := " and ".join(_offer(offer) for offer in obstacles[-1].offers):
            words += f" Of those that meet the rest, {offers}."
    else:
        rule, title = "idle-clause-unmet", clip(f"no machine meets {shown(obstacles[0].text)}", 70)
        if request := _request(obstacles[0]):
            title = f"no machine has enough {_NOUNS[resource_in(request)]}"
        words = " Also, ".join(map(_obstacle, obstacles))
        advice = tuple(dict.fromkeys(filter(None, map(_advice, obstacles))))
    return Finding("job-requirements-unmatched", rule, title, words, evidence=evidence, advice=advice)


def _request(obstacle: Obstacle) -> str:
    """The job's attribute, if the clause sets one request against what machines have of it."""
    offers, name = obstacle.offers, next(iter(obstacle.job_values), "")
    alone = len(offers) == len(obstacle.job_values) == 1
    return name if alone and resource_in(name) == resource_in(offers[0].attribute) != "" else ""


def _advice(obstacle: Obstacle) -> str:
    name = _request(obstacle)
    most = next(iter(obstacle.offers[0].values), 0) if name else 0
    asked = obstacle.job_values.get(name)
    if resource_in(name) == "memory" and isinstance(most, int) and isinstance(asked, int):
        return "A request_memory without a unit is in MB." if asked > _A_WRONG_UNIT * most else ""
    return "" if most else advice_on_need(obstacle.text)


def _obstacle(obstacle: Obstacle) -> str:
    offers, own = obstacle.offers, obstacle.job_values
    if name := _request(obstacle):
        if own[name] is None:
            return f"its {name} has no value, as after an edit that could not be read."
        return f"it asks for {amount(name, own[name])}, and {_offer(offers[0])}."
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
    if not values:
        return f"no machine has {name}" + (f" (they do have {offer.near})" if offer.near else "")
    if resource_in(name):
        return f"the largest machine has {figure(name, values[0])}" if values[0] else f"no machine has any {name}"
    return f"machines say {name} = {listing([figure(name, value) for value in values], 4, 'or')}"


def _rejected(analysis: Analysis, job: Job) -> Finding:
    first = analysis.rejections[0]
    evidence = tuple(
        f"Refused by {count(each.machines, 'machine')}: {clip(each.text, 300)}{_values(each)}"
        for each in analysis.rejections
        if each is first or each.text != "false"  # a slot says that for the moments in which it changes hands
    )
    advice: tuple[str, ...]
    if not first.job_values:
        words = f"no machine that suits it is taking jobs ({count(analysis.wanted, 'machine')} looked at)."
        advice = ("That is their own state, such as draining or a failed health check. If it lasts, tell the staff.",)
        return Finding("slot-rejects-job", "idle-machines-closed", "machines closed", words, (), evidence, advice)
    words = "the machines that suit it turn it away. " + " ".join(
        _rejection(each) for each in analysis.rejections[:2] if each.job_values
    )
    advice = () if analysis.remedies else ("That is the machines' own policy: ask the staff if it is meant for you.",)
    return Finding("slot-rejects-job", "idle-start-rejects", "machines turn it away", words, (), evidence, advice)


def _values(rejection: Rejection) -> str:
    values = {**rejection.job_values, **rejection.slot_values}
    return f" (with {listing([f'{name} = {figure(name, value)}' for name, value in values.items()])})" if values else ""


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
    return f"{subject}{'takes' if one else 'take'} only jobs where {conditions}; this one has {listing(own, 3)}."


def _condition(text: str, rejection: Rejection) -> str:
    """A comparison in plain words, from the job's side."""
    for named, (_, operator, right) in attribute_tests(text):
        if named.scope != "my" and named.name in rejection.job_values:
            other = as_reference(right)
            value = rejection.slot_values.get(other.name) if other else constant(right)
            bound = shown(right) if value is None else figure(named.name, value)
            return " ".join(filter(None, [named.name, "is", _OPERATORS.get(operator), bound]))
    return shown(text)
