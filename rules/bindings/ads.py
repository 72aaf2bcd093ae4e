"""Between the bindings' ads and plain ones."""

import math
import re
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import classad2

from rules.model.job import Ad, Value

LONGEST_EXPRESSION = 20_000  # longer ones can crash the library
_WORKED_OUT = re.compile(r"Request|MemoryUsage|DiskUsage|Deferral|Allowed|Max", re.IGNORECASE)
_NO_TARGET = classad2.ClassAd()
_FAILURES = (classad2.ClassAdException, ValueError, TypeError, SystemError)
_LITERALS = (str, int, bool, float)


def plain(value: Any) -> Value:
    """Undefined and Error are truthy ints in the bindings; here they are None, like all that is no scalar."""
    return value if type(value) in _LITERALS and (type(value) is not float or math.isfinite(value)) else None


@lru_cache(maxsize=256)  # an ad keeps a copy of what it is given, so one tree can serve many
def expression(text: str) -> Any:
    if len(text) > LONGEST_EXPRESSION:
        raise ValueError(f"an expression of {len(text):,} characters is too long to evaluate")
    return classad2.ExprTree(text)


def evaluate(text: str, ad: Any, target: Any = None) -> Value:
    """The value, or None if it has none or cannot be worked out."""
    try:
        # Without a target, the bindings make MY.x undefined.
        return plain(expression(text).eval(ad, _NO_TARGET if target is None else target))
    except _FAILURES:
        return None


def is_true(text: str, ad: Any, target: Any = None) -> bool:
    """As daemons judge it: any number but 0 counts."""
    value = evaluate(text, ad, target)
    return bool(value) and not isinstance(value, str)


def to_plain(ad: Any, names: Iterable[str] | None = None) -> Ad:
    values: dict[str, Value] = {}
    expressions: dict[str, str] = {}
    if names is None:
        values, names = _simple_values(ad)
    for name in names:
        try:
            value = ad[name]
            if type(value) in _LITERALS or value is classad2.Value.Undefined:
                values[name] = plain(value)
                continue
            expressions[name] = text = repr(value if type(value) is classad2.ExprTree else ad.lookup(name))
            if _WORKED_OUT.match(name):
                values[name] = evaluate(text, ad)
        except UnicodeDecodeError as error:  # any user can put such bytes in an ad
            values[name] = error.object.decode(errors="replace")
        except (KeyError, SystemError):
            continue
    return Ad(values, expressions)


def printed(ad: Any) -> str:
    """One line for each attribute, or nothing where the text cannot be trusted."""
    try:
        text: str = ad.printOld()
    except UnicodeDecodeError:
        return ""
    return text if text.count("\n") == len(ad) else ""  # a line break inside a value could pass for another attribute


def _simple_values(ad: Any) -> tuple[dict[str, Value], list[str]]:
    """Most values, read from the printed ad, and the names of the rest. Asking for each takes ten times as long."""
    if not (lines := printed(ad).split("\n")[:-1]):
        return {}, list(ad)
    values = dict(map(_simple_value, lines))
    rest = [name for name, value in values.items() if value is None]
    for name in rest:
        del values[name]
    return values, rest


@lru_cache(maxsize=4096)  # the jobs of a cluster share most of their lines
def _simple_value(line: str) -> tuple[str, Value]:
    name, _, text = line.partition(" = ")
    name = sys.intern(name)
    if text.isdecimal():
        return name, int(text)
    if text.startswith('"') and text.find('"', 1) == len(text) - 1 and "\\" not in text:
        return name, text[1:-1]
    return name, {"true": True, "false": False}.get(text)


def to_classad(ad: Ad) -> Any:
    result = classad2.ClassAd({name: value for name, value in ad.values.items() if value is not None})
    for name, text in ad.expressions.items():
        try:
            result[name] = expression(text)
        except _FAILURES:
            result[name] = classad2.Value.Error
    return result


def projected(ad: Any, projection: Sequence[str]) -> Any:
    """The ad itself, cut down as a daemon does it: the attributes that the projected ones refer to come too."""
    if not projection:
        return ad
    names = {name.lower() for name in projection if name in ad}
    names |= {ref.lower() for name in names for ref in ad.internalRefs(ad.lookup(name))}
    for name in [name for name in ad if name.lower() not in names]:
        del ad[name]
    return ad
