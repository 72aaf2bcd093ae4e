"""What a person wants done, in the form that a button keeps until it is pressed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, PlainSerializer

from handlers.core.plan import Runs
from handlers.core.reply import Button, Payload
from rules.model.finding import Change
from rules.model.job import Job, by_schedd
from rules.model.sorting import runs_of

# A button's data is written several times on its way out, so its thousands of runs are one text. Some stored are lists.
_AsText = Annotated[
    Runs,
    PlainSerializer(lambda runs: json.dumps(runs, separators=(",", ":")), str),
    BeforeValidator(lambda runs: json.loads(runs) if isinstance(runs, str) else runs),
]
Where = Sequence[tuple[str, str, _AsText]]  # pool, schedd and jobs


@dataclass(frozen=True)
class Order:
    where: Where
    change: Change


@dataclass(frozen=True)
class ChangeRequest(Payload):
    action: ClassVar = "preview"

    orders: Sequence[Order] = ()
    rule: str = ""  # whose fix it is
    restart: bool = False  # running jobs are held, edited and released
    trial: bool = False  # a few jobs go first
    regardless: bool = False  # the person has read that the site would remove the jobs
    undoes: str = ""  # the id of a change to take back, in place of the orders' own changes
    why: str = ""  # the reason that the person gave for a hold

    def offer(self, label: str) -> Button:
        """It changes nothing: it opens a fresh preview for whoever presses it."""
        return self.button(f"{label.rstrip('…')}…")


@dataclass(frozen=True)
class RerunRequest(Payload):
    """Jobs that have ended, each to be submitted again with its order's edits."""

    action: ClassVar = "rerun"

    orders: Sequence[Order] = ()


def order(jobs: Sequence[Job], change: Change) -> Order:
    places = by_schedd(jobs).items()
    return Order([(schedd.pool, schedd.name, runs_of([job.id for job in own])) for schedd, own in places], change)
