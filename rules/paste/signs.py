"""How output shows that a program is at work, in trouble or dead."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from rules.paste.noise import is_a_warning, is_in_passing

THE_END = 12  # lines
SHOW_WORK = 3  # lines
DIES = re.compile(
    r"\*\*\* Break \*\*\*|Segmentation fault|\(core dumped\)|line \d+: +\d+ (?:Killed|Aborted)|terminate\(\) detected"
)
TROUBLE = re.compile(r"(?i)error|fail|fatal|cannot|can't|could not|couldn't|unable|no such|not found|denied")
MISSES = re.compile(r"No such file|not found|Permission denied")
# What a script, a timer or a runner prints after its program has ended, however it ended.
WINDS_UP = re.compile(
    r"(?:real|user|sys)\s+\d|[\d.]+user |\d+inputs\+|rm: cannot remove |ls: cannot access |wandb: (?!ERROR)|\++ |\W+$"
)
PROGRESS = re.compile(r"\d%\||\bINFO\b|^Info in <|^\[I \d|\b(?:Epoch|[sS]tep|Iteration) \d")
_ENDS_WELL = re.compile(r"(?i)\b(?:exit (?:status|code):? 0|(?:completed|finished) successfully|^(?:all )?done)\W*$")
_STOPPED = re.compile(r"slurmstepd|^srun:|line \d+: +\d+ Killed")
_STARTS_A_RUN = re.compile(r"wandb: (?:Agent Starting Run|Tracking run)")
# A step that should have set up the job's software, and failed.
SETS_UP = re.compile(
    r"conda (?:environment:|(?:de)?activate')|module\(s\) are unknown|locate a modulefile"
    r"|\b(?:conda|module|activate): (?:command )?not found|^tar.*: Cannot open: No such file"
    r"|\b(?:activate|conda\.sh|thisroot\.sh|setup\w*\.sh|modulecmd|libexec/lmod): No such"
)
# A logger's line, or a tool's own word on its work.
_REPORTS = re.compile(
    r"Using \w+ backend|Loading required package|Attaching package|"
    r"\[[IW] \d|.{0,60}\b(?:WARNING|DEBUG)\b|Warning in <|\[Parallel\("
    r"|(?:[\d :.-]{20,30})?I\d{0,4} [\d:. ]{0,30}\S+:\d+\] "
)
# What a wrapper or a library says once the program is dead.
CLEARS_UP = re.compile(
    r"(?i)transfer|stag(?:e|ing)|upload|copy|clean|exit|shut|terminat|sync|destroy|signal|kill|abort|cancel|clos|stopp"
)
_NUMBER = re.compile(r"[\d\s]+")


def shows_work(lines: Sequence[str]) -> bool:
    """Work reports its progress, or says the same with other numbers. An explanation does neither."""
    worded = [line for line in lines if any(map(str.isalpha, line))]
    return len({_NUMBER.sub("", line) for line in worded}) < len(worded) or any(map(PROGRESS.search, worded))


def ends_at_work(lines: Sequence[str]) -> bool:
    end = lines[-SHOW_WORK:]
    return len(lines) > SHOW_WORK and shows_work(end) and not any(map(TROUBLE.search, end))


def is_alive(line: str) -> bool:
    """Whether only a program that runs would print this."""
    works = PROGRESS.search(line) or _REPORTS.match(line) or is_a_warning(line)
    return bool(works) and not CLEARS_UP.search(line) and not WINDS_UP.match(line)


def ends_well(lines: Sequence[str]) -> bool:
    return any(map(_ENDS_WELL.search, lines[-1:]))


def works_on(above: Sequence[str], tail: Sequence[str]) -> bool:
    """Whether the output after an error ends at work, ends well, or says again what it said on the way there."""
    said = [line for line in tail if not WINDS_UP.match(line) or _STARTS_A_RUN.match(line)]
    calm = [*takewhile(lambda line: not TROUBLE.search(line), dropwhile(_STOPPED.search, reversed(said)))][::-1]
    if len(calm) <= SHOW_WORK:
        return any(map(_STARTS_A_RUN.match, calm))
    return ends_at_work(calm) or ends_well(calm) or any(map(_is_worded, set(above).intersection(calm)))


def _is_worded(line: str) -> bool:
    return line[:1].strip() != "" and not is_in_passing(line)
