"""The last word on a file that came alone. Only its ending can show that an error ended the job."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.model.finding import Finding
from rules.paste.fatal_error import FatalError
from rules.paste.fatal_story import fatal_errors, last_fatal
from rules.paste.last_words import last_error
from rules.paste.noise import is_in_passing
from rules.paste.reader import MAY_HAVE_GONE_ON, doubted
from rules.paste.script_output import FROM_OUTSIDE, NEVER_GOT_PAST, OFTEN_WARNED_OF
from rules.paste.signs import CLEARS_UP, DIES, THE_END, TROUBLE, WINDS_UP, is_alive
from rules.paste.tracebacks import has_own_code
from rules.text.secrets import redact

GOT_PAST = "The output goes on with normal work after this error. The job's event log shows whether it failed."
FOUND_NOTHING = "A script may copy whatever there is. The job's event log shows whether it failed."

_Read = Callable[[str], list[Finding]]

_ENDS_BADLY = re.compile(
    r"(?i:\bexit(?:ed|ing)?(?: with)?[ _-]?(?:exit )?(?:code|status)\W{1,3}[1-9])|CANCELLED|\bKilled\b|^Terminated"
)
_TIDIES = re.compile(r"(?:mv|cp): cannot stat \S*\*|mv: cannot move .*: Directory not empty")
_MISSES = re.compile(r"No such file|: (?:command )?not found|Permission denied")
_UNMARKED = "stderr-fatal-error"
_OPENING, _ROUTINE = 16, 5  # characters; lines
_KILLS = {*FROM_OUTSIDE, "memory-exceeded"}
# Signs of life that it takes. A progress bar is drawn once more as its program dies, and a kill takes a while.
_AFTER_A_STEP, _AFTER_A_CATCH, _AFTER_A_PROGRAM, _AFTER_A_KILL = 1, 2, 3, 30
_LAST_WORDS = 3  # lines
_MAY_BE_A_WRITE = "If the program writes that file, it is the folder that is missing: make it first, with mkdir -p."
_WAS_CAUGHT = "The program caught this error and printed more, so it may have got past it."
_IN_A_PACKAGE = "A package caught this error, and none of its calls is in your code, so the job may have gone on."
_NOT_AT_THE_END = "The output does not end with this error, so it may not be what ended the job."


def judged(found: list[Finding], lines: Sequence[str], read: _Read) -> list[Finding]:
    if not found:
        return []
    errors = [error for error in fatal_errors(lines) if not error.survived]
    last = last_fatal(errors)
    if _went_on(found, lines, errors, read) or (not last and _is_routine(found, lines)):
        words = (redact(last.words),) if last else ()
        return [doubted(replace(each, evidence=each.evidence or words), GOT_PAST) for each in found]
    if not errors and _only_tidied_up(found, lines):
        return [doubted(each, FOUND_NOTHING) for each in found]
    why = "" if found[0].confidence == "guess" else _doubt(found[0], lines, last, read)
    return [doubted(found[0], why), *(replace(each, confidence="guess") for each in found[1:])] if why else found


def _went_on(found: Sequence[Finding], lines: Sequence[str], errors: Sequence[FatalError], read: _Read) -> bool:
    """Whether the file ends in normal work, with nothing amiss in it."""
    if any(each.cause in NEVER_GOT_PAST and not each.past for each in found) or any(map(DIES.search, lines)):
        return False
    needed = _signs_needed({each.cause for each in found}, errors)
    alive = [number for number, line in enumerate(lines) if is_alive(line)]
    starts = [alive[-needed]] if len(alive) >= needed else []
    # Where it is in doubt already, any other output will do.
    fewest = max(needed, _LAST_WORDS)
    if all(map(_is_in_doubt, found)) and not any(map(CLEARS_UP.search, lines[-fewest:])):
        starts.append(len(lines) - fewest)
    last_death = max((error.lines.stop - error.runs_on for error in errors), default=0)
    return any(start >= last_death and _is_calm(lines[start:], read) for start in starts)


def _signs_needed(causes: set[str], errors: Sequence[FatalError]) -> int:
    if causes & FROM_OUTSIDE:
        return _AFTER_A_KILL
    if errors and errors[-1].was_caught:
        return _AFTER_A_CATCH
    return _AFTER_A_STEP if causes <= OFTEN_WARNED_OF and not errors else _AFTER_A_PROGRAM


def _is_in_doubt(finding: Finding) -> bool:
    """Nothing outlives a kill, so what follows one is another run's."""
    return finding.past or finding.check == MAY_HAVE_GONE_ON or finding.cause in FROM_OUTSIDE


def _is_routine(found: Sequence[Finding], lines: Sequence[str]) -> bool:
    """A program that has printed an error for one item after another does not stop on it."""
    if any(each.rule != _UNMARKED for each in found) or any(map(_ENDS_BADLY.search, lines[-THE_END:])):
        return False
    opening = _from_the_trouble(last_error(lines, is_whole=True))[:_OPENING]
    return bool(opening) and sum(each.startswith(opening) for each in {*map(_from_the_trouble, lines)}) >= _ROUTINE


def _from_the_trouble(line: str) -> str:
    """Without the time or the rank before it."""
    return line[trouble.start() :] if (trouble := TROUBLE.search(line)) else ""


def _only_tidied_up(found: Sequence[Finding], lines: Sequence[str]) -> bool:
    """A script moves whatever matches a pattern, and its program printed other things than errors."""
    troubles = [line for line in lines if TROUBLE.search(line) and not is_in_passing(line)]
    is_of_a_file = all(each.cause in ("input-missing", "output-missing") for each in found)
    return is_of_a_file and 0 < len(troubles) < len(lines) and all(map(_TIDIES.match, troubles))


def _is_calm(ending: Sequence[str], read: _Read) -> bool:
    said = [line for line in ending if not _is_a_chore(line)]
    if any(_ENDS_BADLY.search(line) or _MISSES.search(line) for line in said):
        return False
    return not read("\n".join(line for line in ending if "conda deactivate" not in line))


def _is_a_chore(line: str) -> bool:
    return bool(WINDS_UP.match(line)) or (is_in_passing(line) and not _ENDS_BADLY.search(line))


def _doubt(lead: Finding, lines: Sequence[str], error: FatalError | None, read: _Read) -> str:
    """What keeps the file from proving that this ended the job, and in this way."""
    end = "\n".join([line for line in lines[-2 * THE_END :] if not _is_a_chore(line)][-_LAST_WORDS:])
    ending = read(end)
    if lead.cause not in _KILLS and (kills := [each for each in ending if each.cause in _KILLS]):
        return f"It may have hung after this error, or the error may come from how it ended: {kills[0].summary}"
    if lead.cause in OFTEN_WARNED_OF and not (error or ending or TROUBLE.search(end) or DIES.search(end)):
        return _NOT_AT_THE_END
    if error and error.was_caught and any(map(is_alive, lines[error.lines.stop - error.runs_on :])):
        return _WAS_CAUGHT
    if error and error.was_caught and not has_own_code(error) and lead.cause == "program-error":
        return _IN_A_PACKAGE
    if lead.cause == "input-missing" and error and error.may_be_a_write:
        return _MAY_BE_A_WRITE
    return ""
