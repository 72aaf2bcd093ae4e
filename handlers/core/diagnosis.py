"""All that looking at some jobs brings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from handlers.core.reply import Button, Card, Part
from rules.model.finding import Finding
from rules.model.job import Job
from rules.policy.deadlines import Outlook
from rules.runs.trend import Trend

Deadlines = Outlook | None  # None if they could not be checked


class Curve(NamedTuple):
    job: Job
    trend: Trend
    owner_only: bool = False  # it comes from the job's log


@dataclass(frozen=True)
class Diagnosis:
    findings: Sequence[Finding] = ()
    remarks: Sequence[Part] = ()  # what the jobs do, where nothing is wrong
    details: Sequence[Part] = ()  # for the Details button
    curves: Sequence[Curve] = ()
    lead: Sequence[Part] = ()  # what comes before the findings
    buttons: Sequence[Button] = ()
    untroubled: Sequence[Job] = ()  # they have no finding, and yet a policy may hit them first
    # These are added by `enriched`, once all the jobs have been analysed.
    notices: Sequence[Card] = ()  # of incidents
    deadlines: Deadlines = field(default_factory=Outlook)

    def __add__(self, other: "Diagnosis") -> "Diagnosis":
        return Diagnosis(
            [*self.findings, *other.findings],
            [*self.remarks, *other.remarks],
            [*self.details, *other.details],
            [*self.curves, *other.curves],
            [*self.lead, *other.lead],
            [*self.buttons, *other.buttons],
            [*self.untroubled, *other.untroubled],
        )
