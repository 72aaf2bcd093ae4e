"""Puts findings in order: the commonest failure leads, and of those about the same jobs, the root cause."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from rules.engine.priority import Priority
from rules.engine.rulebook import Rulebook
from rules.model.causes import Cause, step
from rules.model.finding import Finding
from rules.model.job import JobId


def root_cause_first(rulebook: Rulebook, findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each cause and set of jobs. Equals keep their order."""
    findings = list(findings)
    causes = {name: rulebook.cause(name) for name in {finding.cause for finding in findings}}

    def rank(finding: Finding) -> tuple[int, int, float]:
        place = max(step(causes[finding.cause].chain), step("failure") if is_vague(finding) else 0)
        return place, -max(1, len(finding.jobs) + finding.unnamed), -rulebook.ranks.get(finding.rule, Priority.DETECTED)

    kept = _Kept(causes)
    for finding in sorted(findings, key=rank):
        kept.add(finding)
    return _commonest_first(kept.findings, causes)


def is_vague(finding: Finding) -> bool:
    """An exit code says less than the output that goes with it."""
    return finding.confidence == "guess" or finding.cause == "unknown" or finding.vague


class _Kept:
    """Findings that repeat no earlier one. Each is compared only with the few that it could repeat."""

    def __init__(self, causes: dict[str, Cause]) -> None:
        self._causes = causes
        self.findings: list[Finding] = []
        self._ids: list[set[JobId]] = []
        self._places: dict[Hashable, dict[Hashable, int]] = {}  # by job or summary; under None, the first of each kind

    def add(self, finding: Finding) -> None:
        ids = {job.id for job in finding.jobs}
        keys = [None, finding.summary, *(job.id for job in finding.jobs[:1])]
        rivals = sorted({place for key in keys for place in self._places.get(key, {}).values()})
        place = next((place for place in rivals if self._repeats(finding, ids, place)), len(self.findings))
        if place == len(self.findings):
            self.findings.append(finding)
            self._ids.append(ids)
        elif ids and not self._ids[place]:
            self.findings[place], self._ids[place] = replace(self.findings[place], jobs=finding.jobs), ids
        else:
            return
        kind = finding.cause, is_vague(finding), finding.separate, not ids
        for key in (None, finding.summary, *ids):
            self._places.setdefault(key, {}).setdefault(kind, place)

    def _repeats(self, finding: Finding, ids: set[JobId], place: int) -> bool:
        earlier, earlier_ids = self.findings[place], self._ids[place]
        if finding.separate and earlier.separate:
            return finding.summary == earlier.summary
        if finding.cause == earlier.cause:
            return ids <= earlier_ids or not earlier_ids
        cause = self._causes[earlier.cause]
        settled = is_vague(finding) and not is_vague(earlier) and step(cause.chain) < step("failure")
        return (settled or finding.cause in cause.replaces) and ids <= earlier_ids


def _commonest_first(findings: Sequence[Finding], causes: dict[str, Cause]) -> list[Finding]:
    """A job counts for its root cause alone. Output that names no job explains the commonest failure.

    Findings of one cause count together, as several exit codes do.
    """
    counted: set[JobId] = set()
    counts: list[int] = []
    for finding in findings:
        ids = {job.id for job in finding.jobs} - counted
        counted |= ids
        counts.append(len(ids) + finding.unnamed if _is_a_failure(causes[finding.cause]) else 0)
    totals: Counter[str] = Counter()
    for count, finding in zip(counts, findings, strict=True):
        totals[finding.cause] += count
    most = max((totals[each.cause] for each in findings if each.jobs), default=0)

    def weight(place: int) -> int:
        finding = findings[place]
        is_output = not (finding.jobs or finding.unnamed) and _is_a_failure(causes[finding.cause])
        return max(1, most if is_output and not is_vague(finding) else counts[place] and totals[finding.cause])

    ordered = [findings[place] for place in sorted(range(len(findings)), key=weight, reverse=True)]
    if any(each.past for each in ordered):  # how the last submission ended comes before what may be mended
        ordered.sort(key=lambda each: (each.past, each.past and is_vague(each)))
        if any(_is_a_failure(causes[each.cause]) and not each.past for each in ordered):
            ordered.sort(key=lambda each: not _is_a_failure(causes[each.cause]))
    return ordered


def _is_a_failure(cause: Cause) -> bool:
    """A job that is evicted or waits its turn has not failed."""
    passes = cause.chain == "aftermath" and (cause.loop == "step" or cause.state)
    return step(cause.chain) < step("intended") and not passes
