"""Tries a change before it is offered: against the machines, the site's policy, and the jobs' own past."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from handlers.changes.cautions import cautions, disk_used, fixed_memory, memory_used, proxy_expiry
from handlers.core.context import Context
from handlers.core.plan import Batch, ids_of
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Button
from handlers.diagnosis.drafting import Draft
from handlers.diagnosis.held import diagnose_held
from handlers.diagnosis.job_files import edited_since, missing_input, near_name
from handlers.diagnosis.unrouted import goes_by_router
from handlers.diagnosis.vetting import vetted
from handlers.lookup.ads import reread, whole
from handlers.lookup.proxy_expiry import newest_expiry
from handlers.present.allowed import attributes_of
from handlers.present.buttons import change_button, fix_buttons
from handlers.present.changes import name_runs
from handlers.present.deadlines import enforcer, when
from rules.model.codes import DELIBERATE_HOLDS, Universe
from rules.model.edits import PROXY_EXPIRY, STREAMS
from rules.model.finding import Change, Finding
from rules.model.job import ACTIVE, Job, Status
from rules.model.release_effect import ReleaseEffect
from rules.model.sorting import grouped, runs_of
from rules.text.units import DAY, MINUTE, clip, count, duration, listing

_MOST_TRIED, _MOST_INPUTS = 4, 20
_AT_ONCE = 2 * MINUTE  # too soon for anyone to step in
_UNMATCHED = (Universe.SCHEDULER, Universe.GRID, Universe.LOCAL)
_TIMES = {1: "once", 2: "twice"}
_OF_THE_SUBMIT_FILE = (  # rules for which only a new submission helps, though their cause is mended outside
    *("transfer-input-taken-literally", "transfer-remap-garbled", "transfer-output-to-eos", "transfer-plugin-absent"),
    *("hold-image-architecture", "hold-group-unavailable"),
)
_NOT_TOLD_BY_THE_RULE = ("unknown", "job-policy", "site-policy")  # the policy's forecast judges the last two
_WAITS_FOR_A_RELEASE = ("hold-for-checkpoint", "hold-pauses-itself")


@dataclass
class Checks:
    passed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    better: list[Button] = field(default_factory=list)  # fixes that would do more good
    fatal: bool = False  # a policy would remove a job at once


def check(ctx: Context, draft: Draft) -> Checks:
    checks = Checks()
    continuing = [
        (batch, jobs)
        for batch, jobs in draft.groups
        if batch.then not in ("hold", "remove") and not jobs[0].id.is_factory
    ]
    tried = _samples(continuing)
    fits: list[tuple[int, str] | None] = []
    for batch, sample in tried:
        job = whole(ctx, sample)
        if (change := batch.as_change()) is None or job.partial:
            checks.unchecked.append(f"I could not try {job.id} against the machines.")
            fits.append(None)
            continue
        fits.append(machines_for(ctx, job, change, checks))
        checks.warnings += [*_repeats(ctx, job, batch), *fixed_memory(batch, job)]
        if batch.then == "release" and not batch.new and batch.hold_code not in DELIBERATE_HOLDS:
            checks.warnings += filter(None, [edited_since(ctx, job)])
    checks.warnings += _lacking_input(ctx, continuing)
    if fits and all(fits):
        total = sum(len(jobs) for _, jobs in continuing)
        checks.passed.append(min(fit for fit in fits if fit)[1])
        if total > len(tried):
            checks.passed.append(f"(Tried on {listing([job.id for _, job in tried])}, for all {total:,}.)")
    lasting = grouped((batch for batch in draft.batches if batch.then != "remove"), lambda batch: batch.schedd)
    allowed = [_policy_allows(ctx, batches, checks) for batches in lasting.values()]
    if continuing and all(allowed):
        checks.passed.append("The site's policy allows it.")
    checks.warnings += cautions(draft.groups, ctx.now)
    _mere_release(ctx, draft, checks)
    checks.warnings = list(dict.fromkeys(checks.warnings))
    checks.unchecked = list(dict.fromkeys(checks.unchecked))
    return checks


def _samples(groups: Sequence[tuple[Batch, list[Job]]]) -> list[tuple[Batch, Job]]:
    """The jobs that a limit would hit first stand for the rest: the worst of all, then the worst of each batch."""
    measures = (memory_used, _starts, disk_used)
    largest_first = sorted(groups, key=lambda group: -len(group[1]))
    batch_of = {max(jobs, key=measure): batch for batch, jobs in largest_first for measure in measures}
    worst = [max(batch_of, key=measure) for measure in measures if batch_of]
    return [(batch_of[job], job) for job in dict.fromkeys([*worst, *batch_of])][:_MOST_TRIED]


def _mere_release(ctx: Context, draft: Draft, checks: Checks) -> None:
    """A release alone, streamed or not, does not help a job whose cause calls for something else."""
    jobs = [
        job
        for batch, own in draft.groups
        if batch.then == "release" and {*batch.new} <= {*STREAMS} and batch.hold_code not in (None, *DELIBERATE_HOLDS)
        for job in own
    ]
    findings = vetted(ctx, diagnose_held(ctx, jobs)[:_MOST_TRIED]) if jobs else []
    releasable = {job.key for each in findings if _offers_a_release(each) for job in each.jobs}
    for finding in findings:
        changes = [fix.change for fix in finding.fixes if fix.change]
        names = name_runs(runs_of([job.id for job in finding.jobs]))
        if any(map(attributes_of, changes)) and Change(then="release") not in changes:
            checks.warnings.append(f"{names}: {finding.title}. This does not mend that, so it may well happen again.")
            checks.better += fix_buttons(ctx, finding)[:1]
        elif finding.jobs[0].key not in releasable and _outlasts_a_release(ctx, finding):
            checks.warnings.append(f"{names}: {finding.title}. A release alone would probably repeat that.")
    expired = [job for job in jobs if proxy_expiry(job) < ctx.now]
    if ctx.settings.actions.copy_proxy_expiry and (newer := newest_expiry(ctx.services, expired)):
        change = Change({PROXY_EXPIRY: max(newer.values())}, then="release")
        checks.better.append(change_button("Copy the expiry and release", jobs, change))


def _offers_a_release(finding: Finding) -> bool:
    return any(fix.change and fix.change.then == "release" for fix in finding.fixes)


def _outlasts_a_release(ctx: Context, finding: Finding) -> bool:
    """For a finding that offers none. What a job's files show stands beside the finding for its hold."""
    if finding.owner_only or finding.confidence == "guess" or finding.rule in _WAITS_FOR_A_RELEASE:
        return False
    needs_a_new_job = finding.rule in _OF_THE_SUBMIT_FILE or ReleaseEffect(finding.jobs[0].ad).spooled
    is_mended_outside = ctx.rulebook.cause(finding.cause).mended_outside and not needs_a_new_job
    return not (is_mended_outside or finding.cause in _NOT_TOLD_BY_THE_RULE or finding.rule in ctx.rulebook.own)


