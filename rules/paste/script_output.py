"""Output with no fatal error in a known form. A script goes on after most errors, so where one stands matters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from rules.engine.case import Case
from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Job, JobId
from rules.paste.messages import findings_in_clean, pasted_job
from rules.paste.noise import is_a_warning, is_in_passing, without_harmless, without_warnings
from rules.paste.other_systems import other_batch_system
from rules.paste.passages import Passage
from rules.paste.ranking import root_cause_first
from rules.runs.exits import outcome
from rules.text.secrets import redact
from rules.text.units import clip, listing

MAY_HAVE_GONE_ON = "The output goes on after this error, so the job may have got past it. Its event log would tell."
GOT_PAST = "The output goes on with normal work after this error. The job's event log shows whether it failed."
OF_THE_SET_UP = {"python-import", "missing-library", "command-not-found", "executable-missing"}
OFTEN_WARNED_OF = {*OF_THE_SET_UP, "input-missing", "permission-denied", "gpu-unsuitable"}
NEVER_GOT_PAST = {"job-crashed", "memory-exceeded", "disk-full", "quota-exceeded"}
THE_END = 12  # lines

_OFTEN_SURVIVED = {*OFTEN_WARNED_OF, "transfer-network", "container-failed", "output-path-missing"}
_FROM_OUTSIDE = {"runtime-exceeded", "removed-by-user", "evicted", "worker-disconnected"}
_AN_ERROR = re.compile(
    r"(?:[^a-z]{0,40}|.{0,60}[]:|-] )\b(?:ERROR|FATAL|CRITICAL)\b\W*\w|(?:Fatal )?[eE]rror ?:\W*\w|[Uu]sage: \S"
    r"|[\w.]{1,80}(?:Error|Exception): \S|\[Errno \d|(?:ERROR )?STOP [1-9]|(?:Sys)?Error in \S|Error using \S"
    r"|(?i:(?:fatal|abort(?:ed|ing)?|exception)\b ?[:!.]|(?:cannot|can't|could not|couldn't|unable to|failed to) \w)"
    r"|[\w./+-]{1,300}: (?:cannot|can't|could not|couldn't|unable to|failed to|invalid|unrecognized|missing) \w"
    r"|(?:[\w./-]{1,80} ){1,4}(?<!\b0 )(?:failed|FAILED)[.!]?$|Execution halted|(?:Killed|Aborted|Terminated)$"
    r"|User defined signal \d$|.{0,200}:\d+ FATAL$"
    r"|.{0,80}\b(?:exited|exiting|failed) with (?:exit |error |return |non-zero )?(?:code|status|value):? [1-9]"
    r"|.{0,60}\bFATAL ERROR\b|(?:[A-Z]\w{1,20} ){1,2}(?:error|fatal): \w|\[E::\w+\] |curl: \(\d+\) |FAILED \("
    r"|.{0,300}\bAssertion .{1,300} failed|.{0,60}\b(?i:exiting|aborting) due to (?:an )?error"
    r"|OpenBLAS .{0,40}pthread_create failed"
    r"|.{1,300}:\d+: (?:fatal )?error: |(?:Undefined|Unrecognized) function |.{0,200}: No such file or directory$"
)
_A_PROGRAMS_ERROR = re.compile(
    r"[\w./+-]{1,300}: (?:line \d+: (?!warning)|(?:fatal )?error: |fatal: |Error is not recoverable|Exiting with fail)"
    r"|g?awk: .{1,300}: fatal: |sed: (?:-e expression #|file \S+ line )\d"
    r"|gzip: .{1,300}: (?:not in gzip format|unexpected end of file)"
)
DIES = re.compile(
    r"\*\*\* Break \*\*\*|Segmentation fault|\(core dumped\)|line \d+: +\d+ (?:Killed|Aborted)|terminate\(\) detected"
)
# What a script, a timer or a runner prints after its program has ended, however it ended.
_WINDS_UP = re.compile(
    r"(?:real|user|sys)\s+\d|[\d.]+user |\d+inputs\+|rm: cannot remove |ls: cannot access |wandb: (?!ERROR)|\++ |\W+$"
)
# The lines under an error: its stack, the source that it quotes, and a tool's word that it gives up.
_FOLLOWS = re.compile(
    r"\s+at \S|Node\.js v|\s+\d* ?\| |compilation terminated|MATLAB:\w"
    r"|tar: (?:Child returned|Error is not|Exiting with)|collect2: |ERROR conda\.cli"
    r"|OpenBLAS .{0,40}RLIMIT_NPROC"
)
_GOES_ON = re.compile(
    r"(?i)\b(?:continuing|ignor(?:ed|ing)|skipp(?:ed|ing)|falling back|retrying|instead|using default)\b"
    r"|(?:mkdir|ln): .*exists"
    r"|find image .* locally|init server|find name for|<TCling::|Broken pipe|set terminal process|no job control"
    r"|not a git repository|ulimit: .*cannot modify"
)
# Errors that tools follow with some lines of explanation.
_EXPLAINS_ITSELF = re.compile(r"fatal: (?!destination path)|[A-Z]\w{1,80}Error: \S")
# Other programs' errors have lines after them too, but so do those that a program gets past.
_STATES_AN_ERROR = re.compile(r"(?:ERROR|FATAL|Error|Fatal [eE]rror)(?: ?: ?\S| in call to | executing )")
_ANOTHER_PROGRAM = re.compile(r"\[[A-Z][a-z]\w{1,40}\] (?!.*(?i:error|fail|fatal))")
_A_HEADING = re.compile(r"(?:Fatal )?(?:[eE]rror|ERROR):\s*$")
_PROGRESS = re.compile(r"\d%\||\bINFO\b|^Info in <|^\[I \d|\b(?:Epoch|[sS]tep|Iteration) \d")
_STOPPED = re.compile(r"slurmstepd|^srun:|line \d+: +\d+ Killed")
_STARTS_A_RUN = re.compile(r"wandb: (?:Agent Starting Run|Tracking run)")
_NUMBER = re.compile(r"[\d\s]+")
TROUBLE = re.compile(r"(?i)error|fail|fatal|cannot|can't|could not|unable|no such|not found|denied")
_FROM_THE_SYSTEM = re.compile(r"(?i)killed|terminated|cancelled|interrupt|abort|signal")
_TROUBLE_OR_END = re.compile(
    rf"{TROUBLE.pattern}|killed|terminated|cancelled|interrupt|abort|signal|exception|traceback"
)
NO_MODULES = r"/(?:modulecmd|libexec/lmod): No such"  # the programs behind the shell's function `module`
_ACTIVATES = re.compile(
    r"conda (?:de)?activate'|\d: (?:(?:module|conda): (?:command )?not found|\S{0,300}activate: No such)"
    rf"|{NO_MODULES}"
)
_CLOCK = re.compile(r".{0,30}?(?<![\d:])(\d\d):(\d\d):\d\d")
_HANDS_BACK = re.compile(r"(?i)transfer|stag(?:e|ing)|upload|copy|clean|exit")
# A wrapper only asks these what kind of machine it is on.
_A_PROBE = re.compile(
    r"(?m)^(?:[\w./+-]{1,300}: (?:line )?\d+: (?:\S{1,300}\.sh: )?"
    r"(?:nvidia-smi|lscpu|lspci|hostname|uname|whoami|free|nproc|klist|which|/lib\S{0,40}/libc\.so\.6)"
    r": (?:command )?not found|cat: /(?:etc|proc|sys)/\S{1,200}: (?:No such file or directory|Permission denied))$"
)
_COPIES = re.compile(r"(?:cp|mv): cannot stat |tar: .*Cannot stat")
_SHOW_WORK = 3  # lines
_ENDS_WELL = re.compile(r"(?i)\b(?:exit (?:status|code):? 0|(?:completed|finished) successfully|^(?:all )?done)\W*$")
_PREPARES = re.compile(
    r"\d: (?:(?:module|conda|activate|nvidia-smi|nvcc): (?:command )?not found|\S{0,300}activate: No such)"
    rf"|{NO_MODULES}"
)
_DONE_WITHOUT = "The script went on after this, and no program complains. The job's event log shows whether it failed."
_NO_FOLDER = re.compile(r": cd: .*No such file")
MISSES = re.compile(r"No such file|not found|Permission denied")
_ONE_OF_SEVERAL = (
    "The script went on after several errors. This is the first, and set -e at its top would stop it there."
)
_A_CUT_PATH = re.compile(r"\S{1,300}\.sh: line \d+: \w[\w.-]{0,80}/[^\s:]{1,300}: No such file")
_EDITED = (
    "If that name is only the end of one in the script, the script was edited while the job ran: submit a copy that "
    "you leave alone. Otherwise check the name, and that the job gets the file."
)
_NO_FILE = "stderr-file-missing"
_NO_NAMED_FILE = "stderr-named-file-missing"
_PATHS = ("path", "other", "third")  # its groups
_NOT_PERMITTED = "stderr-not-executable"
_NO_SOURCE = "stderr-copy-source-missing"
_OF_A_PROGRAM = ("stderr-", "storage-", "general-", "container-", "auth-proxy-")
_LONG_AGO = 100  # lines
_MUCH_WORK = 30  # lines
_LONG_AFTER = 5  # minutes
_MOST_FILES = 200


def last_error(lines: Sequence[str], *, is_whole: bool) -> str:
    """The line that ends the output, if it reads as an error. It takes less to say so of a whole file."""
    end = [line for line in reversed(lines[-THE_END:]) if not _WINDS_UP.match(line)]
    above = next((line for line in end if not _FOLLOWS.match(line)), "")
    explained = _explained(lines[-THE_END:]) if is_whole and not _ends_well(lines) else ""
    errors = (_as_an_error(line, is_whole=is_whole) for line in (above, *end[:1], explained))
    return next(filter(None, errors), "")


def _explained(end: Sequence[str]) -> str:
    """The last error that has only its explanation after it."""
    for number, line in reversed([*enumerate(end)]):
        after = end[number + 1 :]
        words = f"{line} {after[0]}" if after and _A_HEADING.match(line) else line
        if any(map(_ANOTHER_PROGRAM.match, after)):
            break
        if _EXPLAINS_ITSELF.match(words) or (_STATES_AN_ERROR.match(words) and not _shows_work(after)):
            return words
    return ""


def _shows_work(lines: Sequence[str]) -> bool:
    """Work reports its progress, or says the same with other numbers. An explanation does neither."""
    worded = [line for line in lines if any(map(str.isalpha, line))]
    return len({_NUMBER.sub("", line) for line in worded}) < len(worded) or any(map(_PROGRESS.search, worded))


def ends_at_work(lines: Sequence[str]) -> bool:
    end = lines[-_SHOW_WORK:]
    return len(lines) > _SHOW_WORK and _shows_work(end) and not any(map(TROUBLE.search, end))


def works_on(above: Sequence[str], tail: Sequence[str]) -> bool:
    """Whether the output after an error ends at work, ends well, or says again what it said on the way there."""
    said = [line for line in tail if not _WINDS_UP.match(line) or _STARTS_A_RUN.match(line)]
    calm = [*takewhile(lambda line: not TROUBLE.search(line), dropwhile(_STOPPED.search, reversed(said)))][::-1]
    if len(calm) <= _SHOW_WORK:
        return any(map(_STARTS_A_RUN.match, calm))
    return ends_at_work(calm) or _ends_well(calm) or any(map(_is_worded, set(above).intersection(calm)))


def _is_worded(line: str) -> bool:
    return line[:1].strip() != "" and not is_in_passing(line)


def by_the_ending(rulebook: Rulebook, findings: list[Finding], lines: Sequence[str], job: Job | None) -> list[Finding]:
    """A script that ran on until it was killed or crashed had got past what it missed, and any error of long before."""
    if not findings or not (_may_be_survived(rulebook, findings[0]) or _is_long_ago(rulebook, findings[0], lines)):
        return findings
    ends = {*_FROM_OUTSIDE, "memory-exceeded", *(["job-crashed"] if findings[0].cause == "command-not-found" else [])}
    said = [line for line in lines if not is_in_passing(line)]
    end = [line for line in said[-THE_END:] if not MISSES.search(line)]
    # The last line is also read alone, since an error above it would silence a mere report of the kill.
    shown = (findings_in_clean(rulebook, "\n".join(part), job, presumed=True) for part in (end, end[-1:]))
    if not (ending := next((each for found in shown for each in found if each.cause in ends), None)):
        return findings
    return [replace(ending, advice=(*ending.advice, f"Before that: {findings[0].summary}"))]


def _is_long_ago(rulebook: Rulebook, finding: Finding, lines: Sequence[str]) -> bool:
    is_of_a_program = finding.rule.startswith(_OF_A_PROGRAM) and finding.rule not in rulebook.own
    if len(lines) <= _LONG_AGO or not is_of_a_program or finding.cause in {*NEVER_GOT_PAST, *_FROM_OUTSIDE}:
        return False
    recent = findings_in_clean(rulebook, "\n".join(lines[-_LONG_AGO:]), presumed=True)
    return all(each.cause != finding.cause for each in recent)


def ends_in_normal_work(lines: Sequence[str]) -> bool:
    """Whether much work follows the last trouble. It takes less after a step that only sets the software up."""
    troubles = _troubles(lines)
    if not troubles or any(map(DIES.search, lines)):
        return False
    if all(_ACTIVATES.search(lines[number]) for number in troubles):
        return _runs_without_set_up(lines)
    after = lines[troubles[-1] + 1 :]
    if _logs_for_long(after):
        return True
    calm = [line for line in after if not _WINDS_UP.match(line)]
    if sum(map(bool, map(_PROGRESS.search, calm))) > _MUCH_WORK:  # a wrapper says less after its program has died
        return not any(map(_FROM_THE_SYSTEM.search, lines[troubles[-1] :]))
    # Another run says again what this one said before it was stopped.
    before = {line for line in lines[: troubles[0]] if line[:1].strip() and any(map(str.isalpha, line))}
    return len(after) > _MUCH_WORK and sum(line in before for line in calm) > _SHOW_WORK


def _troubles(lines: Sequence[str]) -> list[int]:
    return [number for number, line in enumerate(lines) if _TROUBLE_OR_END.search(line) and not is_in_passing(line)]


def after_the_troubles(lines: Sequence[str]) -> Sequence[str]:
    return lines[max(_troubles(lines), default=-1) + 1 :]


def _runs_without_set_up(lines: Sequence[str]) -> bool:
    """Only the steps that activate software failed, and a program then ran."""
    troubles = _troubles(lines)
    if not troubles or not all(_ACTIVATES.search(lines[number]) for number in troubles):
        return False
    return any(_PROGRESS.search(line) or is_a_warning(line) for line in lines[troubles[0] :])


def _logs_for_long(lines: Sequence[str]) -> bool:
    """A server says little, so its clock shows that it lived on. A wrapper's clock runs while it hands files back."""
    logged = [line for line in lines if _PROGRESS.search(line)]
    minutes = [int(clock[1]) * 60 + int(clock[2]) for clock in map(_CLOCK.match, logged) if clock]
    if len(minutes) <= _SHOW_WORK or any(map(_HANDS_BACK.search, lines)):
        return False
    return max(minutes) - minutes[0] >= _LONG_AFTER


