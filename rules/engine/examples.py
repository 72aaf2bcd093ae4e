"""Checks a rulebook: the examples that stand beside each rule, and what a site has said to no effect."""

from collections.abc import Iterator

import jinja2

from rules.engine import faq
from rules.engine.case import Case
from rules.engine.rule import Example, Rule
from rules.engine.rulebook import Rulebook
from rules.engine.wording import template_faults, word
from rules.model.causes import built_in_causes
from rules.text.spelling import did_you_mean

_UNWORDABLE = (jinja2.TemplateError, ArithmeticError, ValueError, TypeError)


def faults(rulebook: Rulebook, rule: Rule) -> Iterator[str]:
    yield from template_faults(rule, rulebook.site)
    try:
        for form in (*map(rule.varied, rule.but), *([] if rule.when else [rule])):
            word(form.model_copy(update={"but": ()}), {}, Case(""), rulebook.site, (), rule.values)
    except _UNWORDABLE as error:
        yield f"cannot be worded: {error}"
    for loser in sorted(set(rule.beats) - rulebook.by_id.keys()):
        yield f"beats: no rule is called '{loser}'{did_you_mean(loser, rulebook.by_id)}"
    if rule.when and not rule.examples.match:
        yield "examples: it has none that must match"
    for example in rule.examples.match:
        yield from _faults_of_match(rulebook, rule, example)
    for example in rule.examples.no_match:
        if rulebook.rule_for(example.case()) is rule:
            yield f"must not explain {example.text!r}"


def _faults_of_match(rulebook: Rulebook, rule: Rule, example: Example) -> Iterator[str]:
    case = example.case()
    # A site may take a message over from a built-in rule. `warnings` tells of that.
    rivals = (each for each in rulebook.matches(case) if rule.id in rulebook.own or each[0].id not in rulebook.own)
    winner, captures = next(rivals, (None, {}))
    if winner is not rule:
        yield f"must explain {example.text!r}, but {winner.id if winner else 'no rule'} does"
        return
    try:
        finding = word(rule, captures, case, rulebook.site, [case.job] if case.job else [])
    except _UNWORDABLE as error:
        yield f"cannot be worded for {example.text!r}: {error}"
        return
    fixes = [text for fix in finding.fixes for text in (fix.label, *fix.commands)]
    answer = "\n".join([finding.summary, *finding.evidence, *finding.advice, finding.check, *fixes])
    yield from (f"does not say {words!r} for {example.text!r}" for words in example.says if words not in answer)


def _tie(rulebook: Rulebook, rule: Rule, other: Rule) -> bool:
    """Whether nothing says that the first should win."""
    return other.id not in rule.beats and round(rulebook.ranks[rule.id]) == round(rulebook.ranks[other.id])


def warnings(rulebook: Rulebook) -> Iterator[str]:
    """What works, though maybe not as its author meant."""
    yield from unused_keys(rulebook)
    if not rulebook.own:
        return
    for rule, example in ((each, example) for each in rulebook.rules for example in each.examples.match):
        first, *others = [each for each, _ in rulebook.matches(example.case())] or [rule]
        if first.id in rulebook.own and rule.id not in rulebook.own:
            yield f"{first.id} takes {example.text!r} from the built-in {rule.id}: if it should not, lower its priority"
        elif others and rule.id in rulebook.own and _tie(rulebook, first, others[0]):
            yield f"{first.id} ties with {others[0].id} for {example.text!r}: give one a higher priority"


def unused_keys(rulebook: Rulebook) -> Iterator[str]:
    """The notes, links and causes in the site's profile that no answer can use."""
    site = rulebook.site
    named = {*built_in_causes(), *(rule.cause for rule in rulebook.rules)}
    known = {*named, *rulebook.by_id, *(entry.site_key or entry.id for entry in faq.entries().values())}
    tables = {"notes": site.notes.keys(), "links": site.links.keys() - {"ticket"}, "causes": site.causes.keys()}
    for table, given in tables.items():
        usable = named if table == "causes" else known
        for key in sorted(given - usable):
            uses = (f"{table}.{key}", f"{table}['{key}']", f'{table}["{key}"]')  # as a template may
            if not any(use in repr(rule).replace("\\", "") for rule in rulebook.rules for use in uses):
                yield f"site: {table}: no rule or cause is called '{key}', so it is not used{did_you_mean(key, usable)}"
