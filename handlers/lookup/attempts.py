"""A job's earlier attempts to run."""

from contextlib import suppress

from handlers.core.context import Context
from handlers.core.ports.pool import PoolError
from rules.model.job import Ad, Job


def attempts_of(ctx: Context, job: Job, most: int = 1) -> list[Ad]:
    """The last that have ended, oldest first. There are none where the schedd keeps no epoch history."""
    if job.is_live and (job.ad.integer("NumShadowStarts") or job.ad.integer("NumJobStarts")):
        with suppress(PoolError):
            return ctx.services.inspector.attempts(job, most)
    return []
