"""A message as the classifier sees it: with every id alike, its typos mended, and cut into n-grams."""

import re
from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

from rapidfuzz import process
from rapidfuzz.distance import OSA

from handlers.language.words import A_NAME

# Chinese and Japanese have no spaces, so there each character is a word.
_WORD = re.compile(r"[\u3040-\u9fff\U0001f300-\U0001faff]|[^\W\u3040-\u9fff]+|[?=$%@]")
_NUMBER = re.compile(
    r"(?<![\w.])(?<!python )(?<!root )(?<!version )"
    r"(job |cluster )?(\d+\.\d+|\d\d+)\b(?! ?(?:%|[gm]b?\b|gig|h\b|hour|min|day|core|cpu|jobs|[ap]m))"
    r"|(?<=\d)(?=[a-z]+\b)"
)
_HTCONDORS = ("condor_", "request_", "transfer_", "max_", "periodic_", "on_", "should_", "use_", "stream_", "has_")


def plain(text: str) -> str:
    """Which job it is says nothing of what is asked."""
    words = (word.split("#")[1] if word.count("#") == 2 else word for word in text.lower().replace("'", "").split())
    spaced = _NUMBER.sub(lambda found: found[0] or " ", " ".join(words))
    return _NUMBER.sub(lambda found: found[0] and ("job 12" if found[1] or "." in found[2] else "512"), spaced)


def words_in(text: str) -> list[str]:
    return ["0" if word.isdigit() else word for word in _WORD.findall(text)]


class Speller:
    def __init__(self, words: Sequence[str], common: int) -> None:
        """`words` are commonest first. A typo is mended only to one of the first `common`."""
        self._known, self._common = set(words), words[:common]

    def mended(self, text: str) -> str:
        return _WORD.sub(lambda found: self._nearest(found[0]), text)

    def _nearest(self, word: str) -> str:
        if "_" in word.strip("_") and not (word in self._known or word.startswith(_HTCONDORS)):
            return A_NAME
        if word in self._known or len(word) < 3 or not (word.isascii() and word.isalpha()):
            return word
        near = process.extractOne(word, self._common, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7))
        # Short words are all near each other, so there only swapped letters count.
        return near[0] if near and (len(word) > 4 or sorted(near[0]) == sorted(word)) else word


def ngrams(text: str) -> tuple[set[int], set[int]]:
    """The hashes of its words with their pairs, and of the runs of letters within the words."""
    words = words_in(text)
    pairs = (f"{first}+{second}" for first, second in pairwise(["^", *words, "^"]))
    padded = [f" {word} " for word in words]
    runs = (word[at : at + size] for word in padded for size in (3, 4, 5) for at in range(len(word) - size + 1))
    return {_hashed(f"w{each}") for each in (*words, *pairs)}, set(map(_hashed, runs))


def _hashed(gram: str) -> int:
    return crc32(gram.encode(errors="replace"))
