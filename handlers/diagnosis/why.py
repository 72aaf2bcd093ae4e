"""why: the cause of whatever is wrong with the named jobs, or with the asker's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.change_request import RerunRequest
from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import Invocation, JobSelector, runs
from handlers.core.ports.pool import HOLDS, Selection
from handlers.core.reply import Part, Refusal, Reply, folded, note, text
from handlers.diagnosis import idle
from handlers.diagnosis.arguments import arguments_of_failed
from handlers.diagnosis.asked_besides import with_what_was_asked
from handlers.diagnosis.enrich import enriched
from handlers.diagnosis.failed_lately import failed_lately
from handlers.diagnosis.job_files import about_files
from handlers.diagnosis.memory import chart
from handlers.diagnosis.narrowing import narrowed
from handlers.diagnosis.routed_jobs import analyse_with_copies
from handlers.diagnosis.unnamed import jobs_meant
from handlers.diagnosis.which import asks_which, picked, with_ids
from handlers.lookup import files
from handlers.lookup.clusters import unmade, with_finished
from handlers.lookup.later_tries import made_good
from handlers.lookup.locate import locate, refs_of, schedds_called
from handlers.present.attributes import main_facts
from handlers.present.findings import present
from handlers.present.jobs import mark_of, states
from rules.campaigns.identity import is_manager
from rules.model.job import Job, JobId, Status
from rules.runs import exits
from rules.text.units import clip

_ASKS_ABOUT_H = re.compile(r"\b(?:says?|shows?|an?|the|in) [\"']?H\b")
_A_TALLY = re.compile(r"[\d,]+ jobs(?: of .+)?: ")


def why(ctx: Context, asked: Invocation) -> Reply:
    return _answer(ctx, asked, in_detail=False)


def details(ctx: Context, asked: Invocation) -> Reply:
    return _answer(ctx, asked, in_detail=True)


def explain_jobs(ctx: Context, jobs: Sequence[Job], *, in_detail: bool = False) -> Reply:
    """The causes, and what the jobs do that have none."""
    return _told(ctx, jobs, analyse_with_copies(ctx, jobs), in_detail=in_detail)


def _told(ctx: Context, jobs: Sequence[Job], diagnosis: Diagnosis, *, in_detail: bool) -> Reply:
    diagnosis = enriched(ctx, diagnosis)
    charts = [part for curve in diagnosis.curves[:1] for part in chart(ctx, curve)]
    rest = folded(unmade(jobs)) if diagnosis.findings else unmade(jobs)
    reply = replace(present(ctx, diagnosis, in_detail=in_detail).plus([*rest, *charts]), jobs=jobs)
    reply = replace(reply, mark=reply.mark or mark_of(jobs))
    if in_detail:
        facts = main_facts(jobs[0]) if len(jobs) == 1 else []
        return reply.unfolded().plus([*diagnosis.details[:6], *facts, *arguments_of_failed(ctx, jobs)])
    button = runs("Details", "details", jobs)
    if len(reply.cards) == 1:
        return replace(reply, cards=[replace(reply.cards[0], details=button)])
    return reply if reply.cards and not ctx.in_terminal else replace(reply, buttons=[*reply.buttons, button])


def _answer(ctx: Context, asked: Invocation, *, in_detail: bool) -> Reply:
    asked, stray = _without_stray_schedd(ctx, asked)
    if asked.jobs.status is Status.IDLE:
        ctx.services.matcher.get_ready(ctx.rulebook.site)
    if not (asked.jobs.refs or _is_about_the_topic(ctx, asked.jobs)):
        located = jobs_meant(ctx, asked)
    else:
        clusters = [ref.cluster for ref in refs_of(ctx, asked) if ref.proc is None]
        attributes = () if asked.jobs.status is Status.HELD else idle.ATTRIBUTES
        try:
            located = locate(ctx, asked, attributes=attributes, as_recorded=not in_detail, settled=HOLDS)
        except Refusal as refusal:
            return _factories_alone(ctx, asked, clusters) or refusal.reply
        may_have_left = asked.jobs.status is Status.REMOVED or not any(
            job.status in asked.jobs.states for job in located.jobs
        )
        if may_have_left and not asked.jobs.name:
            located = with_finished(ctx, located, clusters)
    if not located.jobs:
        return Reply(
            [
                text(f"{f'{asked.jobs.user} has' if asked.jobs.user else 'You have'} no jobs in the queue."),
                *located.notes,
            ]
        )
    if asked.jobs.name and not asked.jobs.refs:
        stray.append(note(f"I found nothing called {clip(asked.jobs.name, 60)}, so this is about all the jobs."))
    jobs = narrowed(ctx, located.jobs, asked.jobs) if len(located.jobs) > 1 else located.jobs
    reply = _as_asked(ctx, asked, jobs, in_detail=in_detail)
    if len(jobs) == 1 and (rerun := _rerun_of(ctx, jobs[0])):
        reply = reply.with_buttons(lambda own: [each for each in own if each.action != RerunRequest.action])
        reply = reply.led_by(
            text(f"{jobs[0].id} has since succeeded as {rerun.id}, which may have rewritten its files.")
        )
    if _ASKS_ABOUT_H.search(asked.message) and any(job.status is Status.HELD for job in jobs):
        reply = reply.led_by(text("H means held: the job is stopped until its cause is mended and it is released."))
    if not in_detail:
        reply = with_what_was_asked(ctx, asked, jobs, reply)
    return reply.plus([*(about_files(ctx, jobs[0], asked.message) if len(jobs) == 1 else []), *located.notes, *stray])


def _rerun_of(ctx: Context, job: Job) -> Job | None:
    """In the terminal that takes a second scan of history, which is worth it only if its stderr has been rewritten."""
    if ctx.in_terminal and not (exits.went_wrong(job) and files.read(ctx, job, "Err", 0).modified > job.left_at):
        return None
    return made_good(ctx, [job]).get(job)


def _is_about_the_topic(ctx: Context, meant: JobSelector) -> bool:
    """After a question about one job, "all held jobs" are not that one."""
    is_wider = ctx.topic_is_one_job and meant.number == "many" and bool(meant.states)
    return bool(ctx.topic) and not (meant.mine or meant.user or is_wider)


def _as_asked(ctx: Context, asked: Invocation, jobs: Sequence[Job], *, in_detail: bool) -> Reply:
    """Explains the jobs that are in the state asked about, and counts the rest."""
    if "gone" in asked.jobs.traits and not asked.jobs.refs and not any(job.in_queue for job in jobs):
        reply = explain_jobs(ctx, jobs, in_detail=in_detail)
        return reply.plus([note("condor_q shows a job only until it ends. After that, condor_history does.")])
    if len(jobs) > 1 and asks_which(asked) and (meant := picked(jobs, asked.jobs)):
        diagnosis = with_ids(analyse_with_copies(ctx, meant), meant, asked.jobs)
        return _told(ctx, meant, diagnosis, in_detail=in_detail)
    states_meant = asked.jobs.states
    if meant := [job for job in jobs if job.status in states_meant]:
        others = [job for job in jobs if job.status not in states_meant] if len(meant) < len(jobs) else []
        reply = explain_jobs(ctx, meant, in_detail=in_detail)
        return reply.plus([note(f"The others: {states(others)}.")] if others else [])
    lead = _not_as_asked(jobs, asked.jobs.status) if asked.jobs.status else []
    past = ctx.meanwhile(failed_lately, asked) if _asks_if_all_is_well(ctx, asked, jobs) else None
    diagnosis = analyse_with_copies(ctx, jobs)
    reply = _told(ctx, jobs, diagnosis + past.result() if past else diagnosis, in_detail=in_detail)
    if past and past.result().lead and reply.mark != "stopped":
        reply = replace(reply, mark="warning")
    if not (asked.jobs.status or asked.name) and len(exits.states_of(jobs)) > 1:  # "are they done?"
        return _with_tally(reply, jobs)
    return reply.led_by(*lead)


def _asks_if_all_is_well(ctx: Context, asked: Invocation, jobs: Sequence[Job]) -> bool:
    """As "are my jobs ok" does. The queue alone cannot say so."""
    meant = asked.jobs
    is_narrowed = meant.refs or meant.states or meant.traits or meant.cause or meant.machine or meant.number == "job"
    is_general = not (asked.name or is_narrowed or _is_about_the_topic(ctx, meant))
    return is_general and all(job.in_queue for job in jobs)


def _with_tally(reply: Reply, jobs: Sequence[Job]) -> Reply:
    """It takes the place of a headline that counts only the jobs in trouble."""
    tally = f"{len(jobs):,} jobs: {states(jobs)}."
    if reply.parts and reply.parts[0].kind == "headline" and _A_TALLY.match(reply.parts[0].text):
        return replace(reply, parts=[replace(reply.parts[0], text=tally), *reply.parts[1:]])
    return reply.led_by(text(f"Of {tally}"))


def _without_stray_schedd(ctx: Context, asked: Invocation) -> tuple[Invocation, list[Part]]:
    """In "why did 12.0 fail on node17", the name is a worker's."""
    name = asked.jobs.schedd
    try:
        schedds_called(ctx, name)
    except Refusal:
        if not asked.jobs.may_be_a_machine or ctx.pool.directory().gaps:
            raise
        refs = tuple(replace(ref, schedd="") if ref.schedd == name else ref for ref in asked.jobs.refs)
        return asked.of(replace(asked.jobs, refs=refs, schedd="")), [
            note(f"I know no schedd called {name}, so I looked on all.")
        ]
    return asked, []


def _factories_alone(ctx: Context, asked: Invocation, clusters: Sequence[int]) -> Reply | None:
    """A factory that has made no job yet, or is paused, has nothing else in the queue."""
    factories = Selection(ids=list(map(JobId.of_factory, clusters)))
    found = ctx.pool.queue(factories, on=schedds_called(ctx, asked.jobs.schedd)).jobs if clusters else []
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
