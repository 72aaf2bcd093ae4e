"""What can be said of a campaign's future: when it ends, and whether it is dying."""

from collections.abc import Collection, Sequence
from statistics import fmean

from rules.campaigns.estimate import FEWEST_DONE, Estimate, estimate
from rules.campaigns.runs import age, quantile, runs_of
from rules.campaigns.standing import Standing
from rules.model.job import Job, JobKey
from rules.model.sorting import grouped
from rules.runs import exits
from rules.text.fingerprints import fingerprint

FEWEST_FAILURES = 5
_MOST = 0.6
_SAMPLE = 200


def end_of(standing: Standing, hung: Collection[JobKey], now: float) -> Estimate | str:
    """Leaving out held and hung jobs. Or else why there is no estimate, to follow "No estimate: "."""
    counts, kind = standing.counts, standing.campaign.kind
    done = runs_of(standing.of("done"), now)
    going = [job for job in standing.of("running") if job.key not in hung]
    running = runs_of(going, now)
    if kind == "workflow":
        return f"only {standing.campaign.name} knows how much work is to come"
    if kind == "dag" and counts["to come"]:
        return "the nodes to come may take any time"
    if not running:
        return "all that still run look hung" if hung else "none is running"
    if len(done) < FEWEST_DONE:
        return f"that takes {FEWEST_DONE} finished jobs" if standing.total > FEWEST_DONE else "too few jobs to go by"
    waiting = len(standing.of("idle")) + counts["to come"]
    return estimate(done, runs_of(standing.of("failed"), now), running, waiting, _restarts(going))


def _restarts(jobs: Sequence[Job]) -> float:
    return fmean(max(0, (job.ad.integer("NumJobStarts") or 0) - 1) for job in jobs[:: len(jobs) // _SAMPLE + 1])


def dying(standing: Standing, submitted_since: float, now: float) -> list[Job]:
    """The jobs that failed alike, if they are most of those that have had their chance.

    Failures come first because they are quick, so a job that has outlived them counts as sound.
    """

    def lately(jobs: Sequence[Job]) -> list[Job]:
        return [job for job in jobs if (job.ad.number("QDate") or now) >= submitted_since]

    failed = lately(standing.of("failed"))
    ways = grouped(failed, lambda job: fingerprint(job.ad.text("RemoveReason"), "figures") or exits.outcome(job.ad))
    alike = max(ways.values(), key=len, default=[])
    if len(alike) < FEWEST_FAILURES:
        return []
    fatal_age = quantile([age(job, now) for job in alike], 0.9)
    survivors = [job for job in lately(standing.of("running")) if age(job, now) > 1.5 * fatal_age + 10]
    return alike if len(alike) >= _MOST * (len(failed) + len(lately(standing.of("done"))) + len(survivors)) else []
