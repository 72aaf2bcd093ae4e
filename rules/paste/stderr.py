"""A job's output, read as a story: the last fatal error counts, with what led straight to it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Job
from rules.paste.clean import clean
from rules.paste.earlier_steps import (
    MAY_BE_WHY,
    Read,
    after_a_failed_step,
    failed_set_up,
    if_its_own_package,
    is_the_scripts,
    with_set_up,
)
from rules.paste.fatal_error import FatalError
from rules.paste.languages import UNCAUGHT, reported_errors
from rules.paste.launchers import with_signal
from rules.paste.messages import A_WARNING, findings_in_clean
from rules.paste.noise import is_a_warning, is_in_passing, with_warnings_marked
from rules.paste.other_systems import is_from_elsewhere
from rules.paste.passages import EACH_END, is_a_daemons_log
from rules.paste.ranking import is_vague, root_cause_first
from rules.paste.script_output import (
    DIES,
    GOT_PAST,
    MAY_HAVE_GONE_ON,
    MISSES,
    NEVER_GOT_PAST,
    OF_THE_SET_UP,
    OFTEN_WARNED_OF,
    THE_END,
    after_the_troubles,
    among_several,
    by_the_ending,
    doubted,
    ends_in_normal_work,
    error_before_the_copy,
    has_failed,
    if_edited_meanwhile,
    last_error,
    weighed,
    with_other_files,
    without_probes,
    without_side_issues,
    works_on,
)
from rules.paste.shared_output import by_the_last_run
from rules.paste.tracebacks import CHAINS, tracebacks
from rules.paste.translations import in_english
from rules.text.patterns import compiled
from rules.text.secrets import redact
from rules.text.units import clip

_LONGEST_LINE = 2000
_LED_TO_IT = 12  # lines before a fatal error
_WENT_ON = 50  # lines after it
_WARNED_ON = 5  # different warnings after it
_RELAYED_WITHIN = 200  # lines
_FEWEST_OF_A_FILE = 8  # lines; fewer are a message, which any program on any computer may have printed
_OF_A_SCRIPT = (
    r"(?m-i)^(?:[\w./+-]+: line \d+: |\S+\.(?:sh|exe): ?\d+: |(?:Sys)?Error in <T|\[E::\w+\] "
    r"|(?:[a-z./-][\w./+-]*(?: \(child\))?:|\[[a-z]\w+\])"
    r" .*(?:No such file or directory|Permission denied|cannot find or open))"
)
_REFUSES = re.compile(r": (?:illegal|invalid|unrecognized|unknown) option")
_ENDS_IN_A_STACK = r"\n\s+at [\w.$/<>]+\(.*\s*\z"
_WINDS_UP = ("wandb:", "srun:", "slurmstepd")  # they speak after the program has died
_OF_THE_CALL = {"command-not-found", "output-path-missing"}  # which only the calls tell from a missing input
_NO_MODULE = "stderr-python-module"
_UNSET = "stderr-variable-unset"
_STOPS_IT = {"memory-exceeded", "runtime-exceeded", "disk-full", "quota-exceeded", "job-crashed", "missing-library"}
_ENDS_ANY_JOB = {"memory-exceeded", "runtime-exceeded"}
_NEVER_PASSES = {"windows-line-endings", "disk-full", "quota-exceeded", "proxy-expired", "cvmfs-unavailable"}
_IN_THE_LOG = {"memory-exceeded", "runtime-exceeded", "job-crashed"}
_GPU_MEMORY = "stderr-gpu-memory"
_SEND_THE_LOG = "Send me its event log too, which shows what it used and how it ended."
_EXIT_CODE_HIDES_IT = "Its exit code is 0 because its script went on after the error. Put set -e at the top."


def findings_of_job(rulebook: Rulebook, stderr: str, job: Job) -> list[Finding]:
    return findings_of_output(rulebook, clean(stderr), job, asked=True)


def findings_of_output(
    rulebook: Rulebook, text: str, job: Job | None, *, asked: bool, is_a_file: bool = False
) -> list[Finding]:
    """Someone who has `asked` the bot about a program's output is asking about a job. Others may not be."""
    text = in_english(text)
    read = partial(_findings, rulebook, job=job, asked=asked, is_a_file=is_a_file)
    found = without_side_issues(read(text))
    if not found or job or any(each.jobs or each.rule in rulebook.own for each in found) or is_a_daemons_log(text):
        return found
    if (unprobed := without_probes(text)) != text and (own := read(unprobed)):
        found, text = without_side_issues(own), unprobed
    found = by_the_last_run(found, text, read)
    return _marking_the_passed(found, text, read) if is_a_file else found


