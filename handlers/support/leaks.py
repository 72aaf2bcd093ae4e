"""Warns the owner of a pasted token or key, and keeps it from going any further."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Services
from handlers.core.ports.chat import ChatError, Responder
from handlers.core.reply import Message, headline, note, text
from handlers.core.request import TERMINAL, Request, platform_of
from handlers.lookup.uploads import Files, read_files
from handlers.send.delivery import tell
from rules.text.plain_text import well_formed
from rules.text.secrets import kinds_of_secret, redact
from rules.text.units import listing

log = logging.getLogger(__name__)


def screened(services: Services, request: Request, responder: Responder) -> tuple[Request, Files | None]:
    """The request without the secrets in its text, and what its files show."""
    words = well_formed(request.text)
    if platform_of(request.person.id) == TERMINAL:  # nothing has left the caller's machine
        return replace(request, text=words), None
    safe = replace(request, text=redact(words))
    files = read_files(services, safe.text, safe.uploads, asked=safe.via != "overheard") if safe.uploads else None
    if kinds := list(dict.fromkeys([*kinds_of_secret(words), *(files.secrets if files else ())])):
        _warn(services, request, responder, kinds)
    return safe, files


def _warn(services: Services, request: Request, responder: Responder, kinds: Sequence[str]) -> None:
    seen = request.place.audience != "direct" and request.via != "command"
    warning = Message(
        [
            headline(f"What you just sent seems to hold {listing([f'a {kind}' for kind in kinds])}. Please revoke it."),
            text(
                ("Everyone in that channel can read it. " if seen else "The chat service may keep a copy of it. ")
                + "Have whoever issued it revoke it, get a new one, and delete your message. Deleting is not enough."
            ),
            note("I have not stored it, and will not repeat it."),
        ]
    )
    try:
        try:
            tell(services, request.person.id, warning, key=f"secret/{request.id}")
        except ChatError:
            responder.privately(warning)
    except ChatError:
        log.exception("could not warn %s of a pasted secret", request.person.id)
