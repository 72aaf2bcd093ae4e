"""The answer to a general question, with what the site's profile adds to it."""

from collections.abc import Sequence

from handlers.app.help import buttons_that_type
from handlers.core.command import Command
from handlers.core.reply import Reply, code, link, text
from rules.engine.faq import Entry
from rules.model.site import Site


def general_answer(entry: Entry, site: Site, commands: Sequence[Command]) -> Reply:
    key = entry.site_key or entry.id
    lines = [*entry.lines, *([site.commands[entry.site_command]] if entry.site_command else [])]
    parts = [text(entry.answer), code(*lines), text(site.notes.get(key, ""))]
    if url := site.links.get(key):
        parts.append(link(f"At {site.name}", url))
    parts += [link(label, url) for label, url in entry.links.items()]
    buttons = buttons_that_type(entry.buttons, commands)
    return Reply([part for part in parts if part.text], buttons, tells_of_pool=False)
