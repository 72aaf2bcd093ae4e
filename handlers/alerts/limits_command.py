"""limits: the site's policy in plain words."""

from collections import Counter
from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import Gap, PoolError
from handlers.core.reply import Part, Reply, headline, note, text, unchecked
from handlers.diagnosis.enrich import first_deadline
from handlers.lookup.locate import gap_notes, locate, schedds_called
from handlers.present.deadlines import fate
from handlers.present.jobs import name_jobs
from rules.expr.alternatives import joined
from rules.expr.expressions import attribute_tests, gist, required_value, without_scopes
from rules.model.codes import Universe
from rules.model.edits import PROXY_EXPIRY
from rules.model.job import Schedd, Status
from rules.model.sorting import grouped
from rules.policy.clauses import GLIDEIN_END, Clause
from rules.policy.deadlines import Bound, SitePolicy
from rules.policy.limits import CLOCK, is_timed, on_one_clock
from rules.text.units import clip, count, duration, kibibytes, listing, megabytes

_MOST_POLICIES = 4
_STATES = {Status.RUNNING: "running", Status.HELD: "on hold", Status.IDLE: "idle"}
_SINCE = {"qdate": "its submission", "jobstartdate": "its first start"}
_ABOUT = {"proxy": "its proxy", "runtime": "its run time", "held": "its time on hold", "idle": "its time idle"}


def show_limits(ctx: Context, asked: Invocation) -> Reply:
    parts: list[Part] = []
    directory = ctx.pool.directory()
    schedds, gaps = schedds_called(ctx, asked.jobs.schedd) or directory.schedds, list(directory.gaps)
    if asked.jobs.refs:
        jobs = locate(ctx, asked, history=False).jobs
        sentence = first_deadline(ctx, jobs) or "No time limit applies in the present state."
        parts.append(text(f"{name_jobs(jobs)}: {sentence}"))
        schedds = sorted({job.schedd for job in jobs})
    policies = {}
    for schedd in schedds:
        try:
            policies[schedd] = ctx.services.forecaster.policy(schedd, ctx.rulebook.site.limits)
        except PoolError as error:
            gaps.append(Gap(schedd.pool, "schedd", str(error), schedd.name))
    alike = list(grouped(policies, lambda schedd: (_lines(policies[schedd]), policies[schedd].assumed)).values())
    for own in alike[:_MOST_POLICIES]:
        parts += _described(own, policies[own[0]])
    if len(alike) > _MOST_POLICIES:
        parts.append(note("Other schedds differ again. Name one, as in: limits on schedd NAME"))
    if not policies:
        parts.append(text("I could not read any schedd's policy."))
    for pool in dict.fromkeys(schedd.pool for schedd in policies):
        parts += _on_machines(ctx, pool)
    footnote = note("A job's own periodic expressions can stop it sooner.")
    return Reply([*parts, *([footnote] if policies else []), *gap_notes(gaps)])


def _on_machines(ctx: Context, pool: str) -> list[Part]:
    kinds = ctx.services.forecaster.machine_policies(pool)
    slots = Counter[tuple[str, ...]]()
    for number, policy in kinds:
        slots[_lines(policy)] += number
    parts, total = [], slots.total()
    for lines, number in [each for each in slots.most_common() if each[0]][:_MOST_POLICIES]:
        parts += [
            headline("Limits on every machine" if number == total else f"Limits on {number:,} of {total:,} slots"),
            *map(text, lines),
        ]
    if unread := sum(number for number, policy in kinds if policy.assumed):
        parts.append(
            unchecked(f"I could not read the policy of {unread:,} of {count(total, 'slot')}, which may stop jobs too.")
        )
    return parts


def _described(schedds: Sequence[Schedd], policy: SitePolicy) -> list[Part]:
    where = listing([schedd.name for schedd in schedds], 3)
    if not policy.bounds:
        unread = f"I could not read the policy of {where}, and the site's profile gives no limits."
        return [text(unread if policy.assumed else f"No site policy holds or removes jobs on {where}.")]
    parts = [headline(f"Limits on {where}"), *map(text, _lines(policy))]
    if policy.assumed:
        parts.append(note("These figures are from the site's profile: I could not read the schedd's own policy."))
    return parts


