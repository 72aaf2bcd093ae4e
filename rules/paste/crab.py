"""What the client of CMS's CRAB prints, and its crab.log. That gathers many commands, of which the last counts."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from rules.engine.rulebook import Rulebook, Values
from rules.model.finding import Finding
from rules.paste.fatal_story import fatal_errors
from rules.paste.messages import findings_in_clean
from rules.text.patterns import compiled
from rules.text.secrets import redact
from rules.text.units import clip, listing

_STAMP = r"\d{4}-\d\d-\d\d [\d:.,]{8,15}(?: UTC)?:[ \t]*"
_RECORD = re.compile(rf"^(DEBUG|INFO|WARNING|ERROR) {_STAMP}", re.MULTILINE)
_COMMAND = re.compile(rf"^DEBUG {_STAMP}Executing command: '(\w{{1,40}})'", re.MULTILINE)
_HEADING = re.compile(r"Unhandled Exception!|Caught (?:\w+ )?exception|Please |Client Version|The log file |\Z")
_REFUSED = "The server answered with an error"
_JOBS = re.compile(r"^[ \t]*(?:\w{1,9} jobs status:|Jobs status:)", re.MULTILINE)
_STATE = re.compile(r"\b([a-z][a-zA-Z]{1,20})\s{1,40}[\d.]{1,5}% \( {0,9}(\d{1,7})/\d{1,7}\)")
_FAILED = re.compile(
    r"^[ \t]{0,9}(?:(\d{1,7}) jobs failed (?:with exit code (-?\d{1,6})|in (postprocessing) step)"
    r"|Could not find exit code details for (\d{1,7}) jobs).*"
    r"(?:\s{1,40}\d{1,7} jobs failed with following error message.*\s{1,40}(.*))?",
    re.MULTILINE,
)
_OF_A_STATUS = r"(?-i)Error Summary:|Status on the (?:CRAB server|scheduler):|Jobs status: .{1,80}% \("
_POSTPROCESSING = 90000  # the exit code that the client words in that way
_LONGEST = 200_000  # characters of one command's output
_MOST_CODES = 20


@dataclass
class Crab:
    command: str = ""
    error: str = ""  # that the command ended with
    output: str = ""  # all that such a command showed its user
    states: Counter[str] = field(default_factory=Counter)
    failed: Counter[int | None] = field(default_factory=Counter)  # by exit code
    messages: dict[int | None, str] = field(default_factory=dict)
    resubmitted: bool = False
    delivered: bool = False

    @property
    def ending(self) -> str:
        """What there is to say where nothing failed."""
        if self.error:
            return ""
        if self.states:
            states = listing([f"{number:,} {state}" for state, number in self.states.most_common()], 10)
            return f"The last crab status in this shows the task's jobs as {states}."
        if self.delivered:
            return "CRAB's server took the task. crab status shows whether its jobs were submitted, and how they do."
        return f"I see no error in the last command of this log, crab {self.command}." if self.command else ""


def read_crab(text: str) -> tuple[Crab | None, str]:
    """With the text that is left for other readers."""
    if "Executing command: '" in text and (commands := [*_COMMAND.finditer(text)]):
        first = _RECORD.search(text) or commands[0]
        return _of_the_log(text, commands), text[: first.start()]
    if not compiled(_OF_A_STATUS).search(text[-_LONGEST:]):
        return None, text
    crab = _status(text[-_LONGEST:])
    # The words of an error summary are the wrappers' too, and would be told twice.
    return (crab, _FAILED.sub("", text)) if crab.states or crab.failed else (None, text)


def _of_the_log(text: str, commands: list[re.Match[str]]) -> Crab:
    def records(place: int) -> list[tuple[str, str]]:
        end = commands[place + 1].start() if place + 1 < len(commands) else len(text)
        parts = _RECORD.split(text[commands[place].start() : end])
        shown = zip(parts[1::2], parts[2::2], strict=True)
        return [(level, words.strip()) for level, words in shown if level != "DEBUG"]

    last = records(len(commands) - 1)
    errors = [words for level, words in last if level == "ERROR" and not _HEADING.match(words)]
    output = "\n".join(words for _, words in last if not _HEADING.match(words))[-_LONGEST:]
    if _REFUSED in output:
        errors = [output[output.index(_REFUSED) :]]
    if errors and not _JOBS.search(output):
        return Crab(commands[-1][1], errors[0][:_LONGEST], output)
    # Other commands, such as getlog, leave the task as it was.
    of_the_task = [place for place, command in enumerate(commands) if command[1] in ("submit", "status")]
    if of_the_task:
        output = "\n".join(words for _, words in records(of_the_task[-1]))[-_LONGEST:]
    return replace(_status(output), command=commands[-1][1], delivered="Your task has been delivered" in output)


def _status(output: str) -> Crab:
    output = output[max(0, output.rfind("Status on the CRAB server")) :]
    crab = Crab(resubmitted="Resubmit request sent" in output)
    # Publication has a table of the same form, below that of the jobs.
    jobs = _JOBS.search(output)
    for state, number in _STATE.findall(output[jobs.start() :].partition("ublication")[0] if jobs else ""):
        crab.states[state] += int(number)
    for number, exit_code, postprocessing, untold, message in _FAILED.findall(output):
        code = int(exit_code) if exit_code else _POSTPROCESSING if postprocessing else None
        crab.failed[code] += int(number or untold)
        crab.messages[code] = message
    if not crab.failed and crab.states["failed"]:
        crab.failed[None] = crab.states["failed"]
    return crab


def crab_findings(rulebook: Rulebook, crab: Crab) -> list[Finding]:
    if crab.error:
        return _of_the_command(rulebook, crab)
    common: Values = {"total": crab.states.total(), "resubmitted": crab.resubmitted}
    return [
        replace(
            rulebook.finding(
                "crab-jobs-failed", exit_code=code, failed=number, said=_quoted(crab.messages.get(code, "")), **common
            ),
            unnamed=number,
        )
        for code, number in crab.failed.most_common(_MOST_CODES)
    ]


def _of_the_command(rulebook: Rulebook, crab: Crab) -> list[Finding]:
    error = crab.error.partition("Traceback (most")[0] or crab.error
    if is_a_dry_run := error.startswith("Dry run failed"):
        # A script goes on after a step fails, and its later steps then miss their input.
        lines = [line.removeprefix("== CMSSW:").strip() for line in crab.error.split("\n")]
        error = next((each.words for each in fatal_errors([*filter(None, lines)])), "")
    else:
        for text in (error, crab.output):
            if known := findings_in_clean(rulebook, text):
                return known[:1]
    return [rulebook.finding("crab-command-failed", command=crab.command, error=_quoted(error), dry_run=is_a_dry_run)]


def _quoted(words: str) -> str:
    return clip(redact(" ".join(words.split())), 500)