def without_side_issues(findings: list[Finding]) -> list[Finding]:
    """Beside the error that leads, a refused right is only a hint. A file that could not be written is no input."""
    if not findings[1:]:
        return findings
    lead, *others = findings
    if lead.cause == "output-path-missing":
        others = [each for each in others if each.rule != _NO_FILE or not _is_of_the_same_path(each, lead)]
    refused = [each for each in others if each.rule == _NOT_PERMITTED and lead.confidence != "guess"]
    hints = [f"The output also says: {clip(line, 200)}" for each in refused for line in each.evidence[:1]]
    return [replace(lead, advice=(*lead.advice, *hints)), *(each for each in others if each not in refused)]


def _is_of_the_same_path(missed: Finding, unwritten: Finding) -> bool:
    return any(line.partition(": No such")[0] in " ".join(unwritten.evidence) for line in missed.evidence)


def without_probes(text: str) -> str:
    return _A_PROBE.sub("", text)


def error_before_the_copy(findings: Sequence[Finding], lines: Sequence[str]) -> str:
    """A file that the script could not copy right after an error is the output that the error cost."""
    if not findings or any(each.rule not in (_NO_FILE, _NO_SOURCE) for each in findings):
        return ""
    misses = [number for number, line in enumerate(lines) if "No such file" in line]
    is_only_the_copy = misses and all(_COPIES.match(lines[number]) for number in misses)
    return last_error(lines[: misses[0]], is_whole=True) if is_only_the_copy else ""


