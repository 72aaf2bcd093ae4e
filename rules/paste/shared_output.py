"""Output that several runs have added to. Each starts with the same lines."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.model.finding import Finding
from rules.paste.script_output import doubted

_OPENING = 3  # lines
_OF_AN_EARLIER_RUN = "The output starts over after this error, and its last run or step does not repeat it."


def by_the_last_run(found: list[Finding], text: str, read: Callable[[str], list[Finding]]) -> list[Finding]:
    """What was `found` in the whole text is only a guess, and comes last, unless the last run shows it too."""
    lines = [line for line in text.split("\n") if line.strip()]
    if not (start := _last_start(lines)):
        return found
    causes = {each.cause for each in read("\n".join(lines[start:]))}
    earlier = [each for each in found if each.cause not in causes]
    if not earlier:
        return found
    before = set(lines[:start])  # what every run prints is not why one failed
    latest = [each for each in found if each.cause in causes]
    latest = latest or read("\n".join(line for line in lines[start:] if line not in before))
    return [*latest, *(replace(doubted(each, _OF_AN_EARLIER_RUN), past=True) for each in earlier)]


def _last_start(lines: Sequence[str]) -> int:
    """Or 0. A run that has got no further than its opening shows nothing."""
    opening = lines[:_OPENING]
    if len(set(opening)) < _OPENING or any("Traceback" in line for line in opening):  # processes fail alike
        return 0
    places = range(len(lines) - 2 * _OPENING, _OPENING, -1)
    return next((place for place in places if lines[place : place + _OPENING] == opening), 0)
