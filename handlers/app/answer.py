"""From a message to the handler that answers it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from handlers.app import registry
from handlers.app.choices import as_a_rerun, ask_which, caveats, next_try, not_now, not_understood
from handlers.app.described import among_the_others, check_count, with_description_resolved
from handlers.app.named import has_campaign, own_name, siblings, to_remember, with_names_resolved
from handlers.changes.preview import open_preview
from handlers.core.command import Access, Action
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.payloads import LinkFirst, Say
from handlers.core.ports.pool import PoolError
from handlers.core.reply import NotFound, Refusal, Reply, Understood, text
from handlers.core.request import Click
from handlers.diagnosis.pastes import explain, guess_from
from handlers.language import follow_ups
from handlers.language.changes.reading import read_change
from handlers.language.clauses import wonders
from handlers.language.conditions import unkept_in
from handlers.language.intent import LONGEST_QUESTION, intent_of, pasted_part
from handlers.language.job_words import parse, tidy
from handlers.language.meaning import Meaning
from handlers.language.orders import points_at_jobs
from handlers.language.tokens import tokenise
from handlers.language.understanding import Listener
from handlers.lookup.uploads import Files
from handlers.send.audit import gist, refusals_recorded
from rules.engine import faq
from rules.model.edits import BadEdit
from rules.text.queue_rows import is_row
from rules.text.units import clip

log = logging.getLogger(__name__)

_PART_OF = {"code": "faq", "digest": "alerts", "quiet hours": "alerts", "agree": "thanks", "yes": "", "never mind": ""}


def listener(ctx: Context) -> Listener:
    return Listener(registry.COMMANDS, ctx.services.classifier, ctx.staff or ctx.in_terminal, ctx.topic, ctx.turn)


def answer(ctx: Context, message: str, files: Files | None = None) -> Reply:
    message = message if message.strip() or files else "help"
    if files or (_may_be_a_paste(message) and not _is_a_request(ctx, message)):
        with _telling(Understood("explain")):
            if explained := explain(ctx, pasted_part(message), files):
                return replace(explained, understood=Understood("explain"))
    try:
        ears = replace(
            listener(ctx),
            own_name=partial(own_name, ctx),
            has=partial(has_campaign, ctx),
            siblings=partial(siblings, ctx),
        )
        meaning = ears.understand(message)
    except BadEdit as error:
        raise Refusal(f"{error} I changed nothing.") from None
    if not meaning.asked and any(map(is_row, message[:LONGEST_QUESTION].splitlines())):  # a table of condor_q's
        meaning = Meaning(Invocation("why", parse(tidy(message[:LONGEST_QUESTION])).jobs, message=message))
    understood = public_names(meaning)
    with _telling(understood):
        return replace(_follow_or_guess(ctx, meaning, message), understood=understood)


def _follow_or_guess(ctx: Context, meaning: Meaning, message: str) -> Reply:
    """A report of trouble in words gets a guess where no job can be looked at."""
    readings = [meaning.asked] if meaning.asked else meaning.choices
    is_a_report = not readings or any(_may_be_a_report(each, message) for each in readings)
    guess = guess_from(ctx, message) if is_a_report else None
    if not guess or (readings and guess.findings[0].cause == "unknown"):
        return _follow(ctx, meaning, message)
    try:
        reply = _follow(ctx, meaning, message)
    except Refusal as refusal:
        reply = refusal.reply
    if reply.jobs or reply.findings:
        return reply
    if not meaning.asked:
        return replace(guess, buttons=reply.buttons[: len(readings)])
    return replace(guess.plus(reply.parts), buttons=reply.buttons, tells_of_pool=reply.tells_of_pool)


def _may_be_a_report(asked: Invocation, message: str) -> bool:
    if asked.command == "faq":  # "my jobs fail to import numpy" sounds like asking how to install it
        text = tidy(message[:LONGEST_QUESTION])
        return "failed" in parse(text).jobs.traits and not wonders(tokenise(text))
    return asked.command == "why" and not asked.jobs.refs


def _follow(ctx: Context, meaning: Meaning, message: str) -> Reply:
    if not (asked := meaning.asked):
        if not meaning.choices:
            return not_understood(ctx, message)
        return next_try(ctx, meaning.choices, message) or ask_which(ctx, meaning.choices, message)
    unkept = unkept_in(asked, is_change=registry.COMMANDS_BY_NAME[asked.command].previews)
    if unkept.condition:
        return not_now(ctx, asked, unkept.condition)
    if meaning.replaces and ctx.turn.series:
        ctx.store.buttons.withdraw(ctx.turn.series)
    if meaning.wanted:
        check_access(ctx, "member")
        return replace(open_preview(ctx, meaning.wanted), asked=asked)
    return run(ctx, asked).led_by(*caveats(unkept))


def public_names(meaning: Meaning) -> Understood:
    def name(asked: Invocation) -> str:
        declines = asked.command == "faq" and faq.entries()[asked.arguments].declines
        return "" if declines else _PART_OF.get(asked.command, asked.command)

    choices = (name(asked) or "faq" for asked in meaning.choices)
    return Understood((meaning.asked and name(meaning.asked)) or None, tuple(dict.fromkeys(choices)))


@contextmanager
def _telling(understood: Understood) -> Iterator[None]:
    """A refusal, too, says what was understood."""
    try:
        yield
    except (Refusal, PoolError) as error:
        refusal = error if isinstance(error, Refusal) else could_not_check(error)
        refusal.reply = replace(refusal.reply, understood=understood)
        raise refusal from None


def could_not_check(error: PoolError) -> Refusal:
    log.warning("the pool %s", error)
    return Refusal(f"I could not check that: the pool {error}. Try again in a minute.")


def run(ctx: Context, asked: Invocation, click: Click | None = None) -> Reply:
    if asked.topic is not None:
        ctx, asked = replace(ctx, topic=asked.topic), replace(asked, topic=None)
    command = registry.COMMANDS_BY_NAME[asked.command]
    with refusals_recorded(ctx, gist(asked)) if command.changes or command.access == "staff" else nullcontext():
        check_access(ctx, command.access, asked)
        asked = read_change(asked)
    try:
        asked = with_description_resolved(ctx, with_names_resolved(ctx, asked))
        reply = registry.COMMANDS_BY_NAME[asked.command].run(replace(ctx, topic=()) if asked.jobs.name else ctx, asked)
    except Refusal as refusal:
        refusal.reply = replace(refusal.reply, asked=to_remember(asked))
        if isinstance(refusal, NotFound) and (again := as_a_rerun(asked)):
            if asked.says("retry", "rerun", "resubmit", "rescue"):
                return run(ctx, again)
            refusal.reply = refusal.reply.plus(buttons=[again.button("Rerun with that…")])
        return among_the_others(ctx, asked, refusal, run)
    check_count(asked, reply)
    return replace(reply, asked=to_remember(asked))


def carry_on(ctx: Context, then: LinkFirst) -> Reply | None:
    """What the person had asked for before they had a link."""
    ctx = replace(ctx, topic=then.about or parse(then.topic).jobs.refs or ctx.topic)
    try:
        if then.wish:
            return open_preview(ctx, then.wish)
        asked = then.asked or (listener(ctx).understand(then.text).asked if then.text else None)
        command = registry.COMMANDS_BY_NAME[asked.command] if asked else None
        # It may come from a button that someone else made appear, so nothing may take effect unconfirmed.
        if asked and command and command.changes and not command.previews:
            words = clip(asked.message or asked.command, 200)
            return Reply([text(f"You are linked, so you can now say: {words}")], route="private")
        return run(ctx, then.asked) if then.asked else answer(ctx, then.text) if then.text else None
    except Refusal as refusal:
        return refusal.reply
    except PoolError as error:
        return Reply([text(f"I could not carry on with what you had asked: the pool {error}. Try again in a minute.")])


def _may_be_a_paste(message: str) -> bool:
    """A command's name can also start a paste: "log = job.log", "Details: reading from …"."""
    if message.lower().startswith(("grep ", "search ")) and not {"\n", ":"} & {*message.strip()}:
        return False  # the error in it is what is looked for
    if not (asked := intent_of(message, registry.COMMANDS)) or asked.command == "why":
        return True
    after_name = message.strip()[len(asked.name) :].lstrip(" ")
    is_plain = "\n" not in message.strip() and not after_name.startswith((":", "="))
    return not (is_plain or registry.COMMANDS_BY_NAME[asked.command].changes)


