"""What a person wrote in their own words. It counts for less than what they pasted."""

import re

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.paste.clean import clean
from rules.text.patterns import compiled

_LONGEST_MESSAGE = 40_000
_LONGEST_REPORT, _FEWEST_WORDS = 1500, 7
_FENCE = "```"
_SENTENCE = re.compile(
    r"(?:^|[\s(])(?:I(?:'[a-z]+)?|[Mm]y|[Ww]e|[Oo]ur) [a-z]|\b(?:[Ll]ast week|[Yy]esterday|used to)\b"
)
_OF_JOBS = r"\b(?:jobs?|(?:ht)?condor\w*|dag|workers?)\b"
_OF_ONESELF = r"\b(?:I|my|mine|we|our)\b|^(?:all |the |some |these )*(?:condor )?jobs?\b"
_NO_REPORT = (
    r"^\W*(?:how (?:do|can|to|much)|what (?:is|are|does|happens)|please|if )"
    r"|\bcan (?:I|you|condor)\b|\b\d+\.\d+\b|\bin case\b"
)
_NOT = r"(?:can.?t|can ?not|(?:could|does|do|did) ?n[o']?t|unable to|fail(?:s|ed)? to|wo ?n.t)"
_ABSENT = r"(?:not (?:be )?found|missing|not (?:there|installed|available)|does ?n.t exist|does not exist)"
# By the rule that words the guess. The first that fits wins.
_SYMPTOMS = {
    "told-library": [
        r"\b(?:shared (?:librar|object)|glibc|lib\w+\.so)",
        rf"librar\w+ (?:\w+ ){{0,3}}{_ABSENT}",
        rf"{_NOT} (?:find|load) (?:\w+ ){{0,3}}librar",
    ],
    "told-import": [
        rf"{_NOT} import",
        r"\bimport\w* (?:\w+ ){0,2}(?:error|fail)",
        rf"\b(?:module|package)s? (?:\w+ ){{0,3}}{_ABSENT}",
        rf"(?:\bno|missing|{_NOT} find) (?:\w+ ){{0,3}}(?:module|package)",
    ],
    "told-command": [
        r"\bno (?:\w+ ){1,2}command",
        rf"\b(?:command|python3?|conda|Rscript|java)\W* (?:\w+ ){{0,2}}{_ABSENT}",
        rf"{_NOT} find (?:the )?(?:\w+ command|command|python|conda|Rscript|java)",
    ],
    "told-memory": [
        r"(?:out of|too much|not enough|more|exceed\w*|over (?:the|its|their)) (?:\w+ )?(?:memory|ram)\b",
        r"\boom\b",
        r"(?:held|killed|removed) (?:\w+ ){1,3}memory",
        r"memory (?:limit|error)",
    ],
    "told-quota": [r"(?:over|exceed\w*|full|out of) (?:\w+ ){0,2}quota", r"quota (?:\w+ )?(?:full|exceeded)"],
    "told-disk": [r"(?:out of|too much|not enough|exceed\w*) (?:\w+ )?(?:disk|space)\b", r"no space"],
    "told-time": [
        r"(?:killed|removed|held|stop\w*|die\w*|cut off) (?:\w+ ){0,2}after (?:\w+ )?\d+ ?(?:h\b|hours|days|min)",
        r"(?:wall ?|run ?)?time limit",
        r"wall ?time",
    ],
    "told-proxy": [r"(?:proxy|certificate) (?:\w+ ){0,2}(?:expired|ran out)", r"expired (?:\w+ )?proxy"],
    "told-permission": [
        r"permission (?:is )?(?:denied|error|problem)",
        r"no permission",
        r"not (?:allowed|permitted) to (?:write|read|run)",
        rf"{_NOT} write",
    ],
    "told-output": [
        rf"\boutput(?: files?)? (?:\w+ ){{0,2}}(?:{_ABSENT}|never)",
        r"\bno output",
        rf"{_NOT} (?:get|find|see|transfer) (?:\w+ ){{0,2}}output",
    ],
    "told-input": [
        rf"{_NOT} (?:find|open|read|see) (?:\S+ ){{0,3}}(?:files?|input|data)\b",
        rf"\b(?:files?|input) (?:\w+ ){{0,3}}{_ABSENT}",
        r"no such file",
    ],
    "told-crash": [r"seg(?:mentation)? ?fault", r"core dump"],
    "told-restarts": [
        r"\b(?:keeps?|kept) (?:\w+ )?(?:restart|evict|preempt)",
        r"from running (?:back )?to idle",
        r"back to idle",
    ],
    "told-held": [r"\bheld\b", r"\b(?:on|into|to) hold\b"],
    "told-idle": [r"\bidle\b", r"never (?:start|run)", rf"{_NOT} start", r"not (?:starting|running)"],
    "told-failed": [r"\b(?:crash|fail|die[ds]?\b|dying|killed|abort)"],
}


def prose_of(message: str) -> set[str]:
    """Its lines, cleaned: all that is outside code fences, or else the sentences in the first person."""
    if len(message) > _LONGEST_MESSAGE:
        return set()
    parts = message.split(_FENCE)
    outside, inside = ({line for part in parts[first::2] for line in clean(part).split("\n")} for first in (0, 1))
    return outside - inside if inside else set(filter(_SENTENCE.search, outside))


def told_finding(rulebook: Rulebook, text: str) -> Finding | None:
    """For a report of trouble in words alone: a guess, or the question that would settle it."""
    words = " ".join(text[: _LONGEST_REPORT + 1].split())
    if len(text) > _LONGEST_REPORT or words.count(" ") < _FEWEST_WORDS - 1 or compiled(_NO_REPORT).search(words):
        return None
    if not (compiled(_OF_JOBS).search(words) and compiled(_OF_ONESELF).search(words)):
        return None
    return next((rulebook.finding(rule) for rule, told in _SYMPTOMS.items() if _says(words, told)), None)


def _says(words: str, patterns: list[str]) -> bool:
    return bool(compiled("|".join(patterns)).search(words))
