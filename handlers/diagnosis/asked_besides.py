"""What a question asks that a diagnosis does not say: the retries, the samples, or whether jobs hang."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Part, Reply, note, text
from handlers.diagnosis.arguments import arguments_of_failed
from rules.campaigns.identity import is_manager
from rules.campaigns.runs import SHORTEST_HANG
from rules.model.job import Job, Status, in_state
from rules.text.units import count, duration


def with_what_was_asked(ctx: Context, asked: Invocation, jobs: Sequence[Job], reply: Reply) -> Reply:
    if len(jobs) == 1 and asked.says("retry", "retries", "retried", "max_retries"):
        return reply.led_by(*_tries(jobs[0]))
    if asked.says("which", "what") and asked.says("samples", "datasets"):
        return reply.plus(arguments_of_failed(ctx, jobs))
    if asked.says("stuck", "hung", "hanging", "frozen") and asked.jobs.status not in (Status.HELD, Status.IDLE):
        return reply.plus(_too_young_to_judge(ctx, jobs))
    return reply


def _tries(job: Job) -> list[Part]:
    starts = job.ad.integer("NumJobStarts")
    held = " max_retries does not apply to a hold." * (job.status is Status.HELD)
    return [] if starts is None else [text(f"{job.id} has started {count(starts, 'time')}.{held}")]


def _too_young_to_judge(ctx: Context, jobs: Sequence[Job]) -> list[Part]:
    ages = [ctx.now - job.entered_at for job in in_state(jobs, Status.RUNNING) if not is_manager(job)]
    if not ages or max(ages) >= SHORTEST_HANG:
        return []
    words = f"I can tell that a job hangs only once it has run for {duration(SHORTEST_HANG)}."
    return [note(f"{words} The longest has run for {duration(max(ages))}." if len(ages) < len(jobs) else words)]
