"""Which of a user's jobs a question means, where it gives no id."""

import re
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.diagnosis import idle
from handlers.diagnosis.dags import is_manager
from handlers.language.job_words import Query
from handlers.lookup.locate import Located, owned_history, owned_jobs
from rules.model.job import Job, Status, having
from rules.runs.exits import went_wrong

_FAILED = re.compile(r"\b(?:fail|crash|die[ds]?\b|segfault|errors\b)", re.IGNORECASE)
_ENDED = re.compile(r"\b(?:finish|exit|done\b|complete|succe|output|where did|history)", re.IGNORECASE)
_SIZING = re.compile(r"\bshould i request\b", re.IGNORECASE)
_LATEST = re.compile(
    r"\b(?:last|latest|newest|recent|new) (?:job|cluster|submission|batch|dag)\b"
    r"|\bjust (?:submitted|sent)\b|\bsubmitted an? (?:job|dag)\b",
    re.IGNORECASE,
)
_GPU = re.compile(r"\bgpu jobs?\b", re.IGNORECASE)
_SLOW = re.compile(r"\b(?:slow(?:ly)?|taking (?:so long|forever|ages))\b", re.IGNORECASE)
_DAG = re.compile(r"\bdags?\b", re.IGNORECASE)
_STOPPED = (Status.IDLE, Status.HELD)


def jobs_meant(ctx: Context, query: Query) -> Located:
    located = _candidates(ctx, query)
    jobs = _of_batch(located.jobs, query.text)
    if _DAG.search(query.text):
        jobs = [job for job in jobs if is_manager(job)] or jobs
    if _GPU.search(query.text):
        jobs = [job for job in jobs if job.ad.number("RequestGPUs")] or jobs
    if _SLOW.search(query.text) and not re.search(r"\bstart", query.text, re.IGNORECASE):
        jobs = [job for job in jobs if job.status is Status.RUNNING and not is_manager(job)] or jobs
    return replace(located, jobs=_latest(jobs) if _LATEST.search(query.text) else jobs)


def _latest(jobs: Sequence[Job]) -> list[Job]:
    """The cluster that the user submitted last. A DAG submits its nodes itself."""
    shell_commands = [job for job in jobs if "DAGManJobId" not in job.ad] or jobs
    newest = max(shell_commands, key=lambda job: (job.ad.number("QDate") or 0, job.id), default=None)
    return [job for job in jobs if newest and (job.schedd, job.id.cluster) == (newest.schedd, newest.id.cluster)]


def _candidates(ctx: Context, query: Query) -> Located:
    """Those in the state asked about, or if there are none, whatever the user has."""
    words, status = query.text, query.status
    located = Located([])
    if status is Status.HELD:
        located = owned_jobs(ctx, query, [status])
    elif status is Status.IDLE:
        located = owned_jobs(ctx, query, _STOPPED, idle.ATTRIBUTES)
    elif status is Status.REMOVED:
        located = owned_history(ctx, query, [status])
    elif _SIZING.search(words):
        past = owned_history(ctx, query, [Status.COMPLETED])
        located = replace(past, jobs=_latest([job for job in past.jobs if not went_wrong(job)]))
    elif _FAILED.search(words) and not (_DAG.search(words) or _LATEST.search(words)):
        both = _joined(owned_jobs(ctx, query, [Status.HELD]), owned_history(ctx, query))
        located = replace(both, jobs=[job for job in both.jobs if job.in_queue or went_wrong(job)])
    if located.jobs:
        return located
    queued = owned_jobs(ctx, query, (), idle.ATTRIBUTES)
    may_have_left = status is Status.REMOVED or any(each.search(words) for each in (_FAILED, _ENDED, _LATEST))
    return _joined(queued, owned_history(ctx, query)) if may_have_left or not queued.jobs else queued


def _joined(queued: Located, past: Located) -> Located:
    jobs = {job.key: job for job in [*queued.jobs, *past.jobs]}
    return Located(list(jobs.values()), list(dict.fromkeys([*queued.notes, *past.notes])))


def _of_batch(jobs: Sequence[Job], question: str) -> Sequence[Job]:
    """Those of a batch that is named as in "why is skim held" or "my skim jobs", or else all."""
    named = {*re.findall(r"\b(?:my|is|are|batch|the) (?=([\w.+-]*\w))", question.lower())} - {"job", "jobs"}
    return [job for job in having(jobs, "JobBatchName") if job.ad.text("JobBatchName").lower() in named] or jobs
