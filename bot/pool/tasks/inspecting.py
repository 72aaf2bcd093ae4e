"""Tasks for a job's output, a schedd's settings and job factories."""

import re

from bot.pool.daemons import Daemons
from bot.pool.tasks.reading import config
from rules.bindings.ads import to_plain
from rules.model.job import Ad, JobId, Schedd
from rules.runs import attempts


def tail(daemons: Daemons, schedd: Schedd, job_id: str, stderr: bool, limit: int) -> str:
    return daemons.tail(schedd, job_id, stderr=stderr, limit=limit)


def setting(daemons: Daemons, schedd: Schedd, name: str) -> str:
    return config(daemons, schedd, re.escape(name)).get(name, "")


def epochs(daemons: Daemons, schedd: Schedd, job: JobId, most: int, since: int) -> list[Ad]:
    constraint = f"ClusterId == {job.cluster} && ProcId == {job.proc}"
    ads = daemons.epochs(schedd, constraint, attempts.ATTRIBUTES, most, f"EpochWriteDate < {since}")
    return [to_plain(ad) for ad in reversed(ads)]
