"""One job's events as a few lines."""

from collections.abc import Sequence
from itertools import groupby

from rules.runs.eventlog import Event, Kind
from rules.runs.exits import how_it_ended
from rules.text.units import clip, megabytes

_LONGEST_REASON = 160
_WORDS: dict[int, str] = {
    Kind.SUBMITTED: "submitted",
    Kind.EVICTED: "evicted (lost its machine; not a hold)",
    Kind.SHADOW_EXCEPTION: "failed on the schedd's side",
    Kind.ABORTED: "removed",
    Kind.HELD: "held",
    Kind.RELEASED: "released",
    Kind.REMOTE_ERROR: "error on the worker",
    Kind.DISCONNECTED: "lost contact with the worker",
    Kind.RECONNECTED: "back in contact",
    Kind.RECONNECT_FAILED: "could not reconnect",
}
_BEFORE_A_STOP = (Kind.EVICTED, Kind.REMOTE_ERROR)
_MOMENTS = 30  # seconds


def timeline(events: Sequence[Event]) -> list[tuple[str, str]]:
    """When, and what. A row of like events is one line."""
    told = [event for index, event in enumerate(events) if not _is_noise(event, events[index + 1 : index + 4])]
    lines = []
    for kind, alike in groupby(told, key=lambda event: event.kind):
        *earlier, last = alike
        if kind != Kind.IMAGE_SIZE:
            lines.append((last.stamp, _words(last) + (f" ({len(earlier) + 1} times)" if earlier else "")))
        elif figures := [megabytes(event.memory) for event in (*earlier, last) if event.memory is not None]:
            lines.append((last.stamp, "memory " + " to ".join(dict.fromkeys([figures[0], figures[-1]]))))
    return lines


def _is_noise(event: Event, following: Sequence[Event]) -> bool:
    """A hold or a removal of a running job is logged as an eviction first."""
    after = next((each for each in following if each.kind not in _BEFORE_A_STOP), None)
    stops = after is not None and after.kind in (Kind.HELD, Kind.ABORTED) and after.at - event.at < _MOMENTS
    return event.kind == Kind.FILE_TRANSFER or (event.kind in _BEFORE_A_STOP and stops)


def _words(event: Event) -> str:
    if event.kind == Kind.EXECUTING:
        return f"started on {event.host or 'a worker'}"
    if event.kind == Kind.TERMINATED and (event.exit_code or event.signal):
        return how_it_ended(event.exit_code, event.signal)
    if event.kind == Kind.TERMINATED:
        return "finished" + (" with exit code 0" if event.exit_code == 0 else "")
    if event.kind == Kind.EVICTED and (event.exit_code is not None or event.signal):  # by its own on_exit_remove
        ended = how_it_ended(event.exit_code, event.signal) if event.exit_code or event.signal else "finished"
        return f"{ended}, and was queued again"
    words = _WORDS.get(event.kind) or clip(event.title.rstrip("."), _LONGEST_REASON)
    quiet = event.kind in (Kind.SUBMITTED, Kind.DISCONNECTED, Kind.RECONNECTED)
    return f"{words}: {clip(event.reason, _LONGEST_REASON)}" if event.reason and not quiet else words
