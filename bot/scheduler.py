"""Runs the periodic tasks, and knows when one has stalled."""

import gc
import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

from bot.metrics import DUTY_SECONDS, DUTY_SUCCESS
from bot.pool.workers import is_periodic
from handlers.core.command import PeriodicTask
from handlers.core.context import Services
from handlers.core.log_reference import new_reference
from rules.text.units import duration

log = logging.getLogger(__name__)

_MISSED_RUNS = 3
_RETRY_SECONDS = 30
_SECONDS_BETWEEN_COLLECTIONS, _SECONDS_BETWEEN_FULL_ONES = 20, 3600


class Scheduler:
    def __init__(self, services: Services, tasks: Sequence[PeriodicTask], in_charge: Callable[[], bool]) -> None:
        self._services, self._in_charge = services, in_charge
        self._succeeded = dict.fromkeys(tasks, time.monotonic())
        self._hindrances: dict[PeriodicTask, str | None] = dict.fromkeys(tasks)
        self._stopping = threading.Event()
        turns: list[tuple[Callable[[], object], float]] = [
            (partial(self._run, task), task.every(services.settings)) for task in tasks
        ]
        # Under collect_garbage_rarely, the cycles that each answer leaves would pile up for thousands of answers.
        # A full collection walks every kept job, and stops all answers meanwhile.
        turns += [(partial(gc.collect, 1), _SECONDS_BETWEEN_COLLECTIONS), (gc.collect, _SECONDS_BETWEEN_FULL_ONES)]
        self._threads = [threading.Thread(target=self._repeat, args=turn, name="periodic") for turn in turns]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def _repeat(self, work: Callable[[], object], seconds: float) -> None:
        """By the monotonic clock, which nobody sets. A turn that falls while the work goes on is left out."""
        is_periodic.set(True)
        first = time.monotonic()
        while True:
            pause = min(seconds, _RETRY_SECONDS) if isinstance(work(), str) else seconds  # a text is a hindrance
            if self._stopping.wait(pause - (time.monotonic() - first) % pause):
                return

    def _run(self, task: PeriodicTask) -> str | None:
        new_reference()
        try:
            if not self._in_charge():
                return None
            with DUTY_SECONDS.labels(task.name).time():
                hindrance = task.run(self._services)
        except Exception:
            log.exception("%s failed, and will be tried again", task.name)
            return None
        if hindrance and hindrance != self._hindrances[task]:
            log.warning("%s", hindrance)
        self._hindrances[task] = hindrance
        if not hindrance:
            self._succeeded[task] = time.monotonic()
            DUTY_SUCCESS.labels(task.name).set_to_current_time()
        return hindrance

    def problems(self) -> list[str]:
        settings = self._services.settings
        return [*filter(None, self._hindrances.values())] + [
            f"{task.name} has not finished for {duration(age)}"
            for task, succeeded in self._succeeded.items()
            if (age := time.monotonic() - succeeded)
            > _MISSED_RUNS * (task.every(settings) + settings.deadlines.listing)
        ]
