"""Jobs against their siblings: run times, those that lag or hang, and machines on which they fail."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from rules.campaigns.estimate import FEWEST_DONE, Run
from rules.campaigns.identity import run_of_tool, step_name
from rules.model import reruns
from rules.model.codes import Universe
from rules.model.job import ENDED, Job, JobKey, Status, machine_of, remembered
from rules.text.units import MINUTE

ATTRIBUTES = (
    *("JobCurrentStartDate", "EnteredCurrentStatus", "RemoteUserCpu", "RemoteSysCpu", "RemoteHost", "LastRemoteHost"),
    *("Cmd", "JobBatchName", "DAGNodeName", "JobUniverse", "RequestGPUs"),
)
# By default a job's CPU time reaches the queue every 15 min.
SHORTEST_HANG, _SHORTEST_STALL, _SHORTEST_LAG = 30 * MINUTE, 45 * MINUTE, 10 * MINUTE
BUSY = 0.5  # a job that has used more of a core so far needs no watching yet
QUIET = 0.1  # of the CPU share that its siblings had
_NO_CPU = 0.02
_TIMES_THE_USUAL, _TIMES_THE_SLOW = 3, 1.5
_RARE = 0.2
_FEWEST_ON_A_MACHINE = 3


@dataclass(frozen=True)
class CpuReading:
    """A running job's CPU time, and since when it has hardly risen. These are stored."""

    seconds: float
    since: float
    rose: bool = False  # `since` is when it was seen to rise, and not merely when it was first seen

    def then(self, seconds: float, now: float) -> "CpuReading":
        return CpuReading(seconds, now, True) if seconds - self.seconds > _NO_CPU * (now - self.since) else self


class Laggards(NamedTuple):
    hung: list[Job]
    slow: list[Job]
    usual: float  # the seconds that their siblings took


def run_of(job: Job, now: float) -> Run | None:
    """Its current or last one."""
    run = _run_until_its_state(job)
    return run if not run or job.status in ENDED else Run(run.start, now)


@remembered
def _run_until_its_state(job: Job) -> Run | None:
    start = job.ad.number("JobCurrentStartDate")
    return Run(start, job.entered_at) if start else None


def runs_of(jobs: Sequence[Job], now: float) -> list[Run]:
    return [run for job in jobs if (run := run_of(job, now))]


@remembered
def cpu_time(job: Job) -> float:
    return (job.ad.number("RemoteUserCpu") or 0) + (job.ad.number("RemoteSysCpu") or 0)


def cpu_share(job: Job, now: float) -> float:
    """In cores."""
    run = run_of(job, now)
    return cpu_time(job) / run.seconds if run else 0


def age(job: Job, now: float) -> float:
    run = run_of(job, now)
    return run.seconds if run else 0


def quantile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


@remembered
def kin(job: Job) -> Hashable:
    """Jobs that agree in this do the same work. reco1 and reco2 do, and merge does not."""
    step = re.sub(r"\d+", "", step_name(job))
    batch = run_of_tool(job) or job.ad.text("JobBatchName") or (job.schedd, reruns.origin(job).cluster)
    return job.owner, job.ad.text("Cmd"), step, batch


def can_lag(job: Job) -> bool:
    """A manager, or a worker that waits for tasks, has no run time to keep to."""
    waits = job.ad.get("JobUniverse") in (Universe.SCHEDULER, Universe.GRID) or run_of_tool(job).startswith("dask/")
    return job.status is Status.RUNNING and not waits


def has_stalled(job: Job, reading: CpuReading | None, now: float) -> bool:
    return bool(reading and now - reading.since >= _SHORTEST_STALL and reading.then(cpu_time(job), now) is reading)


def laggards(
    running: Sequence[Job], done: Sequence[Job], readings: Mapping[JobKey, CpuReading], now: float
) -> Laggards:
    """Among jobs of one kin."""
    times = [run.seconds for run in runs_of(done, now)]
    if len(times) < FEWEST_DONE:
        return Laggards([], [], 0)
    usual = median(times)
    too_long = max(_TIMES_THE_USUAL * usual, _TIMES_THE_SLOW * quantile(times, 0.95), _SHORTEST_LAG)
    late = sorted((job for job in running if can_lag(job) and age(job, now) > too_long), key=lambda job: -age(job, now))
    share = median(cpu_share(job, now) for job in done) if late else 0
    # Where many are late, it may be the few that are done which were unusual.
    are_rare = len(late) <= max(2, _RARE * (len(late) + len(times)))

    def hangs(job: Job) -> bool:
        reading = readings.get(job.key)
        if age(job, now) < SHORTEST_HANG or not (are_rare or share > QUIET):
            return False
        if has_stalled(job, reading, now):
            return True
        return not (reading and reading.rose) and cpu_share(job, now) < max(_NO_CPU, QUIET * min(share, 1))

    verdicts = [(job, hangs(job)) for job in late]
    return Laggards(
        [job for job, hung in verdicts if hung], [job for job, hung in verdicts if are_rare and not hung], usual
    )


def suspect_machine(failed: Sequence[Job], done: Sequence[Job]) -> tuple[str, int] | None:
    """One that had most of these failures and few of the successes, with its number of failures."""
    for machine, number in Counter(filter(None, map(machine_of, failed))).most_common(1):
        is_most = number >= _FEWEST_ON_A_MACHINE and number > 0.6 * len(failed)
        if is_most and len(done) >= FEWEST_DONE and sum(machine_of(job) == machine for job in done) < _RARE * len(done):
            return machine, number
    return None
