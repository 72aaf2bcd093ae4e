"""Keeps what a person last asked and which preview is open, so that their next message can amend either."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.app import registry
from handlers.core.change_request import ChangeRequest
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.store import StoreError
from handlers.core.reply import CONFIRMATION_LIFE, Reply
from handlers.core.request import Place
from handlers.core.turn import Turn
from handlers.language.follow_ups import LONGEST
from handlers.language.job_words import parse, tidy
from handlers.send.topics import conversation_of
from rules.model.finding import Change
from rules.text.units import HOUR

_MEMORY = HOUR  # after which "and 5002?" no longer repeats a request
_MOST_NAMED = 10
_OF_NO_JOBS = ("help", "explain", "link")


def last_turn(ctx: Context, place: Place) -> Turn:
    person, now = ctx.person.id, ctx.now
    with suppress(StoreError):
        turn = ctx.store.conversations.last_turn(conversation_of(person, place), person, now - _MEMORY) or Turn()
        is_open = ctx.store.buttons.is_open(turn.series, now - CONFIRMATION_LIFE) if turn.series else bool(turn.pending)
        turn = turn if is_open else replace(turn, series="")
        # An alert about other jobs ends the topic.
        return turn if is_open and ctx.topic else replace(turn, pending=None, wanted=None)
    return Turn()


def note_turn(ctx: Context, place: Place, reply: Reply) -> Reply:
    """Gives a preview's buttons the series by which they can be withdrawn."""
    turn, about = ctx.turn, JobSelector.of(reply.jobs).refs
    wanted = reply.previews if isinstance(reply.previews, ChangeRequest) else None
    asked = _to_keep(ctx, reply, wanted)
    if about and not _within(ctx.topic, about):
        turn = replace(turn, earlier=turn.earlier if _within([*ctx.topic, *about], turn.earlier) else tuple(ctx.topic))
    if about and not {ref.cluster for ref in about} <= {ref.cluster for ref in ctx.topic}:
        turn = replace(turn, pending=None, wanted=None)
    if asked:
        said = reply.asked.message if isinstance(reply.asked, Invocation) else ""
        named = parse(tidy(said)).jobs.refs if len(said) <= LONGEST else ()
        turn = replace(
            turn,
            asked=asked,
            named=named[:_MOST_NAMED],
            answered=bool(reply.jobs or asked.jobs != JobSelector() or ctx.topic),
        )
    if _is_a_preview(reply):
        series = secrets.token_hex(8) * reply.will_be_replaced
        reply = reply.with_buttons(lambda own: [replace(each, series=series * each.once) for each in own])
        turn = replace(turn, series=series, pending=asked if asked and asked.change else None, wanted=wanted)
    elif not turn.series:  # a preview without a Confirm is open only until the next answer
        turn = replace(turn, pending=None, wanted=None)
    if turn != ctx.turn:
        with suppress(StoreError):
            ctx.store.conversations.keep_turn(conversation_of(ctx.person.id, place), ctx.person.id, turn, ctx.now)
    return reply


def _is_a_preview(reply: Reply) -> bool:
    return reply.will_be_replaced or reply.previews is not None


def _to_keep(ctx: Context, reply: Reply, wanted: ChangeRequest | None) -> Invocation | None:
    """A change is kept with the jobs that it was for, since the topic moves on."""
    asked = reply.asked if isinstance(reply.asked, Invocation) else None
    says_what = asked and asked.change and not asked.wants_the_suggestion
    is_exact = asked and says_what and asked.arguments not in ("machine *", "site *")
    if wanted and not is_exact:  # by a fix button, "fix it", pasted lines or "that machine"
        return _as_asked(wanted, JobSelector.of(reply.jobs))
    if (
        not asked
        or asked.command in (*_OF_NO_JOBS, "undo")
        or registry.COMMANDS_BY_NAME[asked.command].access == "anyone"
    ):
        return None
    jobs = replace(asked.jobs, count=0)  # an amendment may make them more or fewer
    if asked.change and _is_a_preview(reply) and not (jobs.refs or jobs.name or jobs.mine or jobs.user):
        jobs = replace(jobs, refs=tuple(ctx.topic))
    return replace(asked, jobs=jobs, message="")


def _as_asked(wanted: ChangeRequest, jobs: JobSelector) -> Invocation | None:
    changes = [each.change for each in wanted.orders]
    if not changes or wanted.undoes:
        return None
    change = changes[0]
    return Invocation(change.then if change.then and change == Change(then=change.then) else "set", jobs, change=change)


def _within(refs: Sequence[JobRef], wider: Sequence[JobRef]) -> bool:
    return all(ref in wider or replace(ref, proc=None) in wider for ref in refs)
