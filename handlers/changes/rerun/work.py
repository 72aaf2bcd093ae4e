"""Which of the jobs still need running, and what each would be submitted as."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from handlers.core.change_request import RerunRequest
from handlers.core.context import Context
from handlers.core.plan import ids_of
from handlers.core.ports.pool import Found, Selection
from handlers.core.reply import Refusal
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import gap_notes
from rules.expr import requirements
from rules.model import job_edits, reruns
from rules.model.edits import REQUIREMENTS, check_value
from rules.model.finding import Change
from rules.model.job import Job, Schedd, Status, by_schedd, literal
from rules.model.sorting import grouped
from rules.reruns import outputs
from rules.reruns.description import Description, descriptions, is_writable
from rules.reruns.fresh import as_submitted, can_be_rebuilt
from rules.runs.exits import went_wrong

MOST_JOBS = 2000  # each is read whole from the schedd's history


@dataclass(frozen=True)
class Rerun:
    old: Job
    change: Change
    fresh: Job | None = None  # before the edits; None if it can only come from its submit file
    edits: dict[str, str] = field(default_factory=dict)  # as ClassAd text
    shared: Sequence[str] = ()  # without `fresh`: those of Out and Err that a job which succeeded wrote too


@dataclass
class Work:
    reruns: list[Rerun] = field(default_factory=list)
    left_out: dict[str, list[Job]] = field(default_factory=dict)  # by why: completes "12.0: …"
    renamed: dict[str, str] = field(default_factory=dict)  # files that a job which succeeded wrote too

    @property
    def jobs(self) -> list[Job]:
        return [each.old for each in self.reruns]

    def leave_out(self, job: Job, why: str) -> None:
        self.left_out.setdefault(why, []).append(job)

    def descriptions(self) -> list[tuple[str, Description]]:
        """Each with its owner's account."""
        rebuilt = [(each.old, each.fresh.changed(expressions=each.edits)) for each in self.reruns if each.fresh]
        places = grouped(rebuilt, lambda pair: (pair[0].schedd, pair[0].account.user))
        return [(user, each) for (_, user), own in places.items() for each in descriptions([new for _, new in own])]


def complete(found: Found) -> Sequence[Job]:
    """Without all of the answer, work that has succeeded could be run again."""
    if gaps := [gap for gap in found.gaps if gap.kind != "missed"]:
        raise Refusal("I cannot tell what has been run again already, so I offer no rerun now.", *gap_notes(gaps))
    return found.jobs


def queued_and_past(
    ctx: Context, selection: Selection, attributes: Sequence[str], schedd: Schedd, since: float
) -> list[Job]:
    """The queue first, so that a job which leaves it meanwhile is not missed."""
    queued = complete(ctx.pool.queue(selection, attributes, on=[schedd]))
    past = complete(ctx.pool.history(selection, attributes, on=[schedd], since=since))
    return list({job.key: job for job in [*queued, *past]}.values())


def _submitted(jobs: Iterable[Job]) -> float:
    return min(job.ad.number("QDate") or 0 for job in jobs)


def latest_tries(ctx: Context, jobs: Sequence[Job]) -> dict[Job, Job]:
    """For each job, the one that now stands for its work."""
    tries = list(jobs)
    for schedd, own in by_schedd(jobs).items():
        clusters = list({reruns.origin(job).cluster for job in own})
        selection = Selection(accounts=list({job.account for job in own}), where={reruns.OF_CLUSTER: clusters})
        tries += queued_and_past(ctx, selection, brief_attributes(ctx), schedd, ctx.now - ctx.settings.history)
    latest = {reruns.work_of(job): job for job in reruns.latest_tries(tries)}
    return {job: latest[reruns.work_of(job)] for job in jobs}


def has_succeeded(job: Job) -> bool:
    return job.status is Status.COMPLETED and not (job.in_queue or went_wrong(job))


def why_not_again(latest: Job, *, is_another: bool) -> str:
    """Empty if it still needs running."""
    if went_wrong(latest):
        return "still leaving the queue, so ask again in a minute" if latest.in_queue and not is_another else ""
    if latest.status is Status.COMPLETED:
        return f"since succeeded, in cluster {latest.id.cluster}" if is_another else "succeeded"
    return f"in the queue again, in cluster {latest.id.cluster}" if is_another else f"still {latest.status.word}"