def _marking_the_passed(found: list[Finding], text: str, read: Callable[[str], list[Finding]]) -> list[Finding]:
    """Only errors that are in doubt already. Whoever pastes a few lines of a file has picked the error out."""
    if any(each.confidence != "guess" or each.cause in NEVER_GOT_PAST for each in found):
        return found
    lines = [clip(line, _LONGEST_LINE) for line in _the_end(text).split("\n") if line.strip()]
    if not ends_in_normal_work(lines) or (
        len(lines) > _WENT_ON and read("\n".join(after_the_troubles(lines)[-THE_END:]))
    ):
        return found
    return [doubted(each, GOT_PAST) for each in found]


def _findings(rulebook: Rulebook, text: str, job: Job | None, *, asked: bool, is_a_file: bool) -> list[Finding]:
    plain = findings_in_clean(rulebook, text, job)
    if is_a_file and not job:  # nobody picked the warning out to ask about it
        plain = [each for each in plain if each.check != A_WARNING]
    if not (asked or job or any(not is_vague(each) for each in plain)):
        return plain
    lines = [clip(line, _LONGEST_LINE) for line in _the_end(text).split("\n") if line.strip()]
    is_whole = (asked and is_a_file) or len(lines) >= _FEWEST_OF_A_FILE
    if errors := sorted([*tracebacks(lines), *reported_errors(lines)], key=lambda error: error.lines.start):
        errors = [with_signal(error, lines) for error in errors]
        last = _last_fatal(errors)
        others = {number for error in errors if error is not last for number in error.lines}
        tail = lines[last.lines.stop - last.runs_on :] if last else []
        lines = ["" if number in others or is_in_passing(line) else line for number, line in enumerate(lines)]
        lasting = [each for each in plain if each.cause in _NEVER_PASSES or each.rule in rulebook.own or each.jobs[1:]]
        rest = "\n".join(lines)
        found = _story(rulebook, lines, last, job, tail) if last else findings_in_clean(rulebook, rest, job)
        if not (last or found) and (words := last_error([*filter(None, lines)], is_whole=is_whole)):
            found = [_named(rulebook, FatalError("unmarked", words, range(0), ()), job)]
        if last and found and found[0].cause == "input-missing" and (death := _death_before(last, errors, lines)):
            found[0] = after_a_failed_step(found[0], clip(redact(death), 200))
        found = root_cause_first(rulebook, [*found, *lasting])
        went_on = last and last.kind == "pip" and not job
        return _with_next_step(among_several(rulebook, found, lines) if went_on else found, job)
    if is_a_daemons_log(text) or (is_from_elsewhere(text) and not job):
        return plain
    lines = [*with_warnings_marked(lines)]
    said = [line for line in lines if not is_in_passing(line)]
    if len(said) < len(lines) and (job or is_whole) and len(text) <= 2 * EACH_END:
        unwarned = {each.cause for each in findings_in_clean(rulebook, "\n".join(said), job)}
        plain = [each for each in plain if each.cause in unwarned or not _may_pass(rulebook, each)]
    if not job and compiled(_OF_A_SCRIPT).search("\n".join(said)):
        plain = _as_a_jobs(rulebook, "\n".join(said), plain)
    elif plain and not job:
        return by_the_ending(rulebook, weighed(rulebook, plain, lines, job), lines, job) if is_a_file else plain
    if not plain and (words := last_error(lines, is_whole=is_whole)):
        known = findings_in_clean(rulebook, "\n".join(said[-THE_END:]), job, presumed=True)
        plain = known or [_named(rulebook, FatalError("unmarked", words, range(0), ()), job)]
    plain = by_the_ending(rulebook, weighed(rulebook, plain, lines, job), lines, job)
    plain = [with_other_files(rulebook, each, said) for each in plain]
    if words := error_before_the_copy(plain, said):
        known = findings_in_clean(rulebook, words, presumed=True)
        plain = known or [_named(rulebook, FatalError("unmarked", words, range(0), ()), job)]
    plain = plain if job else among_several(rulebook, plain, said)
    return _with_next_step([if_edited_meanwhile(each, said) for each in plain], job)


def _the_end(text: str) -> str:
    """As much as is read in full. A Java stack whose message is longer than that keeps its first line."""
    start = max(0, len(text) - 2 * EACH_END)
    head = text.rfind(UNCAUGHT)
    if not (0 <= head < start and compiled(_ENDS_IN_A_STACK).search(text[-_LONGEST_LINE:])):
        return text[start:]
    first_line = text[head : head + _LONGEST_LINE].partition("\n")[0]
    return "\n".join([first_line, *text[start:].split("\n")[1:]])


