"""Output that several runs have added to. Each starts with the same lines."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.model.finding import Finding
from rules.paste.passages import EACH_END
from rules.paste.reader import doubted
from rules.paste.signs import DIES

_OPENING = re.compile(r"\n*+(.++)\n" * 3)  # lines
_OF_AN_EARLIER_RUN = "The output starts over after this error, and its last run or step does not repeat it."


def by_the_last_run(found: list[Finding], text: str, read: Callable[[str], list[Finding]]) -> list[Finding]:
    """What was `found` in the whole text is only a guess, and comes last, unless the last run shows it too."""
    if not (start := _last_start(text)):
        return found
    causes = {each.cause for each in read(text[start:])}
    earlier = [each for each in found if each.cause not in causes]
    if not earlier:
        return found
    before = set(text[: min(start, EACH_END)].split("\n"))  # what every run prints is not why one failed
    latest = [each for each in found if each.cause in causes]
    latest = latest or read("\n".join(line for line in text[start:][-EACH_END:].split("\n") if line not in before))
    return [*latest, *(replace(doubted(each, _OF_AN_EARLIER_RUN), past=True) for each in earlier)]


def _last_start(text: str) -> int:
    """Or 0. A run that has got no further than its opening shows nothing."""
    found = _OPENING.match(text)
    if not found or len(set(found.groups())) < len(found.groups()):
        return 0
    if "Traceback" in found[0] or DIES.search(found[0]):  # processes fail alike
        return 0
    opening = "\n" + found[0].lstrip("\n")
    start = text.rfind(opening, found.end())
    return start + 1 if start > 0 and _OPENING.match(text + "\n", start + len(opening)) else 0
