"""Work that waits for a daemon, done beside the rest."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


def meanwhile(work: Callable[[], T]) -> Future[T]:
    thread = ThreadPoolExecutor(1)
    result = thread.submit(copy_context().run, work)
    thread.shutdown(wait=False)
    return result
