"""A websocket that is opened again whenever it drops or goes silent."""

import json
import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from bot.chat.retry import TIMEOUT, pauses
from handlers.ports.chat import ChatError

log = logging.getLogger(__name__)

_PING, _PONG = 5, 10  # seconds between pings, and before a socket that does not answer counts as dead


class KeptOpen(ABC):
    def __init__(self, service: str) -> None:
        self.problem = f"the socket to {service} is not connected yet"
        self._service = service
        self._stopped = threading.Event()
        self._socket: ClientConnection | None = None
        self._pauses = pauses()

    @abstractmethod
    def address(self) -> tuple[str, Mapping[str, str]]:
        """The URL and headers for the next connection. Raises ChatError."""

    @abstractmethod
    def receive(self, frame: Mapping[str, Any], socket: ClientConnection) -> None: ...

    def start(self) -> None:
        threading.Thread(target=self._run, name=f"{self._service} socket", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        if self._socket:
            self._socket.close()

    def _run(self) -> None:
        while not self._stopped.is_set():
            reason, asked_pause = "it was closed", None
            try:
                self._listen()
            except ChatError as error:
                reason, asked_pause = str(error), error.retry_after
            except (WebSocketException, OSError, EOFError) as error:
                reason = str(error) or type(error).__name__
            except Exception:
                log.exception("the socket to %s failed", self._service)
            self.problem = f"the socket to {self._service} is down: {reason}"
            if not self._stopped.wait(max(next(self._pauses), asked_pause or 0)):
                log.warning("%s", self.problem)

    def _listen(self) -> None:
        url, headers = self.address()
        with connect(
            url,
            additional_headers=headers,
            open_timeout=TIMEOUT,
            ping_interval=_PING,
            ping_timeout=_PONG,
            close_timeout=1,
            max_size=8 * 1024 * 1024,
        ) as socket:
            self._socket, self.problem = socket, ""
            for frame in socket:
                if self._stopped.is_set():
                    return
                self._pauses = pauses()
                try:
                    self.receive(json.loads(frame), socket)
                except (LookupError, TypeError, ValueError, AttributeError):
                    log.exception("%s sent something that I could not read", self._service)
