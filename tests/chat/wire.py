"""A loopback server that speaks HTTP and websockets on one port, and can misbehave."""

import json
import socket
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

from websockets.frames import Opcode
from websockets.server import ServerProtocol
from werkzeug import Request, Response


def as_json(body, status=200, headers=None):
    return Response(json.dumps(body), status, headers, content_type="application/json")


class Socket:
    def __init__(self, connection, handshake):
        self._connection, self._lock, self._protocol = connection, threading.Lock(), ServerProtocol()
        self.silent = False
        self._protocol.receive_data(handshake)
        self._protocol.send_response(self._protocol.accept(self._protocol.events_received()[0]))
        self._flush()

    def send(self, frame):
        with self._lock, suppress(Exception):  # a closed socket loses it, as a real one would
            self._protocol.send_text(json.dumps(frame).encode())
            self._flush()

    def frames(self):
        with suppress(OSError):
            while data := self._connection.recv(65536):
                with self._lock:
                    self._protocol.receive_data(data)
                    self._flush()
                    events = self._protocol.events_received()
                yield from (json.loads(event.data) for event in events if event.opcode is Opcode.TEXT)

    def drop(self):
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)

    def _flush(self):
        for data in self._protocol.data_to_send():
            if self.silent:
                continue
            if data:
                self._connection.sendall(data)
            else:
                self.drop()


@dataclass
class Fault:
    status: int
    times: int
    on: str
    retry_after: int


class Wire:
    """A subclass has `answer(request)`, `converse(request, socket)` and `SENDING`, the paths that post a message."""

    def __init__(self):
        self.sockets, self.faults, self.calls, self.is_down = [], [], [], False
        self.refuses_sockets = False  # as a reverse proxy does that was not told of them
        self.complaints = []  # what the real service would have refused as malformed
        self.lock = threading.RLock()
        self.delay = lambda path: 0  # seconds before an answer
        self._stalls = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.drop_sockets()
        self._server.shutdown()
        self._server.server_close()

    def fail(self, status, times=1, on="sending", retry_after=1):
        """The next calls that send a message, or whose path holds `on`, get this HTTP status."""
        self.faults.append(fault := Fault(status, times, on, retry_after))
        return fault

    @contextmanager
    def outage(self):
        self.is_down = True
        self.drop_sockets()
        try:
            yield
        finally:
            self.is_down = False

    @contextmanager
    def stalled(self, path):
        """Calls to it get no answer meanwhile."""
        over = self._stalls[path] = threading.Event()
        try:
            yield
        finally:
            over.set()

    def use_tls(self, context):
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = self.url.replace("http:", "https:")

    def drop_sockets(self):
        for each in list(self.sockets):
            each.drop()

    def silence_sockets(self):
        """They stay open and nothing comes through, as behind a firewall that has forgotten them."""
        for each in list(self.sockets):
            each.silent = True

    def _fault_for(self, request):
        is_sending = request.method != "GET" and any(path in request.path for path in self.SENDING)
        for fault in self.faults:
            if fault.times and (is_sending if fault.on == "sending" else fault.on in request.path):
                fault.times -= 1
                if fault.status == 429:
                    return self.too_many(fault.retry_after)
                return Response("<html>trouble</html>", fault.status, content_type="text/html")
        return None

    def _handler(wire):  # noqa: N805
        class Handler(BaseHTTPRequestHandler):
            def serve(self):
                path, _, query = self.path.partition("?")
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = Request.from_values(
                    path,
                    method=self.command,
                    query_string=query,
                    headers=list(self.headers.items()),
                    input_stream=BytesIO(body),
                    content_length=len(body),
                )
                wire.calls.append(path)
                if wire.is_down:
                    return
                if stall := wire._stalls.get(path):
                    stall.wait()
                time.sleep(wire.delay(path))
                if self.headers.get("Upgrade") == "websocket" and not wire.refuses_sockets:
                    self.upgrade(request)
                    return
                if self.headers.get("Upgrade"):
                    self.send_error(400)
                    return
                with wire.lock:
                    response = wire._fault_for(request) or wire.answer(request)
                with suppress(OSError):
                    self.send_response(response.status_code)
                    for header in response.headers:
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(response.get_data())

            def upgrade(self, request):
                lines = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items()), "", ""]
                wire.sockets.append(own := Socket(self.connection, "\r\n".join(lines).encode()))
                try:
                    wire.converse(request, own)
                finally:
                    wire.sockets.remove(own)

            do_GET = do_POST = do_PUT = serve  # noqa: N815

            def log_message(self, *arguments):
                pass

        return Handler
