"""Who put a job on hold by hand, and why. HTCondor signs the reason with a user, and the bot with a person in chat."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.text.units import clip

LONGEST_REASON = 200
_SIGNED = re.compile(r"(?P<why>.*?)\s*\(by user (?P<user>[^\s()]+)\)", re.DOTALL)
_THROUGH_THE_BOT = re.compile(r"(?:(?P<why>.*)\. )?Asked by (?P<name>\S+) \((?P<person>\S+)\) through condorbot, .*")
_NO_REASON = re.compile(r"via condor_hold|Python-initiated action\.?")


class Holder(NamedTuple):
    user: str  # to HTCondor
    name: str  # to people
    why: str
    person: str = ""  # who asked the bot


def signed(name: str, change: str, why: str = "") -> str:
    """The reason that the bot gives HTCondor, which stores it between quotes and escapes nothing."""
    words = clip(" ".join(why.replace('"', "'").replace("\\", "/").split()), LONGEST_REASON).rstrip(".")
    return f"{words + '. ' if words else ''}Asked by {name} through condorbot, change {change}"


@lru_cache(1024)
def holder_in(reason: str) -> Holder | None:
    if not (held := _SIGNED.fullmatch(reason.strip())):
        return None
    if asked := _THROUGH_THE_BOT.fullmatch(held["why"]):
        return Holder(held["user"], asked["name"], asked["why"] or "", asked["person"])
    return Holder(
        held["user"], held["user"].partition("@")[0], "" if _NO_REASON.fullmatch(held["why"]) else held["why"]
    )
