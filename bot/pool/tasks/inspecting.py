"""Tasks for a job's output, a schedd's settings and job factories."""

import re

from bot.pool.daemons import Daemons
from bot.pool.tasks.reading import config
from rules.model.job import Schedd


def tail(daemons: Daemons, schedd: Schedd, job_id: str, stderr: bool, limit: int) -> str:
    return daemons.tail(schedd, job_id, stderr=stderr, limit=limit)


def setting(daemons: Daemons, schedd: Schedd, name: str) -> str:
    return config(daemons, schedd, re.escape(name)).get(name, "")
