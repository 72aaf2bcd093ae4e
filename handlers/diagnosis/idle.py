"""Why idle jobs have not started. One job of each kind is analysed for all of it."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Part, headline, note, table, text
from handlers.diagnosis.loops import diagnose_loop
from handlers.diagnosis.priority import sees_others, standings_in
from handlers.lookup.ads import reread
from handlers.present.jobs import name_jobs, now_for, they_are
from rules.expr.shell import commands_for
from rules.idle import priority, waiting
from rules.idle.matching import REQUESTS, Analysis
from rules.idle.unmatched import never_matched
from rules.model.codes import Universe
from rules.model.finding import Finding
from rules.model.job import Ad, Job
from rules.model.sorting import grouped_by
from rules.runs import start_loops
from rules.text.units import clip, count, duration

_DECIDING = ("Requirements", "AutoClusterId", "JobUniverse", "ConcurrencyLimits", "AccountingGroup", *REQUESTS)
ATTRIBUTES = (*_DECIDING, *waiting.ATTRIBUTES, *start_loops.ATTRIBUTES)
_MOST_KINDS = 25
_ON_THE_SCHEDD = "idle, to run on the schedd's own machine, which limits how many such jobs run at once."
_WITHOUT_SLOTS = {
    7: _ON_THE_SCHEDD,
    12: _ON_THE_SCHEDD,
    Universe.PARALLEL: (
        "idle in the parallel universe, which needs machines reserved for this schedd. I cannot check those."
    ),
    Universe.GRID: "idle in the grid universe, waiting in another batch system, into which I cannot see.",
}


def examine_idle(ctx: Context, jobs: Sequence[Job], slots: Sequence[Ad] | None) -> Diagnosis:
    lacking = [job for job in jobs if job.partial and "Requirements" not in job.ad]
    jobs = [*(job for job in jobs if not job.partial or "Requirements" in job.ad), *_still_idle(ctx, lacking)]
    kinds = _kinds(ctx, jobs)
    firsts = reread(ctx, [kind[0] for kind in kinds[:_MOST_KINDS]])
    for place, (first, kind) in enumerate(zip(firsts, kinds, strict=False)):
        if first.partial and kind[1:]:  # it has probably started just now, which the last in line will not have
            kind.reverse()
            [firsts[place]] = reread(ctx, kind[:1])
    diagnosis = Diagnosis()
    fresh: list[Job] = []
    for first, (_, *others) in zip(firsts, kinds, strict=False):
        found = _examine_kind(ctx, [first, *others], slots)
        if found.remarks and fresh:  # it would say the same again
            fresh += [first, *others]
            continue
        fresh += [first] if found.remarks else []
        diagnosis += found
    remarks = [*diagnosis.remarks]
    if fresh[1:]:
        remarks.append(text(f"{they_are(fresh[1:])} also idle, with nothing wrong that I can see."))
    if rest := [job for kind in kinds[_MOST_KINDS:] for job in kind]:
        remarks.append(note(f"I did not analyse {name_jobs(rest)}: they are idle in too many ways. Ask about one."))
    return Diagnosis(_merged(ctx, diagnosis.findings), remarks, diagnosis.details)


def _still_idle(ctx: Context, jobs: Sequence[Job]) -> list[Job]:
    """With their attributes. Where a schedd gives those of some, the others have started since they were listed."""
    jobs = reread(ctx, jobs, ATTRIBUTES)
    answered = {job.schedd for job in jobs if "Requirements" in job.ad}
    return [job for job in jobs if "Requirements" in job.ad or job.schedd not in answered]


def _kinds(ctx: Context, jobs: Sequence[Job]) -> list[list[Job]]:
    """Largest first, each led by the job that the negotiator last spoke of."""

    def kind(job: Job) -> Hashable:
        ad = job.ad
        values = (ad.expression(name) if (value := ad.get(name)) is None else value for name in _DECIDING)
        family = None if "AutoClusterId" in ad else job.id.cluster
        return job.schedd, job.owner, family, _wait(ctx, job) > 0, start_loops.is_looping(ad), *values

    read = (*_DECIDING, *start_loops.ATTRIBUTES, "ClusterId", "Owner", "User", "DeferralTime", "ServerTime")
    kinds = grouped_by(jobs, read, kind).values()
    return sorted((sorted(own, key=_last_refused, reverse=True) for own in kinds), key=len, reverse=True)


def _last_refused(job: Job) -> float:
    return job.ad.number("LastRejMatchTime") or 0


def _wait(ctx: Context, job: Job) -> float:
    return (job.ad.number("DeferralTime") or 0) - now_for(ctx, job)


def _examine_kind(ctx: Context, jobs: Sequence[Job], slots: Sequence[Ad] | None) -> Diagnosis:
    job, rulebook = jobs[0], ctx.rulebook
    if (wait := _wait(ctx, job)) > 0:
        start = ctx.moment(now_for(ctx, job) + wait)
        return Diagnosis([rulebook.finding("idle-deferred", jobs, start=start, wait=wait)])
    if words := _WITHOUT_SLOTS.get(job.ad.integer("JobUniverse") or 0):
        return Diagnosis(remarks=[headline(f"{they_are(jobs)} {words}")])
    if job.partial or "Requirements" not in job.ad:
        analysis = Analysis(problem="I could not read its Requirements")
    else:
        analysis = ctx.services.matcher.analyse(job, ctx.rulebook.site, slots)
    findings = diagnose_loop(ctx, jobs) if start_loops.is_looping(job.ad) else []
    if problem := analysis.problem:
        limited = waiting.concurrency_limited(rulebook, jobs, has_room=False)
        unchecked = rulebook.finding("idle-unchecked", jobs, problem=problem, no_machines=analysis.no_machines)
        return Diagnosis(findings or [limited or unchecked])
    details = _clause_table(job, analysis)
    if not analysis.fit.fitting:
        glideins = ctx.settings.pool(job.schedd.pool).profile(ctx.rulebook.site).glideins
        unmatched = never_matched(rulebook, analysis, jobs, glideins=glideins, flocks_to=_other_pools(ctx, job))
        return Diagnosis([unmatched, *findings], details=details)
    return (Diagnosis(findings) if findings else _could_run(ctx, jobs, analysis)) + Diagnosis(details=details)


def _other_pools(ctx: Context, job: Job) -> list[str]:
    """Those that it may flock to."""
    names = job.ad.text("FlockTo")
    with suppress(PoolError):
        names += " " + (ctx.services.inspector.setting(job.schedd, "FLOCK_TO") if job.is_live else "")
    return list(dict.fromkeys(names.replace(",", " ").split()))


def _schedds_in(ctx: Context, pool: str) -> list[Ad]:
    return ctx.pool.advertised(pool, "Schedd", ["Name", "MaxJobsRunning", "TotalRunningJobs"])


def _could_run(ctx: Context, jobs: Sequence[Job], analysis: Analysis) -> Diagnosis:
    job, fit = jobs[0], analysis.fit
    waited = now_for(ctx, job) - job.entered_at
    overdue = waited > waiting.A_FEW_CYCLES
    everyone, quotas, schedd = [], [], Ad()
    if job.is_live:
        with suppress(PoolError):
            everyone = ctx.once(standings_in, job.schedd.pool)
            if job.ad.text("AccountingGroup"):
                quotas = priority.quotas_over(
                    job, ctx.pool.advertised(job.schedd.pool, "Accounting", priority.ACCOUNTING)
                )
            schedd = next(
                (ad for ad in ctx.once(_schedds_in, job.schedd.pool) if ad.text("Name") == job.schedd.name), schedd
            )
    own = next((each for each in everyone if each.name == priority.submitter_of(job)), None)
    named = sees_others(ctx)
    rank = priority.in_words(own, everyone, name_others=named) if own else ""
    rank = rank or (priority.no_record(job.owner) if everyone else "")
    if limited := (
        waiting.concurrency_limited(ctx.rulebook, jobs, has_room=bool(fit.free) and overdue)
        or waiting.schedd_limited(ctx.rulebook, jobs, schedd)
        or waiting.group_limited(ctx.rulebook, jobs, quotas)
        or waiting.submitter_limited(ctx.rulebook, jobs, own, has_room=bool(fit.free))
    ):
        return Diagnosis([limited])
    if not fit.free:
        return Diagnosis([waiting.busy(ctx.rulebook, analysis, jobs, rank, _other_pools(ctx, job))])
    if overdue:
        said = waiting.refusal(job.ad)
        return Diagnosis([ctx.rulebook.finding("idle-unexplained", jobs, free=fit.free, refusal=said, standing=rank)])
    words = f"{fit.free:,} of {count(fit.machines, 'machine')} could start it now. Matchmaking can take a few minutes."
    if limits := job.ad.text("ConcurrencyLimits"):
        words += f" It must also wait for its concurrency limit {limits}, if that is used up."
    state = "not matched yet" if waiting.refusal(job.ad) else "not yet considered"
    return Diagnosis(remarks=[headline(f"{they_are(jobs)} idle and {state}, after {duration(waited)}."), text(words)])


def _clause_table(job: Job, analysis: Analysis) -> list[Part]:
    rows = [(clip(each.text, 200), f"{each.now:,}", f"{each.if_empty:,}") for each in analysis.clauses[:40]]
    return [
        text(f"Of {count(analysis.slots, 'slot')}, those that meet each clause of {job.id}:"),
        table([("clause", "now", "if empty"), *rows]),
    ]


def _merged(ctx: Context, findings: Sequence[Finding]) -> list[Finding]:
    """Kinds with the same verdict and the same fixes are one finding. Mere waiting comes last."""
    alike: dict[object, list[Finding]] = {}
    for finding in findings:
        changes = repr([fix.change for fix in finding.fixes])
        alike.setdefault((finding.rule, finding.title, finding.owner_only, changes), []).append(finding)
    merged = []
    for first, *others in alike.values():
        if others:
            jobs = tuple(job for finding in (first, *others) for job in finding.jobs)
            fixes = (
                replace(fix, commands=commands_for(fix.change, jobs)) if fix.change else fix for fix in first.fixes
            )
            first = replace(first, jobs=jobs, fixes=tuple(fixes))
        merged.append(first)
    return sorted(merged, key=lambda finding: ctx.rulebook.cause(finding.cause).state == "queuing")
