"""With --yes nobody reads a preview before it is confirmed, so there only a plain order gets one to confirm."""

import re
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.reply import Reply, note
from handlers.language.job_words import Query, tidy

_QUESTION = re.compile(r"\?(?!=)")  # =?= is an operator
_POLITE_REQUEST = re.compile(r"[^?\n]{0,20}\b(?:please|(?:can|could|would|will) (?:you|u))\b[^?]*\?\s*", re.IGNORECASE)


def unconfirmable_if_asked(ctx: Context, query: Query, reply: Reply) -> Reply:
    message = tidy(query.raw)
    if not _QUESTION.search(re.sub(r"\([^\n]*\)", "", message)) or _POLITE_REQUEST.fullmatch(message):
        return reply
    words = "That was a question, so I changed nothing. To go ahead, say it without the question."
    return unconfirmable(ctx, reply, words)


def unconfirmable(ctx: Context, reply: Reply, why: str) -> Reply:
    return replace(reply, buttons=()).plus([note(why)]) if ctx.in_terminal and reply.will_be_replaced else reply
