"""Puts findings in order, so that the root cause leads."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.priority import Priority
from rules.engine.rulebook import Rulebook
from rules.model.causes import step
from rules.model.finding import Finding


def root_cause_first(rulebook: Rulebook, findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each cause and set of jobs. Equals keep their order."""

    def rank(finding: Finding) -> tuple[int, int, float]:
        place = max(step(rulebook.cause(finding.cause).chain), step("failure") if is_vague(finding) else 0)
        return place, -max(1, len(finding.jobs)), -rulebook.ranks.get(finding.rule, Priority.DETECTED)

    kept: list[Finding] = []
    for finding in sorted(findings, key=rank):
        twin = next((place for place, earlier in enumerate(kept) if _repeats(rulebook, finding, earlier)), None)
        if twin is None:
            kept.append(finding)
        elif not kept[twin].jobs:
            kept[twin] = replace(kept[twin], jobs=finding.jobs)
    return kept


def is_vague(finding: Finding) -> bool:
    """An exit code says less than the output that goes with it."""
    return finding.confidence == "guess" or finding.cause == "unknown" or finding.vague


def _repeats(rulebook: Rulebook, finding: Finding, earlier: Finding) -> bool:
    if finding.separate and earlier.separate:
        return finding.summary == earlier.summary
    ids, earlier_ids = ({job.id for job in each.jobs} for each in (finding, earlier))
    if finding.cause == earlier.cause:
        return ids <= earlier_ids or not earlier_ids
    cause = rulebook.cause(earlier.cause)
    settled = is_vague(finding) and not is_vague(earlier) and step(cause.chain) < step("failure")
    return (settled or finding.cause in cause.replaces) and ids <= earlier_ids