def _ends_well(lines: Sequence[str]) -> bool:
    return any(map(_ENDS_WELL.search, lines[-1:]))


def _as_an_error(last: str, *, is_whole: bool) -> str:
    is_an_error = _A_PROGRAMS_ERROR.match(last) or (is_whole and _AN_ERROR.match(last))
    if not is_an_error or is_in_passing(last) or other_batch_system(last) or _GOES_ON.search(last):
        return ""
    return last if without_warnings(without_harmless(Passage((last,)))).text == last else ""


def weighed(rulebook: Rulebook, findings: Sequence[Finding], lines: Sequence[str], job: Job | None) -> list[Finding]:
    """An error that the output goes well past is only a guess. One from long ago, or a guess already, is left out."""
    findings = _doubting_the_distant(rulebook, findings, lines, job)
    passing = [each for each in findings if _may_be_survived(rulebook, each)]
    if passing and _ends_well(lines) and not has_failed(job):
        troubles = [*filter(MISSES.search, lines)]
        if troubles and all(map(_NO_FOLDER.search, troubles)):
            return [each for each in findings if each.rule != _NO_FILE and each.rule != f"{_NO_FILE}-in-a-script"]
    if passing and not job and _may_have_done_without(lines):  # a known job that exited with 0 gets no all-clear
        return [
            doubted(each, _DONE_WITHOUT) if each in passing and not _is_a_guess(each) else each for each in findings
        ]
    the_end = _SHOW_WORK - 1 if ends_at_work(lines) and not any(map(DIES.search, lines)) else THE_END
    if not passing or len(lines) <= the_end or has_failed(job) or last_error(lines, is_whole=True):
        return list(findings)
    death = _death(lines)
    # Warnings show that a program went on, unless it then died.
    counted = [line for line in lines[: death + 1] if death == len(lines) or not is_in_passing(line)]
    end = "\n".join(line for line in counted[-the_end - 1 :] if not is_in_passing(line))
    ending = findings_in_clean(rulebook, end, job, presumed=True)
    at_the_end = {each.cause for each in ending}
    if at_the_end - _FROM_OUTSIDE and death == len(lines):  # which may well follow from an earlier error
        return list(findings)
    passing = [each for each in passing if each.cause not in at_the_end]
    recent = {each.cause for each in findings_in_clean(rulebook, "\n".join(lines[-_LONG_AGO:]), job, presumed=True)}
    kept = [each for each in passing if each.cause in recent and not _is_a_guess(each)]
    guesses = [doubted(each, MAY_HAVE_GONE_ON) for each in kept]
    stopped = [each for each in ending if each.cause in _FROM_OUTSIDE]
    return root_cause_first(rulebook, [*(each for each in findings if each not in passing), *(stopped or guesses)])


