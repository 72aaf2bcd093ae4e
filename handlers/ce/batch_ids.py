"""From an id in Slurm, PBS, LSF or SGE back to the routed copy that has it, or had it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef
from handlers.core.ports.pool import PoolError, Selection
from handlers.core.reply import Refusal
from handlers.lookup.locate import gap_notes
from handlers.lookup.router_state import Survey, sees_internals
from handlers.lookup.trail import FROM
from rules.ce.batch import batch_job
from rules.model.job import Job, JobId, Schedd

_MOST_SEARCHED = 10_000
_BATCH_REF = re.compile(r"\b(slurm|pbs|lsf|sge)(?:/\d{8,14}/|\s+(?:job\s+)?(?:id\s+)?)(\d+)", re.IGNORECASE)


def with_copy_for_batch_id(ctx: Context, asked: Invocation) -> Invocation:
    """One that names no batch id stays as it is. Raises Refusal."""
    if not (named := _BATCH_REF.search(asked.arguments)):
        return asked
    system, number = named[1].lower(), named[2]

    def has_it(job: Job) -> bool:
        batch = batch_job(job.ad.text("GridJobId"))
        return bool(batch and batch.is_called(system, number) and ctx.may_see(job))

    selection = Selection(defined=["GridJobId", FROM])
    found = ctx.pool.queue(selection, ["GridJobId"])
    refs = [_ref(job.schedd, job.id) for job in found.jobs if has_it(job)] or list(_logged(ctx, system, number))
    if not refs:
        found = ctx.pool.history(selection, ["GridJobId"], since=ctx.now - ctx.settings.history, limit=_MOST_SEARCHED)
        refs = [_ref(job.schedd, job.id) for job in found.jobs if has_it(job)]
    if not refs:
        raise Refusal(
            f"I found no routed job with the {system} id {number}. "
            "Once a job has ended, only the CE's GridmanagerLog keeps that id.",
            *gap_notes(found.gaps),
        )
    return asked.of(replace(asked.jobs, refs=tuple(refs)))


def _logged(ctx: Context, system: str, number: str) -> Iterator[JobRef]:
    for router in ctx.services.routers.serving(ctx.pool.directory().schedds) if sees_internals(ctx) else ():
        with suppress(PoolError):
            path = Survey(ctx, router).log_path
            if path and (copy := ctx.services.routers.copy_behind(path.parent, system, number)):
                yield _ref(router.source, copy)


def _ref(schedd: Schedd, copy: JobId) -> JobRef:
    return JobRef(copy.cluster, copy.proc, f"{schedd.pool}/{schedd.name}")
