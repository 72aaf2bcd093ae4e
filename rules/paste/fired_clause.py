"""Which part of a policy fired, where a reason quotes several and the job's log can tell."""

from collections.abc import Sequence

from rules.policy.clauses import Clause, quoted_clauses
from rules.runs.eventlog import Event, Kind

_SLACK, _BETWEEN_CHECKS = 1.1, 900  # times the limit; seconds


def by_the_clock(event: Event, events: Sequence[Event]) -> Clause | None:
    """The limit on run time, if the job was stopped just as it reached that, in its last run or since its first."""
    starts = [each.at for each in events if each.kind == Kind.EXECUTING and each.at <= event.at]
    if not starts or len(parts := quoted_clauses(event.reason)) < 2:
        return None
    times = (event.at - starts[0], event.at - starts[-1])
    for part in parts:
        limit = part.limit if part.topic == "runtime" else None
        if limit and any(limit <= time <= limit * _SLACK + _BETWEEN_CHECKS for time in times):
            return part
    return None
