"""The catalogue of all that the bot can find: it finds the rule that explains a case, and words each finding."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from rules.engine.case import Case
from rules.engine.priority import Priority, level_of
from rules.engine.rule import BUILT_IN, Captures, Condition, Lesson, Rule, Test
from rules.engine.wording import template_faults, word
from rules.model import release_effect, usage
from rules.model.causes import LONGEST_LABEL, Cause, built_in_causes
from rules.model.finding import Finding, Fix
from rules.model.job import Job
from rules.model.site import Site, load_site
from rules.model.sorting import grouped
from rules.text.documents import BadDocument, read_yaml, validated, yaml_files
from rules.text.patterns import PatternSet
from rules.text.spelling import did_you_mean

Values = dict[str, Any]  # what an analyser has found, by the names that its rule lists

_BUILT_IN = Path(__file__).parents[1] / "packs"
_LEAD = 100  # which takes a site's rule past every built-in priority
_LEAD_IN_A_TIE = 0.25  # which takes it past the built-in rules of its own priority
_LIFT = 0.001  # which takes a rule past one that it beats
_ALWAYS_NEEDED = (
    *("HoldReason", "HoldReasonCode", "HoldReasonSubCode", "RemoveReason", "Iwd", "Cmd"),
    *("AllowedJobDuration", "AllowedExecuteDuration"),
)


@dataclass(frozen=True)
class Rulebook:
    rules: tuple[Rule, ...]  # those that win first
    site: Site
    own: frozenset[str]  # the ids of the rules whose conditions the site wrote
    ranks: Mapping[str, float]  # by id: the priority, with a site's lead, and a little more if it beats others
    by_id: Mapping[str, Rule]
    lessons: tuple[Lesson, ...] = ()  # those that are among the rules

    def cause(self, name: str) -> Cause:
        """One that only a site's rule names has the defaults, and that rule's title as its label."""
        titles = (rule.title for rule in self.rules if rule.cause == name)
        known = built_in_causes().get(name) or Cause(label=next(titles, name)[:LONGEST_LABEL])
        said = self.site.causes.get(name)
        return known.model_copy(update=said.model_dump(exclude_unset=True)) if said else known

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        """The job attributes that decide which rule applies, and which fix suits."""
        tested = {name for name, _ in self.tests}
        return tuple(sorted({*tested, *_ALWAYS_NEEDED, *usage.ATTRIBUTES, *release_effect.ATTRIBUTES}))

    @cached_property
    def quoted_attributes(self) -> tuple[str, ...]:
        """The job attributes that the wording of the site's rules names."""
        plain = {lesson.rule for lesson in self.lessons}
        texts = (repr(r) for r in self.rules if r is not built_in_rules().get(r.id) and r.id not in plain)
        return tuple(sorted({name for text in texts for name in re.findall(r"\bjob(?:\.|\[\W+)(\w+)", text)}))

    @cached_property
    def verdicts(self) -> dict[int, Any]:
        """What `grouping` has made of each hold. They go with the rules that they rest on."""
        return {}

    @cached_property
    def only_own(self) -> "Rulebook":
        return replace(self, rules=tuple(rule for rule in self.rules if rule.id in self.own))

    @cached_property
    def tests(self) -> list[tuple[str, Test]]:
        """Each test that a rule makes of a job's attribute."""
        return [test for _, condition in self._conditions for test in condition.job.items()]

    @cached_property
    def _conditions(self) -> list[tuple[Rule, Condition]]:
        return [(rule, condition) for rule in self.rules for condition in rule.when]

    @cached_property
    def _patterns(self) -> PatternSet:
        return PatternSet(text for _, each in self._conditions for text in (*each.text, *each.not_text))

    @cached_property
    def _searches(self) -> list[tuple[Rule, Condition, set[str], set[str]]]:
        """Each condition with the patterns that it needs, and those that rule it out."""
        return [
            (rule, each, {text.pattern for text in each.text}, {text.pattern for text in each.not_text})
            for rule, each in self._conditions
        ]

    @cached_property
    def _searches_needing(self) -> dict[str | None, list[int]]:
        """The place of each search, under one of the patterns that it needs."""
        return grouped(range(len(self._searches)), lambda at: min(self._searches[at][2], default=None))

    def kind_of(self, case: Case) -> Hashable:
        """Cases of one kind have the same candidates."""
        transfer = case.transfer and replace(case.transfer, path=None)
        topic = case.fired and case.fired.topic
        return self._patterns.found_in(case.line), case.source, case.codes, topic, transfer, case.in_own_words

    def candidates(self, case: Case) -> Iterator[tuple[Rule, Condition]]:
        """The conditions that hold if the job's attributes agree, the winner first."""
        found = self._patterns.found_in(case.line)
        places = sorted(at for pattern in (None, *found) for at in self._searches_needing.get(pattern, ()))
        return (
            (rule, condition)
            for rule, condition, needed, barred in map(self._searches.__getitem__, places)
            if needed <= found and found.isdisjoint(barred) and condition.fits(case)
        )

    def matches(self, case: Case) -> Iterator[tuple[Rule, Captures]]:
        matched = set()
        for rule, condition in self.candidates(case):
            if rule.id not in matched and (captures := condition.match(case)) is not None:
                matched.add(rule.id)
                yield rule, captures

    def rule_for(self, case: Case) -> Rule | None:
        return next((rule for rule, _ in self.matches(case)), None)

    def explain(self, case: Case, jobs: Sequence[Job] = ()) -> Finding:
        """The finding for a case, `unknown` if no rule knows it. `jobs` are all that share it, the case's own first."""
        jobs = jobs or ([case.job] if case.job else [])
        for rule, captures in self.matches(case):
            return word(rule, captures, case, self.site, jobs)
        return word(self.by_id["unknown"], {}, case, self.site, jobs)

    def finding(
        self, rule_id: str, jobs: Sequence[Job] = (), *, fixes: Sequence[Fix] = (), private: bool = False, **values: Any
    ) -> Finding:
        """For an analyser, which has found the cause itself. `fixes` are those that it has worked out."""
        found = word(self.by_id[rule_id], {}, Case("", job=jobs[0] if jobs else None), self.site, jobs, values)
        return replace(found, fixes=(*fixes, *found.fixes), owner_only=private)

    def settled(self, rule_id: str, case: Case, jobs: Sequence[Job], **values: Any) -> Finding:
        """For a cause that one of the job's own files shows, whatever the rule's conditions say."""
        rule = self.by_id[rule_id]
        found = word(rule, rule.match(case) or {}, case, self.site, jobs, values)
        return replace(found, evidence=(), confidence="sure", check="", owner_only=True)


