"""Reads the configuration file and the environment."""

import os
from pathlib import Path

import platformdirs

from handlers.core.settings import Settings
from rules.text.documents import BadDocument, read_yaml, validated


def load_settings(path: Path | None) -> Settings:
    if path is None:
        return Settings()
    settings = validated(Settings, read_yaml(path) or {}, path)
    rules, file = tuple(path.parent / folder.expanduser() for folder in settings.rules), settings.directory.file
    directory = settings.directory.model_copy(update={"file": file and path.parent / file.expanduser()})
    folder = settings.language.folder
    language = settings.language.model_copy(update={"folder": folder and path.parent / folder.expanduser()})
    return settings.model_copy(update={"rules": rules, "directory": directory, "language": language})


def variable(name: str) -> str:
    """The variable, or the content of the file that NAME_FILE names. Empty if neither is set."""
    if path := os.environ.get(f"{name}_FILE"):
        try:
            return Path(path).read_text(encoding="utf-8-sig").strip()
        except (OSError, UnicodeError) as error:
            raise BadDocument(
                f"{name}_FILE: cannot read {path}: {getattr(error, 'strerror', 'it is not text')}"
            ) from error
    return os.environ.get(name, "").strip()


def service_database_url() -> str:
    if url := variable("CONDORBOT_DATABASE"):
        return url
    try:
        return f"sqlite:///{state_file('condorbot.db')}"
    except OSError as error:
        raise BadDocument(f"CONDORBOT_DATABASE: set it, as I cannot use {error.filename}: {error.strerror}") from error


def state_file(name: str) -> Path:
    """A file of the Unix user's own, under ~/.local/state. Raises OSError."""
    path = platformdirs.user_state_path("condorbot", ensure_exists=True) / name
    path.touch(mode=0o600)
    return path
