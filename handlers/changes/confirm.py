"""The confirmation, which is all that changes a job, and the recovery of one that was cut off."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from handlers.changes.follow import follow_for
from handlers.changes.outcome import audit_words, outcome, tell_owners
from handlers.changes.rights import check_limits, check_owner
from handlers.core.context import Context, Services
from handlers.core.plan import GIVE_UP, AppliedChange, Batch, Result
from handlers.core.ports.pool import PoolError, TimedOut
from handlers.core.ports.store import StoreError
from handlers.core.reply import Message, Payload, Refusal, Reply, text
from handlers.core.request import Click
from handlers.present.changes import in_full
from handlers.send import outbox
from handlers.send.audit import entry, refusals_recorded
from handlers.send.people import context_of, plain_name
from rules.model.holders import signed
from rules.model.sorting import positions

log = logging.getLogger(__name__)

_TIME_TO_ANSWER = 20  # seconds after which an outcome that has not been delivered goes by DM


@dataclass(frozen=True)
class Confirm(Payload):
    action: ClassVar = "confirm"

    change: str


class Cancel(Payload):
    action: ClassVar = "cancel"


def cancel(ctx: Context, pressed: Cancel, click: Click) -> Reply:
    return Reply([text("Cancelled. I changed nothing.")], route="replace", tells_of_pool=False)


def confirm(ctx: Context, pressed: Confirm, click: Click) -> Reply:
    change, store = pressed.change, ctx.store.changes
    plan = store.proposed(change)
    try:
        with refusals_recorded(ctx, f"confirmed change {change}"):
            if plan is None or plan.person != ctx.person.id:
                raise Refusal("I no longer have that preview, and changed nothing. Ask me again.")
            check_owner(ctx, [batch.first_job() for batch in plan.batches])
            check_limits(ctx, plan.batches, undoing=bool(plan.undoes))
    except Refusal:
        ctx.store.buttons.use_up(click.token)
        raise
    what = "; ".join(in_full(batch, batch.jobs) for batch in plan.batches)
    with store.attempt(change, plan, entry(ctx, "confirmed", f"change {change}: {what}"), click.token) as first:
        if not first:
            with refusals_recorded(ctx, f"confirmed change {change}"):
                raise Refusal("That has been answered already.")
        reason = signed(plain_name(ctx.person), change, plan.why)
        try:
            results = _per_schedd(plan.batches, lambda batches: _apply(ctx, batches, reason))
        except PoolError as error:
            later = "Look at the jobs before you try again." if ctx.in_terminal else "I will tell you once I can see."
            words = f"The schedd {error}, so I do not know yet how much of the change took effect. {later}"
            return Reply([text(words)], route="replace")
        made = AppliedChange(change, ctx.now, plan, results)
        reply = outcome(ctx, made)
        try:
            if not ctx.in_terminal:
                outbox.send(ctx.services, ctx.person.id, reply, key=_outcome_key(made), delay=_TIME_TO_ANSWER)
                reply = replace(reply, backup=_outcome_key(made))
            _settle(ctx, made)
        except StoreError:  # the person must still hear what happened; the recovery records it
            log.exception("could not record the outcome of change %s", change)
    return reply


def _outcome_key(made: AppliedChange) -> str:
    return f"change/{made.id}/outcome"


def _apply(ctx: Context, batches: Sequence[Batch], reason: str) -> list[Result]:
    """Raises PoolError only if what happened is unknown."""
    try:
        return ctx.services.editor.apply(batches, reason, as_staff=ctx.staff)
    except TimedOut as error:
        return [replace(result, problem=str(error)) for result in ctx.services.editor.inspect(batches)]
    except PoolError as error:
        return [Result(untouched=batch.jobs, problem=str(error)) for batch in batches]


def _per_schedd(batches: Sequence[Batch], work: Callable[[list[Batch]], list[Result]]) -> list[Result]:
    results: dict[int, Result] = {}
    for own in positions([batch.schedd for batch in batches]).values():
        results |= zip(own, work([batches[place] for place in own]), strict=True)
    return [results[place] for place in range(len(batches))]


def _settle(ctx: Context, made: AppliedChange) -> None:
    tell_owners(ctx, made)
    ctx.store.changes.settle(made, entry(ctx, "outcome", audit_words(made)), follow_for(ctx, made))


def recover(services: Services) -> None:
    """Reads the jobs of each change that a crash or a timeout cut off. It never carries on by itself."""
    for made in services.store.changes.unsettled():
        if (ctx := context_of(services, made.plan.person)) is None:
            continue
        try:
            results = _per_schedd(made.plan.batches, services.editor.inspect)
        except PoolError:
            if ctx.now < made.at + GIVE_UP:
                continue
            results = [Result(skipped=batch.jobs) for batch in made.plan.batches]
        made = replace(
            made, results=[replace(result, problem="was interrupted", kind="interrupted") for result in results]
        )
        lead = text(f"The change that you confirmed on {ctx.moment(made.at)} was interrupted. This is how it stands:")
        report = outcome(ctx, made)
        message = Message([lead, *report.parts], report.buttons)
        outbox.send(services, ctx.person.id, message, key=_outcome_key(made))
        _settle(ctx, made)
