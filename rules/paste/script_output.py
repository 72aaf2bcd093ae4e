"""Output with no fatal error in a known form. A script goes on after most errors, so where one stands matters."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.engine.case import Case
from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Job, JobId
from rules.paste.messages import findings_in_clean, pasted_job
from rules.paste.noise import is_in_passing, without_harmless
from rules.paste.other_systems import other_batch_system
from rules.paste.passages import Passage
from rules.paste.ranking import root_cause_first
from rules.runs.exits import outcome
from rules.text.secrets import redact
from rules.text.units import clip, listing

MAY_HAVE_GONE_ON = "The output goes on after this error, so the job may have got past it. Its event log would tell."
OF_THE_SET_UP = {"python-import", "missing-library", "command-not-found", "executable-missing"}
OFTEN_WARNED_OF = {*OF_THE_SET_UP, "input-missing", "permission-denied", "gpu-unsuitable"}
THE_END = 12  # lines

_OFTEN_SURVIVED = {*OFTEN_WARNED_OF, "transfer-network", "container-failed", "output-path-missing"}
_AN_ERROR = re.compile(
    r"(?:[^a-z]{0,40}|.{0,60}[]:|-] )\b(?:ERROR|FATAL|CRITICAL)\b\W*\w|(?:Fatal )?[eE]rror ?:\W*\w|[Uu]sage: \S"
    r"|[\w.]{1,80}(?:Error|Exception): \S|\[Errno \d|(?:ERROR )?STOP [1-9]"
)
_A_PROGRAMS_ERROR = re.compile(
    r"[\w./+-]{1,300}: (?:line \d+: (?!warning)|(?:fatal )?error: |fatal: |Error is not recoverable|Exiting with fail)"
)
_DIES = re.compile(r"\*\*\* Break \*\*\*|Segmentation fault|\(core dumped\)|line \d+: +\d+ (?:Killed|Aborted)")
_NO_FILE = "stderr-file-missing"
_LONG_AGO = 100  # lines
_MOST_FILES = 200


def last_error(lines: Sequence[str], *, is_whole: bool) -> str:
    """The line that ends the output, if it reads as an error. It takes less to say so of a whole file."""
    last = lines[-1] if lines else ""
    is_an_error = _A_PROGRAMS_ERROR.match(last) or (is_whole and _AN_ERROR.match(last))
    if not is_an_error or is_in_passing(last) or other_batch_system(last):
        return ""
    return last if without_harmless(Passage((last,))).text == last else ""


def weighed(rulebook: Rulebook, findings: Sequence[Finding], lines: Sequence[str], job: Job | None) -> list[Finding]:
    """An error that the output goes well past is only a guess. One from long ago, or a guess already, is left out."""
    passing = [each for each in findings if _may_be_survived(rulebook, each)]
    if not passing or len(lines) <= THE_END or has_failed(job) or last_error(lines, is_whole=True):
        return list(findings)
    death = next((number for number, line in enumerate(lines) if _DIES.search(line)), len(lines))
    end = "\n".join(line for line in lines[: death + 1][-THE_END - 1 :] if not is_in_passing(line))
    at_the_end = {each.cause for each in findings_in_clean(rulebook, end, job, presumed=True)}
    if at_the_end and death == len(lines):  # which may well follow from an earlier error
        return list(findings)
    passing = [each for each in passing if each.cause not in at_the_end]
    recent = {each.cause for each in findings_in_clean(rulebook, "\n".join(lines[-_LONG_AGO:]), job, presumed=True)}
    kept = [each for each in passing if each.cause in recent and not _is_a_guess(each)]
    doubted = [replace(each, confidence="guess", check=MAY_HAVE_GONE_ON) for each in kept]
    return root_cause_first(rulebook, [*(each for each in findings if each not in passing), *doubted])


def has_failed(job: Job | None) -> bool:
    return bool(job and outcome(job.ad))


def _is_a_guess(finding: Finding) -> bool:
    return finding.confidence == "guess"


def _may_be_survived(rulebook: Rulebook, finding: Finding) -> bool:
    is_of_a_program = finding.rule.startswith("stderr-") or (_is_a_guess(finding) and not finding.jobs)
    is_of_a_set_up = finding.cause == "cvmfs-unavailable" and not finding.jobs
    return (
        is_of_a_set_up or (is_of_a_program and finding.cause in _OFTEN_SURVIVED)
    ) and finding.rule not in rulebook.own


def with_other_files(rulebook: Rulebook, finding: Finding, lines: Sequence[str]) -> Finding:
    """Nothing shows which of several missing files mattered, so all are named."""
    if finding.rule != _NO_FILE:
        return finding
    job, rule = pasted_job(JobId(0, 0), ClusterId=0), rulebook.by_id[_NO_FILE]
    told = [line for line in lines if "No such file" in line][-_MOST_FILES:]
    found = (rule.match(Case(without_harmless(Passage((redact(line),))).text, job=job)) or {} for line in told)
    paths = dict.fromkeys(clip(path, 200) for captures in found for path in captures.values() if path)
    others = [path for path in paths if f" {path}," not in finding.summary]
    return replace(finding, summary=f"{finding.summary} It also missed {listing(others, 3)}.") if others else finding
