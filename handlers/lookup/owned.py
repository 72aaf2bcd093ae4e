"""The jobs of the asker, or of a user whom they name."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.payloads import LinkFirst
from handlers.core.ports.pool import HOLDS, Found, Sees, Selection
from handlers.core.reply import Refusal, note
from handlers.lookup import routed
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import MOST_FROM_HISTORY, Located, gap_notes, schedds_called
from rules.model.job import Account, Status
from rules.runs.records import OUTCOME, Outcome
from rules.text.units import DAY, duration

_MOST_OF_EVERYONE = 5000  # failures on each schedd


def owned_jobs(
    ctx: Context,
    asked: Invocation,
    statuses: Sequence[Status] = (),
    attributes: Sequence[str] = (),
    settled: Sequence[Status] = (),
    sees: Sees = "edits",
) -> Located:
    """The queued jobs of the asker, or of the user who is named. `settled` and `sees` are as in Pool.listing."""
    selection = Selection(accounts=accounts_meant(ctx, asked), statuses=statuses)
    wanted = [*brief_attributes(ctx, for_hold_causes=set(statuses) == {Status.HELD} and not attributes), *attributes]
    found = ctx.pool.listing(selection, wanted, on=schedds_called(ctx, asked.jobs.schedd), settled=settled, sees=sees)
    return _theirs(ctx, asked, found)


def everyones_holds(ctx: Context, asked: Invocation, attributes: Sequence[str]) -> Located:
    """For staff."""
    on = schedds_called(ctx, asked.jobs.schedd)
    return _theirs(ctx, asked, ctx.pool.queue(Selection(statuses=HOLDS), [*brief_attributes(ctx), *attributes], on=on))


def everyones_trouble(ctx: Context, schedd: str) -> Located:
    """For a question of the staff's, and never for a change: the held jobs, and those that failed in the last day."""
    on, wanted = schedds_called(ctx, schedd), brief_attributes(ctx)
    held = ctx.pool.listing(Selection(statuses=HOLDS), wanted, on=on, settled=HOLDS, sees="states")
    if not held.answered:
        raise Refusal("I could not look at any queue.", *gap_notes(held.gaps))
    failed = Selection(where={OUTCOME: [Outcome.FAILED]})
    past = ctx.pool.history(failed, wanted, on=on, since=ctx.now - DAY, limit=_MOST_OF_EVERYONE)
    return Located([*routed.real_work(held.jobs), *past.jobs], gap_notes([*held.gaps, *past.gaps]))


def owned_history(
    ctx: Context, asked: Invocation, statuses: Sequence[Status] = (), attributes: Sequence[str] = ()
) -> Located:
    """Those of their jobs that left the queue in the last day."""
    selection, reach = Selection(accounts=accounts_meant(ctx, asked), statuses=statuses), min(DAY, ctx.settings.history)
    on = schedds_called(ctx, asked.jobs.schedd)
    found = ctx.pool.history(
        selection, [*brief_attributes(ctx), *attributes], on=on, since=ctx.now - reach, limit=MOST_FROM_HISTORY
    )
    located = _theirs(ctx, asked, found)
    span = "day" if reach == DAY else duration(reach)
    words = f"I looked at the jobs that left the queue in the last {span}. Name an older one by its id."
    return Located(located.jobs, [*located.notes, note(words)])


def accounts_meant(ctx: Context, asked: Invocation) -> Sequence[Account]:
    accounts = (
        [Account(pool.name, asked.jobs.user) for pool in ctx.settings.pools] if asked.jobs.user else ctx.own_accounts
    )
    if not accounts and ctx.staff and not asked.jobs.mine:
        raise Refusal("Whose jobs? Say status NAME, or give me a job id.", buttons=[runs("Everyone's", "triage")])
    if not accounts:
        raise Refusal(
            "I do not know your HTCondor account yet. Link it, or give me a job id.",
            buttons=[LinkFirst(asked).offer()],
        )
    return accounts


def _theirs(ctx: Context, asked: Invocation, found: Found) -> Located:
    if not found.answered:
        raise Refusal("I could not look at any queue.", *gap_notes(found.gaps))
    if (
        asked.jobs.user
        and ctx.settings.visibility == "owner"
        and not (found.jobs and all(map(ctx.may_see, found.jobs)))
    ):
        raise Refusal("Here I tell only its owner and the staff about a job.")
    return Located(routed.real_work(found.jobs), gap_notes(found.gaps), found.read_at)
