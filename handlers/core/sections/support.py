from typing import Self

from pydantic import Field, model_validator

from rules.text.documents import Seconds, Section
from rules.text.units import HOUR, MINUTE


class SupportSettings(Section):
    incident_users: int = Field(2, ge=2)  # how many one cause must hit
    incident_window: Seconds = HOUR
    incident_interval: Seconds = 2 * MINUTE
    weekly_report: bool = False  # in the staff channel

    @model_validator(mode="after")
    def _no_failure_is_missed(self) -> Self:
        if self.incident_window < self.incident_interval:
            raise ValueError("incident_window is shorter than incident_interval: write it with a unit, as in 1h")
        return self
