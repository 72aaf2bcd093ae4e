"""A moment in a form's field. Unlike a sentence, all of it must be understood."""

from contextlib import suppress
from datetime import datetime, time, timedelta, tzinfo

from handlers.core.reply import Refusal
from handlers.language import words
from rules.text.units import DAY, read_duration

HOW = "now, 3h, 14:00, tomorrow 08:00, friday 08:00 or 2027-03-05 08:00"
_FURTHEST = 366 * DAY


def read_moment(typed: str, now: float, zone: tzinfo | None, after: float | None = None) -> float:
    """A span, a time of day and a weekday count from `after`, by default now. Raises Refusal."""
    said, after = typed.lower().removeprefix("in "), after or now
    span = 0 if said == "now" else read_duration(said)
    moment = _on_the_clock(said, now, after, zone) if span is None else now if said == "now" else after + span
    if moment is None:
        raise Refusal(f'I cannot read "{typed[:60]}" as a time. Write it as {HOW}.')
    if abs(moment - now) > _FURTHEST:
        raise Refusal(f'"{typed[:60]}" is more than a year from now.')
    return moment


def _on_the_clock(said: str, now: float, after: float, zone: tzinfo | None) -> float | None:
    day, _, clock = said.rpartition(" ")
    start, today = (datetime.fromtimestamp(each, zone).date() for each in (after, now))
    week = [start + timedelta(days) for days in range(8)]
    with suppress(ValueError, OverflowError):
        if clock.count(":") != 1 or len(clock) > 5:
            return None
        if day in ("today", "tomorrow"):
            dates = [today + timedelta(day == "tomorrow")]
        elif day[:1].isdigit():
            dates = [datetime.fromisoformat(day).date()]
        else:
            dates = [date for date in week if day in ("", (name := words.DAYS[date.weekday()]), name[:3])]
        moments = [datetime.combine(date, time.fromisoformat(clock.zfill(5)), zone).timestamp() for date in dates]
        return next((each for each in moments if each > after), next(iter(moments), None))
    return None
