"""Works "double the memory" out for each job."""

import math
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.change_request import Order, order
from handlers.core.invocation import Invocation
from rules.campaigns.identity import is_manager
from rules.model.edits import NOUNS, BadEdit
from rules.model.finding import Change
from rules.model.job import Job
from rules.model.sorting import grouped


def orders_for(jobs: Sequence[Job], asked: Invocation) -> list[Order]:
    """The jobs must have been read with the attributes that grow. Raises BadEdit."""
    change = asked.change or Change()
    by_values = grouped(jobs, lambda job: tuple(grown(job, asked).items()))
    return [order(own, replace(change, values={**change.values, **dict(new)})) for new, own in by_values.items()]


def grown(job: Job, asked: Invocation) -> dict[str, int]:
    new = {}
    for name, growth in () if is_manager(job) or job.id.is_factory else asked.growth.items():
        if (old := job.ad.number(name)) is None and name in NOUNS:
            raise BadEdit(f"I cannot work out the {name} of {job.id}, so give me the whole new value.")
        new[name] = math.ceil((old or 0) * growth.factor + growth.extra)
    return new
