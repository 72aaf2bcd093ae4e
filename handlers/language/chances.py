"""The chance of each label, for a whole message or for one that holds remarks beside its request."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

from handlers.core.ports.language import Classifier
from handlers.language import words
from handlers.language.clauses import clauses_of
from handlers.language.tokens import Tokens

Chances = Mapping[str, float]
REMARK, TOLD = "none/remark", "none/told"
_ASKS_NOTHING = ("none", "thanks")
_BINDS = {*words.CONDITIONS, "until", "till"}  # as in "tell me when it starts"
_MOST_PARTS = 5
_CLEAR = 0.8
_LEAST_AGREEMENT = 0.1
_WHOLE = 0.3  # its share, since a clause may need its neighbour to be understood
_MAY_BE_A_REMARK = 0.02  # whatever it sounds like


@dataclass(frozen=True)
class Reading:
    chances: Chances
    parts: Sequence[tuple[Tokens, Chances]] = ()

    def without_remarks(self, label: str) -> Tokens:
        """The parts that ask for `label`, or that name something. Empty if it was not read in parts."""
        command = command_of(label)
        return Tokens(
            token
            for part, chances in self.parts
            if _names_something(part) or _share(chances, command) >= _share(chances, *_ASKS_NOTHING) / 10
            for token in part
        )


def read_in_parts(classifier: Classifier, text: str, tokens: Tokens) -> Reading:
    """A message asks for a command if one of its parts does, and each of the others does too or is a remark."""
    whole, parts = classifier.probabilities(text), _parts_of(tokens)
    if not 1 < len(parts) <= _MOST_PARTS or _needs_no_parts(whole):
        return Reading(whole)
    each_part = [classifier.probabilities(part.typed().lstrip(",.;:!?-( ")) for part in parts]
    # The chance that every part is that label or a remark, less the chance that all are remarks.
    idle = [_share(chances, *_ASKS_NOTHING) + _MAY_BE_A_REMARK for chances in each_part]
    joint = {
        label: prod(own + chances[label] for own, chances in zip(idle, each_part, strict=True)) - prod(idle)
        for label in whole
        if command_of(label) not in _ASKS_NOTHING
    }
    nothing, silent = prod(own - _MAY_BE_A_REMARK for own in idle), _share(whole, *_ASKS_NOTHING) or 1
    joint |= {label: nothing * chance / silent for label, chance in whole.items() if label not in joint}
    if (total := sum(joint.values())) < _LEAST_AGREEMENT:  # they ask for different things
        return Reading(whole)
    chances = {label: _WHOLE * chance + (1 - _WHOLE) * joint[label] / total for label, chance in whole.items()}
    return Reading(chances, list(zip(parts, each_part, strict=True)))


def _needs_no_parts(whole: Chances) -> bool:
    """A general question or small talk. The parts of "my input is 100GB, how do I get it there" would mislead."""
    general = max((chance for label, chance in whole.items() if command_of(label) == "faq"), default=0)
    return max(general, _share(whole, *_ASKS_NOTHING) - whole.get(REMARK, 0)) >= _CLEAR


def _parts_of(tokens: Tokens) -> list[Tokens]:
    """Its clauses, each with the words that lead into it and the question mark that ends it."""
    ends = [tokens.index(clause[-1]) + 1 for clause in clauses_of(tokens)[:-1]]
    ends = [end + (tokens.word(end) == "?") for end in ends if tokens.word(end) not in _BINDS]
    return [tokens.part(start, end) for start, end in zip([0, *ends], [*ends, len(tokens)], strict=True)]


def _names_something(part: Tokens) -> bool:
    return any(token.kind not in ("word", "mark") or token.is_name for token in part)


def _share(chances: Chances, *commands: str) -> float:
    return sum(chance for label, chance in chances.items() if command_of(label) in commands)


def command_of(label: str) -> str:
    return label.partition("/")[0].partition(":")[0]


def moved(chances: Chances, label: str, to: str) -> dict[str, float]:
    """`label` goes with its kinds, which follow a slash."""
    gone = {each for each in chances if label in (each, each.partition("/")[0])}
    kept = {each: chance for each, chance in chances.items() if each not in gone}
    return kept | {to: kept.get(to, 0) + sum(chances[each] for each in gone)}


def ranked(chances: Chances) -> list[tuple[str, float]]:
    """Labels that differ only after a slash mean the same. The likeliest of them stands for all."""
    alike: dict[str, list[str]] = defaultdict(list)
    for label in sorted(chances, key=chances.__getitem__, reverse=True):
        alike[label.partition("/")[0]].append(label)
    total = sum(chances.values()) or 1
    summed = [(labels[0], sum(chances[label] for label in labels) / total) for labels in alike.values()]
    return sorted(summed, key=lambda each: -each[1])
