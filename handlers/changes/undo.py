"""undo: previews taking back the asker's last change, or the last change to a job."""

from collections.abc import Iterator
from dataclasses import replace

from handlers.changes.preview import preview, read_afresh
from handlers.changes.reversal import taken_back, undo_request
from handlers.changes.targets import find
from handlers.core.change_request import ChangeRequest, order
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector
from handlers.core.plan import AppliedChange
from handlers.core.reply import Refusal, Reply
from handlers.diagnosis.drafting import keys_of
from rules.model.finding import Change
from rules.model.job import JobKey


def undo(ctx: Context, asked: Invocation) -> Reply:
    if asked.jobs == JobSelector():
        wanted = _undoing_last(made for made in ctx.store.changes.made_by(ctx.person.id) if _standing(ctx, made))
    else:
        named = {job.key: job for job in find(ctx, asked).jobs}
        near = ctx.store.changes.made_in_clusters({key.cluster for key in named})
        wanted = _undoing_last(made for made in near if _standing(ctx, made) & {*named})
        jobs = [named[key] for each in wanted.orders for key in keys_of(each) if key in named]
        wanted = replace(wanted, orders=[order(jobs, Change())])
    return preview(ctx, wanted, *read_afresh(ctx, wanted))


def _standing(ctx: Context, made: AppliedChange) -> set[JobKey]:
    """The jobs for which the change has not been taken back."""
    return set() if made.undone or made.plan.undoes else made.touched() - taken_back(ctx, made)


def _undoing_last(changes: Iterator[AppliedChange]) -> ChangeRequest:
    last = next(changes, None)
    if last is None:
        raise Refusal("I know of no change to undo.")
    if wanted := undo_request(last):
        return wanted
    if any(batch.then == "remove" for batch in last.plan.batches):
        raise Refusal("The last change was a removal, which cannot be undone. Submit the jobs again.")
    raise Refusal("The last change was a release, so there are no old values to restore. I can hold the jobs again.")
