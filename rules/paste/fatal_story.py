"""Output read as a story: the last fatal error counts, with what led straight to it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.model.finding import Finding
from rules.paste.earlier_steps import (
    MAY_BE_WHY,
    Read,
    failed_set_up,
    if_its_own_package,
    is_the_scripts,
    with_set_up,
)
from rules.paste.fatal_error import FatalError
from rules.paste.languages import reported_errors
from rules.paste.last_words import last_error
from rules.paste.launchers import with_signal
from rules.paste.messages import findings_in_clean
from rules.paste.noise import is_a_warning, is_in_passing
from rules.paste.ranking import is_vague
from rules.paste.reader import MAY_HAVE_GONE_ON, Reader
from rules.paste.script_output import (
    OF_THE_SET_UP,
    OFTEN_WARNED_OF,
)
from rules.paste.signs import DIES, MISSES, THE_END, works_on
from rules.paste.tracebacks import CHAINS, tracebacks
from rules.text.secrets import redact
from rules.text.units import clip

_LED_TO_IT = 12  # lines before a fatal error
_WENT_ON = 50  # lines after it
_WARNED_ON = 5  # different warnings after it
_RELAYED_WITHIN = 200  # lines
_REFUSES = re.compile(r": (?:illegal|invalid|unrecognized|unknown) option")
_WINDS_UP = ("wandb:", "srun:", "slurmstepd")  # they speak after the program has died
_OF_THE_CALL = {"command-not-found", "output-path-missing"}  # which only the calls tell from a missing input
_OF_ANOTHER_STEP = {"command-not-found", "python-import"}
_NO_MODULE = "stderr-python-module"
_UNSET = "stderr-variable-unset"
_STOPS_IT = {"memory-exceeded", "runtime-exceeded", "disk-full", "quota-exceeded", "job-crashed", "missing-library"}
_ENDS_ANY_JOB = {"memory-exceeded", "runtime-exceeded"}


def fatal_errors(lines: Sequence[str]) -> list[FatalError]:
    errors = sorted([*tracebacks(lines), *reported_errors(lines)], key=lambda error: error.lines.start)
    return [with_signal(error, lines) for error in errors]


def last_fatal(errors: Sequence[FatalError]) -> FatalError | None:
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


def death_before(last: FatalError, errors: Sequence[FatalError], lines: Sequence[str]) -> str:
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


def story(reader: Reader, lines: Sequence[str], error: FatalError, tail: Sequence[str]) -> list[Finding]:
    """`tail` is all that follows the error, with the warnings and other errors that are blank in `lines`."""

    def shown_by(part: Sequence[str]) -> list[Finding]:
        found = reader.shown_by(part)
        return [each for each in found if not _says_only_that_it_failed(reader, each)]

    # Runs may share a file. What one prints both before the error and after it is how they start, and no part of it.
    above = [*filter(None, lines[: error.lines.start])]
    again = set(above).intersection(lines[error.lines.start + 1 :]).difference(error.message[:1])
    error = replace(error, message=tuple(line for line in error.message if line not in again))
    own = shown_by(error.message)
    if error.kind == "pip" and "requirements" not in error.words:  # a file of its own, which it was unpacking
        own = [each for each in own if each.cause != "input-missing"]
    if error.calls and (not own or is_vague(own[0]) or own[0].cause == "input-missing"):
        whole = [*error.calls, *error.message]
        own = [each for each in shown_by(whole)[:1] if each.cause in _OF_THE_CALL or each.rule == _UNSET] or own
        own = own or [*filter(is_vague, findings_in_clean(reader.rulebook, "\n".join(whole)))]
        own = [each for each in own if not _says_only_that_it_failed(reader, each)]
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
        own = [_named(reader, error, went_on=went_on and not reader.has_failed)]
    if went_on and not error.signal and own[0].confidence != "guess":
        own[0] = replace(own[0], confidence="likely" if reader.has_failed else "guess", check=MAY_HAVE_GONE_ON)
        if words := last_error(after, is_whole=True):
            own.insert(0, unmarked(reader, words))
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
        hints = [MAY_BE_WHY + each.summary for each in earlier if each.cause in _OF_ANOTHER_STEP]
        earlier = [each for each in earlier if each.cause not in _OF_ANOTHER_STEP and each.rule != own.rule]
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


def _says_only_that_it_failed(reader: Reader, finding: Finding) -> bool:
    return finding.cause == "program-error" and reader.rulebook.by_id[finding.rule].catch_all


def _named(reader: Reader, error: FatalError, *, went_on: bool = False) -> Finding:
    words, place = (redact(text) for text in (error.words, error.place))
    jobs = [reader.job] if reader.job else []
    if error.signal:
        return reader.rulebook.finding("stderr-child-died", jobs, signal=error.signal, error=clip(words, 300))
    finding = reader.rulebook.finding(
        "stderr-fatal-error",
        jobs,
        kind=error.kind,
        error=clip(words, 300),
        place=place[:300],
        topic=error.topic,
        elsewhere=reader.system,
        package=error.package[:100],
        went_on=went_on,
    )
    is_unsure = error.kind == "unmarked" or (finding.cause == "program-error" and error.may_be_from_outside)
    return replace(finding, confidence="guess") if is_unsure else finding


def unmarked(reader: Reader, words: str) -> Finding:
    return _named(reader, FatalError("unmarked", words, range(0), ()))
