import pytest

from tests.kit.recording import record
from tests.support.scenes import CHANNELS


@pytest.fixture
def start_with(start_bot, tmp_path):
    """start_with(queue, history, slots=(), config=None, **settings): a bot with a support and a staff channel."""

    def start(queue=(), history=(), *, slots=(), config=None, **settings):
        return start_bot(record(tmp_path / "pool", queue, history, slots=slots, config=config), **CHANNELS | settings)

    return start
