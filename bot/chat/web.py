"""Plain HTTP, with failures as ChatError."""

import os
from typing import Any
from urllib.parse import urlsplit

import httpx2

from bot.chat.retry import TIMEOUT, Refused
from bot.config import variable
from handlers.core.ports.chat import ChatError
from rules.text.documents import BadDocument
from rules.text.units import listing

_LARGEST_BODY = 64 * 1024 * 1024


def url_variable(name: str, default: str = "") -> str:
    url = (variable(name) or default).rstrip("/")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if url and not usable:
        raise BadDocument(f"{name}: '{url}' is no web address: write it whole, as in https://chat.example.org")
    return url


def token_variable(name: str) -> str:
    token = variable(name)
    if not all("!" <= character <= "~" for character in token):
        raise BadDocument(f"{name} holds spaces or odd characters: copy the token again, with nothing around it")
    return token


def proxy_variables() -> list[str]:
    """The names of those that are set."""
    names = [f"{scheme}_proxy" for scheme in ("https", "http", "all", "wss", "ws", "socks")]
    return sorted(name for name, value in os.environ.items() if value and name.lower() in names)


class Web:
    """It follows no redirect, so a token goes only where it is sent."""

    def __init__(self) -> None:
        try:
            self._client = httpx2.Client(timeout=TIMEOUT)
        except OSError as error:
            raise BadDocument(f"SSL_CERT_FILE must name a readable PEM file of CA certificates: {error}") from error
        except (ValueError, ImportError, httpx2.InvalidURL) as error:  # whose words may hold the proxy's password
            raise BadDocument(f"{listing(proxy_variables())}: write the proxy as http://HOST:PORT") from error

    def fetch(self, what: str, method: str, url: str, **options: Any) -> bytes:
        """`what` stands for the URL in errors, since some URLs are secrets."""
        body = bytearray()
        try:
            with self._client.stream(method, url, **options) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > _LARGEST_BODY:
                        raise ChatError(f"{what} is too large", permanent=True)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise ChatError(f"{what} failed: {error or type(error).__name__}") from error
        if not response.is_success:
            said = body[:120].decode(errors="replace")
            raise Refused(f"{what} was refused: {said}", response.status_code, response.headers.get("Retry-After"))
        return bytes(body)
