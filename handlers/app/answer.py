"""From a message to the handler that answers it."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from handlers.app import registry
from handlers.app.faq import general_answer
from handlers.app.help import not_understood, suggest
from handlers.changes.preview import open_preview
from handlers.core.command import Access, Action
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef
from handlers.core.payloads import LinkFirst, Say
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Refusal, Reply, text
from handlers.core.request import Click
from handlers.diagnosis.pastes import explain
from handlers.diagnosis.why import why
from handlers.language.intent import Intent, intent_of
from handlers.language.job_words import parse
from handlers.language.suggest import Suggestion
from handlers.language.understanding import Meaning, meaning_of
from handlers.lookup.uploads import Files
from handlers.send.audit import gist, refusals_recorded
from rules.engine import faq
from rules.text.units import clip

_ANOTHER_JOB = re.compile(r"(?:(?:and|what about|how about|job) ){1,3}\d{1,10}\.\d{1,7} ?\??", re.IGNORECASE)


def meant_by(message: str, topic: Sequence[JobRef], *, by_staff: bool) -> Meaning | None:
    intent = intent_of(message, registry.COMMANDS)
    if (
        intent
        and "help" in intent.command.names
        and (intent.asked.jobs.refs or len(intent.asked.arguments.split()) > 2)
    ):
        rest = intent.asked.arguments if intent.by == "name" else message  # "help, my job 12.0 is stuck"
        within = intent_of(rest, registry.COMMANDS)
        if not (within and within.command.changes):  # "help remove 1234" removes nothing
            message, intent = rest, within
    commands = [each for each in registry.COMMANDS if by_staff or each.access != "staff"]
    if intent and "explain" in intent.command.names and intent.asked.arguments and not intent.asked.jobs.refs:
        return meaning_of(message, topic, commands) or intent  # "explain fair share"
    return intent or meaning_of(message, topic, commands)


def answer(ctx: Context, message: str, files: Files | None = None) -> Reply:
    meaning = meant_by(
        message if message.strip() or files else "help", ctx.topic, by_staff=ctx.staff or ctx.in_terminal
    )
    if (files or _may_be_a_paste(message, meaning)) and (explained := explain(ctx, message, files)):
        return explained
    match meaning:
        case Intent(_, asked):
            return run(ctx, asked)
        case Suggestion() as suggestion:
            return suggest(suggestion, registry.COMMANDS)
        case faq.Entry() as entry:
            return general_answer(entry, ctx.rulebook.site, registry.COMMANDS)
    return not_understood(ctx, message, registry.COMMANDS)


def run(ctx: Context, asked: Invocation, click: Click | None = None) -> Reply:
    command = registry.COMMANDS_BY_NAME[asked.command]
    with refusals_recorded(ctx, gist(asked)) if command.changes or command.access == "staff" else nullcontext():
        check_access(ctx, command.access, asked)
    return command.run(ctx, asked)


def carry_on(ctx: Context, then: LinkFirst) -> Reply | None:
    """What the person had asked for before they had a link."""
    ctx = replace(ctx, topic=then.about or parse(then.topic).jobs.refs or ctx.topic)
    intent = intent_of(then.text, registry.COMMANDS)
    asked = then.asked or (intent.asked if intent else None)
    command = registry.COMMANDS_BY_NAME[asked.command] if asked else None
    # It may come from a button that someone else made appear, so nothing may take effect unconfirmed.
    if asked and command and command.changes and not command.previews:
        words = clip(asked.message or asked.command, 200)
        return Reply([text(f"You are linked, so you can now say: {words}")], route="private")
    try:
        if then.wish:
            return open_preview(ctx, then.wish)
        return run(ctx, then.asked) if then.asked else answer(ctx, then.text) if then.text else None
    except Refusal as refusal:
        return refusal.reply
    except PoolError as error:
        return Reply([text(f"I could not carry on with what you had asked: the pool {error}. Try again in a minute.")])


def _may_be_a_paste(message: str, intent: Meaning | None) -> bool:
    """A command's name can also start a paste: "why does it say …", "log = job.log", "Details: reading from …"."""
    if not isinstance(intent, Intent) or intent.by != "name" or intent.command.run is why:
        return True
    return not intent.command.changes and bool(re.search(r"\n|^\w+ *[:=]", message.strip()))


def is_follow_up(message: str) -> bool:
    """Whether an unaddressed message, in a thread where the bot answered this person, is meant for the bot."""
    if _ANOTHER_JOB.fullmatch(message.strip()):
        return True
    intent = intent_of(message, registry.COMMANDS)
    if intent is None or len(message) > 100 or "@" in message:
        return False
    if intent.command.access == "anyone" and not intent.command.for_the_bot:
        return False
    return message.rstrip().endswith("?") or (
        intent.by == "name" and (len(message.split()) <= 4 or bool(intent.asked.jobs.refs))
    )


def check_access(ctx: Context, access: Access, asked: Invocation | None = None) -> None:
    if access == "anyone":
        return
    if not ctx.person.member:
        raise Refusal(
            "I look at the pool only for full members of this workspace. I can explain an error that you paste."
        )
    if access == "staff" and not (ctx.staff or ctx.in_terminal):
        raise Refusal("That is for the support staff only.")
    if access == "pool" and not ctx.may_ask_pool:
        raise Refusal(
            "Here I answer only people who have linked their HTCondor account.",
            buttons=[LinkFirst(asked, about=tuple(ctx.topic)).offer()],
        )


COMMAND_ACTIONS: list[Action[Any]] = [
    Action(Invocation, run, access="anyone"),  # the command has an access of its own
    Action(Say, lambda ctx, said, click: answer(ctx, said.text), access="anyone"),
]
