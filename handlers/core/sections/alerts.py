"""The keys under `alerts`."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rules.policy.warning_leads import WarningLeads
from rules.text.documents import Seconds, Section, Several
from rules.text.units import DAY, HOUR, MINUTE


def _largest_first(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(set(values), reverse=True))


Leads = Annotated[Several[Seconds], AfterValidator(_largest_first)]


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
