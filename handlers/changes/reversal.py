"""What would take a change back."""

from collections.abc import Iterator, Sequence

from handlers.core.change_request import ChangeRequest, Order
from handlers.core.context import Context
from handlers.core.plan import AppliedChange, Batch
from handlers.core.reply import Refusal
from handlers.diagnosis.drafting import Step, keys_of, left_to_holder
from rules.expr.expressions import gist
from rules.model.edits import DERIVED, EDITABLE
from rules.model.finding import Change
from rules.model.job import Job, JobKey, Status


def _reversible(batch: Batch) -> bool:
    return batch.then == "hold" or (batch.then != "remove" and any(name in EDITABLE for name in batch.new))


def undo_request(made: AppliedChange) -> ChangeRequest | None:
    """None if the change left nothing that could be put back."""
    where = [
        (batch.schedd.pool, batch.schedd.name, runs)
        for batch, result in zip(made.plan.batches, made.results, strict=False)
        if _reversible(batch) and (runs := [*result.done, *result.half])
    ]
    return ChangeRequest([Order(where, Change())], undoes=made.id) if where else None


def taken_back(ctx: Context, made: AppliedChange) -> set[JobKey]:
    """Its jobs that an undo has reached, whoever asked for it."""
    return {
        job.key
        for undo in ctx.store.changes.undoing(made)
        for batch, result in zip(undo.plan.batches, undo.results, strict=False)
        for job in batch.stand_ins(result.done)
    }


def is_undone_in_part(ctx: Context, wanted: ChangeRequest) -> bool:
    def keys(own: ChangeRequest | None) -> set[JobKey]:
        return {key for each in own.orders for key in keys_of(each)} if own else set()

    if not wanted.undoes:
        return False
    made = _made(ctx, wanted.undoes)
    return bool(keys(undo_request(made)) - keys(wanted) - taken_back(ctx, made))


def _made(ctx: Context, change: str) -> AppliedChange:
    if made := ctx.store.changes.made(change):
        return made
    raise Refusal("That change is too old for me to undo.")


def steps_back(ctx: Context, change: str, jobs: Sequence[Job]) -> Iterator[tuple[Job, Step | str]]:
    made = _made(ctx, change)
    batches = {job.key: batch for batch in made.plan.batches for job in batch.stand_ins()}
    for job in jobs:
        batch = batches[job.key]
        # Only what still is as the change left it: a later edit or hold is someone's decision.
        old = tuple(
            (name, batch.old[name])
            for name, new in batch.new.items()
            if name in (*EDITABLE, *DERIVED) and gist(job.ad.stored(name) or "undefined") == gist(new)
        )
        is_stopped = job.id.is_factory or job.status is Status.HELD
        reason = job.ad.text("JobMaterializePauseReason" if job.id.is_factory else "HoldReason")
        release = batch.then == "hold" and is_stopped and made.id in reason
        step = Step(old, "release" if release else None) if old or release else "changed since, or undone already"
        yield job, left_to_holder(ctx, job, step)
