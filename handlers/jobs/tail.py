"""tail: the end of a job's output, or why there is none to show."""

from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import Invocation, JobSelector, runs
from handlers.core.ports.pool import PoolError, StarterUnreachable, TimedOut
from handlers.core.reply import Part, Reply, code, headline, note, owner_only, quote, text
from handlers.language.tokens import tokenise
from handlers.lookup import files
from handlers.lookup.clusters import with_finished
from handlers.lookup.locate import locate, one_job, refs_of
from handlers.present.findings import present
from rules.expr.shell import condor
from rules.model.job import ACTIVE, Job, Status
from rules.runs.exits import went_wrong
from rules.text.units import clip

_BYTES = 8000
_LINES = 20
_STDERR = {"stderr", "err", "error", "errors", "traceback", "stack"}
_NOT_RUNNING = {
    Status.HELD: "is held, so no worker has live output of it",
    Status.IDLE: "is idle, so it has no live output yet",
}


def tail(ctx: Context, asked: Invocation) -> Reply:
    stream = "stderr" if _STDERR & tokenise(asked.arguments).words else "stdout"
    job, notes = one_job(ctx, _of_a_failed_job(ctx, asked) if stream == "stderr" else asked)
    files.require_reader(ctx, job, "output")
    running = job.in_queue and job.status in ACTIVE
    reply = _live(ctx, job, stream) if running else Reply(_not_running(ctx, job, stream))
    if job.in_queue and not running and not job.ad.integer("NumJobStarts"):
        return replace(reply.plus(notes), jobs=[job])
    other = "stdout" if stream == "stderr" else "stderr"
    buttons = [runs(f"Its {other}", "tail", [job], other), *reply.buttons]
    return replace(reply.plus(notes), buttons=buttons, jobs=[job])


def _of_a_failed_job(ctx: Context, asked: Invocation) -> Invocation:
    """Whoever asks for a cluster's error means that of a job which had one."""
    if not (clusters := [ref.cluster for ref in refs_of(ctx, asked) if ref.proc is None]):
        return asked
    jobs = with_finished(ctx, locate(ctx, asked, as_recorded=True), clusters).jobs
    failed = sorted(filter(went_wrong, jobs), key=lambda job: (job.status is not Status.COMPLETED, job.id))
    return asked.of(JobSelector.of(failed[:1])) if failed else asked


def _live(ctx: Context, job: Job, stream: str) -> Reply:
    streamed = job.ad.flag("StreamErr" if stream == "stderr" else "StreamOut")
    in_place = streamed or job.ad.text("ShouldTransferFiles") == "NO"
    if in_place and (parts := _from_file(ctx, job, stream)[0]):
        return Reply(parts)
    where = (
        f"Its {stream} is written straight to its file, which I cannot read."
        if in_place
        else f"Its {stream} stays on the worker until it exits, so an empty file here means nothing."
    )
    if "tail" in ctx.rulebook.site.disabled:
        return Reply([headline(f"condor_tail is disabled at {ctx.rulebook.site.name}."), text(where)])
    try:
        output = ctx.services.inspector.tail(job, stderr=stream == "stderr", limit=_BYTES)
    except PoolError as error:
        return _failed(ctx, job, stream, error, where)
    empty = f"{job.id} has written nothing to {stream} yet, or its program still buffers it."
    return Reply(_ending(job, stream, output) or owner_only([text(empty)]))


def _failed(ctx: Context, job: Job, stream: str, failure: PoolError, where: str) -> Reply:
    command = code(condor("tail", job.schedd, *(["-no-stdout", "-stderr"] if stream == "stderr" else []), str(job.id)))
    error = str(failure)
    if not isinstance(failure, StarterUnreachable | TimedOut):
        return Reply([headline(f"I could not fetch the {stream} of {job.id}."), quote(error), text(where), command])
    finding = ctx.rulebook.finding("tail-no-starter", [job], error=error, whereabouts=where)
    return present(ctx, Diagnosis([finding], buttons=[runs("Its log", "log", [job])]))


def _not_running(ctx: Context, job: Job, stream: str) -> list[Part]:
    parts, problem = _from_file(ctx, job, stream)
    if job.status not in _NOT_RUNNING:
        return parts or [text(f"{job.id} has ended, and its {stream} file {problem}.")]
    lead = headline(f"{job.id} {_NOT_RUNNING[job.status]}.")
    if not job.ad.integer("NumJobStarts"):
        return [lead, text("It has never run.")]
    lost = (
        f"Its {stream} file {problem}. A run that is cut short may return nothing: debug {job.id} shows how to keep it."
    )
    return [lead, note("This came back from an earlier run."), *parts] if parts else [lead, text(lost)]


def _from_file(ctx: Context, job: Job, stream: str) -> tuple[list[Part], str]:
    file = files.read(ctx, job, "Err" if stream == "stderr" else "Out", 2 * _BYTES)
    return _ending(job, stream, file.text), file.problem or "is empty"


def _ending(job: Job, stream: str, output: str) -> list[Part]:
    lines = [clip(line, 300) for line in output.strip("\n").splitlines()[-_LINES:]]
    return owner_only([text(f"The {stream} of {job.id} ends with:"), code(*lines)]) if output.strip() else []
