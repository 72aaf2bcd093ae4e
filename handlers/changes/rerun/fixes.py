"""The fix that each job is run again with."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from handlers.changes.exclude import machine_called
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.diagnosis.growth import grown
from rules.model.edits import MEMORY
from rules.model.finding import Change, Finding
from rules.model.job import Job, literal, machine_of
from rules.model.usage import Usage

Fixer = Callable[[Sequence[Job], Sequence[Finding]], dict[Job, Change]]  # from failed jobs and their causes
_OUT_OF_MEMORY = ("memory-exceeded", "memory-growing")


def as_asked(ctx: Context, asked: Invocation, jobs: Sequence[Job], causes: Sequence[Finding]) -> dict[Job, Change]:
    """Raises BadEdit and Refusal."""
    values = (asked.change or Change()).values
    named = machine_called(ctx, asked.avoid, jobs) if asked.avoid not in ("", "*") else ""
    changes = {}
    for job in jobs:
        machine = machine_of(job) if asked.avoid == "*" else named
        clause = f"TARGET.Machine =!= {literal(machine)}" if machine else ""
        changes[job] = Change({**values, **grown(job, asked)}, add_clause=clause)
    return with_enough_memory(ctx, changes, causes)


def with_enough_memory(ctx: Context, changes: dict[Job, Change], causes: Sequence[Finding]) -> dict[Job, Change]:
    """A job that ran out of memory would only do so again, so it gets more unless a figure was given."""
    starved = {job.key for each in causes if each.cause in _OUT_OF_MEMORY for job in each.jobs}
    jobs = [job for job, change in changes.items() if job.key in starved and MEMORY not in change.values]
    if not (more := max((Usage(job.ad).more_memory or 0 for job in jobs), default=0)):
        return changes
    more = min(more, ctx.settings.actions.max_memory or more)
    jobs = [job for job in jobs if more > (job.ad.integer(MEMORY) or 0)]
    return changes | {job: replace(changes[job], values={**changes[job].values, MEMORY: more}) for job in jobs}
