"""The rule engine: loads the packs, and finds the rule that explains a case."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from rules import restart, usage
from rules.case import Case
from rules.documents import BadDocument, read_yaml, validated
from rules.facts import Job
from rules.findings import Finding
from rules.patterns import PatternSet
from rules.rule import Captures, Condition, Rule, Test
from rules.site import Site, load_site
from rules.wording import quoted, template_faults, word

_BUILT_IN = Path(__file__).parent / "packs"
_ALWAYS_NEEDED = (
    *("HoldReason", "HoldReasonCode", "HoldReasonSubCode", "RemoveReason", "Iwd", "Cmd"),
    *("AllowedJobDuration", "AllowedExecuteDuration"),
)


@dataclass(frozen=True)
class Rulebook:
    rules: tuple[Rule, ...]  # highest priority first
    site: Site
    own: frozenset[str] = frozenset()  # the ids of the rules in the site's folders

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        """The job attributes that decide which rule applies, and which fix suits."""
        tested = {name for name, _ in self.tests}
        return tuple(sorted({*tested, *_ALWAYS_NEEDED, *usage.ATTRIBUTES, *restart.ATTRIBUTES}))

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
        return PatternSet(pattern for _, each in self._conditions for pattern in (*each.text, *each.not_text))

    def kind_of(self, case: Case) -> Hashable:
        """Cases of one kind have the same candidates."""
        transfer = case.transfer and replace(case.transfer, path=None)
        topic = case.fired and case.fired.topic
        return self._patterns.found_in(case.line), case.source, case.codes, topic, transfer, case.in_own_words

    def candidates(self, case: Case) -> Iterator[tuple[Rule, Condition]]:
        """The conditions that hold if the job's attributes agree, highest priority first."""
        found = self._patterns.found_in(case.line)
        return (
            (rule, condition)
            for rule, condition in self._conditions
            if found.issuperset(condition.text) and found.isdisjoint(condition.not_text) and condition.fits(case)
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
        what = {"hold": "is held for a reason", "remove": "was removed for a reason", "message": "has an error"}
        summary = f"{case.job.id if case.job else 'The job'} {what[case.source]} that I have no rule for."
        return Finding("unknown", "unknown", "cause unknown", summary, tuple(jobs), quoted(case))

    def explain_as(self, rule_id: str, case: Case, jobs: Sequence[Job]) -> Finding:
        """For a cause that was settled by other means than the rule's conditions."""
        rule = next(rule for rule in self.rules if rule.id == rule_id)
        return replace(word(rule, rule.match(case) or {}, case, self.site, jobs), confidence="sure", check="")


def load_rulebook(site_name: str = "generic", folders: Sequence[Path] = ()) -> Rulebook:
    """A rule in a site's folder replaces the built-in one of the same id, and wins a tie in priority."""
    site = load_site(site_name, folders)
    rules, own_ids = _built_in(), frozenset[str]()
    for folder in folders:
        if not folder.is_dir():
            raise BadDocument(f"rules: {folder} is no folder: create it, or take it out of the configuration")
        own = _read(sorted(folder.glob("[!.]*.y*ml")), check_against=site)
        rules = own | {name: rule for name, rule in rules.items() if name not in own}
        own_ids |= own.keys()
    return Rulebook(tuple(sorted(rules.values(), key=lambda rule: -rule.priority)), site, own_ids)


@cache
def _built_in() -> dict[str, Rule]:
    """In the order of their ids, so that moving a rule to another file changes no answer."""
    return dict(sorted(_read(sorted(_BUILT_IN.glob("*/*.yaml"))).items()))


def _read(paths: Sequence[Path], check_against: Site | None = None) -> dict[str, Rule]:
    """Checking templates is slow, so the built-in ones are left to `condorbot rules test`."""
    rules: dict[str, Rule] = {}
    for path in paths:
        entries = read_yaml(path) or []
        for number, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
            where = f"{path}: rule {entry.get('id', number) if isinstance(entry, dict) else number}"
            rule = validated(Rule, entry, where)
            if rule.id in rules:
                raise BadDocument(f"{where}: id: another rule in this folder has it: rename one")
            for fault in template_faults(rule, check_against) if check_against else ():
                raise BadDocument(f"{where}: {fault}")
            rules[rule.id] = rule
    return rules
