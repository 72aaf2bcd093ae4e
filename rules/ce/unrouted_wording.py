"""The finding for a verdict on unrouted jobs."""

from collections.abc import Sequence
from dataclasses import replace

from rules.ce.routes import RouteFit, Router
from rules.ce.unrouted import Kind, RouteState, WhyUnrouted
from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Job, Status, literal

_RULES: dict[Kind, str] = {
    "no-route": "ce-no-matching-route",
    "stopped": "ce-router-stopped",
    "silent": "ce-router-silent",
    "full": "ce-route-full",
    "refused": "ce-route-refused",
    "failing": "ce-route-failing",
    "room": "ce-route-has-room",
    "overlooked": "ce-not-taken",
    "undecided": "ce-routes-unknown",
}


def word(
    rulebook: Rulebook,
    router: Router,
    verdict: WhyUnrouted,
    fit: RouteFit,
    state: RouteState | None,
    jobs: Sequence[Job],
) -> Finding:
    finding = rulebook.finding(
        _RULES[verdict.kind],
        [replace(job, schedd=router.tools_schedd) for job in jobs],  # so that the commands are the CE's own
        held=jobs[0].status is Status.HELD,
        admitted=fit.admitted,
        figures=[f"{name} = {literal(value)}" for name, value in fit.values.items()],
        route=verdict.route,
        routes=len(fit.routes),
        limit=state and state.limit,
        use=state and state.use,
    )
    return replace(finding, jobs=tuple(jobs))
