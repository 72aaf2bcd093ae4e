"""Shares the workers out, so that no one daemon can tie them all up."""

import math
import re
import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from prometheus_client import Counter

from bot.pool.remote import P, R, Task, name_of
from bot.pool.worker_group import WorkerGroup
from bot.pool.worker_process import Worker
from handlers.core.ports.pool import PoolError, TimedOut
from rules.text.units import duration

_CALLS_PER_DAEMON = 2
_REST_SECONDS = 15

# The one that matches keeps the slots between tasks.
Group = Literal["general", "matching", "texts", "large texts", "submitting"]
# A submit description can read the environment, so the worker that submits gets only what HTCondor needs.
_FOR_HTCONDOR = re.compile(r"(?i)_CONDOR_\w+|CONDOR_CONFIG|PATH|HOME|USER|TZ|KRB5\w+|X509_\w+|BEARER_TOKEN_FILE")
_MEMORY: dict[Group, int] = {"texts": 768 * 1024**2, "large texts": 768 * 1024**2}

POOL_CALLS = Counter("condorbot_pool_calls", "Tasks run against the pools", ["task", "outcome"])

is_periodic = ContextVar("is_periodic", default=False)  # set in the threads that nobody is waiting for
is_one_of_many = ContextVar("is_one_of_many", default=False)  # set while many daemons are asked the same
is_a_probe = ContextVar("is_a_probe", default=False)  # set to ask a daemon that is resting


class Lane(NamedTuple):
    """How a task is run. Tasks whose lanes have one name, which is usually a daemon's, run a few at a time."""

    name: str
    deadline: float
    rests: bool = True  # after a timeout; false where that says nothing about the next call, as in reading a file
    group: Group = "general"


@dataclass
class _Calls:
    threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(_CALLS_PER_DAEMON))
    periodic_thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    resting_until: float = 0
    probed_at: float = -math.inf
    reason: str = ""


class Workers:
    """Runs the tasks of bot.pool.remote. Each is given the worker's Daemons first, and returns plain data."""

    def __init__(self, size: int, environment: Mapping[str, str], recording: Path | None = None) -> None:
        sizes: dict[Group, int] = {"general": size, "matching": 1, "texts": 2, "large texts": 1, "submitting": 1}
        environments = dict.fromkeys(sizes, environment)
        environments["submitting"] = {key: value for key, value in environment.items() if _FOR_HTCONDOR.fullmatch(key)}
        self._groups = {
            group: WorkerGroup(
                number, partial(Worker, environments[group], recording, _MEMORY.get(group)), grows=group == "general"
            )
            for group, number in sizes.items()
        }
        self._lanes: defaultdict[str, _Calls] = defaultdict(_Calls)
        self._lock = threading.Lock()

    def submit(self, lane: Lane, task: Task[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        with self._lock:
            calls, now = self._lanes[lane.name], time.monotonic()
            # One at a time, so that those who ask whether it is down do not tie up its lane.
            if probes := is_a_probe.get() and now < calls.resting_until and now - calls.probed_at > lane.deadline:
                calls.probed_at = now
        threads = calls.periodic_thread if (periodic := is_periodic.get()) else calls.threads
        bulk = periodic or is_one_of_many.get()
        return threads.submit(self._call, lane, calls, bulk, probes, name_of(task), args, kwargs)

    def run(self, lane: Lane, task: Task[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.submit(lane, task, *args, **kwargs).result()

    def _call(self, lane: Lane, calls: _Calls, bulk: bool, probes: bool, task: str, *arguments: Any) -> Any:
        if time.monotonic() < calls.resting_until and not probes:
            raise PoolError(calls.reason)
        outcome = "failed"
        try:
            result = self._groups[lane.group].run(task, arguments, lane.deadline, bulk=bulk)
            outcome = "ok"
            if probes:
                calls.resting_until = 0
            return result
        except TimeoutError:
            calls.reason = f"did not answer within {duration(lane.deadline)}"
            calls.resting_until = time.monotonic() + _REST_SECONDS * lane.rests
            raise TimedOut(calls.reason) from None
        finally:
            POOL_CALLS.labels(task, outcome).inc()

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.threads.shutdown(wait=False, cancel_futures=True)
            lane.periodic_thread.shutdown(wait=False, cancel_futures=True)
        for worker in [worker for group in self._groups.values() for worker in group.stop()]:
            worker.join()
