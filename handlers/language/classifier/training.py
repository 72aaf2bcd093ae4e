"""Trains the heads on the phrasings, and calibrates them on a fifth that a first training has not seen."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, product
from pathlib import Path
from random import Random

import numpy as np

from handlers.language import words
from handlers.language.asides import ORDER, frame_of
from handlers.language.chances import REMARK, TOLD, command_of
from handlers.language.classifier.features import ngrams, plain, words_in
from handlers.language.classifier.heads import (
    MEANT,
    OF_COMMANDS,
    OF_FRAMES,
    Array,
    Encoder,
    EncoderHead,
    HeadFiles,
    NgramHead,
    Vocabulary,
    softmax,
)
from rules.text.documents import read_yaml, validated, yaml_files

Phrasings = Mapping[str, Sequence[str]]
_FOLDER = Path(__file__).with_name("phrasings")
_FRAMES = Path(__file__).with_name("frames.yaml")
# These were chosen by cross-validation.
_EPOCHS, _BATCH = 32, 64
_NGRAM_RATE, _NGRAM_DROPOUT = 3.0, 0.4
_ENCODER_RATE, _ENCODER_DROPOUT = 1.5, 0.2
_WRAPPED, _LONGEST_WRAPPED = 0.3, 40  # the share of phrasings that get a copy with a remark, and their length
_STEP = 0.1  # n-gram weights are kept as multiples of it, which keeps their file small
_NUDGE, _MOST_NUDGES, _CLEARLY_ITS_OWN = 0.2, 60, 0.55
_FACTORS = np.arange(0.2, 1.6, 0.05)


def read_phrasings() -> Phrasings:
    files = (validated(dict[str, list[str]], read_yaml(path), path) for path in yaml_files(_FOLDER))
    return dict(sorted(each for file in files for each in file.items()))


def read_frames(phrasings: Phrasings) -> Phrasings:
    """A frame inside another is an aside if either is. Changes' phrasings and orders with a remark are meant."""
    written = validated(dict[str, list[str]], read_yaml(_FRAMES), _FRAMES)
    changes = (own for label, own in phrasings.items() if command_of(label) in (*words.CHANGE_VERBS, "amend"))
    written[MEANT] += (", ".join(Random(text).sample([text, ORDER], 2)) for text in phrasings[REMARK])
    neutral = [text for text in written[MEANT] if text.count(ORDER) == 1 and len(text) <= _LONGEST_WRAPPED]
    for own in written.values():
        own += [text.replace(ORDER, inner, 1) for text in own for inner in Random(text).sample(neutral, 1)]
    written[MEANT] += chain(*changes)
    return {label: list(dict.fromkeys(map(frame_of, own))) for label, own in written.items()}


def read_lessons() -> dict[HeadFiles, Phrasings]:
    """What each pair of heads is trained on."""
    phrasings = read_phrasings()
    return {OF_COMMANDS: phrasings, OF_FRAMES: read_frames(phrasings)}


def digest_of(phrasings: Phrasings) -> str:
    return hashlib.sha256(json.dumps(phrasings).encode()).hexdigest()


