"""An error that only tells how another process ended: a launcher's, a pool's, or that of a script which ran a tool."""

import re
from collections.abc import Sequence
from dataclasses import replace
from signal import Signals, strsignal

from rules.paste.fatal_error import FatalError

_LONGEST_REPORT = 300  # lines; PyTorch's has six for each rank
_ROOT_CAUSE = "Root Cause (first observed failure)"
_SHELL_SIGNAL = 128
_NAMED = re.compile(r"(?:died with <Signals\.|terminated with signal |exit codes of the workers are \{)(SIG[A-Z]+)")
_DESCRIBED = re.compile(r"is killed by signal: ([A-Z][a-z ]{1,40})")
_NUMBERED = re.compile(r"(?:non-zero exit status|terminated with exit code|\bexitcode {0,3}:) (-?\d{1,3})\b")
_BY_DESCRIPTION = {strsignal(each): each.value for each in Signals}
# A process that dies of these prints no traceback, so those of its peers only follow from its death.
_SILENT = {Signals.SIGSEGV, Signals.SIGBUS, Signals.SIGILL, Signals.SIGFPE, Signals.SIGKILL}
_FATAL = {*_SILENT, Signals.SIGABRT, Signals.SIGTERM}


def with_signal(error: FatalError, lines: Sequence[str]) -> FatalError:
    """With the signal that it says the other process died of, if any."""
    report = "\n".join(error.message)
    if "ChildFailedError" in error.words:
        report = "\n".join(lines[error.lines.start : error.lines.stop + _LONGEST_REPORT])
        report = report.partition(_ROOT_CAUSE)[2] or report
    number = _signal(report)
    return replace(error, signal=number, relayed=number not in _SILENT) if number in _FATAL else error


def _signal(report: str) -> int:
    if named := _NAMED.search(report):
        return Signals.__members__.get(named[1], 0)
    if described := _DESCRIBED.search(report):
        return _BY_DESCRIPTION.get(described[1], 0)
    status = int(numbered[1]) if (numbered := _NUMBERED.search(report)) else 0
    return -status if status < 0 else max(0, status - _SHELL_SIGNAL)
