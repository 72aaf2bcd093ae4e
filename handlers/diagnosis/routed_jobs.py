"""The part of `why` that is a job router's business."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.reply import Part, Reply, note, says, text
from handlers.diagnosis.analyse import diagnose
from handlers.diagnosis.grid import diagnose_waiting, waits_in_grid
from handlers.diagnosis.unrouted import explained, waiting_for_routers
from handlers.language.job_words import naming
from handlers.lookup.locate import brief_attributes, gap_notes
from handlers.lookup.trail import FROM, TO, copies_of, is_routed, named_in, survey_of
from handlers.present.findings import name_jobs, present
from rules.ce.batch import batch_job
from rules.model.job import Job, Status, by_schedd, having
from rules.text.units import count, listing

_MOST_IN_FULL = 2


def why_routed(ctx: Context, jobs: Sequence[Job]) -> tuple[Reply | None, Sequence[Job]]:
    """The answer for those jobs that are a job router's business, and the jobs that are not.

    A job that has a trail but needs no router to explain it, such as a finished one, gets a line and is also returned.
    """
    routed = [job for job in having(jobs, TO) if job.is_live and is_routed(job)]
    in_grid = [job for job in having(jobs, FROM) if job.is_live and named_in(job, FROM) and waits_in_grid(job)]
    waiting = waiting_for_routers(ctx, jobs)
    replies = [explained(ctx, group, briefly=rank >= _MOST_IN_FULL) for rank, group in enumerate(waiting)]
    replies += [_follow(ctx, sources) for sources in by_schedd(routed).values()]
    if in_grid:
        replies.append(replace(_of_copies(ctx, in_grid), jobs=in_grid))
    answered = {job.key for reply in replies for job in reply.jobs}
    rest = [job for job in jobs if job.key not in answered] if answered else jobs
    if len(jobs) == 1 and jobs[0].is_live:
        replies += [Reply(parts)] if rest and (parts := _trail_note(jobs[0])) else []
        if named_in(jobs[0], TO) or named_in(jobs[0], FROM):
            replies.append(Reply([], [says("Trace", f"trace {naming(jobs)}")]))
    return (_joined(replies) if replies else None), rest


def _trail_note(job: Job) -> list[Part]:
    if source := named_in(job, FROM):
        return [note(f"{job.id} is the job router's copy of {source}. If it is removed, {source} is routed again.")]
    copy = named_in(job, TO)
    return [note(f"{job.id} was last routed as {copy}.")] if copy else []


def _follow(ctx: Context, sources: list[Job]) -> Reply:
    partners = copies_of(ctx, sources, brief_attributes(ctx) if sources[0].partial else None)
    followed = [job for job in sources if job.key in partners.of]
    replies = []
    if followed:
        copies = [partners.of[job.key] for job in followed]
        replies += [Reply([text(_whereabouts(followed, copies))]), _of_copies(ctx, copies)]
        if any(fix.change and fix.change.then == "remove" for each in replies[-1].findings for fix in each.fixes):
            replies.append(
                Reply([note(f"A copy that is removed is routed again. Remove {name_jobs(followed)} instead.")])
            )
    if lost := [job for job in sources if job.key not in partners.of]:
        job = lost[0]
        words = f"{job.id} was routed as {named_in(job, TO)} and was last reported {job.status.word}."
        more = f" The same goes for {count(len(lost) - 1, 'more job')}." if len(lost) > 1 else ""
        replies.append(Reply([text(f"{words} I could not find that copy, so I could not check it.{more}")]))
        replies.append(Reply(gap_notes(partners.gaps)))
        # The router mirrors a hold with its reason.
        replies.append(present(ctx, diagnose(ctx, [job for job in lost if job.status is Status.HELD])))
    survey = survey_of(ctx, sources[0].schedd)
    if survey and survey.router.presence in ("missing", "silent"):
        replies.append(
            Reply([note("The job router seems to be down. Until it is back, no state or output comes back.")])
        )
    return replace(_joined(replies), jobs=sources)


def _whereabouts(sources: list[Job], copies: list[Job]) -> str:
    copy = copies[0]
    if len(sources) > 1:
        states = [copy.status for copy in copies]
        counts = [f"{states.count(status):,} {status.word}" for status in Status if status in states]
        return f"{name_jobs(sources)} were routed to {copy.schedd.name} as {name_jobs(copies)}: {listing(counts)}."
    batch = batch_job(copy.ad.text("GridJobId"))
    where = f" in {batch.system_name} as job {batch.id}" if batch and copy.status is Status.RUNNING else ""
    return (
        f"{sources[0].id} was routed by {copy.ad.text('RouteName')} to {copy.schedd.name} as {copy.id}, "
        f"which {'is' if copy.in_queue else 'was'} {copy.status.word}{where}."
    )


def _of_copies(ctx: Context, copies: list[Job]) -> Reply:
    findings = diagnose(ctx, [job for job in copies if not waits_in_grid(job)])
    parts: list[Part] = []
    for schedd, waiting in by_schedd(filter(waits_in_grid, copies)).items():
        more, beside = diagnose_waiting(ctx, survey_of(ctx, schedd), waiting)
        findings += more
        parts += beside
    return present(ctx, findings).plus(parts)


def _joined(replies: Sequence[Reply]) -> Reply:
    return Reply(
        [part for reply in replies for part in reply.parts],
        [button for reply in replies for button in reply.buttons],
        [finding for reply in replies for finding in reply.findings],
        [job for reply in replies for job in reply.jobs],
    )
