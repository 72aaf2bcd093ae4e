"""Why a job that machines could run has not started: they are full, or a limit or the clock holds it back."""

import re
from collections.abc import Sequence

from rules.engine.rulebook import Rulebook, Values
from rules.idle.matching import Analysis, Remedy
from rules.idle.priority import Quota, Standing
from rules.idle.remedies import action, amount, fix_for
from rules.model.finding import Finding
from rules.model.job import Ad, Job
from rules.model.usage import Usage
from rules.text.units import MINUTE

ATTRIBUTES = ("DeferralTime", "ConcurrencyLimits", "LastRejMatchReason", "LastRejMatchTime")
A_FEW_CYCLES = 15 * MINUTE  # of matchmaking, in a large pool
_LEAST_SHARE = 0.5  # of a request that may be suggested when nothing is known of the job's use


def refusal(ad: Ad) -> str:
    """The negotiator's latest word on the job, unless it has matched it since."""
    current = (ad.number("LastRejMatchTime") or 0) >= (ad.number("LastMatchTime") or 0)
    return ad.text("LastRejMatchReason").partition("|")[0].strip() if current else ""


def concurrency_limited(rulebook: Rulebook, jobs: Sequence[Job], *, has_room: bool) -> Finding | None:
    """The negotiator gives its reason for only one of a set of like jobs, so for the others it is inferred."""
    ad = jobs[0].ad
    limits, said = ad.text("ConcurrencyLimits"), re.match(r"concurrency limit (.*?) ?reached", refusal(ad))
    if said:
        return rulebook.finding("idle-concurrency-limit", jobs, limit=said[1] or limits, refusal=said.string)
    return rulebook.finding("idle-concurrency-limit", jobs, limit=limits) if limits and has_room else None


def schedd_limited(rulebook: Rulebook, jobs: Sequence[Job], schedd: Ad) -> Finding | None:
    most, running = schedd.integer("MaxJobsRunning"), schedd.integer("TotalRunningJobs") or 0
    if most is None or running < most:
        return None
    return rulebook.finding("idle-schedd-limit", jobs, schedd=jobs[0].schedd.name, most=most, running=running)


def submitter_limited(
    rulebook: Rulebook, jobs: Sequence[Job], own: Standing | None, *, has_room: bool
) -> Finding | None:
    job = jobs[0]
    if own and own.ceiling is not None and own.in_use + (job.ad.number("RequestCpus") or 1) > own.ceiling:
        return rulebook.finding("idle-submitter-limit", jobs, owner=job.owner, ceiling=own.ceiling, in_use=own.in_use)
    is_refused = has_room and refusal(job.ad).startswith("submitter limit")
    return rulebook.finding("idle-submitter-limit", jobs, owner=job.owner) if is_refused else None


def group_limited(rulebook: Rulebook, jobs: Sequence[Job], quotas: Sequence[Quota]) -> Finding | None:
    cores = jobs[0].ad.integer("RequestCpus") or 1
    if full := next((quota for quota in quotas if quota.in_use + cores > quota.cores), None):
        figures: Values = {"quota": int(full.cores), "in_use": round(full.in_use), "cores": cores}
        return rulebook.finding("idle-group-quota", jobs, name=full.group, **figures)
    return None


def busy(
    rulebook: Rulebook, analysis: Analysis, jobs: Sequence[Job], standing: str, flocks_to: Sequence[str] = ()
) -> Finding:
    job, fit = jobs[0], analysis.fit
    requests = [amount(name, job.ad.get(name)) for name in ("RequestCpus", "RequestMemory") if job.ad.number(name)]
    remedies = [remedy for remedy in analysis.remedies if _is_plausible(remedy, job)]
    values: Values = {"machines": fit.machines, "fitting": fit.fitting, "requests": requests, "standing": standing}
    values["flocks_to"] = flocks_to
    values |= {"remedy": action(remedies[0]), "free": remedies[0].fit.free} if remedies else {}
    return rulebook.finding("idle-pool-busy", jobs, fixes=[fix_for(remedy, jobs) for remedy in remedies], **values)


def _is_plausible(remedy: Remedy, job: Job) -> bool:
    usage = Usage(job.ad)
    used = {"RequestMemory": usage.memory, "RequestDisk": usage.disk if job.ad.integer("NumJobStarts") else None}
    return all(
        value >= (used.get(name) or _LEAST_SHARE * (job.ad.number(name) or 0))
        for name, value in remedy.change.values.items()
    )
