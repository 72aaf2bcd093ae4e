"""compare: what has changed between a stuck job and its owner's last good job of the same executable."""

import posixpath
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import Gap, PoolError, Selection
from handlers.core.reply import Part, Refusal, Reply, headline, note, owner_only, text, unchecked
from handlers.diagnosis.analyse import diagnose
from handlers.diagnosis.enrich import enriched
from handlers.lookup.ads import whole
from handlers.lookup.locate import gap_notes, locate
from handlers.lookup.owned import owned_jobs
from handlers.present.findings import present
from handlers.present.jobs import name_jobs
from rules.incidents.failures import Failure, succeeded
from rules.model.finding import Change, Finding
from rules.model.job import Job, Status
from rules.runs import exits
from rules.runs.comparison import Difference, differences
from rules.text.units import count, duration, listing

_MOST_FROM_HISTORY = 200
_MOST_CHANGES = 6


def compare(ctx: Context, asked: Invocation) -> Reply:
    if asked.jobs.refs or (ctx.topic and not asked.jobs.user):
        located = locate(ctx, asked)
    else:
        located = owned_jobs(ctx, asked, [asked.jobs.status] if asked.jobs.status else [Status.HELD, Status.IDLE])
    if not located.jobs:
        raise Refusal("I see no held or idle job to compare. For one that has ended: compare 1234.0", *located.notes)
    job = whole(ctx, max(located.jobs, key=_trouble_then_age))
    findings = diagnose(ctx, [job, *(other for other in located.jobs if _is_sibling(other, job))])
    ids = {(ref.cluster, ref.proc) for ref in asked.jobs.refs}
    named = [other for other in located.jobs if other.key != job.key and (other.id.cluster, other.id.proc) in ids]
    chosen = next((other for other in named if succeeded(other) and other.account == job.account), None)
    good, gaps = (whole(ctx, chosen), ()) if chosen else _last_good(ctx, job)
    parts = _comparison(ctx, job, good, findings) if good else [_nothing_to_compare(ctx, job, gaps)]
    if named and not chosen:
        parts.append(note(f"I left out {name_jobs(named)}: I compare only with the owner's jobs that ended well."))
    parts += [] if findings else [text(f"{job.id} is {job.status.word}.")]
    reply = present(ctx, enriched(ctx, Diagnosis(findings, lead=parts)))
    return replace(reply.plus(dict.fromkeys([*located.notes, *gap_notes(gaps)])), jobs=[job])


def _trouble_then_age(job: Job) -> tuple[bool, bool, float, int]:
    is_well = succeeded(job) or job.status is Status.RUNNING
    return not is_well, job.status is Status.HELD, job.ad.number("QDate") or 0, -job.id.proc


def _is_sibling(other: Job, job: Job) -> bool:
    same_cluster = (other.schedd, other.id.cluster, other.status) == (job.schedd, job.id.cluster, job.status)
    return same_cluster and other.id != job.id


def _last_good(ctx: Context, job: Job) -> tuple[Job | None, Sequence[Gap]]:
    """Failing the same path, one of the same name will do: people copy their folder for each new round."""
    executable = job.ad.text("Cmd")
    good_codes = sorted({0, job.ad.integer("JobSuccessExitCode") or 0})
    successes = Selection(accounts=[job.account], statuses=[Status.COMPLETED], where={"ExitCode": good_codes})
    for selection in (replace(successes, where={**successes.where, "Cmd": [executable]}), successes):
        found = ctx.pool.history(
            selection,
            ["Cmd", "EnteredCurrentStatus", *exits.ATTRIBUTES],
            since=ctx.now - ctx.settings.history,
            limit=_MOST_FROM_HISTORY,
        )
        alike = [each for each in found.jobs if succeeded(each) and each.key != job.key and _name(each) == _name(job)]
        if alike:
            return whole(ctx, max(alike, key=lambda each: each.entered_at)), found.gaps
    return None, found.gaps


def _name(job: Job) -> str:
    return posixpath.basename(job.ad.text("Cmd"))


def _nothing_to_compare(ctx: Context, job: Job, gaps: Sequence[Gap]) -> Part:
    where = "the history that I could read" if gaps else f"the last {duration(ctx.settings.history)} of history"
    return text(
        f"I cannot say what has changed: I found no job of {job.owner}'s with the same executable that ended well "
        f"in {where}."
    )


def _comparison(ctx: Context, job: Job, good: Job, findings: Sequence[Finding]) -> list[Part]:
    if job.partial or good.partial:
        return [text(f"I could not read all of {job.id} and of {good.id}, which worked, so I cannot compare them.")]
    earlier = f"{good.id}, which ended well {ctx.moment(good.ad.number('EnteredCurrentStatus') or 0)}"
    changes = differences(good, job, " ".join(line for finding in findings for line in finding.evidence))
    irrelevant = [change for change in changes if job.status is Status.IDLE and not change.placing]
    changes = [change for change in changes if change not in irrelevant]
    if changes:
        parts = [headline(f"{job.id} differs in {count(len(changes), 'thing')} from {earlier}.")]
        parts += [part for change in changes[:_MOST_CHANGES] for part in _told(ctx, job, change)]
        if rest := changes[_MOST_CHANGES:]:
            parts.append(note(f"Also in {listing([change.name for change in rest])}."))
        if job.status is Status.IDLE and any(ctx.rulebook.cause(each.cause).state == "refused" for each in findings):
            parts.append(_would_it_run_today(ctx, good))
    else:
        sameness = "asks for just the same as" if irrelevant else "was submitted just like"
        parts = [headline(f"{job.id} {sameness} {earlier}.")]
    if irrelevant:
        parts.append(note(f"Changed, but with no say in where it runs: {listing([each.name for each in irrelevant])}."))
    return parts if changes else [*parts, text(_verdict(ctx, job, findings))]


def _would_it_run_today(ctx: Context, good: Job) -> Part:
    """Tells a change that matters from one that only happens to be there."""
    with suppress(PoolError):
        fit = ctx.services.matcher.fit(good, Change(), ctx.rulebook.site)
        if fit.fitting:
            return text(
                f"{good.id} would still fit {count(fit.fitting, 'machine')} today, so the job's change matters."
            )
        if fit.machines:
            return text(f"But no machine would take {good.id} today either, so the pool has changed too.")
    return unchecked(f"I could not check whether {good.id} would still run today.")


def _told(ctx: Context, job: Job, change: Difference) -> list[Part]:
    sentence = [text(f"{change.name} {change.change}.")]
    if not change.private:
        return sentence
    if not ctx.may_read(job):
        return [text(f"{change.name} has changed.")]
    return owner_only(sentence)


def _verdict(ctx: Context, job: Job, findings: Sequence[Finding]) -> str:
    """The same description does not mean the same files, proxy or data, so only some causes blame the pool."""
    if not findings:
        return "I see nothing wrong with it."
    cause = ctx.rulebook.cause(findings[0].cause)
    if job.status is Status.IDLE and cause.state == "refused":
        return "So the change is on the pool's side. This is what refuses it now:"
    if cause.state == "queuing":
        return "So the change is on the pool's side, but nothing refuses it:"
    if cause.state == "parked":
        return "It is only held on purpose:"
    if job.status is Status.HELD and Failure(job, findings[0].cause, "", cause).blame == "site":
        return "So the change is on the pool's side:"
    return (
        "So the change is in what I cannot compare (its files, its data or its credentials), or on the pool's side. "
        "This is what stops it now:"
    )
