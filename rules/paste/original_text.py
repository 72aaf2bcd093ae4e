"""What a passage may have read like before something rewrote it. Rules are tried on these as well."""

import re

from rules.paste.clean import unescaped

_NARROWEST_TERMINAL = 40
_COMMENT = r"(?:#{1,3}|/{2,3}|[*|])[ \t]"
_LOGGED = r"\[?\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d.{0,60}?\b(?:DEBUG|INFO|WARN(?:ING)?|ERROR)\]? ?[-:|] "
_FRAME = re.compile(rf"^[ \t]{{0,40}}(?:{_COMMENT}|{_LOGGED})", re.MULTILINE)
_PROMPT = re.compile(r"^(?:\[[^\]\n]{1,80}\] ?[$#]|[\w.-]{1,40}@\S{1,200}[$#]|\$)(?: .*)?$", re.MULTILINE)
_LEAD_IN = re.compile(
    r"\A[^\n]{0,300}:\n|\A(?=[^\n]{0,200}\b(?:I|[Mm]y|[Ww]e|[Oo]ur)\b)[^\n]{0,300}?"
    r"""\b(?:get|getting|got|see|says?|saying|with|reason|message|error)(?: this| is)?:? (?:[`"]|(?=[A-Z]))"""
)
_QUESTION = re.compile(
    r"""(?:[`"]|[.,]| -)\s{1,3}(?:any|what|why|how|can|could|does|is)\w{0,4}\b[^?\n]{0,120}\?[^\n]{0,40}\Z|`\Z""",
    re.IGNORECASE,
)
_LONGEST_ASKED_ABOUT = 1000
# condor_q -hold cuts each reason at the terminal's edge, which often leaves only its first words.
_OPENINGS = (
    "Job has gone over memory limit",
    "Job has gone over cgroup memory limit",
    "Docker job has gone over memory limit",
    "Job has encountered an out-of-memory event",
    "memory usage exceeded request_memory",
    "disk usage exceeded allocated disk",
    "Job has exceeded allocated disk",
    "CPU usage exceeded request_cpus",
    "The job exceeded allowed job duration",
    "The job exceeded allowed execute duration",
    "Cannot access initial working directory",
    "Job credentials are not available",
    "Spooling input data files",
    "submitted on hold at user's request",
    "via condor_hold (by user someone)",
    "Singularity test failed",
    "Error running docker job",
    "Cannot expand $$ expression (...)",
)
_WHERE_FROM = re.compile(r"Error from \S{1,300} ")
_SHORTEST_OPENING = 9
_SHORTEST_BARE_OPENING = 17


def unwrapped(text: str) -> str:
    """As it was if a terminal broke its lines at the last column, in the middle of words."""
    lines = text.split("\n")
    width = max(map(len, lines))
    if width < _NARROWEST_TERMINAL:
        return text
    return "".join(line if len(line) == width else line + "\n" for line in lines).rstrip("\n")


def unframed(text: str) -> str:
    """As it was before it was put in a string, a comment or another program's log."""
    return _FRAME.sub("", unescaped(text))


def unintroduced(text: str) -> str:
    """Without the shell's prompts, and without a person's lead-in and closing question."""
    if len(text) > _LONGEST_ASKED_ABOUT:
        return text
    return _QUESTION.sub("", _LEAD_IN.sub("", _PROMPT.sub("", text).strip()))


def completed(reason: str, *, is_hold: bool) -> str | None:
    """A hold reason's whole opening, if it is cut off inside one of HTCondor's own."""
    start = _WHERE_FROM.sub("", reason).removesuffix("...").strip()
    if len(start) < (_SHORTEST_OPENING if is_hold or _WHERE_FROM.match(reason) else _SHORTEST_BARE_OPENING):
        return None
    return next((opening for opening in _OPENINGS if opening.startswith(start) and opening != start), None)
