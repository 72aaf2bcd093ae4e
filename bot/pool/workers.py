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
        self._all = [Worker(environment, recording) for _ in range(size + 1)]
        # Last in, first out: a worker that is never needed is never started.
        self._general: LifoQueue[Worker] = LifoQueue()
        self._matching: LifoQueue[Worker] = LifoQueue()
        self._matching.put(self._all[0])
        for worker in self._all[1:]:
            self._general.put(worker)
        self._lanes: dict[str, _Lane] = {}
        self._lock = threading.Lock()

    def submit(
        self, lane: str, task: str, *arguments: Any, deadline: float, matching: bool = False, rests: bool = True
    ) -> Future[Any]:
        """`lane` names the daemon. `matching` tasks share one worker, which can keep slots between them.

        A lane that does not rest is for work whose timeout says nothing about the next call, such as reading a file.
        """
        with self._lock:
            own = self._lanes.get(lane) or self._lanes.setdefault(lane, _Lane())
        idle = self._matching if matching else self._general
        return own.threads.submit(_call, own, idle, task, arguments, deadline, rests)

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
