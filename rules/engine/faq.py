"""General questions about HTCondor, which no job's facts answer."""

import re
from functools import cache
from pathlib import Path

from pydantic import Field

from rules.text.documents import Section, Several, read_yaml, validated

_FILE = Path(__file__).with_name("faq.yaml")
# Ways of asking that many entries share.
_OPENINGS = {
    "HOW": r"\b(?:how (?:(?:do|can|should|would|does) (?:i|we|you|one)|to)|is there a way to|can i)",
    "WHAT": r"\b(?:what(?:'?s| is| are)|explain|define|meaning of)(?: an?| the)?",
    "WHERE": r"\bwhere(?:'?s| is| are| (?:do|can) i (?:find|see|get)| does| do)",
}


class Entry(Section):
    id: str
    asks: Several[str] = ()  # patterns, of which one must be found in the question
    answer: str
    lines: Several[str] = ()  # to type or to copy
    site_command: str = ""  # one more, by its key in the site's profile
    site_key: str = ""  # under which the profile has its note and link, if that is not the id
    buttons: dict[str, str] = Field(default_factory=dict)  # labels, with what they say to the bot
    links: dict[str, str] = Field(default_factory=dict)
    even_with_a_job: bool = False  # otherwise a question about a job is never a general one
    examples: Several[str]

    def is_asked(self, question: str) -> bool:
        return any(re.search(_written_out(pattern), question, re.IGNORECASE) for pattern in self.asks)


def _written_out(pattern: str) -> str:
    return re.sub("|".join(_OPENINGS), lambda word: _OPENINGS[word[0]], pattern)


@cache
def entries() -> tuple[Entry, ...]:
    return validated(tuple[Entry, ...], read_yaml(_FILE), _FILE)


def entry_for(question: str) -> Entry | None:
    return next((entry for entry in entries() if entry.is_asked(question)), None)
