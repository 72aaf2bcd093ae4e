"""Which of the files that a script missed matter, and which only follow from another error."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.engine.case import Case
from rules.model.finding import Finding
from rules.model.job import JobId
from rules.paste.last_words import last_error
from rules.paste.messages import pasted_job
from rules.paste.noise import without_harmless
from rules.paste.passages import Passage
from rules.paste.reader import Reader, doubted
from rules.paste.signs import (
    SHOW_WORK,
    THE_END,
)
from rules.text.secrets import redact
from rules.text.units import clip, listing

NO_FILE = "stderr-file-missing"
NO_FOLDER = re.compile(r": cd: .*No such file")
_NO_NAMED_FILE = "stderr-named-file-missing"
_NO_SOURCE = "stderr-copy-source-missing"
_NOT_PERMITTED = "stderr-not-executable"
_PATHS = ("path", "other", "third")  # its groups
_COPIES = re.compile(r"(?:cp|mv): cannot stat |tar: .*Cannot stat")
_A_CUT_PATH = re.compile(r"\S{1,300}\.sh: line \d+: \w[\w.-]{0,80}/[^\s:]{1,300}: No such file")
_EDITED = (
    "If that name is only the end of one in the script, the script was edited while the job ran: submit a copy that "
    "you leave alone. Otherwise check the name, and that the job gets the file."
)
_MOST_FILES = 200


def without_side_issues(findings: list[Finding]) -> list[Finding]:
    """Beside the error that leads, a refused right is only a hint. A file that could not be written is no input."""
    if not findings[1:]:
        return findings
    lead, *others = findings
    if lead.cause == "output-path-missing":
        others = [each for each in others if each.rule != NO_FILE or not _is_of_the_same_path(each, lead)]
    refused = [each for each in others if each.rule == _NOT_PERMITTED and lead.confidence != "guess"]
    hints = [f"The output also says: {clip(line, 200)}" for each in refused for line in each.evidence[:1]]
    return [replace(lead, advice=(*lead.advice, *hints)), *(each for each in others if each not in refused)]


def _is_of_the_same_path(missed: Finding, unwritten: Finding) -> bool:
    return any(line.partition(": No such")[0] in " ".join(unwritten.evidence) for line in missed.evidence)


def error_before_the_copy(findings: Sequence[Finding], lines: Sequence[str]) -> str:
    """A file that the script could not copy right after an error is the output that the error cost."""
    if not findings or any(each.rule not in (NO_FILE, _NO_SOURCE) for each in findings):
        return ""
    misses = [number for number, line in enumerate(lines) if "No such file" in line]
    is_only_the_copy = misses and all(_COPIES.match(lines[number]) for number in misses)
    return last_error(lines[: misses[0]], is_whole=True) if is_only_the_copy else ""


def if_edited_meanwhile(finding: Finding, lines: Sequence[str]) -> Finding:
    """Bash reads a script as it goes, so after an edit it resumes in the middle of a line."""
    cut = len(lines) > THE_END and any(map(_A_CUT_PATH.match, lines[-SHOW_WORK:]))
    return replace(doubted(finding, _EDITED), advice=()) if cut and finding.rule == NO_FILE else finding


def with_other_files(reader: Reader, finding: Finding, lines: Sequence[str]) -> Finding:
    """Nothing shows which of several missing files mattered, so all are named."""
    if finding.rule not in (NO_FILE, _NO_NAMED_FILE):
        return finding
    job, rule = pasted_job(JobId(0, 0), ClusterId=0), reader.rulebook.by_id[NO_FILE]
    told = [line for line in lines if "No such file" in line or "cannot find or open" in line][-_MOST_FILES:]
    if told[1:] and NO_FOLDER.search(told[0]) and " for /" not in finding.summary:  # the rest ran in the wrong folder
        entered = reader.shown_by([told[0]])
        finding = next((replace(each, jobs=finding.jobs) for each in entered if each.rule == NO_FILE), finding)
    cases = (Case(without_harmless(Passage((redact(line),))).text, job=job) for line in told)
    found = (rule.match(case) or {} for case in cases)
    paths = dict.fromkeys(clip(path, 200) for captures in found for path in map(captures.get, _PATHS) if path)
    others = [path for path in paths if f" {path}," not in finding.summary]
    return replace(finding, summary=f"{finding.summary} It also missed {listing(others, 3)}.") if others else finding
