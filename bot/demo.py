"""serve --demo: real chat against the recorded pool, where every member is alice."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.store.database import Database
from bot.terminal.demo import RECORDED_AT, RECORDING, SETTINGS, USER
from bot.wiring import open_services
from handlers.core.context import Services
from handlers.core.ports.owners import Contact
from handlers.core.settings import Settings
from rules.model.job import Account, Job

_KEPT = {"staff", "staff_channel", "support_channels"}


class _EveryoneIsAlice:
    """And nobody is warned unasked."""

    def refresh(self) -> None:
        pass

    def is_ready(self, wait: float = 0) -> bool:
        return True

    def contact(self, job: Job) -> Contact:
        return Contact(reason="this is a demo")

    def accounts_of(self, person_id: str) -> dict[Account, bool]:
        return {Account("default", USER): True}

    def has_left(self, person_id: str) -> bool:
        return False


def demo_settings(own: Settings) -> Settings:
    """Nothing that names a real pool, account or address is kept."""
    return Settings.model_validate(SETTINGS | own.model_dump(include=_KEPT) | {"pools": {"readable_paths": "/"}})


@contextmanager
def throw_away_database() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/demo.db"


@contextmanager
def demo_services(settings: Settings, database: Database) -> Iterator[Services]:
    offset = RECORDED_AT - time.time()
    with open_services(settings, database, clock=lambda: time.time() + offset, recording=RECORDING) as services:
        services.owners = _EveryoneIsAlice()
        services.footnote = f"Demo: this is a recorded pool, where you are {USER}. No real job is read or changed."
        yield services