def _may_pass(rulebook: Rulebook, finding: Finding) -> bool:
    return (finding.cause in OFTEN_WARNED_OF or finding.rule == _GPU_MEMORY) and finding.rule not in rulebook.own


def _as_a_jobs(rulebook: Rulebook, text: str, plain: Sequence[Finding]) -> list[Finding]:
    """A rule that knows a line wherever it stands says more than one that needs to presume a job."""
    exact = {each.evidence: each for each in plain if rulebook.by_id[each.rule].stands_alone}
    presumed = findings_in_clean(rulebook, text, presumed=True)
    twins = ((each, exact.get(each.evidence, each)) for each in presumed)
    found = [
        each if each.cause == twin.cause or twin.rule in rulebook.by_id[each.rule].beats else twin
        for each, twin in twins
    ]
    return root_cause_first(rulebook, [*found, *(each for each in plain if not (found and is_vague(each)))])


def _last_fatal(errors: Sequence[FatalError]) -> FatalError | None:
    fatal = [error for error in errors if not error.survived]
    if not fatal:
        return None
    first_hand = [error for error in fatal if not (error.relayed or error.in_a_thread)]
    first_hand = first_hand or [error for error in fatal if not error.relayed or error.signal]
    near = first_hand and fatal[-1].lines.start - first_hand[-1].lines.stop <= _RELAYED_WITHIN
    last = first_hand[-1] if near else fatal[-1]
    if last.kind == "compiler":  # its later errors follow from its first
        last = next(error for error in fatal if error.kind == "compiler")
    of_one_report = [error for error in fatal if error.lines.start == last.lines.start]
    return max(of_one_report, key=lambda error: error.lines.stop)


def _death_before(last: FatalError, errors: Sequence[FatalError], lines: Sequence[str]) -> str:
    """The words with which another program of the job died shortly before, if it did not miss a file too."""
    near = range(max(0, last.lines.start - _LED_TO_IT), last.lines.start)
    fatal = (each for each in errors if not (each.survived or each.relayed))
    others = [each for each in fatal if each.lines.stop - each.runs_on - 1 in near]
    program = last.calls[:2]
    deaths = [each.words for each in others if each.calls[:2] != program and not _is_chained(each, lines)]
    deaths += [lines[number] for number in near if DIES.search(lines[number]) or _REFUSES.search(lines[number])]
    return next((each for each in deaths if not MISSES.search(each)), "")


def _is_chained(error: FatalError, lines: Sequence[str]) -> bool:
    return any(line.startswith(CHAINS) for line in lines[error.lines.stop : error.lines.stop + 1])


def _story(
    rulebook: Rulebook, lines: Sequence[str], error: FatalError, job: Job | None, tail: Sequence[str]
) -> list[Finding]:
    """`tail` is all that follows the error, with the warnings and other errors that are blank in `lines`."""

    def shown_by(part: Sequence[str]) -> list[Finding]:
        found = findings_in_clean(rulebook, "\n".join(part), job, presumed=True)
        return [each for each in found if not _says_only_that_it_failed(rulebook, each)]

    # Runs may share a file. What one prints both before the error and after it is how they start, and no part of it.
    above = [*filter(None, lines[: error.lines.start])]
    again = set(above).intersection(lines[error.lines.start + 1 :]).difference(error.message[:1])
    error = replace(error, message=tuple(line for line in error.message if line not in again))
    own = shown_by(error.message)
    if error.calls and (not own or is_vague(own[0]) or own[0].cause == "input-missing"):
        whole = [*error.calls, *error.message]
        own = [each for each in shown_by(whole)[:1] if each.cause in _OF_THE_CALL or each.rule == _UNSET] or own
        own = own or [*filter(is_vague, findings_in_clean(rulebook, "\n".join(whole)))]
        own = [each for each in own if not _says_only_that_it_failed(rulebook, each)]
    elif own and own[0].rule == _NO_MODULE:  # the last call shows whether a package wanted it
        own = [each for each in shown_by([*error.calls[-2:], *error.message]) if each.rule == _NO_MODULE] or own
        own[0] = if_its_own_package(own[0], error.words, error.calls)
    before = [line for line in above[-_LED_TO_IT:] if line not in again]
    after = [*filter(None, lines[error.lines.stop :])]
    went_on = sum(not line.startswith(_WINDS_UP) for line in after) > (0 if error.in_a_thread else _WENT_ON)
    went_on = went_on or works_on(above, tail)
    went_on = went_on or sum(map(is_in_passing, tail)) > _WENT_ON or len({*filter(is_a_warning, tail)}) > _WARNED_ON
    if went_on and (stops := [each for each in shown_by(after[-THE_END:]) if each.cause in _ENDS_ANY_JOB]):
        return stops
    # A kill explains a failure that is only passed on. It is read alone, or a file missed since would hide it.
    if error.relayed and (kills := [each for each in shown_by(after[-1:]) if each.cause == "memory-exceeded"]):
        return kills
    if not own or own[0].cause == "job-crashed":
        own = [_named(rulebook, error, job, went_on=went_on and not has_failed(job))]
    if went_on and not error.signal and own[0].confidence != "guess":
        own[0] = replace(own[0], confidence="likely" if has_failed(job) else "guess", check=MAY_HAVE_GONE_ON)
        if words := last_error(after, is_whole=True):
            own.insert(0, _named(rulebook, FatalError("unmarked", words, range(0), ()), job))
    own[0], earlier = _with_what_led_to_it(own[0], error, above, before, shown_by)
    later = [each for each in shown_by(after) if each.cause in _STOPS_IT or error.relayed or went_on]
    if error.kind == "pip" and (others := [each for each in shown_by(after) if each.cause != "python-import"]):
        return [*earlier, *others]  # the script went on, and failed for another reason
    return [*own, *earlier, *later]


