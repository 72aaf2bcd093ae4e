"""A hold reason in a site's own words, which a person quotes inside a sentence."""

import re

from rules.engine.case import Case
from rules.engine.rulebook import Rulebook
from rules.engine.wording import word
from rules.model.finding import Finding
from rules.paste.recognition import IF_A_REASON, doubted

_LONGEST_MESSAGE = 1000
_QUOTE = re.compile(r"""(?<!\w)(["'`])(\w[^\n]{8,300}?)\1(?!\w)""")
# An order may quote a reason too, but only to pick its jobs.
_REPORTS = re.compile(
    r"(?i)\b(?:says?|said|see(?:ing)?|get(?:ting)?|got|ends? up|what does|(?:message|reason) (?:is|was))\b"
)
_OF_JOBS = re.compile(r"(?i)\bjobs?\b|condor|\bh[eo]ld\b")
_FEWEST_WORDS = 3


def quoted_findings(rulebook: Rulebook, message: str) -> list[Finding]:
    """A guess, since only the sentence says that the words are a reason."""
    for quote in _QUOTE.finditer(message) if len(message) <= _LONGEST_MESSAGE else ():
        if len(quote[2].split()) < _FEWEST_WORDS or not _REPORTS.search(message, 0, quote.start()):
            continue
        if not (_OF_JOBS.search(message) or Case(quote[2]).in_own_words):
            continue
        case = Case(quote[2], "hold")
        for rule, captures in rulebook.matches(case):
            if rule.cause != "unknown":
                return [word(doubted(rule, IF_A_REASON), captures, case, rulebook.site, ())]
    return []
