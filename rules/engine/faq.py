"""General questions about HTCondor, which no job's facts answer, and what the bot cannot know or do."""

from functools import cache
from pathlib import Path

from pydantic import Field

from rules.text.documents import Section, Several, read_yaml, validated

_FILE = Path(__file__).with_name("faq.yaml")


class Entry(Section):
    id: str
    title: str = Field(max_length=30)  # the label of a button that offers it
    answer: str
    declines: bool = False  # it says that the bot cannot know or do that, for whichever job it is asked
    lines: Several[str] = ()  # to type or to copy
    site_command: str = ""  # one more, by its key in the site's profile
    site_key: str = ""  # under which the profile has its note and link, if that is not the id
    buttons: dict[str, str] = Field(default_factory=dict)  # labels, with what they say to the bot
    links: dict[str, str] = Field(default_factory=dict)


@cache
def entries() -> dict[str, Entry]:
    return {entry.id: entry for entry in validated(tuple[Entry, ...], read_yaml(_FILE), _FILE)}
