"""For `doctor`: tries a websocket, and says what stands between this host and a chat service."""

import os
from collections.abc import Mapping
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

from bot.chat.retry import TIMEOUT
from bot.chat.socket import open_socket
from bot.chat.web import proxy_variables
from bot.front_end import Check
from handlers.core.ports.chat import ChatError
from rules.text.units import listing


def socket_check(subject: str, url: str, headers: Mapping[str, str]) -> Check:
    try:
        with open_socket(url, headers) as socket:
            socket.recv(TIMEOUT)  # both services greet first
    except ChatError as error:
        otherwise = f"Let websockets reach {urlsplit(url).hostname}, directly or through HTTPS_PROXY."
        otherwise += " A reverse proxy there must pass the Upgrade header on."
        return Check(subject, "failed", f"the websocket does not open: {error}", network_mend(url, error) or otherwise)
    return Check(subject, "ok", "the websocket opens")


def network_mend(url: str, error: ChatError) -> str:
    """Empty if neither a certificate nor a proxy can be the cause."""
    address = urlsplit(url)
    if mend := certificate_mend(address.hostname or "", str(error)):
        return mend
    names = proxy_variables()
    if not names or proxy_bypass(address.netloc):
        return ""
    if address.scheme in ("https", "wss") and "HTTPS_PROXY" not in map(str.upper, names):
        return f"Give the proxy as HTTPS_PROXY, which all connections use. Only {listing(names)} is set."
    return (
        f"Check {listing(names)}: it must be http://HOST:PORT of a running proxy that lets this host reach "
        f"{address.hostname}. To go there directly, list it in NO_PROXY."
    )


def certificate_mend(host: str, said: str) -> str:
    if "CERTIFICATE_VERIFY_FAILED" not in said:  # each library wraps the error in its own way, and keeps its words
        return ""
    if "issuer" not in said and "signed certificate" not in said:
        return f"Have the certificate of {host} mended, or use the name that it was issued for."
    if file := os.environ.get("SSL_CERT_FILE"):
        return f"The certificate of {host} is from an unknown CA. Add that CA to {file}, which SSL_CERT_FILE names."
    return f"The certificate of {host} is from an unknown CA. Set SSL_CERT_FILE to a PEM file that holds that CA."