def _lacking_input(ctx: Context, groups: Sequence[tuple[Batch, list[Job]]]) -> Iterator[str]:
    """Each job may lack a file of its own."""
    released = (job for batch, jobs in groups if batch.then == "release" for job in jobs)
    unfound = (job for job in released if job.hold_code and job.ad.get("HoldReasonSubCode") == errno.ENOENT)
    told = set()
    for job in reread(ctx, list(islice(unfound, _MOST_INPUTS))):
        if (path := missing_input(ctx, job)) and path not in told:
            told.add(path)
            words = f"{clip(path, 200)} is still missing, so {job.id} would be held again."
            yield f"{words} {near_name(ctx, job, path)}".strip()


def _starts(job: Job) -> int:
    return job.ad.integer("JobRunCount") or 0


def machines_for(ctx: Context, job: Job, change: Change, checks: Checks) -> tuple[int, str] | None:
    if job.ad.integer("JobUniverse") in _UNMATCHED or ctx.settings.pool(job.schedd.pool).ce or goes_by_router(ctx, job):
        return None  # it is not matched to a machine
    try:
        fit = ctx.services.matcher.fit(job, change, ctx.rulebook.site)
    except PoolError as error:
        checks.unchecked.append(f"I could not check which machines fit: the pool {error}.")
        return None
    if fit.fitting:
        verb = "fits" if fit.fitting == 1 else "fit"
        return fit.fitting, f"{fit.fitting:,} of {count(fit.machines, 'machine')} {verb}."
    come_and_go = ctx.settings.pool(job.schedd.pool).profile(ctx.rulebook.site).glideins
    checks.warnings.append(
        f"No machine would match {job.id}, of the {fit.machines:,} in the pool now"
        + (". Machines come and go here, so one may turn up." if come_and_go else ": it would stay idle.")
    )
    return None