def _lines(policy: SitePolicy) -> tuple[str, ...]:
    """A paragraph for each action and each condition that its limits share."""
    groups = grouped(policy.bounds, lambda bound: (bound.limit.policy.action, _condition(bound)))
    return tuple(
        "\n".join(
            [f"A job{condition} is {fate(action)}:"] + [f"• {words}" for words in dict.fromkeys(map(_plainly, bounds))]
        )
        for (action, condition), bounds in groups.items()
    )


def _has_figure(bound: Bound) -> bool:
    return any(figure is not None for figure in (bound.seconds, bound.amount, bound.share, bound.cpu))


def _condition(bound: Bound) -> str:
    if not (_has_figure(bound) or _is_plain_time(bound)):
        return ""
    clauses = [each for each in bound.conditions if not _is_usual(each) and (_has_figure(bound) or not is_timed(each))]
    return f" with {clip(joined(tuple(clauses)), 200)}" if clauses else ""


def _is_usual(clause: str) -> bool:
    """It is true of vanilla jobs, as is the test with which the stock policies leave out virtual machines."""
    return _is_vanilla(clause) or gist(clause) == gist(f"JobUniverse != {Universe.VM}")


def _is_vanilla(clause: str) -> bool:
    return required_value(clause, "JobUniverse") == Universe.VANILLA


def _is_expiry(clause: str) -> bool:
    tests = attribute_tests(on_one_clock(clause).lower())
    return any((left, sign[0], right) == (PROXY_EXPIRY.lower(), "<", CLOCK.lower()) for _, (left, sign, right) in tests)


def _is_plain_time(bound: Bound) -> bool:
    """One that the job sets, or one on the time of all its runs."""
    return bool(bound.limit.knob or _wall_clock(bound)) and sum(map(is_timed, bound.conditions)) == 1


def _wall_clock(bound: Bound) -> float | None:
    text = bound.limit.text
    return Clause(text).limit if bound.limit.topic == "runtime" and "remotewallclocktime" in text.lower() else None


def _plainly(bound: Bound) -> str:
    topic, states = bound.limit.topic, [word for state, word in _STATES.items() if state in bound.states]
    doing = listing(states, last="or") if len(states) < len(_STATES) else "in one state"
    vanilla = " (vanilla universe only)" if any(map(_is_vanilla, bound.conditions)) else ""
    policy = bound.limit.policy
    if bound.limit.is_unforeseeable:
        clause = "a policy that is too long to evaluate" if bound.limit.too_long else without_scopes(bound.limit.text)
        return f"at a time that I cannot forecast, by {clip(clause, 300)}"
    if policy.name == GLIDEIN_END:
        return "when its glidein ends"
    if bound.cpu is not None:
        return f"after {duration(bound.cpu)} of CPU time{vanilla}"
    if bound.seconds is not None and policy.grace > bound.seconds:
        return f"after {duration(policy.grace)} running{vanilla}"
    if bound.seconds is not None and bound.since != "enteredcurrentstatus":
        if states == ["running"] and bound.since not in _SINCE:
            return f"after {duration(bound.seconds)} running{vanilla}"
        since = _SINCE.get(bound.since, "its latest start")
        return f"{duration(bound.seconds)} after {since}{f', if {doing}' * (len(states) < 3)}{vanilla}"
    if bound.seconds is not None:
        return f"after {duration(bound.seconds)} {doing}{vanilla}"
    if _is_plain_time(bound) and (seconds := _wall_clock(bound)):
        return f"after {duration(seconds)} running, in all its runs together{vanilla}"
    if _is_plain_time(bound):
        return f"when {_ABOUT[topic]} passes the limit that its {bound.limit.knob} sets{vanilla}"
    if topic == "proxy" and _is_expiry(bound.limit.measures[-1]) and len(bound.conditions) == 1:
        return "when its proxy expires"
    if bound.share is not None:
        percent = round(100 * bound.share)
        whose = "in its slot" if "provisioned" in bound.limit.text.lower() else "that it requested"
        return f"when it uses more than {f'{percent}% of ' * (percent != 100)}the {topic} {whose}{vanilla}"
    if bound.amount is not None and topic == "restarts":
        return f"when it has started more than {bound.amount:.0f} times{vanilla}"
    if bound.amount is not None:
        amount = (
            megabytes(bound.amount) if topic == "memory" else f"{kibibytes(bound.amount)} ({bound.amount:,.0f} KiB)"
        )
        return f"when it uses more than {amount} of {topic}{vanilla}"
    lead = f"by a rule on {_ABOUT.get(topic, topic)}: " if topic not in ("other", "exit") else "when "
    return lead + clip(bound.limit.text, 300)
