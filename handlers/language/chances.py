"""The chance of each label, for a whole message or for one that holds remarks beside its request."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import prod

from handlers.core.ports.language import Classifier
from handlers.language import words
from handlers.language.clauses import after_lead, clauses_of
from handlers.language.tokens import Tokens

Chances = Mapping[str, float]
REMARK, TOLD = "none/remark", "none/told"
_ASKS_NOTHING = ("none", "thanks")
_BINDS = {*words.CONDITIONS, "until", "till", "without"}  # as in "tell me when it starts"
_BESIDE_THE_BEST = 0.4
_MOST_PARTS, _FEWEST_IN_A_PART = 5, 3
_NO, _MAY_LEAD_IN = "never mind", 0.5  # as in "no, don't, only hold it"
_KIND_OF_A_PART = 0.3
_CLEAR = 0.8
_LEAST_AGREEMENT = 0.1
_WHOLE = 0.3  # its share, since a clause may need its neighbour to be understood
_MAY_BE_A_REMARK = 0.02  # whatever it sounds like


@dataclass(frozen=True)
class Reading:
    chances: Chances
    parts: Mapping[Tokens, Chances]  # in their order; empty if it was read as a whole

    def request(self, label: str) -> list[Tokens]:
        """The parts that ask for `label`, the likeliest and then the last first. The others are remarks."""
        commands = (command_of(label), "set" if command_of(label) == "amend" else "amend")
        shares = {part: _share(chances, *commands) for part, chances in self.parts.items()}
        asking = (part for part, share in shares.items() if share >= max(shares.values()) * _BESIDE_THE_BEST)
        return sorted(asking, key=lambda part: round(shares[part], 1))[::-1]


def read_in_parts(classifier: Classifier, text: str, tokens: Tokens) -> Reading:
    """A message asks for a command if one of its parts does, and each of the others does too or is a remark."""
    whole, cut = classifier.probabilities(text), _parts_of(tokens)
    if len(cut) < 2 or _needs_no_parts(whole):
        return Reading(whole, {})
    parts = {part: classifier.probabilities(part.typed().lstrip(",.;:!?-( ")) for part in cut}
    overall, sums, joint = _summed(whole), [*map(_summed, parts.values())], dict[str, float]()
    idle = [_share(each, *_ASKS_NOTHING) for each in sums]
    for command in overall:  # the chance that every part is that or a remark, less the chance that all are remarks
        leads = [_MAY_LEAD_IN * each[_NO] * (command != _NO) for each in sums]
        beside = [own + lead + _MAY_BE_A_REMARK for own, lead in zip(idle, leads, strict=True)]
        joint[command] = prod(own + each[command] for own, each in zip(beside, sums, strict=True)) - prod(beside)
    silent = _share(whole, *_ASKS_NOTHING) or 1
    joint |= {each: prod(idle) * overall[each] / silent for each in _ASKS_NOTHING if each in overall}
    if (total := sum(joint.values())) < _LEAST_AGREEMENT:  # they ask for different things
        return Reading(whole, parts)
    # Which kind of that command it is shows best in the whole.
    kinds = {label: whole[label] + _KIND_OF_A_PART * max(each[label] for each in parts.values()) for label in whole}
    of_kinds = _summed(kinds)
    factors = {each: (_WHOLE * overall[each] + (1 - _WHOLE) * joint[each] / total) / of_kinds[each] for each in overall}
    return Reading({label: chance * factors[label.partition("/")[0]] for label, chance in kinds.items()}, parts)


def _summed(chances: Chances) -> dict[str, float]:
    sums = defaultdict[str, float](lambda: 1e-12)  # never 0, since it is divided by
    for label, chance in chances.items():
        sums[label.partition("/")[0]] += chance
    return sums


def _needs_no_parts(whole: Chances) -> bool:
    """A general question or small talk. The parts of "my input is 100GB, how do I get it there" would mislead."""
    general = max((chance for label, chance in whole.items() if command_of(label) == "faq"), default=0)
    return max(general, _share(whole, *_ASKS_NOTHING) - whole.get(REMARK, 0) - whole.get(TOLD, 0)) >= _CLEAR


def _parts_of(tokens: Tokens) -> list[Tokens]:
    """Its clauses, each with the words that lead into it and the question mark that ends it."""
    ends = [tokens.index(clause[-1]) + 1 for clause in clauses_of(tokens)[:-1]]
    for at, token in enumerate(tokens[:-1]):  # a clause runs on through a comma before an id or a value
        own = tokens.part(max((end for end in ends if end <= at), default=0), at)
        is_long = len(own.part(after_lead(own))) >= _FEWEST_IN_A_PART and not (own[-1].refs and tokens[at + 1].refs)
        ends += [at] * (token.word == "," and is_long)
    ends = [end + (tokens.word(end) == "?") for end in sorted(ends) if tokens.word(end) not in _BINDS]
    ends = ends[1 - _MOST_PARTS :]
    return [tokens.part(start, end) for start, end in zip([0, *ends], [*ends, len(tokens)], strict=True)]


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
    likeliest = {label.partition("/")[0]: label for label in sorted(chances, key=chances.__getitem__)}
    shares = ((likeliest[each], chance / (sum(chances.values()) or 1)) for each, chance in _summed(chances).items())
    return sorted(shares, key=lambda each: -each[1])
