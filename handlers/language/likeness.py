"""Finds which of some groups of example sentences a sentence is most like. It compares words, weighted by rarity."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from rules.text.units import SIZE_UNIT, TIME_UNIT

Weights = dict[str, float]

_WORD = re.compile(r"[a-z][a-z_]*|[A-Z]+")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ings?|ed|ies|es|s|e|y|ly)$")
_DOUBLED = re.compile(r"([^ls])\1$")
# What matters of these is only their kind.
_KINDS = {
    "SIZE": rf"\b\d[\d.,]* ?{SIZE_UNIT}\b",
    "TIME": r"\b\d+(?::\d\d(?: ?[ap]m)?| ?[ap]m)\b",
    "SPAN": rf"\b\d+ ?{TIME_UNIT}\b",
    "HOST": r"\b[a-z][a-z_.@-]*\d[\w.-]*",
    "JOB": r"\b\d+\.\d+\b|\b\d{3,}\b",
}
_PAIR_WEIGHT = 0.6
_SHORTEST_MISSPELT = 5


class Likeness:
    def __init__(self, examples: Mapping[str, Sequence[str]], synonyms: Iterable[Sequence[str]] = ()) -> None:
        self._meanings = {_stem(word): _stem(words[0]) for words in synonyms for word in words}
        sentences = [(label, _words(each)) for label, own in examples.items() for each in own]
        self._known = {word for _, words in sentences for word in words}
        self._known |= {word for words in synonyms for word in words}
        terms = [(label, self._terms(words)) for label, words in sentences]
        groups = Counter(term for _, term in {(label, term) for label, own in terms for term in own})
        self._rarity = {term: math.log((len(examples) + 1) / count) for term, count in groups.items()}
        self._unseen = math.log(len(examples) + 1)
        self._examples = [(label, self._weights(own)) for label, own in terms]
        self._centres = {label: self._centre(label) for label in examples}

    def _centre(self, label: str) -> Weights:
        """The root keeps a word that most of its examples have from drowning the rest."""
        sums: Weights = defaultdict(float)
        for term, weight in chain.from_iterable(weights.items() for own, weights in self._examples if own == label):
            sums[term] += weight
        return _unit({term: math.sqrt(total * self._rarity[term]) for term, total in sums.items()})

    def ranked(self, sentence: str) -> list[tuple[str, float]]:
        """Each label, with a likeness from 0 to 1: half to its nearest example, and half to them all."""
        asked = self._weights(self._terms([self._spelt(word) for word in _words(sentence)]))
        nearest: Weights = defaultdict(float)
        for label, weights in self._examples:
            nearest[label] = max(nearest[label], _overlap(asked, weights))
        scores = {label: (nearest[label] + _overlap(asked, centre)) / 2 for label, centre in self._centres.items()}
        return sorted(scores.items(), key=lambda score: -score[1])

    def _spelt(self, word: str) -> str:
        if len(word) < _SHORTEST_MISSPELT or word in self._known or self._terms([word])[0] in self._rarity:
            return word
        near = process.extractOne(word, sorted(self._known), scorer=DamerauLevenshtein.distance, score_cutoff=1)
        return near[0] if near and near[0][0] == word[0] else word

    def _terms(self, words: Sequence[str]) -> list[str]:
        stems = [self._meanings.get(stem, stem) for stem in map(_stem, words)]
        return [*stems, *map(" ".join, pairwise(stems))]

    def _weights(self, terms: Iterable[str]) -> Weights:
        """A word that no example has makes the sentence less like any."""
        return _unit(
            {
                term: self._rarity[term] * _PAIR_WEIGHT if " " in term else self._rarity.get(term, self._unseen)
                for term in terms
                if " " not in term or term in self._rarity
            }
        )


def _words(sentence: str) -> list[str]:
    text = sentence.lower().replace("'", "").replace("x509", "proxy")
    for kind, pattern in _KINDS.items():
        text = re.sub(pattern, f" {kind} ", text)
    return _WORD.findall(text)


def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))


def _unit(weights: Weights) -> Weights:
    length = math.hypot(*weights.values()) or 1
    return {term: weight / length for term, weight in weights.items()}


def _overlap(first: Weights, second: Weights) -> float:
    return sum(weight * second[term] for term, weight in first.items() if term in second)
