"""What the pool adds to a paste: the jobs that it names, and the machines for a submit file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.pool import PoolError, Selection
from handlers.core.reply import Ambiguous, Part, Refusal, note, unchecked
from handlers.diagnosis.analyse import diagnose
from handlers.language.job_words import parse, tidy
from handlers.language.tokens import tokenise
from handlers.lookup.ads import reread
from handlers.lookup.locate import locate, schedds_called
from handlers.present.jobs import whereabouts
from rules.model.finding import Finding
from rules.model.job import Job, Schedd, Status
from rules.model.workflows import workflow_run
from rules.paste.passages import is_talk
from rules.paste.submit_checks import nothing_fits
from rules.paste.submit_file import SubmitFile
from rules.runs import exits
from rules.runs.records import WORKFLOW_RUN
from rules.text.units import DAY, agree, count

_MOST_JOBS = 20
_MOST_WORKERS = 2000
_WORKER_KILLED = "wrapper-worker-died"
_OF_A_WORKER = (WORKFLOW_RUN, "JobStatus", "LastJobStatus", "EnteredCurrentStatus", "RemoveReason", *exits.ATTRIBUTES)
_SEARCHED = 8000  # characters of the message
# Elsewhere in a program's output, such a number is a version or a time.
_NAMED = re.compile(
    r"\b(?:job(?: ?id)?|condor_[a-z_]+(?: -[\w:-]+){0,4})[ :#]{1,3}(\d{1,10})\.(\d{1,7})(?!\.?\w)", re.I
)
_SCHEDD = re.compile(r"-- Schedd: (\S+)|condor_\w+ .{0,80}?-name (\S+)")


@dataclass(frozen=True)
class Live:
    findings: Sequence[Finding] = ()
    jobs: Sequence[Job] = ()
    notes: Sequence[Part] = ()
    asked: bool = False  # so the answer tells of the pool


def live_jobs(ctx: Context, message: str, pasted: Sequence[Job], clusters: Sequence[int]) -> Live:
    message = tidy(message[:_SEARCHED])
    spoken = parse("\n".join(filter(is_talk, message.splitlines()))).jobs.refs
    is_of_jobs = spoken and tokenise(message).words & {"job", "jobs", "held", "idle"}
    refs = [ref for ref in spoken if ref.proc is not None and is_of_jobs]
    refs += [JobRef(int(cluster), int(proc)) for cluster, proc in _NAMED.findall(message)]
    refs += [JobRef(*job.id) for job in pasted]
    named = {ref.cluster for ref in refs}
    refs += [JobRef(cluster) for cluster in clusters if cluster not in named]
    schedd = _known_schedd(ctx, message) if refs else ""
    unique = {(ref.cluster, ref.proc): replace(ref, schedd=ref.schedd or schedd) for ref in reversed(refs)}
    if not unique:
        return Live()
    try:
        located = locate(ctx, Invocation("why", JobSelector(tuple(reversed(unique.values()))[:_MOST_JOBS])))
    except Refusal as refusal:
        # That a job was not found tells nothing of the pool, but the names of schedds and owners would.
        doubt = (
            "more than one schedd has that id" if isinstance(refusal, Ambiguous) else "I could not look at the live job"
        )
        return Live(notes=[unchecked(f"This rests on the paste alone: {doubt}.")])
    findings = diagnose(ctx, located.jobs)
    troubled = {job.key for finding in findings for job in finding.jobs}
    now = [note(f"{job.id} now: {whereabouts(ctx, job)}") for job in located.jobs if job.key not in troubled]
    return Live(findings, located.jobs, [*now[:3], *located.notes], asked=True)


def dask_workers(ctx: Context, findings: Sequence[Finding]) -> Live:
    """Dask only sees that its workers are gone. They are the asker's jobs, and those of its latest run say why."""
    if not (ctx.own_accounts and any(finding.rule == _WORKER_KILLED for finding in findings)):
        return Live()
    theirs = Selection(accounts=ctx.own_accounts)
    try:
        queued = ctx.pool.queue(replace(theirs, defined=["DaskWorkerName"]), limit=_MOST_WORKERS)
        past = ctx.pool.history(replace(theirs, defined=[WORKFLOW_RUN]), _OF_A_WORKER, since=ctx.now - DAY)
    except PoolError:
        return Live(notes=[unchecked("This rests on the paste alone: I could not look at your workers.")])
    runs = {job: workflow_run(job.ad) for job in queued.jobs} | {job: job.ad.text(WORKFLOW_RUN) for job in past.jobs}
    workers = sorted((job for job, run in runs.items() if run.startswith("dask/")), key=lambda job: -job.entered_at)
    if not workers:
        return Live(notes=[note("I found no Dask worker among your jobs of the last day.")], asked=True)
    latest = [job for job in workers if runs[job] == runs[workers[0]] and _has_died(job)]
    if not latest:
        calm = "HTCondor stopped none of your latest Dask workers, so their stderr has the cause."
        return Live(notes=[note(calm)], asked=True)
    jobs = reread(ctx, latest[:_MOST_JOBS])
    return Live(diagnose(ctx, jobs), jobs, asked=True)


def _has_died(worker: Job) -> bool:
    """Dask removes all its workers when it closes."""
    was_held = Status.HELD in (worker.status, worker.ad.integer("LastJobStatus"))
    return was_held or (exits.went_wrong(worker) and "(by user " not in worker.ad.text("RemoveReason"))


def _known_schedd(ctx: Context, message: str) -> str:
    name = next((header or option for header, option in _SCHEDD.findall(message)), "")
    try:
        return name if schedds_called(ctx, name) else ""
    except Refusal:
        return ""


def machines_for(ctx: Context, file: SubmitFile) -> Live:
    pool = ctx.settings.pool(ctx.own_accounts[0].pool) if ctx.own_accounts else ctx.settings.pools[0]
    if file.value("universe").lower() in ("grid", "local", "scheduler"):
        return Live(notes=[note("Its universe does not use this pool's machines, so I did not match it.")])
    job = replace(file.as_job(), schedd=Schedd(pool.name, "submit file"))
    analysis = ctx.services.matcher.analyse(job, ctx.rulebook.site)
    if analysis.problem or not analysis.fit.machines:
        return Live(notes=[unchecked("I could not check its requirements against the pool's machines.")])
    if analysis.wanted:
        machines = count(analysis.fit.machines, "machine")
        meet = agree(analysis.wanted, "meets")
        return Live(
            notes=[note(f"{analysis.wanted:,} of {machines} {meet} its requests and requirements.")], asked=True
        )
    glideins = pool.profile(ctx.rulebook.site).glideins
    return Live([nothing_fits(ctx.rulebook, analysis, glideins)], asked=True)
