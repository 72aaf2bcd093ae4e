"""What goes into the audit trail."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.changes import AuditEntry
from handlers.core.ports.store import StoreError
from handlers.core.reply import Refusal, Reply
from rules.model.edits import BadEdit
from rules.text.secrets import redact
from rules.text.units import clip

log = logging.getLogger(__name__)


def entry(ctx: Context, kind: Literal["confirmed", "outcome", "refused", "link"], words: str) -> AuditEntry:
    return AuditEntry(ctx.now, ctx.person.id, _line(ctx.person.name), kind, _line(words))


def _line(words: str) -> str:
    """On one line, so that nobody's text passes for an entry of its own."""
    return redact(re.sub(r"[\s\x00-\x1f]+", " ", words))


def gist(asked: Invocation) -> str:
    """The command, its jobs and its people. Staff read the trail and it outlasts `forget me`, so it keeps no prose."""
    return " ".join(
        [asked.name or asked.command, *map(str, asked.jobs.refs), *re.findall(r"@\w+:\w+", asked.arguments)]
    )


def record_refusal(ctx: Context, asked: str, reason: str) -> None:
    """The refusal stands even if it cannot be recorded."""
    reason = re.sub(r'(?s)".*"', '"…"', reason)  # the asker's own words
    try:
        ctx.store.changes.record(entry(ctx, "refused", f"{clip(redact(asked[:8000]), 300)} → {reason}"))
    except StoreError:
        log.exception("could not record that %s was refused: %s", ctx.person.id, reason)


@contextmanager
def refusals_recorded(ctx: Context, asked: str) -> Iterator[None]:
    """A BadEdit becomes a Refusal."""
    try:
        yield
    except BadEdit as error:
        record_refusal(ctx, asked, str(error))
        raise Refusal(f"{error} I changed nothing.") from None
    except Refusal as refusal:
        record_refusal(ctx, asked, str(refusal))
        raise


def audited(run: Callable[[Context, Invocation], Reply]) -> Callable[[Context, Invocation], Reply]:
    def recorded(ctx: Context, asked: Invocation) -> Reply:
        with refusals_recorded(ctx, gist(asked)):
            return run(ctx, asked)

    return recorded
