"""Finds what each limit of a policy is for, and its figure where that is the same for every job."""

from collections.abc import Iterable
from functools import lru_cache

from rules.bindings.ads import LONGEST_EXPRESSION
from rules.bindings.clauses_ahead import NOW, fixed_span, holds, names_in, turning_point
from rules.expr.expressions import tested_for_undefined
from rules.model.job import Status
from rules.model.site import Limits
from rules.policy.clauses import Policy
from rules.policy.deadlines import Bound, SitePolicy
from rules.policy.limits import CPU_TIMES, GAUGES, Limit, limits_in, profile_policies, profile_run_time
from rules.policy.site_rules import Transform

QUEUED = (Status.IDLE, Status.RUNNING, Status.HELD, Status.TRANSFERRING_OUTPUT, Status.SUSPENDED)
_STATES = {
    "remove": QUEUED,
    "hold": tuple(state for state in QUEUED if state is not Status.HELD),
    "vacate": (Status.RUNNING, Status.SUSPENDED),
    "release": (Status.HELD,),
}


@lru_cache(64)
def site_policy(policies: tuple[Policy, ...] | None, transforms: tuple[Transform, ...], profile: Limits) -> SitePolicy:
    """Where the policies are not known, the profile stands in."""
    bounds = bounds_of(profile_policies(profile) if policies is None else policies)
    return SitePolicy(bounds, policies is None, transforms, bounds_of(profile_run_time(profile)))


def bounds_of(policies: Iterable[Policy]) -> list[Bound]:
    return [bound for policy in policies for bound in _bounds(policy)]


@lru_cache(256)
def _bounds(policy: Policy) -> list[Bound]:
    if len(policy.expression) > LONGEST_EXPRESSION:
        return [Bound(Limit(policy, ("true",), too_long=True), _STATES[policy.action], ())]
    return [bound for limit in limits_in(policy) if (bound := _bound(limit)).states]


def _bound(limit: Limit) -> Bound:
    on_state = [clause for clause in limit.clauses if set(names_in(clause)) <= {"jobstatus"} and "random" not in clause]
    states = tuple(
        state
        for state in _STATES[limit.policy.action]
        if all(holds(clause, (("jobstatus", str(state.value)),)) for clause in on_state)
    )
    rest = [clause for clause in limit.clauses if clause not in on_state]
    for clause in (each for each in rest if each in limit.measures and not limit.is_unforeseeable):
        others = tuple(other for other in rest if other != clause and not _is_implied(other, clause))
        if span := fixed_span(clause):
            return Bound(limit, states, others, seconds=span[1], since=span[0])
        if (names := set(names_in(clause))) <= CPU_TIMES and (cpu := cpu_allowed(clause, [(n, "0") for n in names])):
            return Bound(limit, states, others, cpu=cpu)
        if limit.gauge in names:
            resource, factor = GAUGES[limit.gauge]
            requests = (f"request{resource}", f"{resource}provisioned")
            small, large = (
                turning_point(clause, tuple((each, str(size)) for each in requests), limit.gauge)
                for size in (10**6, 10**7)
            )
            if small and small == large:
                return Bound(limit, states, others, amount=(small[1] - 1) * factor)
            if small and large and round(large[0] / small[0]) == 10:
                return Bound(limit, states, others, share=large[0] * factor / 10**7)
    return Bound(limit, states, tuple(rest))


def cpu_allowed(clause: str, bindings: Iterable[tuple[str, str]]) -> int:
    """In seconds; 0 unless the clause is a limit on CPU time alone."""
    known = dict(bindings)
    if NOW in names_in(clause) or not (used := sorted(CPU_TIMES & known.keys())):
        return 0
    point = turning_point(clause, tuple((known | dict.fromkeys(used, "0")).items()), used[-1])
    return point[0] if point else 0


def _is_implied(condition: str, clause: str) -> bool:
    """That an attribute is defined goes without saying where a limit is set on it."""
    tested = tested_for_undefined(condition)
    return tested is not None and tested[1] and tested[0].lower() in names_in(clause)
