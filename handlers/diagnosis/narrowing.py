"""Which of some jobs a selector means, by outcome, cause, machine and running time."""

import re
from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.invocation import JobSelector
from handlers.core.reply import Refusal
from handlers.diagnosis.finished import examine_finished
from handlers.diagnosis.held import diagnose_held, diagnose_removed
from handlers.lookup.ads import reread
from rules.model.finding import Finding
from rules.model.job import Job, Status, machine_of
from rules.model.sorting import grouped
from rules.runs.exits import went_wrong
from rules.runs.progress import run_time
from rules.text.units import count, duration, listing

_SITES = ("MATCH_GLIDEIN_Site", "MachineAttrGLIDEIN_Site0", "MATCH_EXP_JOB_GLIDEIN_Site")
PLACES = ("RemoteHost", "LastRemoteHost", *_SITES)


class OtherCauses(Refusal):
    """None of the jobs has the cause that was described."""


def failures(ctx: Context, jobs: Sequence[Job]) -> list[Finding]:
    """The causes of those that are held, removed or have failed. A job may have a private and a public one."""
    by_status = grouped((job for job in jobs if job.status is Status.HELD or went_wrong(job)), lambda job: job.status)
    return [
        *diagnose_held(ctx, by_status.get(Status.HELD, [])),
        *diagnose_removed(ctx, by_status.get(Status.REMOVED, [])),
        *examine_finished(ctx, by_status.get(Status.COMPLETED, [])).findings,
    ]


def narrowed(ctx: Context, jobs: Sequence[Job], meant: JobSelector) -> list[Job]:
    """By cause, machine and running time. Raises Refusal if that leaves none."""
    chosen = list(jobs)
    if meant.machine and chosen:
        placed = chosen if all(map(machine_of, chosen)) else _with_places(ctx, chosen)
        if not (chosen := [job for job in placed if _ran_on(job, meant.machine.lower())]):
            raise Refusal(f"None of those jobs runs or last ran on {meant.machine}.")
    if meant.longer_than is not None and chosen:
        started = (job for job in chosen if job.status is not Status.IDLE)
        if not (chosen := [job for job in started if (run_time(job, ctx.now) or 0) > meant.longer_than]):
            raise Refusal(f"None of those jobs has run for more than {duration(meant.longer_than)}.")
    if meant.cause and chosen:
        findings = failures(ctx, chosen)
        called = [each for each in findings if _is_called(ctx, each, meant.cause)]
        called = called or [each for each in findings if _quotes(each, meant.cause)]
        keys = {job.key for each in called for job in each.jobs}
        if not (chosen := [job for job in chosen if job.key in keys]):
            shown = [each for each in findings if not each.owner_only or (ctx.in_private and not each.jobs[0].in_queue)]
            known = [f"{each.title} ({count(len(each.jobs), 'job')})" for each in shown]
            causes = f" Their causes: {listing(known)}." if known else ""
            raise OtherCauses(f"None of those jobs has stopped for that reason ({' '.join(meant.cause)}).{causes}")
    return chosen


def _with_places(ctx: Context, jobs: Sequence[Job]) -> list[Job]:
    """What the jobs had been read with stays."""
    placed = reread(ctx, jobs, PLACES)
    return [
        job.changed({name: value for name in PLACES if (value := new.ad.get(name))})
        for job, new in zip(jobs, placed, strict=True)
    ]


def _ran_on(job: Job, place: str) -> bool:
    machine = machine_of(job).lower()
    return machine == place or machine.startswith(f"{place}.") or any(job.ad.text(s).lower() == place for s in _SITES)


def _quotes(finding: Finding, words: Sequence[str]) -> bool:
    """Whether they name the exception that its jobs stopped on."""
    return set(words) <= set(re.findall(r"\b\w+(?:error|exception)\b", finding.summary.lower()))


def _is_called(ctx: Context, finding: Finding, words: Sequence[str]) -> bool:
    """A button names the cause itself, and a person some of its words."""
    told = f"{finding.cause} {finding.rule} {finding.title} {ctx.rulebook.cause(finding.cause).label}"
    return finding.cause in words or set(words) <= set(re.findall(r"[a-z0-9]+", told.lower()))
