"""The processes that take turns at one kind of task."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from bot.pool.worker_process import Worker
from handlers.core.ports.pool import TimedOut


class WorkerGroup:
    """At most `size` are at work, and `bulk` work, which is periodic or goes to many daemons, leaves one place free.

    If it `grows`, a worker that only waits for a silent daemon gives up its place, and another process is started.
    """

    def __init__(self, size: int, new_worker: Callable[[], Worker], *, grows: bool) -> None:
        self._size, self._new_worker, self._grows = size, new_worker, grows
        self._places = threading.Semaphore(size)
        self._bulk_places = threading.Semaphore(max(1, size - 1))
        self._idle: list[Worker] = []  # last in, first out: a worker that is never needed is never started
        self._all: set[Worker] = set()
        self._closed = False
        self._lock = threading.Lock()

    def run(self, task: str, arguments: tuple[Any, ...], deadline: float, *, bulk: bool) -> Any:
        with ExitStack() as place:
            if bulk:
                place.enter_context(self._bulk_places)
            place.enter_context(self._places)
            worker = self._take()
            try:
                return worker.run(task, arguments, deadline, place.close if self._grows else None)
            finally:
                self._put_back(worker)

    def _take(self) -> Worker:
        with self._lock:
            if self._closed:
                raise TimedOut("was not asked, as I am stopping")
            self._all.add(worker := self._idle.pop() if self._idle else self._new_worker())
            return worker

    def _put_back(self, worker: Worker) -> None:
        with self._lock:
            if len(self._idle) < self._size or self._closed:
                self._idle.append(worker)
                return
            self._all.remove(worker)
        worker.stop()
        threading.Thread(target=worker.join).start()

    def stop(self) -> list[Worker]:
        """Returns the workers to wait for."""
        with self._lock:
            self._closed = True
        for worker in self._all:
            worker.stop()
        return list(self._all)
