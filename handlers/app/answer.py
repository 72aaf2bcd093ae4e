"""From a message to the handler that answers it."""

import re
from contextlib import nullcontext

from handlers.app import registry
from handlers.app.faq import general_answer
from handlers.app.help import not_understood, suggest
from handlers.core.command import Access
from handlers.core.context import Context
from handlers.core.reply import Refusal, Reply, says
from handlers.diagnosis.pastes import explain
from handlers.diagnosis.why import why
from handlers.language.intent import Intent, intent_of
from handlers.language.suggest import Suggestion
from handlers.language.understanding import Meaning, meaning_of
from handlers.lookup.uploads import Files
from handlers.send.audit import gist, refusals_recorded
from rules.engine import faq

_ANOTHER_JOB = re.compile(r"(?:(?:and|what about|how about|job) ){1,3}\d{1,10}\.\d{1,7} ?\??", re.IGNORECASE)


def meant_by(message: str, topic: str, *, by_staff: bool) -> Meaning | None:
    intent = intent_of(message, registry.COMMANDS)
    if intent and "help" in intent.command.names and (intent.query.refs or len(intent.query.text.split()) > 2):
        rest = intent.query.text if intent.by == "name" else message  # "help, my job 12.0 is stuck"
        within = intent_of(rest, registry.COMMANDS)
        if not (within and within.command.changes):  # "help remove 1234" removes nothing
            message, intent = rest, within
    commands = [each for each in registry.COMMANDS if by_staff or each.access != "staff"]
    if intent and "explain" in intent.command.names and intent.query.text and not intent.query.refs:
        return meaning_of(message, topic, commands) or intent  # "explain fair share"
    return intent or meaning_of(message, topic, commands)


def answer(ctx: Context, message: str, files: Files | None = None) -> Reply:
    meaning = meant_by(
        message if message.strip() or files else "help", ctx.topic, by_staff=ctx.staff or ctx.in_terminal
    )
    if (files or _may_be_a_paste(message, meaning)) and (explained := explain(ctx, message, files)):
        return explained
    match meaning:
        case Intent(command, query):
            is_audited = command.changes or command.access == "staff"
            with refusals_recorded(ctx, gist(query)) if is_audited else nullcontext():
                check_access(ctx, command.access, message)
            return command.run(ctx, query)
        case Suggestion() as suggestion:
            return suggest(suggestion)
        case faq.Entry() as entry:
            return general_answer(entry, ctx.rulebook.site)
    return not_understood(ctx, message, registry.COMMANDS)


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
        intent.by == "name" and (len(message.split()) <= 4 or bool(intent.query.refs))
    )


def check_access(ctx: Context, access: Access, message: str = "") -> None:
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
            buttons=[says("Link my account", f"link then {message}" if message else "link")],
        )
