"""A websocket that is opened again whenever it drops, goes silent or is about to be closed."""

import json
import logging
import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from bot.chat.retry import TIMEOUT, pauses
from handlers.core.ports.chat import ChatError

log = logging.getLogger(__name__)

_PING, _PONG = 5, 10  # seconds between pings, and before a socket that does not answer counts as dead
_STEADY = 10  # seconds for which a socket must last to reset the backoff
_OVERLAP = 2  # seconds for which an old socket stays beside the new one, for what is on its way


@contextmanager
def open_socket(url: str, headers: Mapping[str, str]) -> Iterator[ClientConnection]:
    """Its failures, then and later, are ChatError."""
    try:
        with connect(
            url,
            additional_headers=headers,
            open_timeout=TIMEOUT,
            ping_interval=_PING,
            ping_timeout=_PONG,
            close_timeout=1,
            max_size=8 * 1024 * 1024,
        ) as socket:
            yield socket
    except (WebSocketException, OSError, EOFError, ImportError) as error:  # the last for a SOCKS proxy
        raise ChatError(str(error) or type(error).__name__) from error


@dataclass
class _Attempt:
    over: threading.Event = field(default_factory=threading.Event)  # the next one is needed
    opened: float = math.inf
    retry_after: float = 0


class KeptOpen(ABC):
    def __init__(self, service: str) -> None:
        self._service, self._why_down = service, "not connected yet"
        self._stopped = threading.Event()
        self._open: dict[ClientConnection, _Attempt] = {}

    @abstractmethod
    def address(self) -> tuple[str, Mapping[str, str]]:
        """The URL and headers for the next connection. Raises ChatError."""

    @abstractmethod
    def receive(self, frame: Mapping[str, Any], socket: ClientConnection) -> None: ...

    @property
    def problem(self) -> str:
        return "" if self._open else f"the socket to {self._service} is {self._why_down}"

    def start(self) -> None:
        threading.Thread(target=self._run, name=f"{self._service} sockets", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        for socket in list(self._open):
            socket.close()

    def renew(self, socket: ClientConnection) -> None:
        """It is still read until another is open."""
        self._open[socket].over.set()

    def _run(self) -> None:
        growing = pauses()
        while not self._stopped.is_set():
            attempt = _Attempt()
            threading.Thread(target=self._try, args=[attempt], name=f"{self._service} socket", daemon=True).start()
            attempt.over.wait()
            if time.monotonic() - attempt.opened > _STEADY:
                growing = pauses()
            if not self._stopped.wait(max(next(growing), attempt.retry_after)) and (problem := self.problem):
                log.warning("%s", problem)

    def _try(self, attempt: _Attempt) -> None:
        reason = "it was closed"
        try:
            with open_socket(*self.address()) as socket:
                self._listen(socket, attempt)
        except ChatError as error:
            reason, attempt.retry_after = str(error), error.retry_after or 0
        except Exception:
            log.exception("the socket to %s failed", self._service)
        self._why_down = f"down: {reason}"
        attempt.over.set()

    def _listen(self, socket: ClientConnection, attempt: _Attempt) -> None:
        for old in list(self._open):
            threading.Timer(_OVERLAP, old.close).start()
        self._open[socket], attempt.opened = attempt, time.monotonic()
        try:
            for frame in socket:
                if self._stopped.is_set():
                    return
                try:
                    self.receive(json.loads(frame), socket)
                except (LookupError, TypeError, ValueError, AttributeError):
                    log.exception("%s sent something that I could not read", self._service)
        finally:
            del self._open[socket]
