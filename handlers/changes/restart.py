"""restart: vacates running jobs, so that they wait for a machine again."""

from dataclasses import replace

from handlers.changes.preview import preview
from handlers.changes.targets import find
from handlers.core.change_request import ChangeRequest, order
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Reply
from rules.model.finding import Change
from rules.model.job import Job, Status, literal, machine_of
from rules.model.sorting import grouped

_VACATE = Change(then="vacate")


def restart(ctx: Context, asked: Invocation) -> Reply:
    located = find(ctx, replace(asked, change=_VACATE), ["RemoteHost", "Requirements"])
    if {job.status for job in located.jobs} == {Status.HELD}:  # which is what people mean by it then
        return preview(ctx, ChangeRequest([order(located.jobs, Change(then="release"))]), located.jobs, located.notes)
    here = ChangeRequest([order(located.jobs, _VACATE)])
    elsewhere = ChangeRequest([order(jobs, _off(machine)) for machine, jobs in grouped(located.jobs, _machine).items()])
    if asked.avoid:
        return preview(ctx, elsewhere, located.jobs, located.notes)
    reply = preview(ctx, here, located.jobs, located.notes)
    return reply.plus(buttons=[elsewhere.offer("On another machine")] if any(map(_machine, located.jobs)) else [])


def _machine(job: Job) -> str:
    return machine_of(job) if job.status is Status.RUNNING else ""


def _off(machine: str) -> Change:
    return replace(_VACATE, add_clause=f"TARGET.Machine =!= {literal(machine)}") if machine else _VACATE
