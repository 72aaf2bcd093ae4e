"""audit: the staff's command that reads the audit trail."""

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Reply, folded, note, table, text
from rules.text.units import clip

_SHOWN, _AT_ONCE = 30, 5
_FILLER = frozenset({"for", "of", "by", "job", "jobs", "cluster", "user", "trail", "log"})


def show_audit(ctx: Context, asked: Invocation) -> Reply:
    words = [word.lstrip("@") for word in asked.arguments.split()[:10] if word.lower() not in _FILLER]
    # Entries name jobs by ranges, so a job is looked up by its cluster.
    about = [f" {word.partition('.')[0]}." if word.replace(".", "", 1).isdecimal() else word for word in words]
    entries = ctx.store.changes.audit(about, _SHOWN + 1)
    if not entries:
        return Reply([text(f"The audit trail has nothing{' about that' if about else ''}.")], route="private")
    shown = sorted(entries[:_SHOWN], key=lambda each: each.kind == "refused")  # what was changed matters more
    lines = [(ctx.moment(each.at), f"{each.name} ({each.person})", each.kind, clip(each.words, 600)) for each in shown]
    more = [note("There are older entries. Narrow it by a cluster, a person or a word: audit 1234 refused")]
    older = [table(lines[_AT_ONCE:], headed=False), *more * (len(entries) > _SHOWN)] if lines[_AT_ONCE:] else []
    return Reply([table(lines[:_AT_ONCE], headed=False), *folded(older)], route="private")
