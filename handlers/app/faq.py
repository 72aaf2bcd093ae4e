"""The answer to a general question, with what the site's profile adds to it."""

from collections.abc import Sequence
from contextlib import suppress

from handlers.changes.rerun.command import rerun
from handlers.changes.rerun.dag import is_of_a_dag
from handlers.core.command import Command
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Refusal, Reply, code, link, text
from handlers.language.intent import intent_of
from handlers.lookup.locate import locate
from rules.engine import faq
from rules.model.site import Site


def for_the_topic(ctx: Context, asked: Invocation) -> Reply | None:
    """How to resubmit the DAG that is being talked of. Its rerun is only a command to paste."""
    if asked.arguments == "resubmit" and ctx.topic and ctx.may_ask_pool:
        again = Invocation("rerun")
        with suppress(Refusal, PoolError):
            if all(map(is_of_a_dag, locate(ctx, again, as_recorded=True).jobs)):
                return rerun(ctx, again)
    return None


def general_answer(entry_id: str, site: Site, commands: Sequence[Command]) -> Reply:
    if not (entry := faq.entries().get(entry_id)):  # a button outlives a version
        raise Refusal("I no longer have that answer. Ask me again.")
    key = entry.site_key or entry.id
    lines = [*entry.lines, *([site.commands[entry.site_command]] if entry.site_command else [])]
    parts = [text(entry.answer), code(*lines), text(site.notes.get(key, ""))]
    if url := site.links.get(key):
        parts.append(link(f"At {site.name}", url))
    parts += [link(label, url) for label, url in entry.links.items()]
    buttons = [asked.button(label) for label, line in entry.buttons.items() if (asked := intent_of(line, commands))]
    return Reply([part for part in parts if part.text], buttons, tells_of_pool=False)
