"""The error that output ends with, where no language has a form for it."""

import re
from collections.abc import Sequence

from rules.paste.noise import is_in_passing, without_harmless, without_warnings
from rules.paste.other_systems import speaking_batch_system
from rules.paste.passages import Passage
from rules.paste.signs import (
    THE_END,
    WINDS_UP,
    ends_well,
    shows_work,
)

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
    r"|.{0,2000}\b(?:returned(?: a)?|exited with) non-zero (?:exit )?(?:code|status):? [1-9]"
    r"|(?:\[\w{1,40}\]|\w{1,40} \w{1,40}:) fail(?:ed)? to \w|\w{1,20} fatal +: |GPUassert: |CUDA error\b"
    r"|(?i:an? (?:\w{1,20} )?error (?:has )?occurred|error termination|\w{1,20} (?:stopped|terminated) due to)"
    r"|(?:Invalid|Wrong|Incorrect|Not enough|Too (?:few|many)|Missing|Unknown) (?:\w{1,20} ){0,2}(?:argument|option)"
    r"|.{1,300}:\d+: (?:fatal )?error: |(?:Undefined|Unrecognized) function |.{0,200}: No such file or directory$"
)
_A_PROGRAMS_ERROR = re.compile(
    r"[\w./+-]{1,300}: (?:line \d+: (?!warning)|(?:fatal )?error: |fatal: |Error is not recoverable|Exiting with fail)"
    r"|g?awk: .{1,300}: fatal: |sed: (?:-e expression #|file \S+ line )\d"
    r"|gzip: .{1,300}: (?:not in gzip format|unexpected end of file)"
)
# The lines under an error: its stack, the source that it quotes, and a tool's word that it gives up.
_FOLLOWS = re.compile(
    r"\s+at \S|Node\.js v|\s+\d* ?\| |compilation terminated|MATLAB:\w"
    r"|tar: (?:Child returned|Error is not|Exiting with)|collect2: |ERROR conda\.cli"
    r"|OpenBLAS .{0,40}RLIMIT_NPROC"
)
_GOES_ON = re.compile(
    r"(?i)\b(?:continuing|ignor(?:ed|ing)|skipp(?:ed|ing)|falling back|retrying|instead|disabling|converting to"
    r"|(?:using|defaulting to) (?:the )?default)\b"
    # A thing that is there already, a chore, and a shell's test, which is only false.
    r"|(?:mkdir|ln): .*exists|already exists and|^(?:rm|rmdir|stty|tput|tset): |ulimit: .*cannot modify"
    r"|: (?:kill|unalias|bind|\[): |set terminal process|no job control|Broken pipe"
    # What a job does without: a desktop, a notebook, a name and a repository.
    r"|\b(?:dbus|X server|no display|libGL|fonts?|notebook|comm target)\b|init server|find name for"
    r"|find image .* locally|not a git repository|No names found|\.gitconfig|^wandb: "
    # ROOT only returns from these.
    r"|<(?:TCling|TList|TH\w+|TGraph\w*|TPad|TCanvas|TROOT)::|::SetBranch|ERROR:Eval"
    r"|error ?[:=] ?-?\d[\d.e+-]{0,30} ?%?$|to converge"  # a result
)
# Errors that tools follow with some lines of explanation.
_EXPLAINS_ITSELF = re.compile(r"fatal: (?!destination path)|[A-Z]\w{1,80}Error: \S|Could not override ")
# Other programs' errors have lines after them too, but so do those that a program gets past.
_STATES_AN_ERROR = re.compile(r"(?:ERROR|FATAL|Error|Fatal [eE]rror)(?: ?: ?\S| in call to | executing | on | Flags )")
_ANOTHER_PROGRAM = re.compile(r"\[[A-Z][a-z]\w{1,40}\] (?!.*(?i:error|fail|fatal))")
_A_HEADING = re.compile(r"(?:Fatal )?(?:[eE]rror|ERROR):\s*$")


def last_error(lines: Sequence[str], *, is_whole: bool) -> str:
    """The line that ends the output, if it reads as an error. It takes less to say so of a whole file."""
    end = [line for line in reversed(lines[-THE_END:]) if not WINDS_UP.match(line)]
    above = next((line for line in end if not _FOLLOWS.match(line)), "")
    explained = _explained(lines[-THE_END:]) if is_whole and not ends_well(lines) else ""
    errors = (_as_an_error(line, is_whole=is_whole) for line in (above, *end[:1], explained))
    return next(filter(None, errors), "")


def _explained(end: Sequence[str]) -> str:
    """The last error that has only its explanation after it."""
    for number, line in reversed([*enumerate(end)]):
        after = end[number + 1 :]
        words = f"{line} {after[0]}" if after and _A_HEADING.match(line) else line
        if any(_ANOTHER_PROGRAM.match(each) or (is_in_passing(each) and _GOES_ON.search(each)) for each in after):
            break
        if _EXPLAINS_ITSELF.match(words) or (_STATES_AN_ERROR.match(words) and not shows_work(after)):
            return words
    return ""


def _as_an_error(last: str, *, is_whole: bool) -> str:
    is_an_error = _A_PROGRAMS_ERROR.match(last) or (is_whole and _AN_ERROR.match(last))
    if not is_an_error or is_in_passing(last) or speaking_batch_system(last) or _GOES_ON.search(last):
        return ""
    return last if without_warnings(without_harmless(Passage((last,)))).text == last else ""
