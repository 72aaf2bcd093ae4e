"""What is known of a cause, whichever rule names it."""

from functools import cache
from pathlib import Path
from typing import Literal, get_args

from pydantic import Field

from rules.text.documents import Section, Several, read_yaml, validated

LONGEST_LABEL = 40
_FILE = Path(__file__).parents[1] / "causes.yaml"

# In the order in which findings are told. A failure is what a crash or a root cause looks like from outside.
Chain = Literal["origin", "root", "crash", "failure", "aftermath", "unknown", "intended", "healthy"]


def step(chain: Chain) -> int:
    return get_args(Chain).index(chain)


class Cause(Section):
    label: str = Field("", max_length=LONGEST_LABEL)  # completes "10 jobs …"
    blame: Literal["job", "usually job", "either", "unclear", "site"] = "usually job"
    chain: Chain = "root"
    replaces: Several[str] = ()  # causes that add nothing once this one is known
    where: Literal["worker", "network"] | None = None  # for a message that does not say
    loop: Literal["step", "result"] | None = None  # its part in a loop of failed starts, which it does not explain
    state: Literal["parked", "refused", "queuing"] | None = None  # of a job that has not failed, and does not run
    mended_outside: bool = False  # where the bot cannot see it, so that a bare release may well be right


@cache
def built_in_causes() -> dict[str, Cause]:
    return validated(dict[str, Cause], read_yaml(_FILE), _FILE)
