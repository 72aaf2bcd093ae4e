"""How long before a limit each warning is due."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.model.job import Status
from rules.policy.clauses import Topic

SAMPLED_SHARE = 0.7


@dataclass(frozen=True)
class WarningLeads:
    """Each list holds what is left at each warning, largest first."""

    running: tuple[float, ...]
    held: tuple[float, ...]
    idle: tuple[float, ...]
    proxy: tuple[float, ...]
    restarts: tuple[int, ...]
    sweep: float

    def earliest(self, topic: Topic, state: Status, length: float | None) -> float:
        """The time left at the first warning; 0 if there is none."""
        return max(self.proxy if topic == "proxy" else self.leads(state, length), default=0)

    def leads(self, state: Status, length: float | None = None) -> tuple[float, ...]:
        """For a short limit they shrink to fit its last third, but not so far that the sweeps would step over them."""
        leads = {Status.HELD: self.held, Status.IDLE: self.idle}.get(state, self.running)
        if not leads:
            return ()
        if length is None:
            return tuple(max(lead, 2 * self.sweep) for lead in leads)
        scale, shortest = min(1, length / 3 / leads[0]), min(2 * self.sweep, length / 2)
        return tuple(max(lead * scale, shortest) for lead in leads)


def stage_of(left: float, leads: Sequence[float]) -> int:
    """How many warnings are due; 0 before the first."""
    return sum(left <= lead for lead in leads)
