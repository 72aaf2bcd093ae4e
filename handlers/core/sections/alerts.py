"""The keys under `alerts`."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from rules.policy.warning_leads import WarningLeads
from rules.text.documents import Seconds, Section, Several
from rules.text.units import DAY, HOUR, MINUTE


def _largest_first(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(set(values), reverse=True))


def _unit_meant(value: Any) -> Any:
    """A bare number counts as seconds, and a warning 6 s ahead is as good as none."""
    if str(value).strip().replace(".", "", 1).isdecimal() and float(value) < 5 * MINUTE:
        raise ValueError(f"{value} has no unit: write it as {value}h for hours, or {value}d for days")
    return value


Leads = Annotated[Several[Annotated[Seconds, BeforeValidator(_unit_meant)]], AfterValidator(_largest_first)]


class AlertSettings(Section):
    every: Seconds = 5 * MINUTE
    own_policies_every: Seconds = 30 * MINUTE
    running: Leads = (6 * HOUR, HOUR)
    held: Leads = (48 * HOUR, 12 * HOUR)
    idle: Leads = (3 * DAY, 12 * HOUR)
    proxy: Leads = (24 * HOUR, 4 * HOUR)
    restarts: Annotated[Several[Annotated[int, Field(ge=0)]], AfterValidator(_largest_first)] = (2, 0)
    usage_percent: float = Field(90, ge=70, le=100)
    rehearsal: bool = False

    @property
    def stages(self) -> WarningLeads:
        return WarningLeads(self.running, self.held, self.idle, self.proxy, self.restarts, self.every)
