"""Shares the workers out, so that no one daemon can tie them all up."""

import os
import sys
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from queue import LifoQueue
from typing import Any

from prometheus_client import Counter

from bot.pool.process import Worker
from handlers.ports.pool import PoolError, TimedOut
from rules.units import duration

_CALLS_PER_DAEMON = 2
_REST_SECONDS = 15
_TEXT_MEMORY = 768 * 1024**2

POOL_CALLS = Counter("condorbot_pool_calls", "Tasks run against the pools", ["task", "outcome"])


@dataclass
class _Lane:
    """The few calls in flight to one daemon. After a timeout it rests."""

    threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(_CALLS_PER_DAEMON))
    resting_until: float = 0
    reason: str = ""


class Workers:
    """A task is named "module:function" under bot.pool.tasks, so that this process never imports the bindings.

    It is given the worker's Daemons and the arguments, and returns plain data.
    """

    def __init__(self, size: int, environment: Mapping[str, str], recording: Path | None = None) -> None:
        # multiprocessing starts its helpers with `python -c`, which would put the current folder first on their path.
        os.environ.update(PYTHONSAFEPATH="1", PYTHONPATH=os.pathsep.join(sys.path))
        groups = {"general": (size, None), "matching": (1, None), "texts": (2, _TEXT_MEMORY)}
        groups["large texts"] = (1, _TEXT_MEMORY)
        self._all: list[Worker] = []
        # Last in, first out: a worker that is never needed is never started.
        self._idle = {group: LifoQueue[Worker]() for group in groups}
        for group, (number, memory) in groups.items():
            for _ in range(number):
                self._all.append(Worker(environment, recording, memory))
                self._idle[group].put(self._all[-1])
        self._lanes: dict[str, _Lane] = {}
        self._lock = threading.Lock()

    def submit(
        self, lane: str, task: str, *arguments: Any, deadline: float, group: str = "general", rests: bool = True
    ) -> Future[Any]:
        """`lane` names the daemon. The group "matching" is one worker, which can keep slots between them.

        A lane that does not rest is for work whose timeout says nothing about the next call, such as reading a file.
        """
        with self._lock:
            own = self._lanes.get(lane) or self._lanes.setdefault(lane, _Lane())
        return own.threads.submit(_call, own, self._idle[group], task, arguments, deadline, rests)

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.stop()
        for worker in self._all:
            worker.join()


def _call(
    lane: _Lane, idle: LifoQueue[Worker], task: str, arguments: tuple[Any, ...], deadline: float, rests: bool
) -> Any:
    if time.monotonic() < lane.resting_until:
        raise PoolError(lane.reason)
    worker, outcome = idle.get(), "failed"
    try:
        result = worker.run(task, arguments, deadline)
        outcome = "ok"
        return result
    except TimeoutError:
        lane.reason = f"did not answer within {duration(deadline)}"
        lane.resting_until = time.monotonic() + _REST_SECONDS * rests
        raise TimedOut(lane.reason) from None
    finally:
        idle.put(worker)
        POOL_CALLS.labels(task, outcome).inc()
