"""What a misspelt word was meant to be."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process


def near_spellings(word: str, known: Iterable[str], alike: int = 60, most: int = 1) -> list[str]:
    """Nearest first, whatever their case. `alike` is in per cent."""
    found = process.extract(word, sorted(known), scorer=fuzz.ratio, processor=str.lower, limit=most, score_cutoff=alike)
    return [spelling for spelling, _, _ in found]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about a word that is not known."""
    return "".join(f": did you mean '{near}'?" for near in near_spellings(word, known))
