"""Proxies and private CAs, and what doctor says of them. Every address is on loopback."""

import os
import socket
import ssl
import subprocess
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest

from rules.text.documents import BadDocument


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem"
    command = f"openssl req -x509 {key} -out ca.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def doctor(service, certificate, front_end_for, monkeypatch):
    """The mends for the failed checks, with the service behind TLS."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate / "ca.pem", certificate / "key.pem")
    service.use_tls(context)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

    def run(**variables):
        front_end = front_end_for(service, **{"SSL_CERT_FILE": str(certificate / "ca.pem")} | variables)
        return [check.mend for check in front_end.checks([]) if check.state == "failed"]

    return run


@pytest.fixture
def proxy(service):
    """Its URL and its requests. It leads to the service and nowhere else."""
    requests = []

    def copy(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    class Tunnel(StreamRequestHandler):
        def handle(self):
            requests.append(self.rfile.readline().split()[0])
            while self.rfile.readline().strip():
                pass
            with socket.create_connection(("127.0.0.1", int(service.url.rpartition(":")[2]))) as onward:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                threading.Thread(target=copy, args=(self.connection, onward), daemon=True).start()
                copy(onward, self.connection)

    with ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}", requests
        server.shutdown()


@pytest.fixture
def dead_proxy():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_every_connection_goes_through_the_proxy_and_trusts_the_named_ca(doctor, service, proxy):
    url, requests = proxy
    assert doctor(HTTPS_PROXY=url) == []
    assert requests == [b"CONNECT"] * len(service.calls)
    assert [path for path in service.calls if path in ("/link/", "/api/v4/websocket")]


def test_an_unknown_ca_is_named(doctor):
    [mend] = doctor(SSL_CERT_FILE="")
    assert "unknown CA. Set SSL_CERT_FILE" in mend


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy", "WSS_PROXY"])
def test_a_dead_proxy_is_named(doctor, dead_proxy, name):
    [mend] = doctor(**{name: dead_proxy})
    assert name in mend


def test_no_proxy_goes_round_the_proxy(doctor, dead_proxy):
    assert doctor(HTTPS_PROXY=dead_proxy, NO_PROXY="127.0.0.1") == []


def test_a_proxy_that_only_the_websocket_cannot_use_is_named(doctor, proxy):
    [mend] = doctor(HTTPS_PROXY=proxy[0].removeprefix("http://"))
    assert "Check HTTPS_PROXY: it must be http://HOST:PORT" in mend


def test_a_server_that_takes_no_websockets_fails(doctor, service):
    service.refuses_sockets = True
    [mend] = doctor()
    assert "Upgrade header" in mend


@pytest.mark.parametrize(("name", "value"), [("SSL_CERT_FILE", "/no/such.pem"), ("HTTPS_PROXY", "htp://127.0.0.1")])
def test_a_variable_that_cannot_be_used_is_named(doctor, name, value):
    with pytest.raises(BadDocument, match=name):
        doctor(**{name: value})
