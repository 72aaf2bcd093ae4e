"""Jobs whose request has been raised since the hold for running out of it."""

from contextlib import suppress

from handlers.core.context import Context
from handlers.core.ports.store import StoreError
from rules.engine.case import Case
from rules.model.edits import DISK, MEMORY, NOUNS, amount_of
from rules.model.finding import Finding
from rules.model.job import Job, JobKey, Status, having
from rules.model.usage import Usage

_REQUESTS = {"memory-exceeded": MEMORY, "disk-exceeded": DISK}
_MOST_CHANGES = 50


def without_raised(ctx: Context, finding: Finding, case: Case) -> list[Finding]:
    """The jobs that now ask for more than they used need only a release, and get a finding of their own."""
    name = _REQUESTS.get(finding.cause)
    if not name or (case.fired and not case.fired.follows_request):
        return [finding]
    jobs, given = _with_old_requests(ctx, finding.jobs, name), _slot_size(name)
    candidates = (job for job in having(jobs, given) if job.ad.get(given) != job.ad.get(name))
    raised = [job for job in candidates if _figures(job, name)]
    if not (raised and (figures := _figures(raised[0], name))):
        return [finding]
    used, had, now = (figure and amount_of(name, figure) for figure in figures)
    rule = f"{NOUNS[name]}-raised-since"
    findings = [ctx.rulebook.finding(rule, raised, used=used, had=had, now=now)]
    keys = {job.key for job in raised}
    if rest := [job for job in jobs if job.key not in keys]:
        findings.append(ctx.rulebook.explain(Case.of_hold(rest[0], case.clause), rest))
    return findings


def _figures(job: Job, name: str) -> tuple[int, int, int] | None:
    """What it used, had and now asks for, if the last is the largest."""
    usage, now = Usage(job.ad), job.ad.integer(name) or 0
    used, had = (usage.memory, usage.memory_request) if name == MEMORY else (usage.disk, usage.disk_request)
    return (used or 0, had, now) if had and now > max(had, used or 0) and not job.ad.expression(name) else None


def _with_old_requests(ctx: Context, jobs: tuple[Job, ...], name: str) -> list[Job]:
    """An ad shows only the size of the attempt's slot. Where the bot made the edit, it knows the request itself."""
    old: dict[JobKey, int] = {}
    with suppress(StoreError):
        changes = ctx.store.changes.made_in_clusters({job.id.cluster for job in jobs}, _MOST_CHANGES)
        live = {job.key: job for job in jobs if job.is_live} if changes else {}
        for made in changes:  # newest first, so the oldest stays
            for batch, result in zip(made.plan.batches, made.results, strict=False):
                if batch.old.get(name, "").isdecimal() and batch.status is Status.HELD and not batch.then:
                    keys = (job.key for job in batch.stand_ins(result.done))
                    same_hold = (key for key in keys if key in live and live[key].entered_at <= batch.entered)
                    old |= dict.fromkeys(same_hold, int(batch.old[name]))
    slot_size = _slot_size(name)
    return [job.changed({slot_size: old[job.key]}) if job.key in old else job for job in jobs] if old else list(jobs)


def _slot_size(name: str) -> str:
    return f"{NOUNS[name].capitalize()}Provisioned"
