"""E-mail addresses."""

import re

_ADDRESS = re.compile(r"[\w'+-]+(?:\.[\w'+-]+)*@[a-z0-9-]+(?:\.[a-z0-9-]+)*", re.ASCII | re.IGNORECASE)


def plain_address(text: str) -> str:
    """In lower case. Empty unless it is one address, of characters that cannot route, quote or look like others."""
    return text.lower() if len(text) <= 254 and _ADDRESS.fullmatch(text) else ""
