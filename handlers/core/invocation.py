"""What is asked, and of which jobs. A message is parsed into these once; buttons and topics store them as they are."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import ClassVar, Literal

from handlers.core.reply import Button, Payload
from rules.model.finding import Change
from rules.model.job import Job, JobId, Status

Trait = Literal["failed", "ended", "gone", "to size", "latest", "gpu", "slow", "dag"]
_MOST_NAMED = 20


@dataclass(frozen=True)
class JobRef:
    cluster: int
    proc: int | None = None  # None for the whole cluster
    schedd: str = ""  # as typed, or POOL/NAME

    def __str__(self) -> str:
        return str(self.cluster) if self.proc is None else f"{self.cluster}.{self.proc}"

    def names(self, job_id: JobId) -> bool:
        return job_id.cluster == self.cluster and self.proc in (None, job_id.proc)


@dataclass(frozen=True)
class JobSelector:
    """Which jobs are meant. With no `refs` they are someone's own, or those that the conversation is about."""

    refs: tuple[JobRef, ...] = ()
    schedd: str = ""
    may_be_a_machine: bool = False  # the name in "on node17" need not be a schedd's
    user: str = ""  # someone else's name, as in "bob's jobs"
    mine: bool = False
    states: tuple[Status, ...] = ()  # the one that was asked about first
    cause: tuple[str, ...] = ()  # words for what they are held for
    names: tuple[str, ...] = ()  # words that may be a batch's name
    name: str = ""  # one that surely is a campaign's or a node's, or a part of it
    machine: str = ""  # where they ran
    longer_than: float | None = None  # in seconds of running
    traits: tuple[Trait, ...] = ()
    number: Literal["job", "unsaid", "many"] = "unsaid"  # "my job", "it" or nothing, "them"
    maybe: tuple[JobId, ...] = ()  # "7.0, 1" may be meant as 7.0 and 7.1
    spared: tuple[JobRef, ...] = ()  # which a change leaves out
    count: int = 0  # how many they are said to be, as in "those 3"

    @property
    def status(self) -> Status | None:
        return self.states[0] if self.states else None

    @classmethod
    def of(cls, jobs: Iterable[Job], *states: Status) -> "JobSelector":
        """These live jobs, or their clusters if they are many."""
        jobs = list(jobs)
        whole = len(jobs) > _MOST_NAMED
        places = ((job.key[:3], None if whole else job.id.proc) for job in jobs if job.is_live)
        named: dict[JobRef, None] = {}
        for ((pool, schedd, cluster), proc), _ in groupby(places):
            if len(named) == _MOST_NAMED:
                break
            named[JobRef(cluster, proc, f"{pool}/{schedd}")] = None
        return cls(tuple(named), states=states)


@dataclass(frozen=True)
class Growth:
    """A new value that rests on each job's own, as in "double it" and "2GB more"."""

    factor: float = 1
    extra: float = 0  # in the ad's unit


@dataclass(frozen=True)
class Invocation(Payload):
    action: ClassVar = "run"

    command: str  # its first name
    jobs: JobSelector = JobSelector()
    arguments: str = ""  # what followed the command's name, or the whole message if the name did not lead
    change: Change | None = None  # for a command that changes jobs, once its arguments have been read
    growth: Mapping[str, Growth] = field(default_factory=dict)  # by attribute, beside the change's own values
    avoid: str = ""  # a machine that they are not to run on again, or "*" for each job's last
    reason: str = ""  # given for a hold
    name: str = ""  # the command's name that led the message
    message: str = ""  # as it was typed; empty for a button
    topic: tuple[JobRef, ...] | None = None  # for a button that stands for a message: what "it" then meant

    @property
    def wants_the_suggestion(self) -> bool:
        """As "fix it" does: an edit that leaves its values to the diagnosis."""
        return self.command == "set" and self.change == Change() and not self.growth

    def of(self, jobs: JobSelector) -> "Invocation":
        return replace(self, jobs=jobs)

    def says(self, *words: str) -> bool:
        """Whether the message has one of these words. It chooses what an answer leads with."""
        return not set(words).isdisjoint(re.findall(r"[\w./-]*\w", self.message.lower()))


def runs(label: str, command: str, jobs: Iterable[Job] = (), arguments: str = "") -> Button:
    """A button that runs a command for whoever presses it."""
    return Invocation(command, JobSelector.of(jobs), arguments).button(label)
