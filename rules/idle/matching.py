"""What matching a job against a pool's slots shows. A machine counts once, however many slots it has."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.model.finding import Change
from rules.model.job import Value

REQUESTS = {"RequestMemory": "Memory", "RequestDisk": "Disk", "RequestCpus": "Cpus", "RequestGPUs": "GPUs"}
TOO_COSTLY = "the job's expressions are too long or too costly for me to evaluate"
_A_WRONG_UNIT = 100  # times the most that any machine has
_MODEST_MB, _LEAST_MEANT_MB = 1024, 32


def memory_meant(asked: Value, most: Value) -> int | None:
    """In MB, for a request so far beyond every machine that its unit must be wrong. It was meant in bytes or KB."""
    if not (isinstance(asked, int) and isinstance(most, int) and 0 < _A_WRONG_UNIT * most < asked):
        return None
    meant = asked // 1024**2 if asked >= _LEAST_MEANT_MB * 1024**2 else asked // 1024
    return min(most, meant if _MODEST_MB < meant <= most // 2 else _MODEST_MB)


@dataclass(frozen=True)
class MachineFit:
    machines: int = 0  # none means that the collector lists none, and never that nothing matches
    fitting: int = 0  # those that would run the job if they were empty
    free: int = 0  # those that have room for it now


@dataclass(frozen=True)
class ClauseCount:
    text: str
    now: int  # slots as advertised, which is what condor_q -better-analyze counts
    if_empty: int


@dataclass(frozen=True)
class Offer:
    """What the machines say for one attribute."""

    attribute: str
    values: tuple[Value, ...] = ()  # the commonest first, or for numbers the largest; none if no machine has it
    near: str = ""  # an attribute that they do have, spelt nearly the same


@dataclass(frozen=True)
class Obstacle:
    """A clause of the job's Requirements that stands in the way."""

    text: str
    machines: int  # that meet it by itself
    offers: tuple[Offer, ...] = ()
    job_values: Mapping[str, Value] = field(default_factory=dict)
    gpus: str = ""  # what it asks for, if it is the clause that require_gpus makes


@dataclass(frozen=True)
class Rejection:
    """A clause of START that turns the job away from machines that it wants."""

    text: str
    machines: int
    memory: int | None = None  # of the largest of them, in MB
    job_values: Mapping[str, Value] = field(default_factory=dict)  # empty if it does not look at the job
    slot_values: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Remedy:
    """A change that was tried on a copy of the job, and what it then fits."""

    change: Change
    fit: MachineFit
    rewrites: tuple[tuple[str, str], ...] = ()  # clauses before and after; nothing after for one that is dropped


@dataclass(frozen=True)
class Analysis:
    fit: MachineFit = MachineFit()
    slots: int = 0
    wanted: int = 0  # machines that meet the job's own Requirements
    clauses: tuple[ClauseCount, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    remedies: tuple[Remedy, ...] = ()  # where the job only waits, these would let it start now
    problem: str = ""  # why there is no analysis; a whole clause, as in "the collector lists no machines"
    no_machines: bool = False  # that is the problem
