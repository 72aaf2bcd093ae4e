"""Long text is parsed in workers of its own, so that it neither stalls the chat nor keeps questions from the pool."""

import copyreg
import pickle
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from functools import lru_cache, partial

from bot.pool.remote import pastes
from bot.pool.workers import Group, Lane, Workers
from handlers.core.ports.paste import P, R, TooMuch
from handlers.core.ports.pool import PoolError
from rules.engine.rulebook import Rulebook
from rules.model.job import Ad

_SHORT = 4000  # read in a few milliseconds, which is less than a worker's round trip
_LARGE = 2 * 1024**2
_SMALL_AT_ONCE = 8
_MOST_LARGE_WAITING = 8  # each waits in one of the threads that answer people
_DEADLINE = 120


class WorkerTexts:
    def __init__(self, workers: Workers, ad_deadline: float, *, alone: bool) -> None:
        """A command in a terminal is `alone`: it delays nobody, so it reads text itself."""
        self._workers, self._ad_deadline, self._alone = workers, ad_deadline, alone
        self._small, self._large = threading.Semaphore(_SMALL_AT_ONCE), threading.Lock()
        self._waiting = threading.Semaphore(_MOST_LARGE_WAITING)

    def read(self, size: int, parser: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        work = partial(parser, *args, **kwargs)
        if size <= _SHORT or self._alone:
            return work()
        group: Group = "large texts" if size > _LARGE else "texts"
        try:
            result: R = pickle.loads(self._workers.run(Lane(group, _DEADLINE, False, group), pastes.parse, work))
        except (PoolError, MemoryError) as error:
            raise TooMuch("it needs more time or memory than I give one message. Send a part of it.") from error
        return result

    @contextmanager
    def turn(self, size: int) -> Iterator[None]:
        if size <= _LARGE:
            with self._small:
                yield
            return
        if not self._waiting.acquire(blocking=False):
            raise TooMuch("I am busy with other large files. Send it again in a few minutes.")
        try:
            with self._large:
                yield
        finally:
            self._waiting.release()

    def worked_out(self, ads: Sequence[Ad]) -> list[Ad]:
        if not any(ad.expressions for ad in ads):
            return list(ads)
        try:
            return self._workers.run(Lane("pastes", self._ad_deadline, rests=False), pastes.work_out, list(ads))
        except PoolError:
            return list(ads)


_sent: list[tuple[Rulebook, bytes]] = []


def _pickled(rulebook: Rulebook) -> tuple[Callable[[bytes], Rulebook], tuple[bytes]]:
    """The same bytes each time, so that a worker compiles a rulebook's patterns only once."""
    content = next((content for known, content in _sent if known is rulebook), None)
    if content is None:
        content = pickle.dumps([getattr(rulebook, field.name) for field in fields(rulebook)])
        _sent[:] = [(rulebook, content)]
    return _unpickled, (content,)


@lru_cache(maxsize=1)
def _unpickled(content: bytes) -> Rulebook:
    return Rulebook(*pickle.loads(content))


copyreg.pickle(Rulebook, _pickled)
