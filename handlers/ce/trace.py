"""trace: a job's way from the CE's queue, through its routed copy, to the batch system."""

from contextlib import suppress
from dataclasses import dataclass, replace

from handlers.ce.batch_ids import with_copy_for_batch_id
from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.ports.pool import PoolError
from handlers.core.reply import NotFound, Part, Reply, code, headline, note, owner_only, quote, text
from handlers.diagnosis.grid import failure_for_staff, logged
from handlers.lookup.ads import whole
from handlers.lookup.locate import gap_notes, locate
from handlers.lookup.router_state import Survey, sees_internals
from handlers.lookup.trail import FROM, TO, copies_of, named_in, sources_of, survey_of
from rules.ce.batch import BatchJob, batch_job
from rules.expr.shell import condor
from rules.model.codes import Universe
from rules.model.job import NO_SCHEDD, Job, JobId, Schedd, Status
from rules.text.units import count

_MOST_TRACED = 3


@dataclass(frozen=True)
class Stop:
    """One place on the trail. The job is None where only its id is known."""

    label: str
    id: JobId
    schedd: Schedd
    job: Job | None = None

    @property
    def sentence(self) -> str:
        place = f" on {self.schedd.name}" if self.schedd.name else ""
        if not self.job:
            return f"{self.label} {self.id}{place}: I could not find it, so its state is unknown."
        exit_code = self.job.ad.integer("ExitCode") if self.job.status is Status.COMPLETED else None
        ending = "" if exit_code is None else f" with exit code {exit_code}"
        return f"{self.label} {self.id}{place}: {self.job.status.word}{ending}."

    @property
    def commands(self) -> list[str]:
        tools = ["q", "history"] if not self.job else ["q"] if self.job.in_queue else ["history"]
        return [condor(tool, self.schedd, str(self.id)) for tool in tools]


def trace(ctx: Context, asked: Invocation) -> Reply:
    asked = with_copy_for_batch_id(ctx, asked)
    try:
        located = locate(ctx, asked)
    except NotFound:
        if parts := _from_logs(ctx, asked):
            return Reply(parts)
        raise
    jobs = [whole(ctx, job) for job in located.jobs[:_MOST_TRACED]]
    parts = [part for job in jobs for part in _from_ads(ctx, job)]
    if more := len(located.jobs) - len(jobs):
        parts.append(note(f"And {count(more, 'more job')}: name one to trace it."))
    troubled = [job for job in jobs if job.status in (Status.IDLE, Status.HELD, Status.REMOVED)]
    return Reply([*parts, *located.notes], [runs(f"Why {job.id}", "why", [job]) for job in troubled], jobs=jobs)


def _from_ads(ctx: Context, job: Job) -> list[Part]:
    source_id, copy_id = named_in(job, FROM), named_in(job, TO)
    source: Job | None
    copy: Job | None
    if copy_id:
        partners = copies_of(ctx, [job], None)
        source, copy, source_id = job, partners.of.get(job.key), job.id
    elif source_id:
        partners = sources_of(ctx, [job])
        source, copy, copy_id = partners.of.get(job.key), job, job.id
    else:
        stop, batch = Stop("Job", job.id, job.schedd, job), batch_job(job.ad.text("GridJobId"))
        return [headline(f"{job.id} has not been routed."), *_steps([stop], batch, job)]
    survey = survey_of(ctx, (source or job).schedd)
    stops = [
        Stop("Source job", source_id, _for_commands(source.schedd if source else NO_SCHEDD, survey), source),
        Stop("Routed job", copy_id, _for_commands(copy.schedd if copy else _destination(survey), survey), copy),
    ]
    batch = batch_job(copy.ad.text("GridJobId")) if copy else None
    parts = [_title(source_id, copy_id, copy.ad.text("RouteName") if copy else ""), *_steps(stops, batch, copy)]
    if source and source.in_queue and source.ad.text("Managed") == "Schedd":
        parts.append(text(f"The router has let go of that copy, and {source.id} is not routed now."))
    if not batch and (not copy or copy.ad.integer("JobUniverse") == Universe.GRID):
        parts += _from_grid_log(ctx, survey, job.owner, copy_id) or ([text(_no_batch_id(copy))] if copy else [])
    return [*parts, *gap_notes(partners.gaps)]


def _no_batch_id(copy: Job) -> str:
    if copy.status in (Status.COMPLETED, Status.REMOVED):
        return "A job's ad loses its id in the batch system when it ends. Only the GridmanagerLog keeps it."
    return "Its ad shows no id in the batch system."


def _from_logs(ctx: Context, asked: Invocation) -> list[Part]:
    """For staff, once a job has left the history too."""
    ids = [JobId(ref.cluster, ref.proc or 0) for ref in asked.jobs.refs[:_MOST_TRACED]]
    if not (ids and sees_internals(ctx)):
        return []
    parts: list[Part] = []
    for router in ctx.services.routers.serving(ctx.pool.directory().schedds):
        survey = Survey(ctx, router)
        routings = []
        with suppress(PoolError):
            if path := survey.log_path:
                routings = [each for job_id in ids for each in ctx.services.routers.routings(path, job_id)]
        for routing in routings[:_MOST_TRACED]:
            stops = [
                Stop("Source job", routing.source, router.tools_schedd),
                Stop("Routed job", routing.copy, _for_commands(_destination(survey), survey)),
            ]
            parts += [
                _title(routing.source, routing.copy, routing.route),
                text("It is in no queue or recent history that I could read. The JobRouterLog's last word on it:"),
                quote(routing.line),
                code(*(stop.commands[-1] for stop in stops)),
                *_from_grid_log(ctx, survey, "", routing.copy),
            ]
    return owner_only(parts)


def _from_grid_log(ctx: Context, survey: Survey | None, owner: str, copy: JobId) -> list[Part]:
    if not (survey and sees_internals(ctx)) or survey.router.destination:  # grid copies stay on the CE's schedd
        return []
    record = logged(survey, owner, copy)
    if not (batch := record.batch):
        return failure_for_staff(ctx, record)
    words = f"By the GridmanagerLog, it was {batch.system_name} job {batch.id}."
    return owner_only([text(words), code(batch.command(queued=False))])


def _title(source: JobId, copy: JobId, route: str) -> Part:
    return headline(f"{source} was routed as {copy}{f' by route {route}' if route else ''}.")


def _steps(stops: list[Stop], batch: BatchJob | None, copy: Job | None) -> list[Part]:
    lines = [stop.sentence for stop in stops]
    commands = [command for stop in stops for command in stop.commands]
    if batch and copy:
        lines.append(f"{batch.system_name} job {batch.id}: {copy.status.word}, as the gridmanager last saw it.")
        commands.append(batch.command(queued=copy.status not in (Status.COMPLETED, Status.REMOVED)))
    return [text("\n".join(lines)), code(*commands)]


def _destination(survey: Survey | None) -> Schedd:
    if not survey:
        return NO_SCHEDD
    return survey.destination or Schedd("", survey.router.destination, survey.router.destination_pool)


def _for_commands(schedd: Schedd, survey: Survey | None) -> Schedd:
    return replace(schedd, tools=survey.router.tools) if survey and schedd == survey.router.source else schedd
