"""What the two buttons under an answer do, for someone who types their words."""

import re
from contextlib import suppress
from dataclasses import replace

from handlers.context import Context
from handlers.jobs.why import why
from handlers.query import Query
from handlers.reply import Refusal, Reply, text
from handlers.support.feedback import call_a_person, thank
from handlers.support.summary import bare_summary, summarize

WANTS_A_PERSON = (
    r"^(?:(?:i|we) (?:need|want)(?: to (?:talk|speak) (?:to|with))?"
    r"|(?:can|could|may) (?:i|we) (?:talk|speak) (?:to|with))"
    r" an? (?:real )?(?:human|person)\b"
)
_NOT_QUITE = re.compile(r"\b(?:but|not|still|except|only)\b|n't|\?", re.IGNORECASE)


def ask_for_a_person(ctx: Context, query: Query) -> Reply:
    if ctx.in_terminal:
        raise Refusal("I can call the staff only from chat. In a ticket, give the job's id, its schedd and the error.")
    summary = bare_summary(ctx)
    if ctx.may_ask_pool and (query.refs or ctx.topic):
        with suppress(Refusal):
            if (diagnosis := why(ctx, replace(query, mine=False))).findings:
                summary = summarize(ctx, diagnosis)
    return call_a_person(ctx, summary, query.raw)


def say_solved(ctx: Context, query: Query) -> Reply:
    """It withdraws only a request about the job that the conversation is about."""
    if _NOT_QUITE.search(query.raw):
        if query.refs and ctx.may_ask_pool:
            return why(ctx, query)
        raise Refusal("If something is still wrong, give me the job's id or paste the error.")
    own = [each for each in ctx.store.support.requests.waiting() if each.person == ctx.person.id]
    job = ctx.topic.partition(" ")[0]
    if job and (meant := next((each for each in own if each.subject.startswith(f"{job}:")), None)):
        return thank(ctx, meant.id).plus([text(f"I have withdrawn your request about {job}.")])
    still_open = "Staff still have a request of yours. “That solved it” under its answer withdraws it." * bool(own)
    return Reply([text(f"Good. {still_open or 'Thank you for telling me.'}")], tells_of_pool=False)