def _death(lines: Sequence[str]) -> int:
    """Where a program first died. Of several that died alike the last counts, since the first may be cut off."""
    deaths = [number for number, line in enumerate(lines) if DIES.search(line)]
    alike = [number for number in deaths if lines[number] == lines[deaths[0]]]
    return alike[-1] if alike[2:] else min(deaths, default=len(lines))


def _may_have_done_without(lines: Sequence[str]) -> bool:
    """A program reports progress after the errors, or they are of steps that only prepare and no program complains."""
    if not lines or any(map(DIES.search, lines)):
        return False
    if len(lines) > THE_END:
        return len(lines) <= _MUCH_WORK and _runs_without_set_up(lines)
    troubles = [*filter(TROUBLE.search, lines)]
    reports = _PROGRESS.search(lines[-1]) and not TROUBLE.search(lines[-1])
    return bool(troubles and (reports or all(map(_PREPARES.search, troubles))))


def _doubting_the_distant(
    rulebook: Rulebook, findings: Sequence[Finding], lines: Sequence[str], job: Job | None
) -> Sequence[Finding]:
    """Whatever the error, a program that wrote much more, or ends at work, may have got over it."""
    recent = _SHOW_WORK + 1 if ends_at_work(lines) or _ends_well(lines) else _LONG_AGO
    if not findings or len(lines) <= recent or has_failed(job) or last_error(lines, is_whole=True):
        return findings
    if any(map(DIES.search, lines)) or findings_in_clean(rulebook, "\n".join(lines[-recent:]), job, presumed=True):
        return findings
    return [
        each
        if _may_be_survived(rulebook, each) or each.rule in rulebook.own or not each.rule.startswith(_OF_A_PROGRAM)
        else doubted(each, MAY_HAVE_GONE_ON)
        for each in findings
    ]


