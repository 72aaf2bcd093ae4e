"""The `language` section: the sentence encoder that helps to understand people's own words."""

import sys
from pathlib import Path

from rules.text.documents import Section


class LanguageSettings(Section):
    model: str = "Xenova/all-MiniLM-L6-v2"  # its name on the Hugging Face Hub
    file: str = "onnx/model_quantized.onnx"  # within the model, beside its tokenizer.json
    folder: Path | None = None

    @property
    def place(self) -> Path:
        """By default within the installation, so that one fetch serves every Unix user."""
        return self.folder or Path(sys.prefix, "share", "condorbot", "models", self.model.replace("/", "--"))
