"""Failures that the end of the story has left behind. They are told in a plain line, and are no findings."""

from collections.abc import Sequence

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Status
from rules.paste.events import logged_job
from rules.paste.submissions import last_submission, resubmitted_jobs, succeeded
from rules.paste.verdict import FOUND_NOTHING, GOT_PAST
from rules.runs.eventlog import Event, Kind
from rules.text.units import clip, count

_Sorted = tuple[list[Finding], list[str]]  # the findings that stand, and what to say of the others

_MOST_TOLD = 3
_PASSED = {
    GOT_PAST: "The output goes on with normal work after an error",
    FOUND_NOTHING: "The only error is a pattern that matched no file to copy",
}


def without_earlier_submissions(
    rulebook: Rulebook, findings: list[Finding], logs: Sequence[Sequence[Event]]
) -> _Sorted:
    """If the last one succeeded, or has had no trouble so far. One node of a DAG does not stand in for another."""
    last = last_submission(logs)
    ids = {events[0].job for events in last}
    if not (findings and last) or any(job.id in ids for each in findings for job in each.jobs):
        return findings, []
    unended = {logged_job(events).status for events in last if not succeeded(events)}
    if not unended <= {Status.IDLE, Status.RUNNING}:
        return findings, []
    nodes = {events[0].job for events in logs if events[0].kind == Kind.SUBMITTED and events[0].dag_node}
    earlier = resubmitted_jobs(logs) - nodes

    def is_over(finding: Finding) -> bool:
        if finding.cause == "removed-by-user":  # people tidy up long after they have submitted anew
            return all(job.id not in nodes for job in finding.jobs)
        return bool(finding.jobs) and all(job.id in earlier and not (unended and job.in_queue) for job in finding.jobs)

    kept = [each for each in findings if not is_over(each)]
    failures = [each for each in findings if is_over(each) and rulebook.cause(each.cause).chain != "intended"]
    if not failures:
        return kept, []
    failures.sort(key=lambda each: -max(job.id.cluster for job in each.jobs))
    how = "has not ended, and shows no failure so far" if unended else "succeeded"
    sentences = [f"The last submission in this log, {last[0][0].job.cluster}, {how}."]
    sentences += map(_told, failures[:_MOST_TOLD])
    if others := {job.id for each in failures[_MOST_TOLD:] for job in each.jobs}:
        sentences.append(f"{count(len(others), 'earlier job')} failed in other ways.")
    if held := {job.id for each in failures for job in each.jobs if job.in_queue}:
        sentences.append(
            f"The log leaves {count(len(held), 'earlier job')} held. Remove any that is still in the queue."
        )
    return kept, sentences


def _told(finding: Finding) -> str:
    which = f"{count(len(finding.jobs), 'earlier job')} failed alike" if finding.jobs[1:] else "An earlier one failed"
    return f"{which}: {finding.summary}"


def without_errors_got_past(findings: list[Finding]) -> _Sorted:
    passed = [each for each in findings if each.check in _PASSED]
    # A summary may say that the job stopped, so the error's own words are better.
    sentences = [
        f"{_PASSED[each.check]}: {clip(each.evidence[0], 300) if each.evidence else each.summary}"
        for each in passed[:_MOST_TOLD]
    ]
    return [each for each in findings if each.check not in _PASSED], [*dict.fromkeys(sentences)]
