"""What a sweep asks of the schedds, and what it gets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.facts import Job, JobKey, Schedd
from rules.forecast import Ceiling, Deadline
from rules.site import Limits
from rules.stages import WarningLeads


@dataclass(frozen=True)
class Scope:
    """For one schedd."""

    held_since: float
    left_since: float
    thorough: bool  # also every job that has a policy of its own
    following: Mapping[int, Sequence[int]] = field(default_factory=dict)  # clusters, by the JobStatus of interest
    watched: Sequence[int] = ()


@dataclass(frozen=True)
class Question:
    now: float
    stages: WarningLeads
    profile: Limits
    attributes: Sequence[str]
    scopes: Mapping[Schedd, Scope]


@dataclass(frozen=True)
class Survey:
    """The few queued jobs of one schedd that may need an alert."""

    jobs: Sequence[Job] = ()
    deadlines: Mapping[JobKey, Deadline] = field(default_factory=dict)
    ceilings: Mapping[JobKey, Sequence[Ceiling]] = field(default_factory=dict)
    factories: Sequence[int] = ()  # watched clusters that will still make jobs


def schedd_tag(schedd: Schedd) -> str:
    return f"{schedd.pool}/{schedd.name}"


def cluster_tag(job: Job) -> str:
    return f"{job.schedd.pool}/{job.schedd.name}/{job.id.cluster}"


def job_tag(job: Job, *, per_state: bool = True) -> str:
    """Names a job in stored notices. A job that is held or started again is news again."""
    episode = job.ad.integer("EnteredCurrentStatus" if per_state else "QDate")
    return f"{job.schedd.pool}/{job.schedd.name}/{job.id.cluster}.{job.id.proc}#{episode}"
