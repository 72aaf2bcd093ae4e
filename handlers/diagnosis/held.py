"""The causes of held and removed jobs."""

import posixpath
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from handlers.core.context import Context
from handlers.core.ports.pool import PoolError
from handlers.diagnosis.raised import without_raised
from handlers.diagnosis.workflows import in_its_tools_terms
from handlers.lookup.ads import in_full
from handlers.lookup.files import findings_of
from handlers.lookup.holders import other_holder
from handlers.present.deadlines import when
from rules.engine.case import Case
from rules.engine.grouping import Clauses, group_by_rule, holds_by_cause
from rules.model.codes import HoldCode
from rules.model.finding import Finding
from rules.model.holders import Holder
from rules.model.job import Job, JobKey, columns, present_in, remembered
from rules.model.sorting import grouped
from rules.policy.deadlines import Release
from rules.runs import script

_MOST_READ_WHOLE = 5
_OWN_LIMITS = (HoldCode.JOB_POLICY, HoldCode.JOB_DURATION_EXCEEDED, HoldCode.JOB_EXECUTE_EXCEEDED)
_SCRIPT_BYTES, _STDERR_BYTES = 4096, 64_000
_RULES_THAT_HIDE_A_FAILURE = (
    *("transfer-output-after-crash", "transfer-output-missing", "transfer-local-output-missing"),
    *("policy-exit", "policy-exit-signal"),
)


def diagnose_held(ctx: Context, jobs: Sequence[Job]) -> list[Finding]:
    """One public finding for each cause, the commonest first. What the job's own files add comes before it."""
    pauses = _pauses(ctx, jobs)
    if paused := {job for finding in pauses for job in finding.jobs}:
        jobs = [job for job in jobs if job not in paused]
    holders = {job: holder for job in filter(_is_held_by_hand, jobs) if (holder := other_holder(ctx.services, job))}
    own = [job for job in jobs if job not in holders] if holders else jobs
    groups = holds_by_cause(ctx.rulebook, own, lambda some: ctx.meanwhile(_fired_clauses, some).result)
    causes = [[_held_by(ctx, holder, own)] for holder, own in grouped(holders, holders.__getitem__).items()]
    for rank, (first, others) in enumerate(_led_by_whole_ads(ctx, [group for group, _ in groups])):
        case = _with_imposed(ctx, Case.of_hold(first, groups[rank][1]))
        finding = in_its_tools_terms(ctx.rulebook.explain(case, [first, *others]), case.clause)
        readable = rank < _MOST_READ_WHOLE and ctx.may_read(finding.jobs[0])
        if readable and finding.rule in script.OPEN_RULES:
            causes.append(_with_script(ctx, case, finding))
        elif readable and finding.rule in _RULES_THAT_HIDE_A_FAILURE:
            causes.append([*_from_stderr(ctx, finding.jobs[0]), finding])
        else:
            causes += [[each] for each in without_raised(ctx, finding, case)]
    return [finding for own in sorted(causes, key=lambda own: -len(own[-1].jobs)) for finding in own] + pauses


@remembered
def _is_held_by_hand(job: Job) -> bool:
    return job.ad.get("HoldReasonCode") == HoldCode.USER_REQUEST


def _fired_clauses(ctx: Context, jobs: Sequence[Job]) -> Clauses:
    return ctx.pool.fired_clauses(jobs)


def _pauses(ctx: Context, jobs: Sequence[Job]) -> list[Finding]:
    """Of jobs that hold and release themselves. One stands for all of its cluster that were held in the same way."""
    if not present_in(jobs, "PeriodicRelease"):
        return []
    [codes] = columns(jobs, "HoldReasonCode")
    own = (job for job, code in zip(jobs, codes, strict=True) if code == HoldCode.JOB_POLICY and job.is_live)
    kinds = grouped(
        (job for job in own if job.ad.expression("PeriodicRelease")),
        lambda job: (job.schedd, job.id.cluster, *map(job.ad.get, ("HoldReason", "HoldReasonSubCode", "ExitCode"))),
    ).values()
    releases: Mapping[JobKey, Release] = {}
    with suppress(PoolError):
        firsts = [kind[0] for kind in kinds]
        releases = ctx.services.forecaster.outlook(firsts, ctx.now, ctx.rulebook.site.limits).releases
    paused = [(found.at, kind) for kind in kinds if (found := releases.get(kind[0].key)) and found.by_design]
    if not paused:
        return []
    again = when(ctx, paused[0][0]) if paused[0][0] > ctx.now else "at any moment"
    return [ctx.rulebook.finding("hold-pauses-itself", [job for _, kind in paused for job in kind], again=again)]


def _held_by(ctx: Context, holder: Holder, jobs: Sequence[Job]) -> Finding:
    finding = ctx.rulebook.finding("held-by-someone-else", jobs, holder=holder.name, why=holder.why, staff=ctx.staff)
    return replace(finding, needs_staff=not ctx.staff)


def _with_imposed(ctx: Context, case: Case) -> Case:
    """A limit in a job's own attributes may have been put there by the site."""
    job = case.job
    if job and job.is_live and not job.partial and (case.code in _OWN_LIMITS or case.source == "remove"):
        with suppress(PoolError):
            if ctx.services.forecaster.policy(job.schedd, ctx.rulebook.site.limits).transforms:
                return replace(case, imposed=ctx.services.editor.imposed(job))
    return case


def diagnose_removed(ctx: Context, jobs: Sequence[Job]) -> list[Finding]:
    """One finding for each cause, the commonest first."""
    clauses = ctx.pool.fired_clauses([job for job in jobs if "(by user " not in job.ad.text("RemoveReason")])
    groups = group_by_rule(ctx.rulebook, (Case.of_removal(job, clauses.get(job.key)) for job in jobs))
    findings = []
    for first, others in _led_by_whole_ads(ctx, [[case.job for case in group if case.job] for group in groups]):
        case = _with_imposed(ctx, Case.of_removal(first, clauses.get(first.key)))
        findings.append(in_its_tools_terms(ctx.rulebook.explain(case, [first, *others]), case.clause))
    return findings


def _led_by_whole_ads(ctx: Context, groups: Sequence[Sequence[Job]]) -> list[tuple[Job, Sequence[Job]]]:
    """Each group's first job, and its others. Those of the largest groups are read whole, in one query."""
    firsts = [group[0] for group in groups]
    firsts[:_MOST_READ_WHOLE] = in_full(ctx, firsts[:_MOST_READ_WHOLE])
    return [(first, group[1:]) for first, group in zip(firsts, groups, strict=True)]


def _with_script(ctx: Context, case: Case, public: Finding) -> list[Finding]:
    first = public.jobs[0]
    file = ctx.pool.read_file(first, "Cmd", _SCRIPT_BYTES)
    changed = file.modified > first.entered_at + 1
    if file.problem or changed or not (verdict := script.read_script(public.rule, file.text)):
        return [public]
    same = [job for job in public.jobs if job.ad.text("Cmd") == first.ad.text("Cmd")]
    settled = ctx.rulebook.settled(verdict[0], case, same, file=posixpath.basename(file.path), **verdict[1])
    return [settled, replace(public, check="", advice=(), fixes=()) if len(same) == len(public.jobs) else public]


def _from_stderr(ctx: Context, job: Job) -> list[Finding]:
    """About this job alone: others that were held in the same way may have failed in another."""
    file = ctx.pool.read_file(job, "Err", _STDERR_BYTES)
    known = (finding for finding in findings_of(ctx, file, job) if finding.cause != "unknown")
    return [replace(finding, owner_only=True) for finding in islice(known, 1)]
