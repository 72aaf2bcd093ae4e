"""The services as the terminal commands use them: with the caller's own rights."""

import getpass
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.config import state_file, variable
from bot.pool.worker_process import stop_promptly
from bot.store.database import Database
from bot.wiring import open_services
from handlers.core.context import Services
from handlers.core.ports.chat import Clock
from handlers.core.settings import Settings


@contextmanager
def terminal_services(
    settings: Settings, *, remember: bool = False, clock: Clock = time.time, recording: Path | None = None
) -> Iterator[Services]:
    """Without `remember`, nothing outlasts the command."""
    stop_promptly()
    with ExitStack() as stack:
        kept = _own_database() if remember else ""
        url = kept or f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/condorbot.db"
        database = stack.enter_context(closing(Database(url)))
        if not kept:
            database.create()
        yield stack.enter_context(
            open_services(settings, database, clock=clock, recording=recording, unix_user=getpass.getuser())
        )


def _own_database() -> str:
    """Empty where there is no writable home folder."""
    if url := variable("CONDORBOT_DATABASE"):
        return url
    try:
        return f"sqlite:///{state_file('terminal.db')}"
    except OSError:
        return ""
