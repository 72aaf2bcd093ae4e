"""What machines do to the jobs that run on them, as plain facts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.model.job import ACTIVE, Job, Value
from rules.policy.clauses import GLIDEIN_END, RETIREMENT_END, Policy

ENDS = (
    Policy(GLIDEIN_END, "vacate", f"JobStatus == 2 && time() > {GLIDEIN_END}"),
    Policy(RETIREMENT_END, "vacate", f"JobStatus == 2 && time() > {RETIREMENT_END}"),
)


@dataclass(frozen=True)
class MachinePolicy:
    """Of one kind of machine, written in terms of the job."""

    policies: tuple[Policy, ...] = ()
    caps_memory: bool = False  # a cgroup ends the job at its slot's size


@dataclass(frozen=True)
class Machine:
    policy: MachinePolicy | None = None  # None if it could not be read
    times: Mapping[str, Value] = field(default_factory=dict)  # its own, such as a glidein's end

    @property
    def policies(self) -> tuple[Policy, ...]:
        return (*(self.policy.policies if self.policy else ()), *(each for each in ENDS if each.name in self.times))


@dataclass(frozen=True)
class Machines:
    slots: Mapping[str, Machine] = field(default_factory=dict)  # by the name of a static or partitionable slot
    retiring: Mapping[str, tuple[str, int]] = field(default_factory=dict)  # by RemoteHost, the job's id and its end

    def of(self, job: Job) -> Machine | None:
        """None unless the job runs on a machine that is listed, or on one of another pool."""
        if job.status not in ACTIVE or not (host := job.ad.text("RemoteHost")):
            return None
        if job.ad.text("RemotePool"):
            return Machine()
        machine, (retiring, end) = self.slots.get(parent_slot(host)), self.retiring.get(host, ("", 0))
        if machine and retiring == str(job.id):
            return replace(machine, times={**machine.times, RETIREMENT_END: end})
        return machine


@dataclass(frozen=True)
class Slot:
    """As the collector lists it. Slots of one kind are taken to have one policy."""

    name: str
    address: str
    kind: str
    times: Mapping[str, Value]


def parent_slot(name: str) -> str:
    """slot1_7@node is a piece of slot1@node."""
    return re.sub(r"^([^@]*\d)_\d+@", r"\1@", name)
