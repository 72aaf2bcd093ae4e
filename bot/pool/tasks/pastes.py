"""Tasks on pasted ads and long texts. They ask no daemon."""

import pickle
from collections.abc import Callable

from bot.pool.daemons import Daemons
from rules.bindings.ads import to_classad, to_plain
from rules.model.job import Ad

_LARGEST_RESULT = 16 * 1024**2  # it takes several times that in the chat process


def parse(daemons: Daemons, work: Callable[[], object]) -> bytes:
    result = pickle.dumps(work())
    if len(result) > _LARGEST_RESULT:
        raise MemoryError
    return result


def work_out(daemons: Daemons, ads: list[Ad]) -> list[Ad]:
    return [Ad({**to_plain(to_classad(ad), ad.expressions).values, **ad.values}, ad.expressions) for ad in ads]
