"""The id that ties a request's answer to its lines in the log."""

import secrets
from contextvars import ContextVar

reference: ContextVar[str] = ContextVar("reference", default="")


def new_reference() -> None:
    reference.set(secrets.token_hex(4))
