"""All that looking at some jobs brings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handlers.core.reply import Part
from rules.model.finding import Finding
from rules.model.job import Job
from rules.runs.trend import Trend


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

    def __add__(self, other: "Diagnosis") -> "Diagnosis":
        return Diagnosis(
            [*self.findings, *other.findings],
            [*self.remarks, *other.remarks],
            [*self.details, *other.details],
            [*self.curves, *other.curves],
            [*self.lead, *other.lead],
        )
