"""Runs the duties, and knows when one has stalled."""

import gc
import logging
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from bot.metrics import DUTY_SECONDS, DUTY_SUCCESS
from handlers.core.command import PeriodicTask
from handlers.core.context import Services
from handlers.core.log_reference import new_reference
from rules.text.units import duration

log = logging.getLogger(__name__)

_MISSED_RUNS = 3
_SECONDS_BETWEEN_COLLECTIONS = 20


class Scheduler:
    def __init__(self, services: Services, tasks: Sequence[PeriodicTask], in_charge: Callable[[], bool]) -> None:
        self._services, self._in_charge = services, in_charge
        self._succeeded = dict.fromkeys(tasks, time.monotonic())
        self._scheduler = BackgroundScheduler(
            timezone=UTC,
            executors={"default": ThreadPoolExecutor(len(tasks))},
            job_defaults={"coalesce": True, "misfire_grace_time": None},
        )
        # It warns whenever a short duty is still running at its next turn, which is harmless.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        for task in tasks:
            seconds = task.every(services.settings)
            self._scheduler.add_job(self._run, "interval", [task], seconds=seconds, next_run_time=datetime.now(UTC))
        # Under collect_garbage_rarely, the cycles that each answer leaves would pile up for thousands of answers.
        self._scheduler.add_job(gc.collect, "interval", seconds=_SECONDS_BETWEEN_COLLECTIONS)

    def start(self) -> None:
        self._scheduler.start()

    def stop(self) -> None:
        self._scheduler.shutdown()

    def _run(self, task: PeriodicTask) -> None:
        new_reference()
        if not self._in_charge():
            return
        try:
            with DUTY_SECONDS.labels(task.name).time():
                task.run(self._services)
        except Exception:
            log.exception("%s failed, and will be tried again", task.name)
        else:
            self._succeeded[task] = time.monotonic()
            DUTY_SUCCESS.labels(task.name).set_to_current_time()

    def problems(self) -> list[str]:
        settings = self._services.settings
        return [
            f"{task.name} has not finished for {duration(age)}"
            for task, succeeded in self._succeeded.items()
            if (age := time.monotonic() - succeeded)
            > _MISSED_RUNS * (task.every(settings) + settings.deadlines.listing)
        ]
