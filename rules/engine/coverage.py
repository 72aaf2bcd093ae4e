"""What is asked of the built-in rules alone: a sourced example for every alternative, and a reason for every win."""

from collections.abc import Iterable, Iterator

from rules.engine.priority import LEVELS
from rules.engine.rule import Condition, Rule
from rules.engine.rulebook import Rulebook
from rules.engine.sources import unsourced
from rules.text.documents import validated
from rules.text.patterns import AnyOf, branches, compiled

Alternative = tuple[str, tuple[str, ...], str]  # the key, its whole list, and one of that list


def gaps(rulebook: Rulebook) -> Iterator[tuple[str, str]]:
    """Each fault, after the id of its rule. A list that several rules share needs its examples only once."""
    rules = [rule for rule in rulebook.rules if rule.when]
    for rule in rules:
        _check_patterns(rule)
    shown = {alternative for rule in rules for alternative in _shown(rule)}
    for rule in rules:
        for fault in (*_unshown(rule, shown), *_unexplained_order(rulebook, rule)):
            yield rule.id, fault
    yield from (each for each in unsourced() if each[0] in rulebook.by_id)


def _check_patterns(rule: Rule) -> None:
    """Loading leaves this out for built-in rules, and with one bad pattern no example can be tried."""
    validated(Rule, rule.model_dump(by_alias=True, exclude_unset=True, exclude={"examples"}), f"rule {rule.id}")


def _alternatives(key: str, texts: Iterable[AnyOf]) -> list[Alternative]:
    return [(key, text.alternatives, each) for text in texts for each in text.alternatives]


def _shown(rule: Rule) -> Iterator[Alternative]:
    """Those that are found in an example for which the rest of their condition holds."""
    matching, refused = ([each.case() for each in listed] for listed in (rule.examples.match, rule.examples.no_match))
    for condition in rule.when:
        unguarded = condition.model_copy(update={"not_text": ()})
        for key, holding, cases in (("text", condition, matching), ("not_text", unguarded, refused)):
            lines = [case.line for case in cases if holding.match(case) is not None]
            listed = _alternatives(key, getattr(condition, key))
            yield from (each for each in listed if any(map(compiled(each[2]).search, lines)))


def _unshown(rule: Rule, shown: set[Alternative]) -> Iterator[str]:
    for number, condition in enumerate(rule.when):
        listed = [*_alternatives("text", condition.text), *_alternatives("not_text", condition.not_text)]
        for key, _, pattern in listed:
            if len(branches(pattern)) > 1:
                yield f"{key}: list the alternatives of '{pattern}' under any"
        missing = [each for each in listed if each not in shown]
        for key, _, pattern in missing:
            yield f"{key}: no example under {'match' if key == 'text' else 'no_match'} exercises '{pattern}'"
        if not missing and not _holds_for_an_example(rule, condition):
            yield f"when.{number}: it holds for no example under match"


def _holds_for_an_example(rule: Rule, condition: Condition) -> bool:
    return any(condition.match(example.case()) is not None for example in rule.examples.match)


def _unexplained_order(rulebook: Rulebook, rule: Rule) -> Iterator[str]:
    if rule.priority not in LEVELS.values():
        yield f"priority: give one of {', '.join(LEVELS)}"
    met = set()
    for example in rule.examples.match:
        for rival, _ in rulebook.matches(example.case()):
            if rival.priority == rule.priority and rival is not rule:
                met.add(rival.id)
                if rival.cause != rule.cause and rival.id not in rule.beats:
                    yield f"ties with {rival.id} for {example.text!r}: name that under beats, or narrow one of the two"
    for loser in sorted(set(rule.beats) - met):
        yield f"beats: no example under match shows it beating {loser} at the same level"
