"""From a message to the handler that answers it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from handlers.app import registry
from handlers.app.choices import as_a_rerun, ask_which, caveats, not_now, not_understood
from handlers.app.described import offer_of, with_description_resolved, with_that_cause
from handlers.changes.preview import open_preview
from handlers.core.command import Access, Action
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.payloads import LinkFirst, Say
from handlers.core.ports.pool import PoolError
from handlers.core.reply import NotFound, Refusal, Reply, Understood, note, text
from handlers.core.request import Click
from handlers.diagnosis.narrowing import OtherCauses
from handlers.diagnosis.pastes import explain, guess_from
from handlers.language import follow_ups
from handlers.language.changes.reading import read_change
from handlers.language.clauses import wonders
from handlers.language.conditions import unkept_in
from handlers.language.intent import LONGEST_QUESTION, intent_of, lone_name, pasted_part
from handlers.language.job_words import parse, tidy
from handlers.language.meaning import Meaning
from handlers.language.orders import points_at_jobs
from handlers.language.tokens import tokenise
from handlers.language.understanding import Listener
from handlers.lookup.campaigns import campaigns_of_accounts, with_name_resolved
from handlers.lookup.locate import locate
from handlers.lookup.uploads import Files
from handlers.present.jobs import name_jobs
from handlers.send.audit import gist, refusals_recorded
from rules.campaigns.names import matches
from rules.engine import faq
from rules.model.edits import BadEdit
from rules.text.queue_rows import is_row
from rules.text.units import clip, listing

log = logging.getLogger(__name__)

_MOST_OFFERED = 5
_TAKE_ONLY_JOBS = {"why", "details", "status", "progress", "usage", "watch", "unwatch", "log", "debug", "compare"}
_TAKE_JOBS = {*_TAKE_ONLY_JOBS, "tail", "show", "limits", "proxy", "mute", "unmute", "I need a person"}
_PART_OF = {"code": "faq", "digest": "alerts", "quiet hours": "alerts", "agree": "thanks", "yes": "", "never mind": ""}


def listener(ctx: Context) -> Listener:
    return Listener(registry.COMMANDS, ctx.services.classifier, ctx.staff or ctx.in_terminal, ctx.topic, ctx.turn)


def answer(ctx: Context, message: str, files: Files | None = None) -> Reply:
    message = message if message.strip() or files else "help"
    if files or (_may_be_a_paste(message) and not _asks_for_a_change(ctx, message)):
        with _telling(Understood("explain")):
            if explained := explain(ctx, pasted_part(message), files):
                return replace(explained, understood=Understood("explain"))
    try:
        ears = replace(listener(ctx), own_name=partial(_own_name, ctx), siblings=partial(_siblings, ctx))
        meaning = ears.understand(message)
    except BadEdit as error:
        raise Refusal(f"{error} I changed nothing.") from None
    if not meaning.asked and any(map(is_row, message[:LONGEST_QUESTION].splitlines())):  # a table of condor_q's
        meaning = Meaning(Invocation("why", parse(tidy(message[:LONGEST_QUESTION])).jobs, message=message))
    understood = public_names(meaning)
    with _telling(understood):
        return replace(_follow_or_guess(ctx, meaning, message), understood=understood)


def _own_name(ctx: Context, words: Sequence[str]) -> str:
    if ctx.person.member and ctx.may_ask_pool and ctx.own_accounts:
        with suppress(Refusal, PoolError):
            own = campaigns_of_accounts(ctx, ctx.own_accounts).all
            return next((word for word in words if matches(own, word, loosely=False, may_read=ctx.may_read)), "")
    return ""


def _siblings(ctx: Context, ref: JobRef) -> list[JobRef]:
    if ctx.person.member and ctx.may_ask_pool:
        with suppress(Refusal, PoolError):
            jobs = locate(ctx, Invocation("status", JobSelector((replace(ref, proc=None),)))).jobs
            return [replace(ref, proc=job.id.proc) for job in jobs if not ref.names(job.id)]
    return []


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
        return ask_which(ctx, meaning.choices, message) if meaning.choices else not_understood(ctx, message)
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
        asked = _with_name_resolved(ctx, asked)
        reply = registry.COMMANDS_BY_NAME[asked.command].run(replace(ctx, topic=()) if asked.jobs.name else ctx, asked)
    except Refusal as refusal:
        refusal.reply = replace(refusal.reply, asked=asked)
        if isinstance(refusal, NotFound) and (again := as_a_rerun(asked)):
            if asked.says("retry", "rerun", "resubmit", "rescue"):
                return run(ctx, again)
            refusal.reply = refusal.reply.plus(buttons=[again.button("Rerun with that…")])
        if (
            isinstance(refusal, OtherCauses)
            and ctx.topic
            and not (asked.jobs.refs or asked.jobs.mine or asked.jobs.user)
        ):
            return _among_the_others(ctx, asked, refusal)
        raise
    return replace(reply, asked=asked)


def _among_the_others(ctx: Context, asked: Invocation, refusal: Refusal) -> Reply:
    """A cause that the conversation's jobs lack may be that of others. A change of those is only offered."""
    if not (found := with_that_cause(ctx, asked)):
        raise refusal
    jobs = [job for own in found.values() for job in own]
    if not registry.COMMANDS_BY_NAME[asked.command].changes:
        reply = run(ctx, asked.of(replace(asked.jobs, refs=JobSelector.of(jobs).refs)))
        return reply.plus([note("The jobs that we spoke of have other causes, so I looked among your others.")])
    names = listing([clip(name, 30) for name in found])
    words = f"That fits {name_jobs(jobs)}, of {names}, and none of the jobs that we spoke of. I changed nothing."
    buttons = [offer_of(asked, name, own) for name, own in found.items()]
    return Reply([text(words)], buttons[:_MOST_OFFERED], route="private", asked=asked)  # stderr may have told the cause


def _with_name_resolved(ctx: Context, asked: Invocation) -> Invocation:
    is_change = registry.COMMANDS_BY_NAME[asked.command].previews and asked.command != "undo"
    if not (ctx.may_ask_pool and (is_change or asked.command in _TAKE_JOBS)):
        return asked
    word = lone_name(asked) if is_change or asked.command in _TAKE_ONLY_JOBS else ""
    return with_description_resolved(ctx, with_name_resolved(ctx, asked, certain=is_change, lone_word=word))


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


def _asks_for_a_change(ctx: Context, message: str) -> bool:
    """The error of "no space left on device, give it 40GB of disk" is only the reason."""
    if len(message) > follow_ups.LONGEST or "\n" in message.strip():
        return False
    text = tidy(message)
    if points_at_jobs(tokenise(text)) and (ctx.topic or parse(text).jobs.refs):
        with suppress(Refusal, BadEdit):
            asked = listener(ctx).understand(message).asked
            return bool(asked and registry.COMMANDS_BY_NAME[asked.command].previews)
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
