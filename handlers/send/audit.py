"""The audit trail: what goes into it, and the staff's command that reads it."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from handlers.core.context import Context
from handlers.core.ports.changes import AuditEntry
from handlers.core.ports.store import StoreError
from handlers.core.reply import Refusal, Reply, code, note, text
from handlers.language.job_words import Query
from rules.model.edits import BadEdit
from rules.text.secrets import redact
from rules.text.units import clip

log = logging.getLogger(__name__)

_SHOWN = 30
_FILLER = frozenset({"for", "of", "by", "job", "jobs", "cluster", "user", "trail", "log"})


def entry(ctx: Context, kind: Literal["confirmed", "outcome", "refused", "link"], words: str) -> AuditEntry:
    return AuditEntry(ctx.now, ctx.person.id, _line(ctx.person.name), kind, _line(words))


def _line(words: str) -> str:
    """On one line, so that nobody's text passes for an entry of its own."""
    return redact(re.sub(r"[\s\x00-\x1f]+", " ", words))


def gist(query: Query) -> str:
    """The command, its jobs and its people. Staff read the trail and it outlasts `forget me`, so it keeps no prose."""
    return " ".join([query.name or "a request", *map(str, query.refs), *re.findall(r"@\w+:\w+", query.text)])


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


def show_audit(ctx: Context, query: Query) -> Reply:
    words = [word.lstrip("@") for word in query.text.split()[:10] if word.lower() not in _FILLER]
    # Entries name jobs by ranges, so a job is looked up by its cluster.
    about = [f" {word.partition('.')[0]}." if re.fullmatch(r"\d+(\.\d+)?", word) else word for word in words]
    entries = ctx.store.changes.audit(about, _SHOWN + 1)
    if not entries:
        return Reply([text(f"The audit trail has nothing{' about that' if about else ''}.")], route="private")
    lines = [
        f"{ctx.moment(each.at)}  {each.name} ({each.person})  {each.kind}\n    {clip(each.words, 600)}"
        for each in entries[:_SHOWN]
    ]
    more = [note("There are older entries. Narrow it by a cluster, a person or a word: audit 1234 refused")]
    return Reply([code(*lines), *(more if len(entries) > _SHOWN else [])], route="private")
