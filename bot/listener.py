"""The HTTP listener: the front ends' routes, health and metrics."""

import threading
from collections.abc import Callable, Mapping

import prometheus_client
import waitress.server
from werkzeug import Request, Response

from bot.config import variable
from bot.front_end import Route
from rules.text.documents import BadDocument

LARGEST_BODY = 1024**2
_DEFAULT_ADDRESS = "127.0.0.1:3000"


def listen_address() -> tuple[str, int]:
    address = variable("CONDORBOT_LISTEN") or _DEFAULT_ADDRESS
    host, _, port = address.rpartition(":")
    if not (port.isdecimal() and int(port) < 65536):
        raise BadDocument(f"CONDORBOT_LISTEN: '{address}' is no address: write host:port, as in {_DEFAULT_ADDRESS}")
    return host.strip("[]") or "127.0.0.1", int(port)


class Listener:
    def __init__(self, address: tuple[str, int], problems: Callable[[], list[str]]) -> None:
        """Raises OSError if the address is taken."""
        self.routes: Mapping[str, Route] | None = None  # until the bot is in service
        self._problems = problems
        try:
            self._server = waitress.server.create_server(
                Request.application(self._respond),
                host=address[0],
                port=address[1],
                threads=16,
                max_request_body_size=LARGEST_BODY,
                channel_timeout=30,
                connection_limit=500,
                asyncore_use_poll=True,
            )
        except ValueError:
            raise BadDocument(f"CONDORBOT_LISTEN: '{address[0]}' is no address of this machine") from None
        threading.Thread(target=self._server.run, name="listener", daemon=True).start()

    def _respond(self, request: Request) -> Response:
        if request.path == "/healthz":
            return Response("ok\n")
        if request.path == "/readyz":
            problems = self._problems()
            return Response("\n".join([*(problems or ["ready"]), ""]), 503 if problems else 200)
        if request.path == "/metrics":
            return Response(prometheus_client.generate_latest(), content_type=prometheus_client.CONTENT_TYPE_LATEST)
        if (routes := self.routes) is None:
            return Response("not in service\n", 503)
        if request.path not in routes:
            return Response("not found\n", 404)
        if request.method != "POST":
            return Response("POST only\n", 405, {"Allow": "POST"})
        return routes[request.path](request)
