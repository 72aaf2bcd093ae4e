"""The part of `why` that is a job router's business."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import runs
from handlers.core.reply import Part, note, text
from handlers.diagnosis.analyse import analyse, diagnose
from handlers.diagnosis.grid import diagnose_waiting, waits_in_grid
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import gap_notes
from handlers.lookup.trail import FROM, TO, copies_of, is_routed, named_in, survey_of
from handlers.present.jobs import name_jobs
from rules.ce.batch import batch_job
from rules.model.job import Job, Status, by_schedd, having, present_in
from rules.text.units import count, listing


def analyse_with_copies(ctx: Context, jobs: Sequence[Job]) -> Diagnosis:
    """A job that a router has passed on is explained by its copy."""
    if len(jobs) > 1 and not present_in(jobs, TO, FROM):
        return analyse(ctx, jobs)
    routed = [job for job in having(jobs, TO) if job.is_live and is_routed(job)]
    in_grid = [job for job in having(jobs, FROM) if job.is_live and named_in(job, FROM) and waits_in_grid(job)]
    theirs = {job.key for job in (*routed, *in_grid)}
    diagnosis = analyse(ctx, [job for job in jobs if job.key not in theirs] if theirs else jobs)
    diagnosis = sum((_follow(ctx, sources) for sources in by_schedd(routed).values()), diagnosis)
    diagnosis += _of_copies(ctx, in_grid) if in_grid else Diagnosis()
    if len(jobs) == 1 and jobs[0].is_live and (named_in(jobs[0], TO) or named_in(jobs[0], FROM)):
        diagnosis += Diagnosis(remarks=[] if theirs else _trail_note(jobs[0]), buttons=[runs("Trace", "trace", jobs)])
    return diagnosis


def _trail_note(job: Job) -> list[Part]:
    if source := named_in(job, FROM):
        return [note(f"{job.id} is the job router's copy of {source}. If it is removed, {source} is routed again.")]
    copy = named_in(job, TO)
    return [note(f"{job.id} was last routed as {copy}.")] if copy else []


def _follow(ctx: Context, sources: list[Job]) -> Diagnosis:
    partners = copies_of(ctx, sources, brief_attributes(ctx) if sources[0].partial else None)
    diagnosis, remarks = Diagnosis(), []
    if followed := [job for job in sources if job.key in partners.of]:
        copies = [partners.of[job.key] for job in followed]
        diagnosis = Diagnosis(lead=[text(_whereabouts(followed, copies))]) + _of_copies(ctx, copies)
        if any(fix.change and fix.change.then == "remove" for each in diagnosis.findings for fix in each.fixes):
            remarks.append(note(f"A copy that is removed is routed again. Remove {name_jobs(followed)} instead."))
    if lost := [job for job in sources if job.key not in partners.of]:
        job = lost[0]
        words = f"{job.id} was routed as {named_in(job, TO)} and was last reported {job.status.word}."
        more = f" The same goes for {count(len(lost) - 1, 'more job')}." if len(lost) > 1 else ""
        lead = [text(f"{words} I could not find that copy, so I could not check it.{more}"), *gap_notes(partners.gaps)]
        held = [job for job in lost if job.status is Status.HELD]  # the router mirrors a hold with its reason
        diagnosis += Diagnosis(diagnose(ctx, held), lead=lead)
    survey = survey_of(ctx, sources[0].schedd)
    if survey and survey.router.presence in ("missing", "silent"):
        remarks.append(note("The job router seems to be down. Until it is back, no state or output comes back."))
    return diagnosis + Diagnosis(remarks=remarks)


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


def _of_copies(ctx: Context, copies: list[Job]) -> Diagnosis:
    findings = diagnose(ctx, [job for job in copies if not waits_in_grid(job)])
    parts: list[Part] = []
    for schedd, waiting in by_schedd(filter(waits_in_grid, copies)).items():
        more, beside = diagnose_waiting(ctx, survey_of(ctx, schedd), waiting)
        findings += more
        parts += beside
    return Diagnosis(findings, parts)