def ordered_jobs(ctx: Context, wanted: RerunRequest, attributes: Sequence[str] | None) -> dict[Job, Change]:
    changes = {
        (Schedd(pool, name), job): each.change
        for each in wanted.orders
        for pool, name, runs in each.where
        for job in ids_of(runs)
    }
    if len(changes) > MOST_JOBS:
        raise Refusal(f"That is {len(changes):,} jobs, and I rerun {MOST_JOBS:,} at a time. Name a cause or a cluster.")
    jobs: list[Job] = []
    for schedd, own in grouped(changes, lambda each: each[0]).items():
        ids, since = [job for _, job in own], ctx.now - ctx.settings.history
        past = complete(ctx.pool.history(Selection(ids=ids), attributes, on=[schedd], since=since, limit=len(ids)))
        rest = list(set(ids) - {job.id for job in past})
        jobs += [*past, *(complete(ctx.pool.queue(Selection(ids=rest), attributes, on=[schedd])) if rest else ())]
    if not jobs:
        raise Refusal("I no longer have a record of those jobs.")
    return {job: changes[job.schedd, job.id] for job in sorted(jobs, key=lambda job: job.key)}


def work_for(ctx: Context, changes: dict[Job, Change]) -> Work:
    """From whole ads, where there still are any. A success is among them only if it was named. Raises BadEdit."""
    work, pending = Work(), {}
    for job, latest in latest_tries(ctx, list(changes)).items():
        is_another = latest.key != job.key
        if (why := why_not_again(latest, is_another=is_another)) and (is_another or not has_succeeded(job)):
            work.leave_out(job, why)
        else:
            pending[reruns.work_of(job)] = job
    for own in grouped(pending.values(), lambda job: (job.schedd, job.account)).values():
        others = _neighbours(ctx, own)
        twins = outputs.twins(own, others)
        kept = [job for job in others if job.status is Status.COMPLETED and reruns.work_of(job) not in pending]
        taken = outputs.written(kept)
        for job in own:
            if job in twins:
                work.leave_out(job, why_not_again(twins[job], is_another=True))
            else:
                _add(work, job, changes[job], taken)
    return work


def _neighbours(ctx: Context, jobs: Sequence[Job]) -> list[Job]:
    """The owner's jobs of the same program and folder, from these on, that have succeeded or still may."""
    where = {name: list({job.ad.text(name) for job in jobs}) for name in ("Cmd", "Iwd")}
    selection = Selection(accounts=[jobs[0].account], where=where)
    attributes, first = [*brief_attributes(ctx), *outputs.ATTRIBUTES], min(reruns.origin(job).cluster for job in jobs)
    are_firsts = all(reruns.origin(job) == job.id for job in jobs)
    since = _submitted(jobs) if are_firsts else ctx.now - ctx.settings.history
    found = queued_and_past(ctx, selection, attributes, jobs[0].schedd, since)
    return [job for job in found if job.id.cluster >= first and not went_wrong(job)]


def _add(work: Work, job: Job, change: Change, taken: set[str]) -> None:
    for name, value in change.values.items():
        check_value(name, value)
    if can_be_rebuilt(job) and is_writable((fresh := as_submitted(job)).ad):
        fresh, renamed = outputs.beside(fresh, taken)
        edits = {name: literal(value) for name, value in job_edits.for_job(change.values, fresh.ad).items()}
        if change.add_clause:
            edits[REQUIREMENTS] = requirements.edited(fresh.ad.stored(REQUIREMENTS) or "true", change)
        work.renamed = renamed | work.renamed
        work.reruns.append(Rerun(job, change, fresh, edits))
    elif job.ad.text("JobSubmitFile") not in ("", "-"):
        shared = [name for name in ("Out", "Err") if job.ad.text(name) in outputs.beside(job, taken)[1]]
        work.renamed |= {job.ad.text(name): f"{job.ad.text(name)}.rerun" for name in shared}
        work.reruns.append(Rerun(job, change, shared=shared))
    elif job.partial:
        work.leave_out(job, "gone from the schedd's history, and from no submit file that I know of")
    else:
        work.leave_out(job, "not to be rebuilt exactly from its record, and from no submit file that I know of")
