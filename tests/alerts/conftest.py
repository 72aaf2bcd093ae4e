import time
from contextlib import closing

import pytest

from tests.alerts.world import World
from tests.kit.reuse import sqlite_url


@pytest.fixture
def world(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, closing(World(sqlite_url(tmp_path / "bot.db"))) as opened:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield opened
    time.tzset()
