"""The log: each line carries its request's reference, and no secrets."""

import json
import logging
from collections.abc import Iterable
from datetime import UTC, datetime

from handlers.core.log_reference import reference
from rules.text.secrets import HIDDEN, redact


class _Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(f"{reference.get()} {super().format(record)}".strip())


class _Json(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        message = redact(super().format(record))
        for secret in self._secrets:
            message = message.replace(secret, HIDDEN)
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": time, "level": record.levelname, "logger": record.name, "request": reference.get() or None}
        return json.dumps(line | {"message": message})


def _log_with(formatter: logging.Formatter, level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=level, force=True)


def log_to_terminal() -> None:
    _log_with(_Plain(), logging.ERROR)


def log_as_service(secrets: Iterable[str]) -> None:
    """JSON lines on stderr. Libraries log URLs and payloads below WARNING, so only the bot's own lines go lower."""
    _log_with(_Json(secrets), logging.WARNING)
    for package in ("bot", "handlers"):
        logging.getLogger(package).setLevel(logging.INFO)
