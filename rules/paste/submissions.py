"""Each submission adds to the same event log, so what it shows may have been mended long ago."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from rules.model.job import JobId
from rules.runs.eventlog import ENDS_A_RUN, Event, Kind

_Logs = Sequence[Sequence[Event]]  # each job's events

_NO_PROCESS = 6  # the hold code of an executable that could not be launched
_ERRORS = (Kind.SHADOW_EXCEPTION, Kind.REMOTE_ERROR)
_STOPS = (Kind.TERMINATED, Kind.ABORTED, Kind.HELD)
_LONGER_BY = 2  # times, since machines differ in speed
_LEAST_RUN = 60  # seconds


def past_jobs(logs: _Logs) -> set[JobId]:
    """Those that had stopped before a submission which ended by itself, or got further than they did."""
    return _superseded(logs) | _started_since(logs) | _outlasted(logs)


def resubmitted_jobs(logs: _Logs) -> set[JobId]:
    """Those that had stopped before the last submission, however far that got."""
    return _stopped_before(logs, logs)


def replaced_jobs(logs: _Logs) -> set[JobId]:
    """Those that were submitted before the last cluster, if none of its jobs was removed."""
    submitted = [events[0].job for events in logs if events[0].kind == Kind.SUBMITTED]
    last = submitted[-1].cluster if submitted else None
    if any(events[0].job.cluster == last and events[-1].kind == Kind.ABORTED for events in logs):
        return set()
    return {job for job in submitted if job.cluster != last}


def last_submission(logs: _Logs) -> _Logs:
    submitted = [events for events in logs if events[0].kind == Kind.SUBMITTED]
    return [events for events in logs if submitted and events[0].job.cluster == submitted[-1][0].job.cluster]


def _superseded(logs: _Logs) -> set[JobId]:
    unended = {events[0].job.cluster for events in logs if events[-1].kind not in _STOPS}
    ended = [events for events in logs if _ended_by_itself(events) and events[0].job.cluster not in unended]
    return _stopped_before(ended, logs)


def _ended_by_itself(events: Sequence[Event]) -> bool:
    return events[-1].kind == Kind.TERMINATED or _has(events[-2:], Kind.HELD)


def _started_since(logs: _Logs) -> set[JobId]:
    ran = [events for events in logs if _ran_untroubled(events)]
    held = [events for events in logs if _has(events, Kind.HELD)]
    unstarted = [
        events
        for events in held
        if not _has(events, Kind.EXECUTING) or any(event.codes and event.codes[0] == _NO_PROCESS for event in events)
    ]
    return _stopped_before(ran, unstarted)


def _outlasted(logs: _Logs) -> set[JobId]:
    """A later submission, which still runs or was removed by hand, got well past the point where these stopped."""
    ran = [events for events in logs if events[0].kind == Kind.SUBMITTED and _ran_untroubled(events)]
    ran.sort(key=lambda events: events[0].at)
    submitted = [events[0].at for events in ran]
    longest_since = [*accumulate(map(_last_run, reversed(ran)), max, initial=0.0)][::-1]
    return {
        stop.job
        for events in logs
        if (stop := _stop(events))
        and max(_LEAST_RUN, _LONGER_BY * _last_run(events)) < longest_since[bisect_right(submitted, stop.at)]
    }


def _ran_untroubled(events: Sequence[Event]) -> bool:
    return _has(events, Kind.EXECUTING) and not _has(events, Kind.HELD, *_ERRORS)


def _last_run(events: Sequence[Event]) -> float:
    """In seconds, as far as the log goes."""
    start = max((place for place, event in enumerate(events) if event.kind == Kind.EXECUTING), default=len(events) - 1)
    end = next((event for event in events[start:] if event.kind in (*ENDS_A_RUN, *_STOPS)), events[-1])
    return end.at - events[start].at


def _stopped_before(later: _Logs, logs: _Logs) -> set[JobId]:
    """Those of `logs` that were gone or held when the last of `later` was submitted."""
    latest = next((events[0] for events in reversed(later) if events[0].kind == Kind.SUBMITTED), None)
    ends = filter(None, map(_stop, logs))
    return {end.job for end in ends if latest and end.at < latest.at and end.job.cluster != latest.job.cluster}


def _stop(events: Sequence[Event]) -> Event | None:
    """A job that was removed while held stopped at its hold. People often tidy up long after they have mended it."""
    stops = [event for event in events[-2:] if event.kind in _STOPS]
    return stops[0] if events[-1].kind in _STOPS else None


def _has(events: Sequence[Event], *kinds: int) -> bool:
    return any(event.kind in kinds for event in events)


def since_the_failures(logs: _Logs) -> list[str]:
    latest = logs[-1][0].job.cluster if logs else 0
    ends = [(events[0].job.cluster == latest, succeeded(events)) for events in logs]
    if all(well for _, well in ends) or not all(well for is_latest, well in ends if is_latest):
        return []
    if any(events[0].dag_node for events in logs):
        return []
    return [f"The last cluster in this log, {latest}, ended with exit code 0."]


def succeeded(events: Sequence[Event]) -> bool:
    return any(event.kind == Kind.TERMINATED and event.exit_code == 0 for event in events[-2:])
