"""A failure of an earlier submission may have been mended since, and is told as such."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import JobId, Status

UNDER_WAY = (Status.IDLE, Status.RUNNING)
_MAY_BE_MENDED = "That was an earlier submission, and a later one went otherwise, so it may be mended."
_NOT_YET_KNOWN = "That was an earlier submission. The last one has not got far enough to show whether it is mended."
SEND_STDERR = "Send me its stderr, which should say more."
_SEND_STDERR_IF_NOT = "If it fails again, send me its stderr."
_MAY_BE_REPLACED = "It was held before a later submission. If that one replaces it, remove it instead."


def _as_past(finding: Finding) -> Finding:
    """A job that is still held needs something done, whatever came after it."""
    if any(job.in_queue for job in finding.jobs):
        return replace(finding, past=True, advice=(*finding.advice, _MAY_BE_REPLACED))
    return replace(perhaps_mended(finding, _MAY_BE_MENDED), past=True)


def perhaps_mended(finding: Finding, why: str) -> Finding:
    """The later run has probably overwritten its stderr."""
    advice = tuple(_SEND_STDERR_IF_NOT if each == SEND_STDERR else each for each in finding.advice)
    return replace(finding, confidence="guess", check=f"{why} {finding.check}".strip(), advice=advice)


def told_by_age(
    rulebook: Rulebook, findings: Sequence[Finding], past: set[JobId], earlier: set[JobId], replaced: set[JobId]
) -> Iterator[Finding]:
    """Someone who removed their jobs and submitted others needs no word of the removal."""
    failures = [each for each in findings if rulebook.cause(each.cause).chain != "intended"]
    is_troubled_since = any(job.id not in past and job.id not in earlier for each in failures for job in each.jobs)
    for finding in findings:
        ids = {job.id for job in finding.jobs}
        if not ids or rulebook.cause(finding.cause).chain == "intended":
            if not (ids and finding.cause == "removed-by-user" and ids <= replaced):
                yield finding
        elif ids <= past:
            yield _as_past(finding)
        elif all(job.id in past or job.id in earlier for job in finding.jobs) and not finding.jobs[0].in_queue:
            yield replace(perhaps_mended(finding, _NOT_YET_KNOWN), past=is_troubled_since)
        else:  # trouble of jobs that may yet succeed comes after how a later submission ended
            yield replace(finding, past=True) if _are_older_and_under_way(finding, replaced) else finding


def _are_older_and_under_way(finding: Finding, replaced: set[JobId]) -> bool:
    return all(job.status in UNDER_WAY and job.id in replaced for job in finding.jobs)
