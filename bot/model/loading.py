"""Puts the classifier together from what is installed. Nothing here touches the network."""

import logging
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from handlers.core.ports.language import Classifier
from handlers.core.sections.language import LanguageSettings

if TYPE_CHECKING:
    from handlers.language.classifier.heads import Encoder, EncoderHead, HeadFiles, NgramHead

log = logging.getLogger(__name__)

TOKENIZER = "tokenizer.json"


class NoModel(Exception):
    """Its text says why the encoder cannot be used."""


@dataclass(frozen=True)
class Loaded:
    classifier: Classifier
    trouble: str = ""  # why the n-grams serve alone


class LazyClassifier:
    """An exact command at a terminal must not wait for numpy, let alone for the model."""

    def __init__(self, settings: LanguageSettings) -> None:
        self._settings, self._lock = settings, threading.Lock()
        self._loaded: Loaded | None = None

    def probabilities(self, text: str) -> Mapping[str, float]:
        return self._classifier().probabilities(text)

    def chance_of_aside(self, frame: str) -> float:
        return self._classifier().chance_of_aside(frame)

    def _classifier(self) -> Classifier:
        with self._lock:
            self._loaded = self._loaded or load(self._settings)
        return self._loaded.classifier


def load(settings: LanguageSettings) -> Loaded:
    from handlers.language.classifier.heads import OF_COMMANDS, OF_FRAMES, Heads, NgramHead, TrainedClassifier

    ngrams = {files: NgramHead.read(files.ngram) for files in (OF_COMMANDS, OF_FRAMES)}
    try:
        encoder = open_encoder(settings)
        heads = (Heads(own, (encoder, head_for(encoder, files, own, settings.place))) for files, own in ngrams.items())
        return Loaded(TrainedClassifier(*heads))
    except NoModel as error:
        log.info("the n-grams serve alone: %s", error)
        return Loaded(TrainedClassifier(*map(Heads, ngrams.values())), str(error))


def open_encoder(settings: LanguageSettings) -> "Encoder":
    files = (settings.place / settings.file, settings.place / TOKENIZER)
    try:
        for path in files:
            path.stat()
        from bot.model.encoder import OnnxEncoder

        return OnnxEncoder(*files)
    except OSError as error:
        raise NoModel(f"I cannot read {error.filename or settings.place}: {error.strerror or error}") from error
    except Exception as error:  # neither library has a type of error of its own
        raise NoModel(f"{settings.place} holds no sentence encoder that I can run: {error}") from error


def head_for(encoder: "Encoder", files: "HeadFiles", ngrams: "NgramHead", folder: Path) -> "EncoderHead":
    from handlers.language.classifier.heads import EncoderHead

    for path in (files.encoder, files.own(folder)):
        if path.exists() and (head := EncoderHead.read(path)).fits(ngrams, encoder):
            return head
    raise NoModel(f"the model in {folder} has not been trained on this version's phrasings")