class Training:
    def __init__(self, phrasings: Phrasings) -> None:
        self._labels, self._digest = list(phrasings), np.array(digest_of(phrasings))
        texts = [plain(text) for own in phrasings.values() for text in own]
        right = np.repeat(np.arange(len(phrasings)), [len(own) for own in phrasings.values()])
        wrapped = _wrapped([self._labels[label] for label in right], texts)
        sources = np.array([*range(len(texts)), *wrapped])  # a copy is unseen if its phrasing is
        self._texts, self._right = [*texts, *wrapped.values()], right[sources]
        self._all = np.arange(len(self._texts))
        self._unseen, self._seen = self._all[sources % 5 == 0], self._all[sources % 5 > 0]
        self._written, self._are_right_unseen = len(texts), self._is_right(self._unseen)
        trial = self._ngram_head(self._seen)
        self._ngram_scores = np.array([trial.scores(self._texts[row]) for row in self._unseen])
        self._alone = min(_FACTORS, key=lambda factor: self._loss(factor * self._ngram_scores))

    @cached_property
    def ngram_head(self) -> NgramHead:
        return replace(self._ngram_head(self._all), scale=np.array(_STEP * self._alone))

    def encoder_head(self, encoder: Encoder) -> EncoderHead:
        vectors = np.array([encoder.encode(text) for text in self._texts])
        weights, bias = self._encoder_weights(vectors, self._seen)
        scores = vectors[self._unseen] @ weights + bias
        share, factor = min(
            product(_FACTORS, _FACTORS), key=lambda pair: self._loss(pair[0] * self._ngram_scores + pair[1] * scores)
        )
        weights, bias = (np.float32(factor) * each for each in self._encoder_weights(vectors, self._all))
        head = EncoderHead(self._digest, np.array(encoder.digest), weights, bias, np.array(share / self._alone))
        return self._without_strays(head, vectors[: self._written])

    def _without_strays(self, head: EncoderHead, vectors: Array) -> EncoderHead:
        """The encoder outweighs the n-grams on a few phrasings. Small steps bring those to their own command."""
        texts, centre = self._texts[: len(vectors)], vectors.mean(axis=0)
        of_ngrams = head.ngram_share * np.array([self.ngram_head.scores(text) for text in texts])
        is_right = self._is_right(self._all[: len(vectors)])
        for _ in range(_MOST_NUDGES):
            chances = softmax(of_ngrams + head.scores(vectors))
            own = (chances * is_right).sum(axis=1, keepdims=True)
            if not (strays := np.flatnonzero(own < _CLEARLY_ITS_OWN)).size:
                break
            errors = chances[strays] * (1 - is_right[strays] / own[strays])
            centred = vectors[strays] - centre
            step = (_NUDGE * (centred / (centred**2).sum(axis=1, keepdims=True)).T @ errors).astype(np.float32)
            head = replace(head, weights=head.weights - step, bias=head.bias + centre @ step)
        return head

    def _is_right(self, rows: Array) -> Array:
        """For each row and label. Labels that differ only after a slash mean the same command."""
        commands = np.array([label.partition("/")[0] for label in self._labels])
        return np.asarray(commands[self._right[rows], None] == commands)

    def _loss(self, scores: Array) -> float:
        return float(-np.log((softmax(scores) * self._are_right_unseen).sum(axis=1) + 1e-9).mean())

    def _ngram_head(self, rows: Array) -> NgramHead:
        texts = [self._texts[row] for row in rows]
        found = [ngrams(text) for text in texts]
        of_words, of_letters = (Counter(gram for each in found for gram in each[kind]) for kind in (0, 1))
        kept = dict(sorted((of_words + Counter({gram: n for gram, n in of_letters.items() if n > 1})).items()))
        rarity = np.log(len(texts) / np.array(list(kept.values()), np.float32)) + 1
        vocabulary = Vocabulary(np.array(list(kept), np.uint32), rarity)
        weighed = {row: vocabulary.weigh(text) for row, text in zip(rows, texts, strict=True)}

        def inputs(batch: Array) -> tuple[Array, Array]:
            places, values = zip(*(weighed[row] for row in batch), strict=True)
            used, columns = np.unique(np.concatenate(places), return_inverse=True)
            table = np.zeros((len(batch), len(used)), np.float32)
            table[np.repeat(np.arange(len(batch)), list(map(len, places))), columns] = np.concatenate(values)
            return used, table

        weights = self._descend(inputs, rows, len(kept), _NGRAM_RATE, _NGRAM_DROPOUT)
        known = Counter(word for text in texts for word in words_in(text) if word.isascii() and word[0].isalpha())
        return NgramHead(
            self._digest,
            np.array(self._labels),
            np.array([word for word, _ in known.most_common()]),
            np.array(sum(times > 2 for times in known.values())),
            vocabulary.grams,
            vocabulary.rarity,
            np.round(weights / _STEP).clip(-127, 127).astype(np.int8),
            np.array(_STEP),
        )

    def _encoder_weights(self, vectors: Array, rows: Array) -> tuple[Array, Array]:
        """They are found for vectors that are centred and of length one, whatever the model's own scale."""
        centre = vectors[rows].mean(axis=0)
        length = np.linalg.norm(vectors[rows] - centre, axis=1).mean()
        scaled, places = (vectors - centre) / length, np.arange(len(centre))
        weights = self._descend(
            lambda batch: (places, scaled[batch]), rows, len(centre), _ENCODER_RATE, _ENCODER_DROPOUT
        )
        return weights / length, -centre @ weights / length

    def _descend(
        self, inputs: Callable[[Array], tuple[Array, Array]], rows: Array, size: int, rate: float, dropout: float
    ) -> Array:
        """Logistic regression by stochastic gradient descent. `inputs` gives a batch's features and their values."""
        random = np.random.default_rng(0)
        weights = np.zeros((size, len(self._labels)), np.float32)
        batches = list(_batches(rows, random))
        for done, batch in enumerate(batches):
            used, values = inputs(batch)
            values = values * (random.random(values.shape, np.float32) > dropout) / (1 - dropout)
            errors = softmax(values @ weights[used])
            errors[np.arange(len(batch)), self._right[batch]] -= 1
            weights[used] -= rate * (1 - done / len(batches)) * values.T @ errors
        return weights


def _wrapped(labels: Sequence[str], texts: Sequence[str]) -> dict[int, str]:
    """Copies of short phrasings with a remark before or after them, by row. They teach that it changes nothing."""
    remarks = [text for label, text in zip(labels, texts, strict=True) if label == REMARK]
    copies = {}
    for row, (label, text) in enumerate(zip(labels, texts, strict=True)):
        random = Random(text)  # so that a new phrasing leaves the copies of the others as they are
        may_follow = command_of(label) not in ("none", "faq") or label in (REMARK, TOLD)
        if remarks and len(text) <= _LONGEST_WRAPPED and may_follow and random.random() < _WRAPPED:
            copies[row] = random.choice((" ", " ", ", ", ". ")).join(random.sample([text, random.choice(remarks)], 2))
    return copies


def _batches(rows: Array, random: np.random.Generator) -> Iterator[Array]:
    for _ in range(_EPOCHS):
        yield from np.array_split(random.permutation(rows), len(rows) // _BATCH + 1)
