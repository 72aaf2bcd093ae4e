"""status: a user's jobs by batch and state, with the causes of the held ones."""

import time
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector
from handlers.core.ports.pool import LASTING
from handlers.core.reply import Card, Part, Reply, folded, headline, note, table
from handlers.diagnosis.batches import hold_causes, sure_fix
from handlers.diagnosis.enrich import first_deadline
from handlers.diagnosis.progress import progress_of
from handlers.diagnosis.why import explain_jobs
from handlers.language.intent import lone_name
from handlers.lookup.campaigns import ATTRIBUTES, campaigns_meant, newest_campaigns, standings
from handlers.lookup.clusters import unmade
from handlers.lookup.locate import Located, locate
from handlers.lookup.owned import owned_jobs
from handlers.present.findings import one_line, why_button
from handlers.present.jobs import mark_of, states
from handlers.present.screen import within_a_screen
from rules.campaigns import identity
from rules.campaigns.standing import State
from rules.model.job import Status, in_state
from rules.text.units import clip, count

_MOST_BATCHES, _BATCHES_AT_ONCE = 10, 5
_MOST_CAUSES = 3
_COLUMNS: tuple[State, ...] = ("done", "failed", "running", "idle", "held")


def status(ctx: Context, asked: Invocation) -> Reply:
    if asked.jobs.name and asked.jobs.refs and len(named := campaigns_meant(ctx, asked).all) == 1:
        return progress_of(ctx, named[0])
    if name := lone_name(asked):
        is_schedd = any(
            name in (each.name, each.name.replace("@", ".").partition(".")[0]) for each in ctx.pool.directory().schedds
        )
        asked = asked.of(replace(asked.jobs, schedd=name) if is_schedd else replace(asked.jobs, user=name))
    began = time.monotonic()
    located = (
        locate(ctx, asked, attributes=ATTRIBUTES, as_recorded=True, settled=LASTING)
        if asked.jobs.refs
        else owned_jobs(ctx, asked, attributes=ATTRIBUTES, settled=LASTING)
    )
    jobs = located.jobs
    if asked.jobs.refs and len(jobs) == 1:
        return explain_jobs(ctx, jobs).plus(located.notes)
    subject = "There are" if asked.jobs.refs else f"User {asked.jobs.user} has" if asked.jobs.user else "You have"
    if not jobs:
        where = "the queues that I could check" if located.notes else "the queue"
        return Reply([headline(f"{subject} no jobs in {where}."), *located.notes])
    deadline, counted = ctx.meanwhile(first_deadline, jobs), ctx.meanwhile(_table, located, began)
    findings = hold_causes(ctx, jobs)
    (heading, *rows), older, unread = counted.result()
    lead = headline(f"{subject} {count(len(jobs), 'job')}: {states(jobs)}.")
    remarks = [*unmade(jobs), note(deadline.result())]
    cards = [
        Card(
            [headline(f"Held, {one_line(each)}")], [*sure_fix(ctx, each), *why_button(each)], "stopped", len(each.jobs)
        )
        for each in findings[:_MOST_CAUSES]
    ]
    rarer = [note(f"And {count(len(findings) - _MOST_CAUSES, 'rarer cause')}.")] if findings[_MOST_CAUSES:] else []
    idle = in_state(jobs, Status.IDLE)
    buttons = [Invocation("why", JobSelector.of(idle, Status.IDLE)).button("Why idle")] if idle else []
    mark, footer = mark_of(jobs), [*rarer, *dict.fromkeys([*located.notes, *unread])]

    def with_rows(number: int) -> Reply:
        rest = folded([table([heading, *rows[number:]]), *older]) if rows[number:] else []
        parts = [lead, table([heading, *rows[:number]]), *rest, *remarks]
        return Reply(parts, buttons, findings, jobs, cards=cards, mark=mark).plus(footer)

    return within_a_screen(ctx, _BATCHES_AT_ONCE, with_rows)


def _table(ctx: Context, located: Located, began: float) -> tuple[list[list[str]], list[Part], list[Part]]:
    """Its rows, without empty columns. Then a note on older batches, and what it could not count."""
    for after in (began, located.read_at):  # history that was read beside the queue will do, unless it lacks a job
        found, hidden = newest_campaigns(ctx, replace(located, read_at=after), _MOST_BATCHES)
        counted, unread = standings(ctx, found.all)
        if ctx.in_terminal or not any(each.counts["unseen"] for each in counted):  # there each look is a new scan
            break
    on = {job.schedd for each in found.all for job in each.clusters}
    states = [state for state in _COLUMNS if any(each.counts[state] for each in counted)]
    heading, rows = ["batch", *states, "total", *["on"] * (len(on) > 1)], []
    for each in counted:
        numbers = [f"{each.counts[state]:,}" if each.counts[state] else "-" for state in states]
        place = [each.campaign.clusters[-1].schedd.name.split(".")[0]] * (len(on) > 1)
        rows.append([_title(each.campaign), *numbers, f"{each.total:,}", *place])
    older = [note(f"And {count(hidden, 'older batch', 'older batches')}.")] if hidden else []
    return [heading, *rows], older, [*found.notes, *unread]


def _title(campaign: identity.Campaign) -> str:
    first, *others = campaign.runs[-1:] or campaign.clusters
    return (
        campaign.name
        if campaign.kind == "cluster"
        else f"{clip(campaign.name, 24)} ({first.id.cluster}{'+' * bool(others)})"
    )
