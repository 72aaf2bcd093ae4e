"""The answer to a general question, with what the site's profile adds to it."""

from collections.abc import Sequence

from handlers.core.command import Command
from handlers.core.reply import Refusal, Reply, code, link, text
from handlers.language.intent import intent_of
from rules.engine import faq
from rules.model.site import Site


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
