"""Finds the value of the clock, or of another attribute, at which a clause turns true.

A clause is tried on just the attributes that it names, so that jobs which agree on them share the work.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

from rules.bindings.ads import is_true, to_classad
from rules.expr.expressions import attribute_names, reachable
from rules.model.job import Ad
from rules.policy.limits import CLOCK, STARTS, on_one_clock

Bindings = tuple[tuple[str, str], ...]  # attributes in lower case, with their ClassAd text
NOW = CLOCK.lower()

_LARGEST = 2**36
_MOST_BINDINGS = 200


@lru_cache(4096)
def names_in(text: str) -> tuple[str, ...]:
    return tuple(name.lower() for name in attribute_names(on_one_clock(text)))


def bindings_for(clause: str, ad: Ad) -> Bindings:
    """What the clause reads in the ad, directly or not. The clock is among them, unset, if it is read."""

    def named_by(name: str) -> tuple[str, ...]:
        text = name != NOW and ad.expression(name)
        return names_in(text) if text else ()

    names = reachable(names_in(clause), named_by)[-_MOST_BINDINGS:]
    return tuple((name, (name != NOW and ad.stored(name)) or "undefined") for name in names)


def reads_clock(bindings: Bindings) -> bool:
    return (NOW, "undefined") in bindings


def _as_function_of(name: str, clause: str, bindings: Bindings) -> Callable[[float], bool]:
    ad = to_classad(Ad({}, {attribute: on_one_clock(text) for attribute, text in bindings}))

    def is_true_at(value: float) -> bool:
        ad[name] = value
        return is_true(on_one_clock(clause), ad)

    return is_true_at


@lru_cache(8192)
def holds(clause: str, bindings: Bindings, when: int = 0) -> bool:
    return _as_function_of(NOW, clause, bindings)(when)


@lru_cache(8192)
def turning_point(clause: str, bindings: Bindings, name: str) -> tuple[int, int] | None:
    """The limit as it is written, and the first whole value that breaks it: (10, 11) for `> 10`."""
    is_true_at = _as_function_of(name, clause, bindings)
    if not is_true_at(_LARGEST):
        return None
    first = bisect_left(range(_LARGEST), True, key=is_true_at)
    return first - is_true_at(first - 0.5), first


@lru_cache(1024)
def fixed_span(clause: str) -> tuple[str, int] | None:
    """For a clause that only says "so long after this attribute", the attribute and the seconds."""
    others = set(names_in(clause)) - {NOW}
    if NOW not in names_in(clause) or len(others) != 1 or not others <= STARTS:
        return None
    [start] = others
    points = {base: turning_point(clause, ((start, str(base)),), NOW) for base in (10**9, 2 * 10**9)}
    spans = {point[0] - base if point else -1 for base, point in points.items()}
    return (start, max(spans)) if len(spans) == 1 and max(spans) >= 0 else None
