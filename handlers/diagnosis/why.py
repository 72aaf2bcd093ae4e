"""why: the cause of whatever is wrong with the named jobs, or with the asker's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from handlers.core.reply import Part, Refusal, Reply, note, says, text
from handlers.diagnosis import idle
from handlers.diagnosis.analyse import examine
from handlers.diagnosis.dags import is_manager
from handlers.diagnosis.memory import chart
from handlers.diagnosis.routed_jobs import why_routed
from handlers.diagnosis.unnamed import jobs_meant
from handlers.jobs.show import main_facts
from handlers.language.job_words import Query, naming
from handlers.lookup.clusters import unmade, with_finished
from handlers.lookup.locate import locate, refs_of, schedds_called
from handlers.present.findings import present, states, with_buttons_named
from rules.model.job import Ad, Job, JobId, Status
from rules.runs import exits
from rules.text.units import clip


def why(ctx: Context, query: Query) -> Reply:
    return _answer(ctx, query, in_detail=False)


def details(ctx: Context, query: Query) -> Reply:
    return _answer(ctx, query, in_detail=True)


def explain_jobs(
    ctx: Context, jobs: Sequence[Job], slots: Sequence[Ad] | None = None, *, in_detail: bool = False
) -> Reply:
    """The causes, and what the jobs do that have none. `slots` stand in for the pool's, as in a paste."""
    routed, others = why_routed(ctx, jobs)
    routed = routed or Reply([])
    diagnosis = examine(ctx, others, slots)
    causes = present(ctx, diagnosis.findings, in_detail=in_detail)
    parts = [*diagnosis.lead, *causes.parts, *diagnosis.remarks, *routed.parts, *unmade(jobs)]
    parts += [part for curve in diagnosis.curves[:1] for part in chart(ctx, curve)]
    buttons = [*causes.buttons, *routed.buttons]
    if in_detail:
        parts += [*diagnosis.details[:6], *(main_facts(jobs[0]) if len(jobs) == 1 else [])]
    elif named := naming(jobs):
        buttons.append(says("Details", f"details {named}"))
    reply = Reply([part for part in parts if part.text], buttons, [*causes.findings, *routed.findings], jobs)
    return with_buttons_named(ctx, reply) if routed.findings else reply


def _answer(ctx: Context, query: Query, *, in_detail: bool) -> Reply:
    query, stray = _without_stray_schedd(ctx, query)
    asked = _states_asked(query)
    if query.status is Status.IDLE:
        ctx.services.matcher.get_ready(ctx.rulebook.site)
    if not (query.refs or (ctx.topic and not (query.mine or query.user))):
        located = jobs_meant(ctx, query)
    else:
        clusters = [ref.cluster for ref in refs_of(ctx, query) if ref.proc is None]
        attributes = () if query.status is Status.HELD else idle.ATTRIBUTES
        try:
            located = locate(ctx, query, again="details {}" if in_detail else "why {}", attributes=attributes)
        except Refusal as refusal:
            return _factories_alone(ctx, query, clusters) or refusal.reply
        if query.status is Status.REMOVED or not any(job.status in asked for job in located.jobs):
            located = with_finished(ctx, located, clusters)
    if not located.jobs:
        return Reply(
            [text(f"{f'{query.user} has' if query.user else 'You have'} no jobs in the queue."), *located.notes]
        )
    reply = _as_asked(ctx, query, located.jobs, in_detail=in_detail)
    return reply.plus([*located.notes, *stray])


def _as_asked(ctx: Context, query: Query, jobs: Sequence[Job], *, in_detail: bool) -> Reply:
    """Explains the jobs that are in the state asked about, and counts the rest."""
    asked = _states_asked(query)
    if meant := [job for job in jobs if job.status in asked]:
        others = [job for job in jobs if job.status not in asked]
        reply = explain_jobs(ctx, meant, in_detail=in_detail)
        return reply.plus([note(f"The others: {states(others)}.")] if others else [])
    lead = _not_as_asked(jobs, query.status) if query.status else []
    if not (query.status or query.name) and len(set(map(exits.state_of, jobs))) > 1:  # "are they done?"
        lead = [text(f"Of {len(jobs):,} jobs: {states(jobs)}.")]
    reply = explain_jobs(ctx, jobs, in_detail=in_detail)
    return replace(reply, parts=[*lead, *reply.parts])


def _states_asked(query: Query) -> list[Status]:
    if query.status is Status.IDLE and not re.search(r"\bidle\b", query.text, re.IGNORECASE):
        return [Status.IDLE, Status.HELD]  # "why don't they run?" is about both
    return [query.status] if query.status else []


def _without_stray_schedd(ctx: Context, query: Query) -> tuple[Query, list[Part]]:
    """In "why did 12.0 fail on node17", the name is a worker's."""
    name = query.schedd
    try:
        schedds_called(ctx, name)
    except Refusal:
        if re.search(r"schedd|-name\b|#\d+\.", query.text, re.IGNORECASE) or ctx.pool.directory().gaps:
            raise
        refs = tuple(replace(ref, schedd="") if ref.schedd == name else ref for ref in query.refs)
        return replace(query, refs=refs, schedd=""), [note(f"I know no schedd called {name}, so I looked on all.")]
    return query, []


def _factories_alone(ctx: Context, query: Query, clusters: Sequence[int]) -> Reply | None:
    """A factory that has made no job yet, or is paused, has nothing else in the queue."""
    factories = Selection(ids=list(map(JobId.of_factory, clusters)))
    found = ctx.pool.queue(factories, on=schedds_called(ctx, query.schedd)).jobs if clusters else []
    parts = unmade([job for job in found if ctx.may_see(job)]) if len(found) == 1 else []
    return Reply(parts) if parts else None


def _not_as_asked(jobs: Sequence[Job], asked: Status) -> list[Part]:
    if len(jobs) > 1:
        return [text(f"None of them is {asked.word}: {states(jobs)}.")]
    job = jobs[0]
    if is_manager(job) and job.status is Status.RUNNING:  # it is a DAG's nodes that are meant
        return []
    if asked is Status.REMOVED and (job.status is Status.HELD or exits.went_wrong(job)):  # people call these "killed"
        return []
    state = "has ended" if job.status is Status.COMPLETED else f"is {job.status.word}"
    words = f"{job.id} is not {asked.word}: it {state}."
    if asked is Status.HELD and (reason := job.ad.text("LastHoldReason")):
        words += f" It was held earlier: {clip(reason, 200)}"
    return [text(words)]
