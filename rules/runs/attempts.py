"""A job's attempts to run, from its schedd's epoch history."""

from rules.model.job import Ad
from rules.runs.exits import how_it_ended, outcome
from rules.text.units import clip, duration

ATTRIBUTES = (
    *("EpochWriteDate", "JobCurrentStartDate", "RemoteHost", "LastVacateTime", "VacateReason", "VacateReasonCode"),
    *("JobStatus", "HoldReason", "ExitCode", "ExitBySignal", "ExitSignal"),
)
MOST = 10


def reason(attempt: Ad) -> str:
    """HTCondor's own words for why it ended, if it has any. HTCondor 23 has them for few evictions."""
    return attempt.text("VacateReason") or attempt.text("HoldReason")


def in_words(attempt: Ad) -> str:
    """As in "ran for 4 h on node7, and ended: PREEMPT expression evaluated to True"."""
    start, end = attempt.number("JobCurrentStartDate"), attempt.number("EpochWriteDate")
    host = attempt.text("RemoteHost").rpartition("@")[2]
    words = "ran" + (f" for {duration(end - start)}" if start and end else "") + (f" on {host}" if host else "")
    if said := reason(attempt):
        return f"{words}, and ended: {clip(said, 200)}"
    if attempt.get("VacateReasonCode") and (attempt.number("LastVacateTime") or 0) >= (start or 0):
        return f"{words}, and was evicted"
    if failure := outcome(attempt):
        return f"{words}, and {how_it_ended(*failure)}"
    return words + (", and succeeded" if attempt.get("ExitCode") == 0 else "")
