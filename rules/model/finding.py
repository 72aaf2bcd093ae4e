"""What the rules conclude, and what they propose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.model.job import Job

Act = Literal["release", "hold", "remove", "vacate"]
Confidence = Literal["sure", "likely", "guess"]


@dataclass(frozen=True)
class Change:
    """An edit of queued jobs, and what is done with them after it."""

    values: Mapping[str, bool | int] = field(default_factory=dict)  # in the ad's own units
    requirements: str = ""  # replaces the whole expression
    drop_clause: str = ""  # taken out of each job's own Requirements
    add_clause: str = ""  # appended to each job's own Requirements
    then: Act | None = None

    @property
    def edits(self) -> bool:
        return bool(self.values or self.requirements or self.drop_clause or self.add_clause)


@dataclass(frozen=True)
class Fix:
    label: str
    commands: Sequence[str] = ()
    change: Change | None = None  # set where the bot can do it


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class Finding:
    cause: str
    rule: str
    title: str  # a few words that fit any number of jobs: "out of memory"
    summary: str  # the cause with its figures, for the first of the jobs
    jobs: tuple[Job, ...] = ()
    unnamed: int = 0  # how many more jobs it stands for, whose ids are not known
    evidence: Sequence[str] = ()
    advice: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()
    links: tuple[Link, ...] = ()
    confidence: Confidence = "sure"
    check: str = ""  # what settles a guess
    owner_only: bool = False  # it rests on a file of the job's
    needs_staff: bool = False  # the site, or whoever held the jobs, leaves the owner no fix
    vague: bool = False  # anything that the job printed says more
    past: bool = False  # a later submission ended otherwise
    separate: bool = False  # it is told even beside another of its cause
    shows_text: bool = False  # the message's own words are part of the answer

    @property
    def is_unexplained(self) -> bool:
        """Staff could teach an answer to it."""
        return self.cause == "unknown" or (self.cause == "site-policy" and self.shows_text)