def _policy_allows(ctx: Context, batches: Sequence[Batch], checks: Checks) -> bool:
    now, schedd = ctx.now, batches[0].schedd
    try:
        forecast = ctx.services.editor.deadlines_after(batches, now, ctx.rulebook.site.limits)
    except PoolError as error:
        checks.unchecked.append(f"I could not check the site's policy: {schedd.name} {error}.")
        return False
    running = {job for batch in batches if batch.status in ACTIVE and not batch.then for job in ids_of(batch.jobs)}
    soonest_first = sorted(forecast.hits.items(), key=lambda each: each[1].at)
    for own in grouped(soonest_first, lambda each: (each[1].policy, each[1].clause, each[1].state)).values():
        job, hit = own[0]
        names = name_runs(runs_of(job for job, _ in own))
        would = f"{enforcer(hit, len(own) == 1)} would {hit.action} {names}"
        if hit.at > now + _AT_ONCE:
            words = f"{would} if still held {when(ctx, hit.at)}."
            (checks.warnings if hit.at < now + DAY else checks.passed).append(words)
            continue
        how_soon = "as soon as it starts" if hit.state is Status.RUNNING and job not in running else "at once"
        how_soon = f"after {duration(hit.at - now)} on hold" if hit.at > now + 1 else how_soon
        checks.warnings.insert(0, f"{would} {how_soon}: {clip(hit.clause, 200)}")
        checks.fatal |= hit.action == "remove"
    if forecast.assumed:
        checks.unchecked.append(f"I could not read the site's policy on {schedd.name}.")
    return not (forecast.assumed or forecast.hits)


def _repeats(ctx: Context, job: Job, batch: Batch) -> Iterator[str]:
    ad = job.ad
    same = all(ad.get(f"Last{name}") == ad.get(name) for name in ("HoldReasonCode", "HoldReasonSubCode"))
    if batch.then != "release" or batch.hold_code in (None, *DELIBERATE_HOLDS) or not same:
        return
    earlier = [made.batch_that_touched(job.key) for made in ctx.store.changes.tried_on(job.key)]
    times = max(1, sum(each.then == "release" and each.hold_code == batch.hold_code for each in earlier if each))
    if (ad.stored("NumHoldsByReason") or "").count("=") == 1:  # NumHolds counts some holds twice
        times = max(times, min(ad.integer("NumHolds") or 0, _starts(job)) - 1)
    sentence = f"{job.id} has been released {_TIMES.get(times, f'{times} times')} and held again for the same reason"
    with suppress(PoolError):
        if most := ctx.services.forecaster.policy(job.schedd, ctx.rulebook.site.limits).most_starts:
            sentence += f", and the site removes jobs after {most} starts (it has had {_starts(job)})"
    yield f"{sentence}."
