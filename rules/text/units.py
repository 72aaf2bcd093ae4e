"""Figures and text as people read and write them."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo
from fractions import Fraction

MINUTE, HOUR, DAY = 60, 3600, 86400

# Units, for patterns that ignore case. The first letter says which one it is.
SIZE_UNIT = r"(?:(?:kilo|mega|giga|tera|kibi|mebi|gibi|tebi|[kmgt]) ?bytes?|megs?|gigs?|[kmgt](?:i?b)?)"
TIME_UNIT = r"(?:sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|[smhdw])"
_KIB = {"k": 1, "m": 1024, "g": 1024**2, "t": 1024**3}
_SECONDS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_FIGURE = r"[+-]?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20}|(?=\.\d))(?:\.\d{0,20})?"
_PLURALS = {"is": "are", "was": "were", "has": "have", "it": "them", "Its": "Their"}


def read_quantity(text: str, units: str) -> tuple[Fraction, str] | None:
    """A figure such as 4,096 or 1.5, and the first letter of the unit after it, if it has one."""
    match = re.fullmatch(rf"({_FIGURE})\s*({units})?", text.strip().lower(), re.ASCII)
    return (Fraction(match[1].replace(",", "")), (match[2] or "")[:1]) if match else None


def read_size(text: str, unit: str) -> Fraction | None:
    """In `unit`, "k" or "m", which a bare number is taken to be in. As in HTCondor, a GB is 1,024 MB."""
    found = read_quantity(text, SIZE_UNIT)
    return found[0] * _KIB[found[1] or unit] / _KIB[unit] if found else None


def read_duration(text: str, bare: float | None = None) -> float | None:
    """In seconds. A number with no unit counts only if `bare` says how many seconds each is."""
    found = read_quantity(re.sub(r"(?i)^an? (?=[a-z])", "1", text), TIME_UNIT)
    seconds = _SECONDS.get(found[1], bare) if found else None
    return float(found[0] * seconds) if found and seconds and found[0] >= 0 else None


def megabytes(amount: float) -> str:
    return f"{round(amount):,} MB"


def kibibytes(amount: float) -> str:
    """A disk figure, which job ads keep in KiB."""
    if amount >= 1024**2:
        return f"{amount / 1024**2:,.1f} GB".replace(".0 ", " ")
    return megabytes(amount / 1024) if amount >= 1024 else f"{round(amount):,} KB"


def duration(seconds: float) -> str:
    """The two largest units: "6 d 21 h"."""
    seconds = max(0, round(seconds))
    for size, name, lesser_size, lesser_name in ((DAY, "d", HOUR, "h"), (HOUR, "h", MINUTE, "min")):
        if seconds >= size:
            lesser = seconds % size // lesser_size
            return f"{seconds // size} {name}" + (f" {lesser} {lesser_name}" if lesser else "")
    return f"{seconds // MINUTE} min" if seconds >= 2 * MINUTE else f"{seconds} s"


def moment(when: float, now: float, zone: tzinfo | None) -> str:
    """A time of day, with as much of the date as tells it apart."""
    local = datetime.fromtimestamp(when, zone).astimezone(zone)
    day = f"{local:%a}" if abs(when - now) < 6 * DAY else f"{local:%a} {local.day} {local:%b}"
    return f"{day} {local:%H:%M %Z}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def agree(number: int, singular: str) -> str:
    """A verb or a pronoun in the form that goes with so many: "is" or "are", "keeps" or "keep"."""
    return singular if number == 1 else _PLURALS.get(singular) or singular.removesuffix("s")


def listing(items: Sequence[object], most: int = 5, last: str = "and") -> str:
    """Items as a phrase: "a, b and c", or "a, b and 7 more"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def clip(text: str, limit: int) -> str:
    """Cuts out the middle, since a message's end often holds its cause."""
    if len(text) <= limit:
        return text
    half = (limit - 3) // 2
    return f"{text[:half]} … {text[-half:]}"


def clusters_named(ids: Iterable[int]) -> str:
    """What follows "5 jobs of". There, a small id by itself would be read as a total."""
    clusters = sorted(set(ids))
    noun = "" if clusters[0] >= 1000 else "cluster " if len(clusters) == 1 else "clusters "
    return noun + listing(clusters, 3)


def time_left(seconds: float) -> str:
    """As in "in 2 h", or "5 min ago"."""
    return f"in {duration(seconds)}" if seconds > 0 else f"{duration(-seconds)} ago" if seconds <= -1 else "just now"
