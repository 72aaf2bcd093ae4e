"""A job's own files, for those who may read them."""

from handlers.core.context import Context
from handlers.core.ports.pool import FileProblem, JobFile
from handlers.core.reply import Refusal
from rules.model.finding import Finding
from rules.model.job import Job
from rules.paste.stderr import findings_of_job
from rules.runs.eventlog import Event, Kind, parse_events

_LONGEST_LOG = 2_000_000


def require_reader(ctx: Context, job: Job, what: str) -> None:
    if not ctx.may_read(job):
        hint = "" if ctx.accounts else " If it is yours, link your account first: say link."
        raise Refusal(f"I show {what} only to the job's owner and the staff.{hint}")


def read(ctx: Context, job: Job, attribute: str, limit: int) -> JobFile:
    if not ctx.may_read(job):
        return JobFile("", problem=FileProblem.PRIVATE)
    return ctx.pool.read_file(job, attribute, limit)


def event_log(ctx: Context, job: Job) -> JobFile:
    """A DAG's node may have only the log that its manager reads."""
    own = job.ad.text("UserLog") not in ("", "/dev/null") or "DAGManNodesLog" not in job.ad
    return read(ctx, job, "UserLog" if own else "DAGManNodesLog", _LONGEST_LOG)


def events_in(ctx: Context, log: JobFile, job: Job) -> list[Event]:
    """A log that is used again can hold an older job of the same id."""
    events = ctx.services.texts.read(len(log.text), parse_events, log.text, job.id)
    return events[max((index for index, event in enumerate(events) if event.kind == Kind.SUBMITTED), default=0) :]


def findings_of(ctx: Context, stderr: JobFile, job: Job) -> list[Finding]:
    return ctx.services.texts.read(len(stderr.text), findings_of_job, ctx.rulebook, stderr.text, job)


def is_missing(ctx: Context, job: Job, attribute: str) -> bool:
    """Only if the job's log is there, since the bot's machine may not have the user's folders at all."""
    return read(ctx, job, attribute, 0).problem == FileProblem.MISSING and not read(ctx, job, "UserLog", 0).problem
