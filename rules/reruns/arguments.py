"""A job's arguments, as its program gets them."""

import re

from rules.model.job import Ad

ATTRIBUTES = ("Arguments", "Args")
_WORD = re.compile(r"(?:'(?:[^']|'')*'|[^\s'])+")
_QUOTED = re.compile(r"'((?:[^']|'')*)'")


def arguments_of(ad: Ad) -> list[str]:
    """Only in the newer of the two attributes are single quotes special."""
    words = _WORD.findall(ad.text("Arguments"))
    return [_QUOTED.sub(lambda quoted: quoted[1].replace("''", "'"), word) for word in words] or ad.text("Args").split()
