"""log: a job's event log as a timeline."""

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import CUT
from handlers.core.reply import Part, Reply, aligned, headline, note, owner_only, table, text
from handlers.lookup import files
from handlers.lookup.attempts import attempts_of
from handlers.lookup.locate import one_job
from rules.model.job import Job
from rules.runs import attempts
from rules.runs.timeline import timeline
from rules.text.units import count

_MOST_LINES = 15
_DATES = {"QDate": "submitted", "JobStartDate": "first started", "JobCurrentStartDate": "last started"}


def log(ctx: Context, asked: Invocation) -> Reply:
    job, notes = one_job(ctx, asked)
    files.require_reader(ctx, job, "a log")
    file = files.event_log(ctx, job)
    lines = list(timeline(files.events_in(ctx, file, job)))
    if not lines:
        problem = file.problem or "has no events of it in the part that I read"
        words = f"The log of {job.id} {problem}. Paste it, and I will read it. The schedd knows this much:"
        return Reply([text(words), *_from_schedd(ctx, job), *notes], jobs=[job])
    parts = [headline(f"The log of {job.id}, on the schedd's clock:"), table(lines[-_MOST_LINES:], headed=False)]
    if len(lines) > _MOST_LINES:
        parts.append(note(f"These are the last {_MOST_LINES} of {count(len(lines), 'line')}."))
        parts += [] if ctx.in_terminal else [Part("file", f"{job.id}.txt", content=aligned(table(lines)).encode())]
    if CUT in file.text:
        parts.append(note("The file is long and I read only its start and its end, so events may be missing."))
    return Reply([*owner_only(parts), *notes], jobs=[job])


def _from_schedd(ctx: Context, job: Job) -> list[Part]:
    dates = {**_DATES, "EnteredCurrentStatus": job.status.word}
    known = sorted(
        (when, index, words) for index, (name, words) in enumerate(dates.items()) if (when := job.ad.number(name))
    )
    if ended := attempts_of(ctx, job, attempts.MOST):
        starts = [(each.number("JobCurrentStartDate") or 0, 1, attempts.in_words(each)) for each in ended]
        times = {when for when, _, _ in starts}
        known = sorted([*starts, *(each for each in known if not (each[1] in (1, 2) and each[0] in times))])
    return [table([(ctx.moment(when), words) for when, _, words in known], headed=False)] if known else []
