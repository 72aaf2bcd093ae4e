"""A job's output: finds its fatal errors, or else weighs those of its script."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Job
from rules.paste.clean import clean
from rules.paste.earlier_steps import after_a_failed_step, after_pip_failed
from rules.paste.fatal_story import death_before, fatal_errors, last_fatal, story, unmarked
from rules.paste.languages import UNCAUGHT
from rules.paste.last_words import last_error
from rules.paste.messages import A_WARNING
from rules.paste.missing_files import error_before_the_copy, if_edited_meanwhile, with_other_files, without_side_issues
from rules.paste.noise import is_in_passing, with_warnings_marked
from rules.paste.other_systems import is_from_elsewhere, other_batch_system
from rules.paste.passages import EACH_END, is_a_daemons_log
from rules.paste.ranking import is_vague, root_cause_first
from rules.paste.reader import Reader
from rules.paste.script_output import OFTEN_WARNED_OF, among_several, by_the_ending, weighed, without_probes
from rules.paste.shared_output import by_the_last_run
from rules.paste.signs import THE_END
from rules.paste.translations import in_english
from rules.paste.verdict import judged
from rules.text.patterns import compiled
from rules.text.secrets import redact
from rules.text.units import clip

_LONGEST_LINE = 2000
_FEWEST_OF_A_FILE = 8  # lines; fewer are a message, which any program on any computer may have printed
_OF_A_SCRIPT = (
    r"(?m-i)^(?:[\w./+-]+: line \d+: |\S+\.(?:sh|exe): ?\d+: |(?:Sys)?Error in <T|\[E::\w+\] "
    r"|(?:[a-z./-][\w./+-]*(?: \(child\))?:|\[[a-z]\w+\])"
    r" .*(?:No such file or directory|Permission denied|cannot find or open))"
)
_ENDS_IN_A_STACK = r"\n\s+at [\w.$/<>]+\(.*\s*\z"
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
    reader = Reader(rulebook, job, None if job else other_batch_system(text))
    read = partial(_findings, reader, asked=asked, is_a_file=is_a_file)
    found = without_side_issues(read(text))
    if not found or job or any(each.jobs or each.rule in rulebook.own for each in found) or is_a_daemons_log(text):
        return found
    if (unprobed := without_probes(text)) != text and (own := read(unprobed)):
        found, text = without_side_issues(own), unprobed
    found = by_the_last_run(found, text, read)
    # Whoever pastes a few lines of a file has picked the error out.
    return judged(found, _last_lines(text), read) if is_a_file else found


def _findings(reader: Reader, text: str, *, asked: bool, is_a_file: bool) -> list[Finding]:
    job, plain = reader.job, reader.read(text)
    if is_a_file and not job:  # nobody picked the warning out to ask about it
        plain = [each for each in plain if each.check != A_WARNING]
    if not (asked or job or any(not is_vague(each) for each in plain)):
        return plain
    lines = _last_lines(text)
    is_whole = (asked and is_a_file) or len(lines) >= _FEWEST_OF_A_FILE
    if errors := fatal_errors(lines):
        last = last_fatal(errors)
        others = {number for error in errors if error is not last for number in error.lines}
        tail = lines[last.lines.stop - last.runs_on :] if last else []
        lines = ["" if number in others or is_in_passing(line) else line for number, line in enumerate(lines)]
        lasting = [
            each for each in plain if each.cause in _NEVER_PASSES or each.rule in reader.rulebook.own or each.jobs[1:]
        ]
        rest = "\n".join(lines)
        found = story(reader, lines, last, tail) if last else reader.read(rest)
        if not (last or found) and (words := last_error([*filter(None, lines)], is_whole=is_whole)):
            found = [unmarked(reader, words)]
        if last and found and found[0].cause == "input-missing" and (death := death_before(last, errors, lines)):
            found[0] = after_a_failed_step(found[0], clip(redact(death), 200))
        pips = [error.words for error in errors if error.kind == "pip"]
        if last and pips and last.kind == "Python" and found and found[0].cause == "python-import":
            found[0] = after_pip_failed(found[0], clip(redact(pips[0]), 200))
        found = root_cause_first(reader.rulebook, [*found, *lasting])
        went_on = last and last.kind == "pip" and not job
        return _with_next_step(reader, among_several(reader, found, lines) if went_on else found)
    if is_a_daemons_log(text) or (is_from_elsewhere(text) and not job):
        return plain
    lines = [*with_warnings_marked(lines)]
    said = [line for line in lines if not is_in_passing(line)]
    if len(said) < len(lines) and (job or is_whole) and len(text) <= 2 * EACH_END:
        unwarned = {each.cause for each in reader.read("\n".join(said))}
        plain = [each for each in plain if each.cause in unwarned or not _may_pass(reader, each)]
    if not job and compiled(_OF_A_SCRIPT).search("\n".join(said)):
        plain = _as_a_jobs(reader, "\n".join(said), plain)
    elif plain and not job:
        return by_the_ending(reader, weighed(reader, plain, lines), lines) if is_a_file else plain
    if not plain and (words := last_error(lines, is_whole=is_whole)):
        known = reader.shown_by(said[-THE_END:])
        plain = known or [unmarked(reader, words)]
    plain = by_the_ending(reader, weighed(reader, plain, lines), lines)
    plain = [with_other_files(reader, each, said) for each in plain]
    if words := error_before_the_copy(plain, said):
        known = reader.shown_by([words])
        plain = known or [unmarked(reader, words)]
    plain = plain if job else among_several(reader, plain, said)
    return _with_next_step(reader, [if_edited_meanwhile(each, said) for each in plain])


def _last_lines(text: str) -> list[str]:
    return [clip(line, _LONGEST_LINE) for line in _the_end(text).split("\n") if line.strip()]


def _the_end(text: str) -> str:
    """As much as is read in full. A Java stack whose message is longer than that keeps its first line."""
    start = max(0, len(text) - 2 * EACH_END)
    head = text.rfind(UNCAUGHT)
    if not (0 <= head < start and compiled(_ENDS_IN_A_STACK).search(text[-_LONGEST_LINE:])):
        return text[start:]
    first_line = text[head : head + _LONGEST_LINE].partition("\n")[0]
    return "\n".join([first_line, *text[start:].split("\n")[1:]])


def _may_pass(reader: Reader, finding: Finding) -> bool:
    return (finding.cause in OFTEN_WARNED_OF or finding.rule == _GPU_MEMORY) and finding.rule not in reader.rulebook.own


def _as_a_jobs(reader: Reader, text: str, plain: Sequence[Finding]) -> list[Finding]:
    """A rule that knows a line wherever it stands says more than one that needs to presume a job."""
    exact = {each.evidence: each for each in plain if reader.rulebook.by_id[each.rule].stands_alone}
    presumed = reader.shown_by([text])
    twins = ((each, exact.get(each.evidence, each)) for each in presumed)
    found = [
        each if each.cause == twin.cause or twin.rule in reader.rulebook.by_id[each.rule].beats else twin
        for each, twin in twins
    ]
    return root_cause_first(reader.rulebook, [*found, *(each for each in plain if not (found and is_vague(each)))])


def _with_next_step(reader: Reader, findings: list[Finding]) -> list[Finding]:
    if not findings:
        return []
    job, first, step = reader.job, findings[0], []
    if job and job.ad.integer("ExitCode") == 0 and not job.in_queue and not is_vague(first):
        step = [_EXIT_CODE_HIDES_IT]
    elif not (first.jobs or reader.system) and first.cause in _IN_THE_LOG and first.rule != _GPU_MEMORY:
        step = [_SEND_THE_LOG]
    return [replace(first, advice=(*first.advice, *step)), *findings[1:]]
