"""What one read of a schedd's history brings, and how such reads are run."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.pool.remote import P, R, ScheddTask
from bot.pool.schedds import Schedds
from bot.pool.workers import Lane
from handlers.core.ports.history import Mark
from handlers.core.ports.pool import Gap
from rules.model.job import Schedd
from rules.runs.records import Records


@dataclass(frozen=True)
class Page:
    domain: str
    records: Records
    marks: Sequence[Mark] = ()  # newest first
    is_cut: bool = False
    start: float = math.inf  # all older records were written by then


def scan(
    schedds: Schedds,
    on: Sequence[Schedd],
    deadline: float,
    task: ScheddTask[P, R],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> tuple[dict[Schedd, R], list[Gap]]:
    """For a read that may go far back. That it is slow says nothing about the schedd, so it has a lane to itself."""

    def lane(schedd: Schedd) -> Lane:
        return Lane(f"{schedd.pool}/{schedd.name} history scans", deadline, rests=False)

    return schedds.gather(on, lambda each: schedds.workers.submit(lane(each), task, each, *args, **kwargs))