def among_several(rulebook: Rulebook, findings: list[Finding], lines: Sequence[str]) -> list[Finding]:
    """Of a script's errors the first may explain the rest. Nothing shows that a later one is what mattered."""
    if not findings or findings[0].cause not in OFTEN_WARNED_OF or findings[0].rule in rulebook.own:
        return findings
    misses = [number for number, line in enumerate(lines) if MISSES.search(line)]
    start = max((later for earlier, later in pairwise(misses) if later - earlier > _LONG_AGO), default=0)
    if start and (recent := findings_in_clean(rulebook, "\n".join(lines[start:]), presumed=True)):
        return among_several(rulebook, recent, lines[start:])  # it worked long after the errors before these
    first = lines[misses[0]] if misses else ""
    shown = findings_in_clean(rulebook, first, presumed=True)[:1]
    causes = [each.cause for each in findings if each.cause in OFTEN_WARNED_OF]
    if not shown or shown[0].cause not in causes or shown[0].cause == causes[0]:
        return findings
    later = [f"Later: {each.summary}" for each in findings if each.cause in OFTEN_WARNED_OF]
    lead = doubted(shown[0], _ONE_OF_SEVERAL)
    lead = replace(lead, advice=(*lead.advice, *(each for each in later if lead.summary not in each)))
    return [lead, *(each for each in findings if each.cause not in OFTEN_WARNED_OF)]