def _is_a_request(ctx: Context, message: str) -> bool:
    """An error may be a reason, as in "no space left on device, give it 40GB", or say which jobs are meant."""
    if len(message) > follow_ups.LONGEST or "\n" in message.strip():
        return False
    text = tidy(message)
    tokens, jobs = tokenise(text), parse(text).jobs
    asks_which = bool(jobs.cause) and wonders(tokens) and "jobs" in tokens.words and ":" not in tokens.words
    if asks_which or (points_at_jobs(tokens) and (ctx.topic or jobs.refs or jobs.name or jobs.cause)):
        with suppress(Refusal, BadEdit):
            if asked := listener(ctx).understand(message).asked:
                return registry.COMMANDS_BY_NAME[asked.command].previews or (asks_which and asked.command == "why")
    return False


def is_follow_up(ctx: Context, message: str) -> bool:
    """Whether an unaddressed message, in a thread where the bot answered this person, is meant for the bot."""
    if len(message) > follow_ups.LONGEST or "@" in message:
        return False
    try:
        meaning = listener(ctx).understand(message)
    except (Refusal, BadEdit):
        return False
    if not (asked := meaning.asked):
        return False
    command = registry.COMMANDS_BY_NAME[asked.command]
    if asked.command == "never mind":
        return bool(ctx.turn.series)
    if command.access == "anyone" and not command.for_the_bot:
        return False
    return bool(meaning.amends or asked.name or message.rstrip().endswith("?") or command.for_the_bot)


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
