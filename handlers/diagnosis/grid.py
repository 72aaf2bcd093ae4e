"""Routed copies that the gridmanager hands to Slurm, PBS, LSF or SGE. No slot has anything to do with them."""

from collections.abc import Sequence
from contextlib import suppress

from handlers.core.context import Context
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Part, owner_only, quote, text
from handlers.lookup.router_state import Survey, sees_internals
from handlers.present.jobs import name_jobs
from rules.ce.batch import batch_job
from rules.ce.router_logs import GridRecord
from rules.engine.case import Case
from rules.engine.wording import Command
from rules.model.codes import Universe
from rules.model.finding import Finding
from rules.model.job import Job, JobId, Status

_SUBMISSION_SECONDS = 600


def waits_in_grid(job: Job) -> bool:
    return job.in_queue and job.status is Status.IDLE and job.ad.integer("JobUniverse") == Universe.GRID


def logged(survey: Survey | None, owner: str, copy: JobId) -> GridRecord:
    with suppress(PoolError):
        if survey and survey.log_path:
            return survey.ctx.services.routers.grid_record(survey.log_path.parent, owner, copy)
    return GridRecord()


def failure_for_staff(ctx: Context, record: GridRecord) -> list[Part]:
    if not (record.failure and sees_internals(ctx)):
        return []
    return owner_only([quote(record.failure), text(" ".join(ctx.rulebook.explain(Case(record.failure)).advice))])


def diagnose_waiting(ctx: Context, survey: Survey | None, copies: Sequence[Job]) -> tuple[list[Finding], list[Part]]:
    """Findings, and what goes beside them: the log's words for staff, and a line for the jobs that have none."""
    queued = [job for job in copies if batch_job(job.ad.text("GridJobId"))]
    unsent = [job for job in copies if _is_unsent(job.ad.text("GridJobId"))]
    findings, parts, found = [], [], ctx.rulebook.finding
    if unsent:
        record = logged(survey, unsent[0].owner, unsent[0].id)
        waited = ctx.now - (unsent[0].ad.number("QDate") or ctx.now)
        if record.failure or waited > _SUBMISSION_SECONDS:
            findings.append(found("ce-batch-not-submitted", unsent, waited=waited, failure_logged=bool(record.failure)))
            parts += failure_for_staff(ctx, record)
        else:
            parts.append(text(f"{name_jobs(unsent)}: on the way to the batch system."))
    if elsewhere := [job for job in copies if _is_of_another_kind(job.ad.text("GridJobId"))]:
        parts.append(text(f"{name_jobs(elsewhere)}: handed on to another system, and idle there. I cannot see why."))
    if queued and (batch := batch_job(queued[0].ad.text("GridJobId"))):
        command = Command(batch.command(queued=True))
        findings.append(found("ce-batch-queued", queued, system=batch.system_name, batch_id=batch.id, command=command))
    return findings, parts


def _is_unsent(grid_job_id: str) -> bool:
    """The gridmanager writes three words there before it submits. Other kinds of resource have ids of their own."""
    words = grid_job_id.split()
    return not words or (words[0] == "batch" and len(words) <= 3 and not batch_job(grid_job_id))


def _is_of_another_kind(grid_job_id: str) -> bool:
    return not (batch_job(grid_job_id) or _is_unsent(grid_job_id))