def doubted(finding: Finding, why: str) -> Finding:
    checks = [finding.check] if finding.check not in ("", MAY_HAVE_GONE_ON) else []
    return replace(finding, confidence="guess", check=why, advice=(*checks, *finding.advice))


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


def if_edited_meanwhile(finding: Finding, lines: Sequence[str]) -> Finding:
    """Bash reads a script as it goes, so after an edit it resumes in the middle of a line."""
    cut = len(lines) > THE_END and any(map(_A_CUT_PATH.match, lines[-_SHOW_WORK:]))
    return replace(doubted(finding, _EDITED), advice=()) if cut and finding.rule == _NO_FILE else finding


def with_other_files(rulebook: Rulebook, finding: Finding, lines: Sequence[str]) -> Finding:
    """Nothing shows which of several missing files mattered, so all are named."""
    if finding.rule not in (_NO_FILE, _NO_NAMED_FILE):
        return finding
    job, rule = pasted_job(JobId(0, 0), ClusterId=0), rulebook.by_id[_NO_FILE]
    told = [line for line in lines if "No such file" in line or "cannot find or open" in line][-_MOST_FILES:]
    if told[1:] and _NO_FOLDER.search(told[0]) and " for /" not in finding.summary:  # the rest ran in the wrong folder
        entered = findings_in_clean(rulebook, told[0], presumed=True)
        finding = next((replace(each, jobs=finding.jobs) for each in entered if each.rule == _NO_FILE), finding)
    cases = (Case(without_harmless(Passage((redact(line),))).text, job=job) for line in told)
    found = (rule.match(case) or {} for case in cases)
    paths = dict.fromkeys(clip(path, 200) for captures in found for path in map(captures.get, _PATHS) if path)
    others = [path for path in paths if f" {path}," not in finding.summary]
    return replace(finding, summary=f"{finding.summary} It also missed {listing(others, 3)}.") if others else finding
