"""A forwarded or linked message is something to explain, and never a command: the asker did not write it."""

from dataclasses import replace

from handlers.app import registry
from handlers.core.request import Request
from handlers.language.intent import intent_of

_ABOUT_THE_QUOTED = {"why", "explain", "help"}


def with_quoted(request: Request) -> Request:
    """As if they had pasted it, unless they named another command."""
    if not (quoted := request.quoted):
        return request
    words = f"{request.text}\n{quoted.text}"
    if request.via != "overheard":
        asked = intent_of(request.text, registry.COMMANDS)
        if asked and asked.command not in _ABOUT_THE_QUOTED:
            return request
        words = f"explain: {words.strip()}"
    return replace(request, text=words, uploads=(*request.uploads, *quoted.uploads), quoted=None)
