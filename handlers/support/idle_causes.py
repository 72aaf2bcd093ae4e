"""Why the pool's idle jobs wait, for triage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from handlers.core.context import Context
from handlers.core.ports.pool import Gap, Selection, Tally
from handlers.diagnosis import idle
from handlers.diagnosis.analyse import diagnose
from handlers.lookup.ads import brief_attributes, reread
from rules.idle.matching import REQUESTS
from rules.model.finding import Finding
from rules.model.job import Job, Schedd, Status
from rules.model.sorting import grouped, grouped_by

MOST_IDLE = 5000  # on each schedd
_OF_A_KIND = ("ClusterId", "NumShadowStarts", *REQUESTS)
_MOST_KINDS = 25


@dataclass(frozen=True)
class IdleCauses:
    findings: list[Finding]
    counts: Sequence[Tally]  # of all the idle jobs
    gaps: Sequence[Gap]
    is_a_sample: bool


def idle_causes(ctx: Context, on: Sequence[Schedd] | None) -> IdleCauses:
    counted, waiting = ctx.pool.tally_queue([Status.IDLE], on=on), Selection(statuses=[Status.IDLE])
    sizes = {each: sum(t.count for t in own) for each, own in grouped(counted.tallies, lambda t: t.schedd).items()}
    crowded = [schedd for schedd, jobs in sizes.items() if jobs > MOST_IDLE]
    others = [schedd for schedd in sizes if schedd not in crowded]
    every = ctx.pool.queue(waiting, [*brief_attributes(ctx), *idle.ATTRIBUTES], on=others, limit=MOST_IDLE)
    sample = ctx.pool.queue(waiting, ["AutoClusterId", *_OF_A_KIND], on=crowded, limit=MOST_IDLE)
    findings = [*diagnose(ctx, every.jobs), *_of_largest_kinds(ctx, sample.jobs)]
    return IdleCauses(findings, counted.tallies, [*counted.gaps, *every.gaps, *sample.gaps], bool(crowded))


def _of_largest_kinds(ctx: Context, jobs: Sequence[Job]) -> list[Finding]:
    """One job of each is read whole, and stands for the others."""

    def kind(job: Job) -> object:
        alike = job.ad.get("AutoClusterId") or tuple(map(job.ad.get, _OF_A_KIND))
        return job.schedd, job.owner, alike, bool(job.ad.get("NumShadowStarts"))

    read = ["Owner", "User", "AutoClusterId", *_OF_A_KIND]
    kinds = {own[-1].key: own for own in sorted(grouped_by(jobs, read, kind).values(), key=len)[-_MOST_KINDS:]}
    whole = [job for job in reread(ctx, [own[-1] for own in kinds.values()]) if not job.partial]
    return [
        replace(finding, fixes=(), jobs=tuple(each for job in finding.jobs for each in kinds.get(job.key, [job])))
        for finding in diagnose(ctx, whole)
    ]
