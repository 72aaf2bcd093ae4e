"""Output with no fatal error in a known form. A script goes on after most errors, so where one stands matters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.model.finding import Finding
from rules.paste.last_words import last_error
from rules.paste.missing_files import NO_FILE, NO_FOLDER
from rules.paste.noise import is_in_passing
from rules.paste.ranking import root_cause_first
from rules.paste.reader import MAY_HAVE_GONE_ON, Reader, doubted
from rules.paste.signs import (
    DIES,
    MISSES,
    PROGRESS,
    SETS_UP,
    SHOW_WORK,
    THE_END,
    TROUBLE,
    ends_at_work,
    ends_well,
    is_alive,
)

OF_THE_SET_UP = {"python-import", "missing-library", "command-not-found", "executable-missing"}
OFTEN_WARNED_OF = {*OF_THE_SET_UP, "input-missing", "permission-denied", "gpu-unsuitable"}
NEVER_GOT_PAST = {"job-crashed", "memory-exceeded", "disk-full", "quota-exceeded"}
_OFTEN_SURVIVED = {*OFTEN_WARNED_OF, "transfer-network", "container-failed", "output-path-missing"}
FROM_OUTSIDE = {"runtime-exceeded", "removed-by-user", "evicted", "worker-disconnected"}
# A wrapper only asks these what kind of machine it is on.
_A_PROBE = re.compile(
    r"(?m)^(?:[\w./+-]{1,300}: (?:line )?\d+: (?:\S{1,300}\.sh: )?"
    r"(?:nvidia-smi|lscpu|lspci|hostname|uname|whoami|free|nproc|klist|which|/lib\S{0,40}/libc\.so\.6)"
    r": (?:command )?not found|cat: /(?:etc|proc|sys)/\S{1,200}: (?:No such file or directory|Permission denied))$"
)
_ASKS_FOR_A_GPU = re.compile(r"\d: (?:nvidia-smi|nvcc): (?:command )?not found")
_DONE_WITHOUT = "The script went on after this, and no program complains. The job's event log shows whether it failed."
_ONE_OF_SEVERAL = (
    "The script went on after several errors. This is the first, and set -e at its top would stop it there."
)
_OF_A_PROGRAM = ("stderr-", "storage-", "general-", "container-", "auth-proxy-")
_LONG_AGO = 100  # lines
_MUCH_WORK = 30  # lines


def by_the_ending(reader: Reader, findings: list[Finding], lines: Sequence[str]) -> list[Finding]:
    """A script that ran on until it was killed or crashed had got past what it missed, and any error of long before."""
    if not findings or not (_may_be_survived(reader, findings[0]) or _is_long_ago(reader, findings[0], lines)):
        return findings
    if findings[0].cause == "missing-library" and any(each.cause == "job-crashed" for each in findings):
        return findings  # a program that crashed did not get past it
    ends = {*FROM_OUTSIDE, "memory-exceeded", *(["job-crashed"] if findings[0].cause == "command-not-found" else [])}
    said = [line for line in lines if not is_in_passing(line)]
    end = [line for line in said[-THE_END:] if not MISSES.search(line)]
    # The last line is also read alone, since an error above it would silence a mere report of the kill.
    shown = (reader.shown_by(part) for part in (end, end[-1:]))
    if not (ending := next((each for found in shown for each in found if each.cause in ends), None)):
        return findings
    return [replace(ending, advice=(*ending.advice, f"Before that: {findings[0].summary}"))]


def _is_long_ago(reader: Reader, finding: Finding, lines: Sequence[str]) -> bool:
    is_of_a_program = finding.rule.startswith(_OF_A_PROGRAM) and finding.rule not in reader.rulebook.own
    if len(lines) <= _LONG_AGO or not is_of_a_program or finding.cause in {*NEVER_GOT_PAST, *FROM_OUTSIDE}:
        return False
    recent = reader.shown_by(lines[-_LONG_AGO:])
    return all(each.cause != finding.cause for each in recent)


def without_probes(text: str) -> str:
    return _A_PROBE.sub("", text)


def weighed(reader: Reader, findings: Sequence[Finding], lines: Sequence[str]) -> list[Finding]:
    """An error that the output goes well past is only a guess. One from long ago, or a guess already, is left out."""
    findings = _doubting_the_distant(reader, findings, lines)
    passing = [each for each in findings if _may_be_survived(reader, each)]
    if passing and ends_well(lines) and not reader.has_failed:
        troubles = [*filter(MISSES.search, lines)]
        if troubles and all(map(NO_FOLDER.search, troubles)):
            return [each for each in findings if each.rule != NO_FILE and each.rule != f"{NO_FILE}-in-a-script"]
    if passing and not reader.job and _may_have_done_without(lines):  # a known job that exited with 0 gets no all-clear
        return [
            doubted(each, _DONE_WITHOUT) if each in passing and not _is_a_guess(each) else each for each in findings
        ]
    the_end = SHOW_WORK - 1 if ends_at_work(lines) and not any(map(DIES.search, lines)) else THE_END
    if not passing or len(lines) <= the_end or reader.has_failed or last_error(lines, is_whole=True):
        return list(findings)
    death = _death(lines)
    # Warnings show that a program went on, unless it then died.
    counted = [line for line in lines[: death + 1] if death == len(lines) or not is_in_passing(line)]
    end = "\n".join(line for line in counted[-the_end - 1 :] if not is_in_passing(line))
    ending = reader.shown_by([end])
    at_the_end = {each.cause for each in ending}
    if at_the_end - FROM_OUTSIDE and death == len(lines):  # which may well follow from an earlier error
        return list(findings)
    passing = [each for each in passing if each.cause not in at_the_end]
    recent = {each.cause for each in reader.shown_by(lines[-_LONG_AGO:])}
    kept = [each for each in passing if each.cause in recent and not _is_a_guess(each)]
    guesses = [doubted(each, MAY_HAVE_GONE_ON) for each in kept]
    stopped = [each for each in ending if each.cause in FROM_OUTSIDE]
    lasting = [each for each in findings if each not in passing]
    return root_cause_first(reader.rulebook, [*lasting, *(stopped or guesses)])


def _death(lines: Sequence[str]) -> int:
    """Where a program first died. Of several that died alike the last counts, since the first may be cut off."""
    deaths = [number for number, line in enumerate(lines) if DIES.search(line)]
    alike = [number for number in deaths if lines[number] == lines[deaths[0]]]
    return alike[-1] if alike[2:] else min(deaths, default=len(lines))


def _may_have_done_without(lines: Sequence[str]) -> bool:
    """A program reports progress after the errors, or they are of steps that only prepare and no program complains."""
    if not lines or any(map(DIES.search, lines)):
        return False
    troubles = [*filter(TROUBLE.search, lines)]
    only_set_up = all(SETS_UP.search(line) or _ASKS_FOR_A_GPU.search(line) for line in troubles)
    if len(lines) > THE_END:
        return bool(troubles) and len(lines) <= _MUCH_WORK and only_set_up and any(map(is_alive, lines))
    reports = PROGRESS.search(lines[-1]) and not TROUBLE.search(lines[-1])
    return bool(troubles and (reports or only_set_up))


def _doubting_the_distant(reader: Reader, findings: Sequence[Finding], lines: Sequence[str]) -> Sequence[Finding]:
    """Whatever the error, a program that wrote much more, or ends at work, may have got over it."""
    recent = SHOW_WORK + 1 if ends_at_work(lines) or ends_well(lines) else _LONG_AGO
    if not findings or len(lines) <= recent or reader.has_failed or last_error(lines, is_whole=True):
        return findings
    if any(map(DIES.search, lines)) or reader.shown_by(lines[-recent:]):
        return findings
    return [
        each
        if _may_be_survived(reader, each) or each.rule in reader.rulebook.own or not each.rule.startswith(_OF_A_PROGRAM)
        else doubted(each, MAY_HAVE_GONE_ON)
        for each in findings
    ]


def among_several(reader: Reader, findings: list[Finding], lines: Sequence[str]) -> list[Finding]:
    """Of a script's errors the first may explain the rest. Nothing shows that a later one is what mattered."""
    if not findings or findings[0].cause not in OFTEN_WARNED_OF or findings[0].rule in reader.rulebook.own:
        return findings
    misses = [number for number, line in enumerate(lines) if MISSES.search(line)]
    start = max((later for earlier, later in pairwise(misses) if later - earlier > _LONG_AGO), default=0)
    if start and (recent := reader.shown_by(lines[start:])):
        return among_several(reader, recent, lines[start:])  # it worked long after the errors before these
    first = lines[misses[0]] if misses else ""
    shown = reader.shown_by([first])[:1]
    causes = [each.cause for each in findings if each.cause in OFTEN_WARNED_OF]
    if not shown or shown[0].cause not in causes or shown[0].cause == causes[0]:
        return findings
    later = [f"Later: {each.summary}" for each in findings if each.cause in OFTEN_WARNED_OF]
    lead = doubted(shown[0], _ONE_OF_SEVERAL)
    lead = replace(lead, advice=(*lead.advice, *(each for each in later if lead.summary not in each)))
    return [lead, *(each for each in findings if each.cause not in OFTEN_WARNED_OF)]


def _is_a_guess(finding: Finding) -> bool:
    return finding.confidence == "guess"


def _may_be_survived(reader: Reader, finding: Finding) -> bool:
    is_of_a_program = finding.rule.startswith("stderr-") or (_is_a_guess(finding) and not finding.jobs)
    is_of_a_set_up = finding.cause == "cvmfs-unavailable" and not finding.jobs
    return (
        is_of_a_set_up or (is_of_a_program and finding.cause in _OFTEN_SURVIVED)
    ) and finding.rule not in reader.rulebook.own
