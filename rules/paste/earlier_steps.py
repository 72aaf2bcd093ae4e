"""What a job's script failed to do before its program failed. That may be why, but the program's error leads."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.model.finding import Finding
from rules.paste.reader import doubted
from rules.paste.script_output import OF_THE_SET_UP
from rules.paste.signs import SETS_UP
from rules.text.secrets import redact

Read = Callable[[Sequence[str]], list[Finding]]

MAY_BE_WHY = "An error just before it may be why: "
_IF_ITS_OUTPUT = "If that step should have made the file, mend it first. set -e would stop the script there."
_NOT_ACTIVE = "stderr-conda-not-active"
_BY_THE_SCRIPT = re.compile(r"[\w./+-]{1,300}: (?:line )?\d+: |(?:cp|mv|ln|mkdir|cat|chmod|touch|tar|unzip|gzip|sed): ")
_NO_MODULE = re.compile(r"No module named '(\w+)'")
_OWN_FILE = re.compile(r'\s*File "(?![^"]*(?:-packages|/lib/python))([^"]{1,400})"')
_LOOKED_BACK = 200  # lines


def failed_set_up(above: Sequence[str], read: Read) -> Finding | None:
    """The first step that should have set up the job's software, and did not."""
    lines = above[-_LOOKED_BACK:]
    start = next((number for number, line in enumerate(lines) if SETS_UP.search(line)), None)
    found = [] if start is None else read(lines[start : start + 1]) or read(lines[start : start + 2])
    return next((each for each in found if each.cause in {*OF_THE_SET_UP, "input-missing"}), None)


def with_set_up(finding: Finding, step: Finding) -> Finding:
    """A package need not be installed if its environment was never activated."""
    own = () if step.rule == _NOT_ACTIVE and finding.cause in OF_THE_SET_UP else finding.advice
    advice = (MAY_BE_WHY + step.summary, *step.advice, step.check, *own)
    return replace(finding, advice=tuple(filter(None, advice)))


def after_pip_failed(finding: Finding, words: str) -> Finding:
    hint = f"pip failed earlier in this output, which is probably why, so mend that first: {words}"
    return replace(finding, advice=(hint, *finding.advice))


def after_a_failed_step(finding: Finding, words: str) -> Finding:
    """A file that one step misses is often the output of the step that failed before it."""
    first = f"An earlier step failed just before: {words}"
    return replace(doubted(finding, _IF_ITS_OUTPUT), summary=f"{finding.summary} {first}")


def if_its_own_package(finding: Finding, words: str, calls: Sequence[str]) -> Finding:
    """Python looks in the script's folder, and not in those above it."""
    name = _NO_MODULE.search(words)
    files = [file[1] for file in map(_OWN_FILE.match, calls) if file]
    if not (name and files and f"/{name[1]}/" in files[-1]):
        return finding
    above = redact(files[-1].rpartition(f"/{name[1]}/")[0])
    advice = f"The script is inside a folder {name[1]}. If that is the package, add the folder above it to PYTHONPATH"
    return replace(finding, advice=(f"{advice} in the job's script: {above or '/'}. Otherwise install it.",))


def is_the_scripts(line: str) -> bool:
    return bool(_BY_THE_SCRIPT.match(line))
