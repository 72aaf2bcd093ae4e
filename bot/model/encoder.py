"""A sentence encoder in ONNX form, run on this machine."""

import hashlib
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from handlers.language.classifier.heads import Array

_MOST_TOKENS = 128
_OPENING = 3  # tokens


class OnnxEncoder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        with model.open("rb") as file:
            self.digest = hashlib.file_digest(file, "sha256").hexdigest()
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # one message is too little work to share out
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def encode(self, text: str) -> Array:
        """The mean of all its tokens, and that of the first few, which tell a question from a request."""
        text = text.encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(text, padding=None, truncation=Truncation(_MOST_TOKENS)).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        [tokens] = self._session.run(None, {each.name: given[each.name] for each in self._session.get_inputs()})[0]
        means = np.array([tokens.mean(axis=0), tokens[:_OPENING].mean(axis=0)])
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True)).ravel()