def _with_what_led_to_it(
    own: Finding, error: FatalError, above: Sequence[str], before: Sequence[str], shown_by: Read
) -> tuple[Finding, list[Finding]]:
    """The fatal error's finding with hints of what may be why, and the earlier errors that are findings themselves."""
    earlier = shown_by(before)
    if (own.cause in OF_THE_SET_UP or error.may_be_of_the_version) and (step := failed_set_up(above, shown_by)):
        return with_set_up(own, step), [each for each in earlier if each.cause not in {*OFTEN_WARNED_OF, "exec-format"}]
    if own.cause == "input-missing":  # the file that the program names is the one to speak of
        hints = [MAY_BE_WHY + each.summary for each in earlier if each.cause == "command-not-found"]
        earlier = [each for each in earlier if each.cause != "command-not-found" and each.rule != own.rule]
        return replace(own, advice=(*own.advice, *hints)), earlier
    if own.cause in OF_THE_SET_UP or error.relayed or error.topic == "function":  # R's require() only warns
        return own, earlier
    # A program that ran far enough to fail by itself had got past what its set-up lacked.
    earlier = [each for each in earlier if each.cause not in OF_THE_SET_UP]
    if error.kind == "script" or not (missed := [each for each in earlier if each.cause in OFTEN_WARNED_OF]):
        return own, earlier
    programs = [] if error.is_in_the_code else shown_by([line for line in before if not is_the_scripts(line)])
    passed = [each for each in missed if each.cause not in {other.cause for other in programs}]
    hints = [] if error.is_in_the_code else [MAY_BE_WHY + each.summary for each in passed]
    return replace(own, advice=(*hints, *own.advice)), [each for each in earlier if each not in passed]


def _says_only_that_it_failed(rulebook: Rulebook, finding: Finding) -> bool:
    return finding.cause == "program-error" and rulebook.by_id[finding.rule].catch_all


def _named(rulebook: Rulebook, error: FatalError, job: Job | None, *, went_on: bool = False) -> Finding:
    words, place = (redact(text) for text in (error.words, error.place))
    jobs = [job] if job else []
    if error.signal:
        return rulebook.finding("stderr-child-died", jobs, signal=error.signal, error=clip(words, 300))
    finding = rulebook.finding(
        "stderr-fatal-error",
        jobs,
        kind=error.kind,
        error=clip(words, 300),
        place=place[:300],
        topic=error.topic,
        package=error.package[:100],
        went_on=went_on,
    )
    return replace(finding, confidence="guess") if error.kind == "unmarked" else finding


def _with_next_step(findings: list[Finding], job: Job | None) -> list[Finding]:
    if not findings:
        return []
    first, step = findings[0], []
    if job and job.ad.integer("ExitCode") == 0 and not job.in_queue and not is_vague(first):
        step = [_EXIT_CODE_HIDES_IT]
    elif not first.jobs and first.cause in _IN_THE_LOG and first.rule != _GPU_MEMORY:
        step = [_SEND_THE_LOG]
    return [replace(first, advice=(*first.advice, *step)), *findings[1:]]
