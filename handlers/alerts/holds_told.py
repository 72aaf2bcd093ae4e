"""Which holds the follow-through reports, so that no alert tells them a second time."""

import math
from collections.abc import Sequence

from handlers.core.context import Services
from rules.model.codes import HoldCode
from rules.model.job import Job, JobKey, Status


def holds_told(services: Services, person: str, jobs: Sequence[Job]) -> set[JobKey]:
    """The jobs of whose present hold the person has heard after a change of theirs, or is about to."""
    held_at = {
        job.key: job.entered_at
        for job in jobs
        if job.status is Status.HELD and job.ad.integer("HoldReasonCode") != HoldCode.USER_REQUEST
    }
    store, keys = services.store.changes, set()
    changes = store.made_by(person) if held_at else []
    follows = {follow.change: follow for follow in store.follows(math.inf)} if changes else {}
    for made in changes:
        if made.holds_told is not None:
            keys |= {key for key in made.touched() & held_at.keys() if int(made.at) <= held_at[key] <= made.holds_told}
        elif made.id in follows and not made.undone:
            waiting = zip(made.plan.batches, follows[made.id].waiting, strict=True)
            keys |= {job.key for batch, runs in waiting for job in batch.stand_ins(runs)} & held_at.keys()
    return keys
