"""Which rules match a text, and why one of them wins."""

from collections.abc import Iterator
from itertools import islice

from rules.engine.case import Case
from rules.engine.priority import written
from rules.engine.rule import Condition, Rule
from rules.engine.rulebook import Rulebook
from rules.paste.messages import findings_in
from rules.text.units import listing

_MOST_NEAR_MISSES = 5


def explanation(rulebook: Rulebook, case: Case) -> Iterator[str]:
    matched = [rule for rule, _ in rulebook.matches(case)]
    yield _verdict(rulebook, *matched[:2]) if matched else "No rule matches."
    for rule in matched:
        whose = "site" if rule.id in rulebook.own else "built-in"
        yield f"  {rule.id:40} {whose:8} priority {written(rule.priority):16} cause {rule.cause}"
        condition = next(each for each in rule.when if each.match(case) is not None)
        words = [repr(text.search(case.line)[0][:100]) for text in condition.text]
        yield f"    matched {listing([*words, *sorted(condition.model_fields_set - {'text'})], 20)}"
    yield from islice(_near_misses(rulebook, case, matched), _MOST_NEAR_MISSES)
    if matched:
        yield f"The answer: {rulebook.explain(case).summary}"
    if case.source == "message":
        pasted = [finding.rule for finding in findings_in(rulebook, case.text)]
        if pasted != [rule.id for rule in matched[:1]]:
            yield f"A paste is first cut into passages and tidied. Pasted, this gets {listing(pasted) or 'no answer'}."


def _verdict(rulebook: Rulebook, winner: Rule, second: Rule | None = None) -> str:
    is_own = winner.id in rulebook.own
    if second is None:
        why = "no other rule matches"
    elif is_own and second.id not in rulebook.own and winner.priority <= second.priority:
        why = "a site's rule comes before the built-in ones"
    elif winner.priority > second.priority:
        why = f"its priority, {winner.priority}, is above the {second.priority} of {second.id}"
    elif second.id in winner.beats:
        why = f"it names {second.id} under beats"
    elif round(rulebook.ranks[winner.id]) > round(rulebook.ranks[second.id]):
        why = f"{second.id} replaces a built-in rule, and so ranks among those"
    elif rulebook.ranks[winner.id] > rulebook.ranks[second.id]:
        why = f"it ties with {second.id}, and is lifted by the rules that it beats"
    else:
        why = f"it ties with {second.id}, and {'is read first' if is_own else 'its id sorts first'}"
    return f"{winner.id} wins: {why}."


def _near_misses(rulebook: Rulebook, case: Case, matched: list[Rule]) -> Iterator[str]:
    """The site's rules whose patterns are all there, with the keys that rule them out."""
    for rule in (rule for rule in rulebook.only_own.rules if rule not in matched):
        for condition in rule.when:
            alone = {key: Condition.model_construct(**{key: value}) for key, value in condition}
            unmet = [key for key, each in alone.items() if each.match(case) is None] or ["within"]
            if condition.text and "text" not in unmet:
                yield f"{rule.id} finds its text, but fails on {listing(unmet)}."
                break
