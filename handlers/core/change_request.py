"""What a person wants done, in the form that a button keeps until it is pressed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from handlers.core.plan import Runs
from handlers.core.reply import Button
from rules.model.finding import Change
from rules.model.job import Job, by_schedd
from rules.model.sorting import runs_of

Where = Sequence[tuple[str, str, Runs]]  # pool, schedd and jobs


@dataclass(frozen=True)
class Order:
    where: Where
    change: Change


@dataclass(frozen=True)
class ChangeRequest:
    orders: Sequence[Order] = ()
    rule: str = ""  # whose fix it is
    restart: bool = False  # running jobs are held, edited and released
    trial: bool = False  # a few jobs go first
    regardless: bool = False  # the person has read that the site would remove the jobs
    undoes: str = ""  # the id of a change to take back, in place of the orders' own changes
    why: str = ""  # the reason that the person gave for a hold

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = _REQUEST.dump_python(self, mode="json", exclude_defaults=True)
        return data

    def button(self, label: str) -> Button:
        """It changes nothing: it opens a fresh preview for whoever presses it."""
        return Button(f"{label.rstrip('…')}…", "preview", self.as_data())


_REQUEST = TypeAdapter(ChangeRequest)


def order(jobs: Sequence[Job], change: Change) -> Order:
    places = by_schedd(jobs).items()
    return Order([(schedd.pool, schedd.name, runs_of([job.id for job in own])) for schedd, own in places], change)


def change_request_in(data: Mapping[str, Any]) -> ChangeRequest:
    return _REQUEST.validate_python(data)