def load_rulebook(site_name: str = "generic", folders: Sequence[Path] = ()) -> Rulebook:
    site = load_site(site_name, folders)
    rules, own = built_in_rules(), set[str]()
    for folder in folders:
        if not folder.is_dir():
            raise BadDocument(f"rules: {folder} is no folder: create it, or take it out of the configuration")
        read: dict[str, Rule] = {}
        for where, entry in _entries(yaml_files(folder)):
            rule = _add(read, _completed(entry, rules, where), where)
            own |= {rule.id} if entry.get("when") else set()
            # This is slow, so the built-in templates are left to `condorbot rules test`.
            for fault in template_faults(rule, site):
                raise BadDocument(f"{where}: {fault}")
        first = {name: rule for name, rule in read.items() if name in own}  # so that they win a tie
        rules = first | rules | read
    ranks = _with_overlaps_settled({name: _rank(rule, is_own=name in own) for name, rule in rules.items()}, rules)
    return Rulebook(tuple(sorted(rules.values(), key=lambda rule: -ranks[rule.id])), site, frozenset(own), ranks, rules)


def _rank(rule: Rule, *, is_own: bool) -> float:
    """A copy of a built-in rule stays at the level that its priority falls in, below the rules that are more exact."""
    if not rule.when:
        return Priority.DETECTED
    if not is_own:
        return rule.priority
    original = built_in_rules().get(rule.id)
    if original and original.when and "priority" in rule.model_fields_set:
        return level_of(rule.priority)
    return rule.priority + (_LEAD if rule.priority >= Priority.DEFAULT else _LEAD_IN_A_TIE)


def _with_overlaps_settled(ranks: Mapping[str, float], rules: Mapping[str, Rule]) -> dict[str, float]:
    """Lifts each rule just above those of its own priority that it beats."""
    losers = {name: [loser for loser in rule.beats if ranks.get(loser) == ranks[name]] for name, rule in rules.items()}
    settled = dict(ranks)
    try:
        for name in TopologicalSorter(losers).static_order():
            settled[name] = max((settled[loser] + _LIFT for loser in losers[name]), default=ranks[name])
    except CycleError as error:
        raise BadDocument(f"beats: {' beats '.join(reversed(error.args[1]))}: take one of these out") from error
    return settled


def _completed(entry: Any, rules: Mapping[str, Rule], where: str) -> Any:
    """With conditions, an entry replaces the rule of its id. Without, it changes only the keys that it has."""
    if not isinstance(entry, dict):
        return entry
    known = rules.get(name := str(entry.get("id")))
    if entry.get("when") is not None:
        return {"values": known and known.values, "beats": known and known.beats} | entry
    if not known:
        problem = "when: this key is missing, and no rule has this id to reword"
        raise BadDocument(f"{where}: {problem}{did_you_mean(name, rules)}")
    kept = known.model_dump(by_alias=True, exclude_unset=True, exclude={"examples": {"match": {"__all__": {"says"}}}})
    changed = {key: value for key, value in entry.items() if value is not None}
    kept["but"] = [{key: each[key] for key in each.keys() - changed} for each in kept.get("but", ())]
    return kept | changed


@cache
def built_in_rules() -> dict[str, Rule]:
    """In the order of their ids, so that moving a rule to another file changes no answer."""
    rules: dict[str, Rule] = {}
    for where, entry in _entries(yaml_files(_BUILT_IN, "*/")):
        _add(rules, entry, where, BUILT_IN)
    return dict(sorted(rules.items()))


def _entries(paths: Sequence[Path]) -> Iterator[tuple[str, Any]]:
    for path in paths:
        entries = read_yaml(path) or []
        for number, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
            yield f"{path}: rule {entry.get('id', number) if isinstance(entry, dict) else number}", entry


def _add(rules: dict[str, Rule], entry: Any, where: str, context: str | None = None) -> Rule:
    rule = validated(Rule, entry, where, context)
    if rules.setdefault(rule.id, rule) is not rule:
        raise BadDocument(f"{where}: id: another rule in this folder has it: rename one")
    return rule
