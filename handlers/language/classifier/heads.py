"""Two logistic heads, one over n-grams and one over a sentence encoder's vector. Their scores are added."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from handlers.language.classifier.features import Speller, ngrams, plain

Array = NDArray[Any]
ASIDE, MEANT = "aside", "meant"
_ENDS = 300  # characters that are read from each end of a long message
_LAST_SENTENCE = 0.4  # its share, since a long message tells its story first and asks at the end


class Encoder(Protocol):
    digest: str  # of the model's file

    def encode(self, text: str) -> Array: ...


@dataclass(frozen=True)
class HeadFiles:
    prefix: str

    @property
    def ngram(self) -> Path:
        return Path(__file__).with_name(f"{self.prefix}ngram-head.npz")

    @property
    def encoder(self) -> Path:
        """For the default model."""
        return Path(__file__).with_name(f"{self.prefix}encoder-head.npz")

    def own(self, folder: Path) -> Path:
        """In the folder of a model for which none is shipped."""
        return folder / f"condorbot-{self.prefix}head.npz"


OF_COMMANDS, OF_FRAMES = HeadFiles(""), HeadFiles("frame-")


@dataclass(frozen=True)
class _Stored:
    phrasings: Array  # the digest of those that it was trained on

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**{field.name: arrays[field.name] for field in fields(cls)})

    def write(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


@dataclass(frozen=True)
class Vocabulary:
    grams: Array  # hashes, in order
    rarity: Array

    def weigh(self, text: str) -> tuple[Array, Array]:
        """Its known n-grams' places and values. Those that are unknown make the others count for less."""
        places, values = [], []
        for found in ngrams(text):
            hashes = np.array(sorted(found), np.uint32)
            at = np.searchsorted(self.grams, hashes).clip(max=len(self.grams) - 1)
            at = at[self.grams[at] == hashes]
            rarity = self.rarity[at]
            unknown = (len(hashes) - len(at)) * self.rarity.max() ** 2 / 2
            places.append(at)
            values.append(rarity / np.sqrt(rarity @ rarity + unknown + 1e-9))
        return np.concatenate(places), np.concatenate(values)


@dataclass(frozen=True)
class NgramHead(_Stored):
    labels: Array
    words: Array  # of the phrasings, commonest first
    common: Array  # how many of them occur often enough to mend a typo to
    grams: Array
    rarity: Array
    weights: Array  # whole numbers, a row for each n-gram
    scale: Array  # which calibrates them

    def scores(self, text: str) -> Array:
        places, values = Vocabulary(self.grams, self.rarity).weigh(text)
        return np.asarray(values @ self.weights[places] * self.scale)


@dataclass(frozen=True)
class EncoderHead(_Stored):
    model: Array  # the digest of the encoder that it was trained on
    weights: Array
    bias: Array
    ngram_share: Array  # what the other head's scores count for beside these

    def scores(self, vector: Array) -> Array:
        return np.asarray(vector @ self.weights + self.bias)

    def fits(self, head: NgramHead, encoder: Encoder) -> bool:
        return (str(self.phrasings), str(self.model)) == (str(head.phrasings), encoder.digest)


class Heads:
    """Without an encoder, the n-grams serve alone."""

    def __init__(self, head: NgramHead, encoded: tuple[Encoder, EncoderHead] | None = None) -> None:
        self._head, self._encoded = head, encoded
        self._speller = Speller(head.words.tolist(), int(head.common))

    def probabilities(self, text: str) -> Mapping[str, float]:
        text = text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]} {text[-_ENDS:]}"
        text = self._speller.mended(plain(text))
        scores = self._scores(text)
        if (last := _last_sentence(text)) != text:
            scores = (1 - _LAST_SENTENCE / 2) * scores + _LAST_SENTENCE * self._scores(last)
        return dict(zip(self._head.labels.tolist(), softmax(scores).tolist(), strict=True))

    def _scores(self, text: str) -> Array:
        if not self._encoded:
            return self._head.scores(text)
        encoder, head = self._encoded
        return np.asarray(head.ngram_share * self._head.scores(text) + head.scores(encoder.encode(text)))


@dataclass(frozen=True)
class TrainedClassifier:
    commands: Heads
    frames: Heads

    def probabilities(self, text: str) -> Mapping[str, float]:
        return self.commands.probabilities(text)

    def chance_of_aside(self, frame: str) -> float:
        return self.frames.probabilities(frame)[ASIDE]


def _last_sentence(text: str) -> str:
    """With as much before it as makes a few words: "Thanks!" is not what was asked."""
    starts = [at + 2 for at in range(len(text) - 25) if text[at] in ".?!" and text[at + 1].isspace()]
    return text[starts[-1] :] if starts else text


def softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
