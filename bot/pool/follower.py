"""Follows each schedd's history into the store.

The newest records are read before every answer, and are few. If they do not reach back to those read before, as after
an outage or a burst, the schedd is behind until the rest has been read in the background.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from prometheus_client import Counter, Gauge

from bot.pool.history_pages import Page, scan
from bot.pool.remote import P, R, ScheddTask, history
from bot.pool.schedds import Schedds
from bot.pool.workers import Lane
from handlers.core.ports.chat import Clock
from handlers.core.ports.history import FinishedJobs, Mark, Position
from handlers.core.ports.pool import Gap, Missed, PoolError
from rules.model.job import Schedd

log = logging.getLogger(__name__)

NEWEST, PAGE, BACKLOG = 2000, 5000, 200_000  # the most records of one read, for each kind of read
_BACKLOG_PATIENCE = 3  # times the deadline of a listing
_MOST_PERIODS = 20

RECORDS = Counter("condorbot_history_records", "Finished jobs read from history", ["pool"])
MISSES = Counter("condorbot_history_misses", "Times that history was gone before it was read", ["pool"])
BEHIND = Gauge("condorbot_history_behind", "Schedds with a backlog of unread history")


class Follower:
    def __init__(self, schedds: Schedds, store: FinishedJobs, clock: Clock, kept: Callable[[], Sequence[str]]) -> None:
        self._schedds, self._store, self._clock, self._kept = schedds, store, clock, kept
        self._settings = schedds.settings
        self._moving = threading.Lock()
        self._backlogs: dict[Schedd, Iterator[Missed | None]] = {}
        self._reach: dict[Schedd, int] = {}
        self.read_at: dict[Schedd, float] = {}  # by time.monotonic, when each was last asked for its newest records

    def catch_up(self, on: Sequence[Schedd]) -> tuple[list[Schedd], list[Gap]]:
        """Reads what has just left the queue. Returns the schedds that answered."""
        started, before, kept = time.monotonic(), self._store.positions(), self._kept()
        pages, gaps = self._schedds.gather(
            on,
            lambda each: self._schedds.workers.submit(
                Lane(f"{each.pool}/{each.name} history", self._settings.deadlines.listing),
                *(history.newest, each, before.get(each, Position()).head, kept, NEWEST),
            ),
        )
        for schedd, page in pages.items():
            self._add(schedd, page)
            old = before.get(schedd, Position())
            if (new := _advanced(old, page)) != old:
                with self._moving:  # if another thread has moved it meanwhile, the next read goes on from there
                    if self._store.positions().get(schedd, Position()) == old:
                        self._store.move(schedd, new)
            self.read_at[schedd] = started
        return list(pages), gaps

    def follow(self) -> list[Missed]:
        """One round. A long backlog takes several, and the schedds take turns at it."""
        answered, _ = self.catch_up(self._schedds.directory().schedds)
        self._store.purge(self._clock() - self._settings.history)
        until, missed = time.monotonic() + self._settings.deadlines.listing / 2, list[Missed]()
        for schedd, position in self._store.positions().items():
            if position.is_behind and schedd in answered and schedd not in self._backlogs:
                self._backlogs[schedd] = self._read_backlog(schedd, position.complete)
        while (turn := next((each for each in self._backlogs if each in answered), None)) and time.monotonic() < until:
            steps = self._backlogs.pop(turn)
            try:
                missed += filter(None, [next(steps)])
                self._backlogs[turn] = steps
            except StopIteration:
                pass
            except PoolError as error:
                # A scan that is given up goes on running on the schedd, so the next one is shorter.
                self._reach[turn] = max(PAGE, self._reach.get(turn, BACKLOG) // 2)
                log.warning("the backlog of history on %s is still unread: it %s", turn.name, error)
        positions = self._store.positions()
        BEHIND.set(sum(positions[schedd].is_behind for schedd in answered if schedd in positions))
        return missed

    def _read_backlog(self, schedd: Schedd, back_to: Sequence[Mark] | None) -> Iterator[Missed | None]:
        """Lists the records first, and then reads them in pages. It pauses after each read."""
        most, oldest = self._reach.get(schedd, BACKLOG), self._clock() - self._settings.history
        listed = self._read(schedd, history.marks, back_to or (), most)
        marks, lost = listed.marks, list[float]()
        if not _reaches(listed, back_to):
            lost = [back_to[0].left_at if back_to else 0, listed.start]
        for start in range(0, len(marks), PAGE):
            if wanted := [mark for mark in marks[start : start + PAGE] if not 0 < mark.left_at < oldest]:
                yield None
                stop = marks[start + PAGE : start + PAGE + 1] or (back_to or ())[1:]
                page = self._read(schedd, history.marked, wanted, stop, self._kept())
                self._add(schedd, page)
                lost += [mark.left_at for mark in set(wanted) - {*page.marks, *(back_to or ())}]  # rotated meanwhile
        period = (max(oldest, min(lost)), min(self._clock(), max(lost))) if lost and max(lost) > oldest else None
        with self._moving:
            position, head = self._store.positions()[schedd], tuple(marks[:2])
            periods = [each for each in (*position.missed, period) if each and each[1] > oldest]
            if len(periods) > _MOST_PERIODS:
                periods[:2] = [(min(periods[0][0], periods[1][0]), max(periods[0][1], periods[1][1]))]
            self._store.move(schedd, replace(position, head=head, complete=head, missed=tuple(periods)))
        self._reach.pop(schedd, None)
        if period:
            MISSES.labels(schedd.pool).inc()
            yield Missed(schedd, *period)

    def _read(self, schedd: Schedd, task: ScheddTask[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        deadline = _BACKLOG_PATIENCE * self._settings.deadlines.listing
        results, gaps = scan(self._schedds, [schedd], deadline, task, *args, **kwargs)
        if gaps:
            raise PoolError(gaps[0].reason)
        return results[schedd]

    def _add(self, schedd: Schedd, page: Page) -> None:
        self._store.add(schedd, page.records, self._clock())
        RECORDS.labels(schedd.pool).inc(len(page.records.jobs))


def _reaches(page: Page, back_to: Sequence[Mark] | None) -> bool:
    return back_to[0] in page.marks if back_to else not page.is_cut


def _advanced(old: Position, page: Page) -> Position:
    """A read that does not reach back proves no loss yet: a rotation in the middle of it hides a whole file."""
    reached = _reaches(page, old.head)
    head = tuple([*page.marks, *(old.head[1:] if reached else ())][:2])
    is_complete = reached and old.head == (old.complete or ())
    return replace(old, domain=page.domain or old.domain, head=head, complete=head if is_complete else old.complete)
