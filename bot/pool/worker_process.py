"""One worker process. The bindings hold the GIL, can block for minutes and can segfault, so they run only here."""

import multiprocessing
import os
import pkgutil
import resource
import signal
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from typing import Any

import pebble

from bot.pool import fork_server
from bot.pool.allocation import collect_garbage_rarely, return_large_blocks
from bot.pool.daemons import Daemons
from handlers.core.ports.pool import TimedOut

_TASKS_PER_PROCESS = 2000  # the bindings leak a little with each call
_LOOK_SECONDS = 0.1  # at a worker that has not answered

_daemons: Daemons  # set in each worker


class Worker:
    """Runs one task at a time. Its process starts on first use, and again after a deadline or a crash.

    Each has a pebble pool to itself, since the workers of one pool share a lock that a killed one can take with it.
    """

    def __init__(self, environment: Mapping[str, str], recording: Path | None, memory: int | None) -> None:
        self._pid = multiprocessing.RawValue("i")  # which each new process sets
        self._start_with = [dict(environment), recording, memory, os.getpid(), self._pid]
        self._pool = self._new_pool()
        self._running: Future[Any] | None = None
        self._closed = False

    def _new_pool(self) -> pebble.ProcessPool:
        return pebble.ProcessPool(1, _TASKS_PER_PROCESS, _start, self._start_with, fork_server.context())

    def run(self, task: str, arguments: tuple[Any, ...], deadline: float, on_waiting: Callable[[], None] | None) -> Any:
        """Raises TimeoutError at the deadline, and TimedOut if the process dies.

        `on_waiting` is called once if the process has nothing to do but wait.
        """
        try:
            self._running = self._pool.schedule(_run, [task, *arguments], timeout=deadline)
        except RuntimeError:  # its process was killed while idle
            if self._closed:
                raise TimedOut("was not asked, as I am stopping") from None
            self._pool.join()
            self._pool = self._new_pool()
            self._running = self._pool.schedule(_run, [task, *arguments], timeout=deadline)
        try:
            if on_waiting and self._falls_asleep(self._running):
                on_waiting()
            return self._running.result()
        except (pebble.ProcessExpired, BrokenProcessPool, CancelledError):
            raise TimedOut("gave an answer that could not be read") from None
        finally:
            self._running = None

    def _falls_asleep(self, task: Future[Any]) -> bool:
        """Whether it sleeps through a whole look before the task is done."""
        before = None
        while not (task.done() or wait([task], _LOOK_SECONDS).done):
            now = _ticks_if_asleep(self._pid.value) if task.running() else None
            if now is not None and now == before:
                return True
            before = now
        return False

    def stop(self) -> None:
        self._closed = True
        self._pool.stop()  # type: ignore[no-untyped-call]
        if running := self._running:  # its caller would wait for ever
            running.cancel()

    def join(self) -> None:
        self._pool.join()


def stop_promptly() -> None:
    """For a command that someone waits for. pebble notices that it is to stop only between naps of 0.1 s."""
    pebble.CONSTS.sleep_unit = 0.02


def _ticks_if_asleep(pid: int) -> int | None:
    """The CPU time that a process has used so far."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12]) if fields[0] in "SD" else None
    return None


def _start(environment: Mapping[str, str], recording: Path | None, memory: int | None, parent: int, pid: Any) -> None:
    global _daemons
    pid.value = os.getpid()
    # pebble's own handler cannot run inside a blocked call, so the deadline would not end it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_die_with, args=[parent], daemon=True).start()
    collect_garbage_rarely()
    return_large_blocks()
    if memory:
        resource.setrlimit(resource.RLIMIT_DATA, (memory, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    # Where there is no configuration at all, the bindings have chosen an empty one, which must stay.
    none_found = {"CONDOR_CONFIG": os.devnull} if os.environ.get("CONDOR_CONFIG") == os.devnull else {}
    os.environ.clear()
    os.environ.update(none_found | dict(environment))
    if recording:
        _daemons = pkgutil.resolve_name("bot.pool.recorded:RecordedDaemons")(recording)
    else:
        _daemons = pkgutil.resolve_name("bot.pool.live:LiveDaemons")()


def _die_with(parent: int) -> None:
    """A bot that was killed must leave no worker behind, least of all one that goes on changing jobs."""
    while Path(f"/proc/{parent}").exists():
        time.sleep(0.5)
    os._exit(1)


def _run(task: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return pkgutil.resolve_name(f"bot.pool.tasks.{task}")(_daemons, *args, **kwargs)
