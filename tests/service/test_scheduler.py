import time
from types import SimpleNamespace

from bot.scheduler import Scheduler
from handlers.core.command import PeriodicTask
from handlers.core.settings import Settings
from tests.kit.waiting import wait_until


def test_periodic_work_goes_on_when_the_clock_is_set_back(monkeypatch):
    runs, now = [], time.time
    task = PeriodicTask("count", runs.append, lambda settings: 0.05)
    scheduler = Scheduler(SimpleNamespace(settings=Settings()), [task], lambda: True)
    scheduler.start()
    try:
        wait_until(lambda: runs)
        monkeypatch.setattr(time, "time", lambda: now() - 86400)
        before = len(runs)
        wait_until(lambda: len(runs) > before + 2)
        assert scheduler.problems() == []
    finally:
        scheduler.stop()
