"""Finds the new requests in a change: "memory 4096", "8 gigs of disk", "2GB more", "double it"."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from handlers.core.invocation import Growth
from handlers.language import words
from handlers.language.tokens import Token, Tokens
from rules.model.edits import CPUS, DISK, MEMORY, PRIORITY, REQUIREMENTS, BadEdit, editable, read_value
from rules.text.units import read_size

_BEFORE_A_VALUE = {"=", ":", "to", "at", "request", "requests", "limit", "up", "down", "by"}
_NOT_THE_NEW = ("from", "not", "than", "instead of", "asked for", "used", "peak at", "peaked at")
FACTORS = {"double": 2, "doubled": 2, "twice": 2, "triple": 3, "quadruple": 4, "halve": 0.5, "half": 0.5}
_MORE = {"more", "raise", "increase", "bump", "boost", "up", "extra", "bigger", "higher", "add", "augment"}
_LESS = {"less", "fewer", "lower", "reduce", "decrease", "cut", "shrink", "drop", "down"}
_ADDS = {"by", "another", "extra", "add", "plus", "+", "additional"}
MOST_GIGABYTES = 256  # in "try with 8", nobody means 8 MB
_PLAIN = {*words.FILLER, *words.VERBS, *words.PARTICLES, *words.STATES, "say"}  # unlike "set its walltime to 3"
_NO_VALUE = {"of", "for", "on", "and", "in", "please", "pls", "so", "then", "instead", "is", "a", "as", "with"}


@dataclass
class Values:
    rest: Tokens  # all else in the clause
    absolute: dict[str, bool | int] = field(default_factory=dict)
    relative: dict[str, Growth] = field(default_factory=dict)
    vague: str = ""  # the attribute of "more memory"
    dropped: str = ""  # one that was named by mistake before

    def __bool__(self) -> bool:
        return bool(self.absolute or self.relative)


def attributes_in(tokens: Tokens) -> dict[int, str]:
    """In "my jobs held for memory" the word says which jobs, not what to edit."""
    found = {}
    for at, token in enumerate(tokens):
        lead = (tokens.word(at - 2), tokens.word(at - 1))
        is_cause = lead[0] in ("held", "hold", "out", "because", "due") and lead[1] in ("for", "over", "of", "to")
        picks = tokens.word(at + 1) in ("ones", "jobs", "failures", "holds") or lead[1] == "not"
        if token.kind == "word" and (name := editable(token.word)) and not (is_cause or picks):
            found[at] = name
    return found


def has_a_value(tokens: Tokens) -> bool:
    """An amount, or a number that follows an attribute, as in "priority 50"."""
    priorities = (at for at, name in attributes_in(tokens).items() if name == PRIORITY)
    numbered = (tokens.kind(at + 1) in ("number", "figure") for at in priorities)
    return bool(tokens.of_kind("size", "cpus")) or any(numbered)


def values_in(tokens: Tokens, usual: str = MEMORY, *, exact: bool = False) -> Values:
    """`usual` is the attribute if none is named. Where it is `exact`, a bare number is in the ad's unit.

    Raises BadEdit.
    """
    named = {at: name for at, name in attributes_in(tokens).items() if name != REQUIREMENTS}
    values, used = Values(tokens), set(named)
    for at, amounts in _amounts(tokens, named, exact=exact):
        first, typed = tokens[amounts[0]], tokens.part(amounts[0], amounts[-1] + 1).typed()
        name = named.get(at) or (CPUS if first.kind == "cpus" else _nearest(named, tokens, amounts[0]) or usual)
        if name in values.relative or (name in values.absolute and (exact or not _repeats(tokens, amounts[0]))):
            raise BadEdit(f"That names {name} twice.")
        before, after = tokens.word(amounts[0] - 1), tokens.word(amounts[-1] + 1)
        sign = -1 if tokens.words & _LESS else 1
        if first.kind == "times":
            values.relative[name] = Growth(first.amount)
        elif first.kind == "percent":
            values.relative[name] = Growth(first.amount / 100 * (1 if before == "to" else sign) + (before != "to"))
        elif before in _ADDS or {after, *first.text.lower().split()} & {"more", "extra", "less", "fewer"}:
            values.relative[name] = Growth(extra=sign * _value(name, first, typed, exact=exact))
        else:
            values.absolute[name] = _value(name, first, typed, exact=exact)
        used |= {*amounts}
    used |= {at for at, token in enumerate(tokens) if token.kind in ("size", "cpus")}
    unvalued = [name for name in named.values() if name not in (*values.absolute, *values.relative)]
    factors = [at for at, token in enumerate(tokens) if token.word in FACTORS and tokens.word(at + 1) != "of"]
    if factors and (unvalued or not values):
        values.relative |= dict.fromkeys(unvalued or [usual], Growth(FACTORS[tokens.word(factors[0])]))
    elif unvalued and values and exact:
        raise BadEdit(f"Give {unvalued[0]} a value too.")
    elif unvalued and tokens.words & _MORE:
        values.vague = unvalued[0]
    worded = {at for at, token in enumerate(tokens) if token.word in {*_MORE, *_LESS, *_ADDS, "than", "much"}}
    used |= {at - 1 for at in named if tokens.word(at - 1) == "of" and at - 2 in used}  # "6GB of memory"
    values.rest = tokens.without({*used, *factors, *worded} if used or factors else set())
    return values


def _amounts(tokens: Tokens, named: dict[int, str], *, exact: bool) -> Iterator[tuple[int, range]]:
    """Where each value stands, with the place of the attribute that it follows, or -1."""
    taken: set[int] = set()
    for at in named:
        start = next(each for each in range(at + 1, len(tokens) + 1) if tokens.word(each) not in _BEFORE_A_VALUE)
        is_odd = exact and tokens.kind(start) == "word" and tokens.word(start) not in {*_NO_VALUE, "from"}
        is_figure = tokens.kind(start) not in ("", "word", "mark") or tokens.word(start) == "-"
        has_one = tokens.kind(at - 1) == "size" and at - 1 not in taken
        is_id = tokens.kind(start) in ("job", "number") and len(named) == 1 and tokens.of_kind("size", "cpus")
        if (is_odd and start not in named and not has_one) or (is_figure and not (is_id and _is_last(tokens, start))):
            taken |= {*(glued := _glued(tokens, start))}
            yield at, glued
    others = [
        at
        for at, token in enumerate(tokens)
        if token.kind in ("size", "cpus", "percent", "times") and at not in taken
        if tokens.word(at + 1) != "per" or len(tokens.of_kind(token.kind)) == 1
        if not any(lead.find(*_NOT_THE_NEW)[-1:] == range(len(lead))[-1:] for lead in _leads(tokens, at))
    ]
    if not (taken or others):
        is_of_another = any(each.word not in _PLAIN and not each.is_name for each in tokens.of_kind("word"))
        leads = ("with",) if is_of_another and not named else ("to", "with", "=", "it", "that", "say", "try", "by")
        others = [at for at, token in enumerate(tokens) if token.kind in ("number", "figure")]
        others = [at for at in others if tokens.word(at - 1) in leads or len(tokens) == 1][-1:]
    yield from ((-1, range(at, at + 1)) for at in others)


def _repeats(tokens: Tokens, at: int) -> bool:
    return any((token.kind, token.amount) == (tokens[at].kind, tokens[at].amount) for token in tokens[:at])


def _leads(tokens: Tokens, at: int) -> list[Tokens]:
    return [tokens.part(at - size, at) for size in (1, 2) if at >= size]


def _is_last(tokens: Tokens, at: int) -> bool:
    """Whether nothing is written on to it, as the 5GB of "4,5GB" is."""
    return len(_glued(tokens, at)) == 1


def _glued(tokens: Tokens, start: int) -> range:
    end = start + 1
    while end < len(tokens) and tokens[end].start == tokens[end - 1].end:
        end += 1
    while end > start + 1 and tokens.kind(end - 1) == "mark":
        end -= 1
    return range(start, end)


def _nearest(named: dict[int, str], tokens: Tokens, at: int) -> str:
    """The attribute of "8GB of disk", or else the last one before it."""
    fitting = {place: name for place, name in named.items() if tokens.kind(at) != "size" or name in (MEMORY, DISK)}
    after = next(each for each in range(at + 1, len(tokens) + 1) if tokens.word(each) not in ("of", *_MORE, *_LESS))
    earlier = [name for place, name in fitting.items() if place < at]
    return fitting.get(after) or next(iter([*earlier[-1:], *fitting.values()]), "")


def _value(name: str, first: Token, typed: str, *, exact: bool) -> bool | int:
    if first.kind == "cpus" and name == CPUS:
        typed = f"{first.amount:g}"
    elif first.kind == "size" and typed == first.text and read_size(typed, "m") is None:  # "four gigs"
        typed = f"{first.amount:f} MB"
    elif first.kind == "number" and name in (MEMORY, DISK) and not exact:
        typed += " GB" if first.amount <= MOST_GIGABYTES else " MB"
    return read_value(name, typed)
