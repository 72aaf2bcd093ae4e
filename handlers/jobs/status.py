"""status: a user's jobs by batch and state, with the causes of the held ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector
from handlers.core.reply import Card, Part, Reply, folded, headline, note, table
from handlers.diagnosis.batches import batch_title, batches_of, hold_causes, sure_fix
from handlers.diagnosis.enrich import first_deadline
from handlers.diagnosis.why import explain_jobs
from handlers.language.intent import lone_name
from handlers.lookup.clusters import unmade
from handlers.lookup.locate import locate, owned_jobs
from handlers.present.findings import one_line, why_button
from handlers.present.jobs import mark_of, states
from rules.model.job import ACTIVE, Job, Status
from rules.text.units import count

_MOST_BATCHES, _BATCHES_AT_ONCE = 10, 5
_MOST_CAUSES = 3
_COLUMNS = {"running": Status.RUNNING, "idle": Status.IDLE, "held": Status.HELD}


def status(ctx: Context, asked: Invocation) -> Reply:
    if name := lone_name(asked):
        is_schedd = any(
            name in (each.name, each.name.replace("@", ".").partition(".")[0]) for each in ctx.pool.directory().schedds
        )
        asked = asked.of(replace(asked.jobs, schedd=name) if is_schedd else replace(asked.jobs, user=name))
    located = locate(ctx, asked, as_recorded=True) if asked.jobs.refs else owned_jobs(ctx, asked)
    jobs = located.jobs
    if asked.jobs.refs and len(jobs) == 1:
        return explain_jobs(ctx, jobs).plus(located.notes)
    subject = "There are" if asked.jobs.refs else f"User {asked.jobs.user} has" if asked.jobs.user else "You have"
    if not jobs:
        where = "the queues that I could check" if located.notes else "the queue"
        return Reply([headline(f"{subject} no jobs in {where}."), *located.notes])
    parts = [headline(f"{subject} {count(len(jobs), 'job')}: {states(jobs)}."), *_table(batches_of(jobs))]
    parts += [*unmade(jobs), note(first_deadline(ctx, jobs))]
    findings = hold_causes(ctx, jobs)
    cards = [
        Card(
            [headline(f"Held, {one_line(each)}")], [*sure_fix(ctx, each), *why_button(each)], "stopped", len(each.jobs)
        )
        for each in findings[:_MOST_CAUSES]
    ]
    rarer = [note(f"And {count(len(findings) - _MOST_CAUSES, 'rarer cause')}.")] if findings[_MOST_CAUSES:] else []
    idle = [job for job in jobs if job.status is Status.IDLE]
    buttons = [Invocation("why", JobSelector.of(idle, Status.IDLE)).button("Why idle")] if idle else []
    return Reply(parts, buttons, findings, jobs, cards=cards, mark=mark_of(jobs)).plus([*rarer, *located.notes])


def _table(batches: Sequence[Sequence[Job]]) -> list[Part]:
    several = len({batch[0].schedd for batch in batches}) > 1
    heading, rows = ["batch", *_COLUMNS, *["on"] * several], []
    for batch in batches[:_MOST_BATCHES]:
        tally = Counter(Status.RUNNING if job.status in ACTIVE else job.status for job in batch)
        numbers = [f"{tally[state]:,}" if tally[state] else "-" for state in _COLUMNS.values()]
        rows.append([batch_title(batch), *numbers, *[batch[0].schedd.name.split(".")[0]] * several])
    hidden = len(batches) - _MOST_BATCHES
    older = [note(f"And {count(hidden, 'older batch', 'older batches')}.")] if hidden > 0 else []
    rest = folded([table([heading, *rows[_BATCHES_AT_ONCE:]]), *older]) if rows[_BATCHES_AT_ONCE:] else []
    return [table([heading, *rows[:_BATCHES_AT_ONCE]]), *rest]
