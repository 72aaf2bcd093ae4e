"""Times as people say them: "for two hours", "until Monday", "last week", "from 10pm to 7"."""

from datetime import datetime, timedelta

from handlers.core.reply import Refusal
from handlers.language import words
from handlers.language.tokens import Token, Tokens, tokenise
from rules.text.units import DAY, HOUR

_MORNING = 9
_PERIODS = {"hour": HOUR, "today": DAY, "day": DAY, "night": DAY, "overnight": DAY, "yesterday": 2 * DAY}
_PERIODS |= {"weekend": 4 * DAY, "week": 7 * DAY, "weekly": 7 * DAY, "month": 30 * DAY, "monthly": 30 * DAY}
_PERIODS |= dict.fromkeys(words.DAYS, 7 * DAY)
_HOURS = {"noon": 12, "lunch": 13, "afternoon": 18, "evening": 18, "tonight": 18, "midnight": 24}


def period_in(tokens: Tokens) -> float | None:
    """How far back a question reaches."""
    spans = [token.amount for token in tokens.of_kind("span")]
    return next(iter([*spans, *(_PERIODS[token.word] for token in tokens if token.word in _PERIODS)]), None)


def period_asked(arguments: str, usual: float, example: str) -> float:
    """The argument of a command that looks back. Raises Refusal."""
    tokens = tokenise(arguments)
    for figure in tokens.of_kind("span", "number")[:1]:
        if figure.text[-1] not in "mM":  # 3m may mean months
            return figure.amount * (DAY if figure.kind == "number" else 1)
    if not tokens.of_kind("span") and (period := period_in(tokens)):
        return period
    if tokens.of_kind("word", "span", "size", "job", "figure"):
        raise Refusal(f"For how long? For example: {example}")
    return usual


def times_of_day(tokens: Tokens) -> list[int]:
    """In minutes after midnight. Raises Refusal."""
    return [_minutes(token) for token in tokens if _is_a_time(token)]


def _is_a_time(token: Token) -> bool:
    is_figure = token.kind in ("clock", "number", "job", "figure") or (token.kind == "span" and token.text[-1] == "h")
    return is_figure or token.word in ("noon", "midnight") or token.word.replace("h", "", 1).isdigit()


def _minutes(token: Token) -> int:
    if token.word in _HOURS:
        return _HOURS[token.word] % 24 * 60
    text = token.text.lower().strip("-")
    half = text[-2:] if text.endswith(("am", "pm")) else ""
    hour, minute, *_ = [*text.removesuffix(half).replace("h", ":").replace(".", ":").replace(" ", "").split(":"), ""]
    if not f"{hour}{minute}".isdecimal() or int(hour) > (12 if half else 24) or int(minute or 0) > 59:
        raise Refusal("That is no time of day. Write it as 07:30 or 10pm.")
    return (int(hour) % 12 + 12 * (half == "pm") if half else int(hour) % 24) * 60 + int(minute or 0)


def wait_in(tokens: Tokens, now: datetime) -> float | None:
    """The seconds until the moment that is named, or of the span. Raises Refusal."""
    if spans := tokens.of_kind("span"):
        return sum(token.amount for token in spans[:2]) if len(spans) == 2 and _adjoin(*spans) else spans[-1].amount
    until = tokens.find("until", "till", "til", "after")
    said = tokens.part(until[0]) if until else tokens
    clocks = times_of_day(said) if until else []
    days = [(at - now.weekday() - 1) % 7 + 1 for at, day in enumerate(words.DAYS) if day in said.words]
    days += [7 - now.weekday()] * bool(said.words & {"weekend", "week"})
    days += [1 if until else 2] * ("tomorrow" in said.words)
    hours = [60 * hour for word, hour in _HOURS.items() if word in said.words and (until or word != "tonight")]
    if not (clocks or days or hours or said.words & {"today", "day", "morning", "night", "tonight"}):
        return None
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    then = midnight + timedelta(days=next(iter(days), 0), minutes=next(iter(clocks + hours), 60 * _MORNING))
    step = timedelta(hours=12 if clocks and said.of_kind("number") else 24)  # "till 5" may be in the afternoon
    while then <= now:
        then += step
    return then.timestamp() - now.timestamp()


def _adjoin(first: Token, second: Token) -> bool:
    return second.start - first.end <= 1
