"""Turns a Mattermost message into the text that the dispatcher expects."""

import re
from collections.abc import Callable

_CODE = re.compile(r"(```.*?(?:```|\Z)|`[^`\n]*`)", re.DOTALL)
_MENTION = re.compile(r"(?<![\w@./-])@([a-z0-9](?:[\w.-]*[a-z0-9])?)([:,]?[ \xa0]?)", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]\n]+)\]\((?:https?://|mailto:|tel:)[^\s()]+\)|<((?:https?://|mailto:)[^\s<>]+)>")
_MOST_LOOK_UPS = 5


def mentions(text: str, username: str) -> bool:
    return any(match[1].lower() == username for prose in _CODE.split(text)[::2] for match in _MENTION.finditer(prose))


def as_typed(text: str, bot_name: str, id_of: Callable[[str], str]) -> str:
    """`id_of` gives a username's person, or an empty string."""
    people = {"all": "", "channel": "", "here": ""}
    most = len(people) + _MOST_LOOK_UPS

    def named(match: re.Match[str]) -> str:
        name = match[1].lower()
        if name == bot_name:
            return ""
        if name not in people and len(people) < most:
            people[name] = id_of(name)
        return f"@{people[name]}{match[2]}" if people.get(name) else match[0]

    pieces = _CODE.split(text)
    pieces[::2] = [_MENTION.sub(named, _LINK.sub(lambda link: link[1] or link[2], prose)) for prose in pieces[::2]]
    return "".join(pieces).strip()
