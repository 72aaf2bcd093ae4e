"""The shell commands that would do what a plan does."""

from collections.abc import Sequence

from handlers.core.plan import Batch, ids_of, merged
from handlers.core.reply import Part, code
from rules.expr.shell import commands
from rules.model.sorting import grouped


def shell_commands(batches: Sequence[Batch], why: str = "") -> Part:
    lines = []
    for own in grouped(batches, lambda batch: (batch.schedd, batch.restarts, batch.then, *batch.new.items())).values():
        first, ids = own[0], ids_of(merged(*(batch.jobs for batch in own)))
        if first.then in ("remove", "hold") and not first.new:  # a cluster's id stands for its jobs too
            ended = {job.cluster for job in ids if job.is_factory}
            ids = [job for job in ids if job.is_factory or job.cluster not in ended]
        lines += commands(first.schedd, ids, {}, "hold") if first.restarts else []
        lines += commands(first.schedd, ids, first.new, first.then, why)
    return code(*lines)
