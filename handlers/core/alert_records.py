"""What alerts keep between sweeps. These are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from enum import IntEnum

from handlers.core.request import Posted
from rules.campaigns.identity import run_of_tool
from rules.model.job import Job, Schedd

EVERYTHING = "*"


class Rank(IntEnum):
    """Which messages leave first."""

    LAST_WARNING = 0
    USUAL = 1
    NEWS = 2  # of what has happened already


@dataclass(frozen=True)
class QueuedMessage:
    """A message in the outbox. Its key names it for ever."""

    key: str
    to: str
    message: str  # empty if there is nothing to send after all
    direct: bool = True  # `to` is a person, not a channel
    thread_of: str = ""  # the key of an earlier message, in whose thread it goes
    due: float | None = None  # when it is next to be posted or updated; None once that is done or given up
    posted: Posted | None = None
    version: int = 0
    failures: int = 0
    person: str = ""  # whose `forget me` deletes it
    rank: int = Rank.USUAL
    deadline: float | None = None  # of two with one rank, the sooner leaves first


@dataclass(frozen=True)
class SentAlert:
    """One alert as a person was told it: a section of a message."""

    key: str
    kind: str
    title: str
    stage: int
    at: float
    joined: float  # when a job was last added
    told: dict[str, int]  # the stage of each job or proxy, by its tag
    schedds: tuple[str, ...]
    letter: str = ""  # the key of that message; empty if there was nothing to say
    section: str = ""
    shown: int = 0  # how many jobs the section speaks of
    incidents: tuple[int, ...] = ()  # those that were open when it was written
    deadline: float | None = None
    last_call: bool = False
    outcome: str = ""  # set once it is over
    ended: float | None = None


@dataclass(frozen=True)
class Preferences:
    muted_kinds: tuple[str, ...] = ()
    muted_clusters: tuple[str, ...] = ()
    snoozed_until: float = 0
    quiet: tuple[int, int] | None = None  # from and until, in minutes after midnight
    digest: int | None = None  # likewise
    timezone: str = ""  # as last seen, so that the chat service need not be asked
    stopped: bool = False  # they want nothing unasked
    first_message: str = ""  # the key of the DM that told someone without a link what the bot is


@dataclass(frozen=True)
class Watch:
    person: str
    pool: str
    schedd: str
    cluster: int
    proc: int | None
    submitted: float
    reported: tuple[str, ...] = ()
    campaign: str = ""  # its name, or EVERYTHING, in place of a schedd and a cluster

    @property
    def name(self) -> str:
        if self.campaign:
            return "all your jobs" if self.campaign == EVERYTHING else self.campaign
        return str(self.cluster) if self.proc is None else f"{self.cluster}.{self.proc}"

    @property
    def key(self) -> str:
        return f"{self.pool}/{self.schedd}/{self.name}"


@dataclass(frozen=True)
class Renewal:
    """The newest that is known of one proxy file."""

    expiry: float  # as HTCondor last reported it
    seen: float  # when it did so, or when the owner spoke
    claimed: bool = False  # the owner says that it has been renewed since


@dataclass(frozen=True)
class Checkpoint:
    """How far the sweeps of one schedd have come."""

    swept: float
    history: float  # when that was last read
    thorough: float  # when jobs' own policies were last scanned
    following: dict[int, tuple[int, ...]] = field(default_factory=dict)  # by JobStatus, clusters to look at each time


@dataclass(frozen=True)
class BlindSpot:
    """A schedd or a collector that the sweeps get no answer from."""

    since: float
    missed: int = 0
    told: bool = False


def schedd_tag(schedd: Schedd) -> str:
    return f"{schedd.pool}/{schedd.name}"


def cluster_tag(job: Job) -> str:
    return f"{job.schedd.pool}/{job.schedd.name}/{job.id.cluster}"


def campaign_tag(job: Job) -> str:
    """As far as one job shows it. A loop that submits a cluster for each input is known by its executable."""
    return f"{job.schedd.pool}/{job.owner}/{run_of_tool(job) or job.ad.text('JobBatchName') or job.ad.text('Cmd')}"


def job_tag(job: Job, *, per_state: bool = True) -> str:
    """Names a job in stored alerts. A job that is held or started again is news again."""
    episode = job.ad.integer("EnteredCurrentStatus" if per_state else "QDate")
    return f"{job.schedd.pool}/{job.schedd.name}/{job.id.cluster}.{job.id.proc}#{episode}"
