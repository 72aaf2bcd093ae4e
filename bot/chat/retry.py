"""Tries again when a chat service is busy or down."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from handlers.core.ports.chat import ChatError

log = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUT = 15  # for one call to a service
_LONGEST_PAUSE = 15


def pauses() -> Iterator[float]:
    pause = 0.25
    while True:
        yield pause
        pause = min(pause * 2, _LONGEST_PAUSE)


def retry(call: Callable[[], T], seconds: float = 120, stopped: threading.Event | None = None) -> T:
    """Raises the ChatError that is permanent, or the last one when the time is up or `stopped` is set."""
    end, growing = time.monotonic() + seconds, pauses()
    while True:
        try:
            return call()
        except ChatError as error:
            pause = max(next(growing), error.retry_after or 0)
            if error.permanent or time.monotonic() + pause > end:
                raise
            log.log(logging.INFO if error.retry_after else logging.WARNING, "%s; trying again in %g s", error, pause)
            if (stopped or threading.Event()).wait(pause):
                raise


class Refused(ChatError):
    """An HTTP failure. A refused token is not permanent: the operator can mend it, and nothing should be lost."""

    def __init__(self, what: str, status: int, retry_after: str | None = None) -> None:
        super().__init__(
            f"{what} (HTTP {status})",
            permanent=status == 501 or (status < 500 and status not in (401, 408, 429)),
            retry_after=float(retry_after) if retry_after and retry_after.isdecimal() else None,
        )
        self.status = status
