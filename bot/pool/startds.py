"""Knows what each kind of machine does to its jobs. One machine of a kind is asked, and its answer kept."""

import logging
import math
import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass

from bot.pool.remote import R, startds
from bot.pool.schedds import Schedds
from bot.pool.workers import Lane
from handlers.core.ports.pool import PoolError
from rules.model.sorting import grouped
from rules.policy.machines import Machine, MachinePolicy, Machines, Slot, parent_slot

log = logging.getLogger(__name__)

_SWEEPS_KEPT = 6  # a kind's answer or its silence, and the list of a large pool that has no glideins
_LISTED_EACH_TIME = 500
_MOST_NAMED = 50
_MOST_KINDS = 200
_LANES = 4


@dataclass
class _Reading:
    asked: Future[MachinePolicy]
    at: float
    earlier: MachinePolicy | None

    @property
    def policy(self) -> MachinePolicy | None:
        answered = self.asked.done() and not (self.asked.cancelled() or self.asked.exception())
        return self.asked.result() if answered else self.earlier


class Startds:
    def __init__(self, schedds: Schedds) -> None:
        self._workers, self._settings, self._deadlines = schedds.workers, schedds.settings, schedds.deadlines
        self._listed: dict[str, tuple[float, list[Slot]]] = {}
        self._readings: defaultdict[str, dict[str, _Reading]] = defaultdict(dict)  # by pool and kind
        self._kept_for = _SWEEPS_KEPT * self._settings.alerts.every
        self._lock = threading.Lock()

    def machines(self, pool: str, hosts: Collection[str] | None = None) -> Machines:
        """All of a pool's, or those with these slots. Machines that are slow to answer count as unread for now."""
        found = self.policies(pool, hosts)
        return Machines(found, self._ask(pool, {}, startds.retiring) if found else {})

    def policies(self, pool: str, hosts: Collection[str] | None = None) -> dict[str, Machine]:
        """The same by slot, without asking which jobs are being retired just now."""
        slots = self._slots(pool, hosts)
        kinds = sorted(grouped(slots, lambda slot: slot.kind).values(), key=len, reverse=True)[:_MOST_KINDS]
        readings = {own[0].kind: self._reading(pool, own) for own in kinds}
        if first := [each for each in readings.values() if each.earlier is None]:
            patience = max(each.at for each in first) + self._deadlines.lookup - time.monotonic()
            wait([each.asked for each in first], max(0, patience))
        plain = {kind: Machine(reading.policy) for kind, reading in readings.items()}
        unread = Machine()
        found = {slot.name: plain.get(slot.kind, unread) for slot in slots}
        return found | {slot.name: Machine(found[slot.name].policy, slot.times) for slot in slots if slot.times}

    def _slots(self, pool: str, hosts: Collection[str] | None) -> list[Slot]:
        """A question goes by the last sweep's list if it can."""
        at, slots = self._listed.get(pool, (-math.inf, []))
        is_recent = time.monotonic() - at < self._kept_for
        if hosts is None:
            is_settled = len(slots) > _LISTED_EACH_TIME and not any(slot.times for slot in slots)
            return slots if is_recent and is_settled else self._list(pool)
        names = set(map(parent_slot, hosts))
        known = [slot for slot in slots if slot.name in names]
        if is_recent and len(known) == len(names):
            return known
        if len(names) > _MOST_NAMED:
            return [slot for slot in self._list(pool) if slot.name in names]
        return self._ask(pool, known, startds.slots, sorted(names))

    def _list(self, pool: str) -> list[Slot]:
        slots = self._ask(pool, self._listed.get(pool, (0, []))[1], startds.slots)
        with self._lock:
            self._listed[pool], kinds = (time.monotonic(), slots), {slot.kind for slot in slots}
            self._readings[pool] = {kind: each for kind, each in self._readings[pool].items() if kind in kinds}
        return slots

    def _ask(self, pool: str, otherwise: R, task: Callable[..., R], *arguments: object) -> R:
        lane = Lane(f"collector of {pool}", self._deadlines.lookup if arguments else self._deadlines.listing)
        try:
            return self._workers.run(lane, task, self._settings.pool(pool).collector, *arguments)
        except PoolError as error:
            log.warning("the collector of %s %s, so I go by the machines that it listed before", pool, error)
            return otherwise

    def _reading(self, pool: str, slots: Sequence[Slot]) -> _Reading:
        slot, now = random.choice(slots), time.monotonic()  # so that one dead machine does not speak for its kind
        with self._lock:
            old = self._readings[pool].get(slot.kind)
            if not old or (old.asked.done() and now - old.at > self._kept_for):
                lane = Lane(f"startds {hash(slot.kind) % _LANES}", self._deadlines.lookup, rests=False)
                asked = self._workers.submit(lane, startds.policy, self._settings.pool(pool).collector, slot)
                self._readings[pool][slot.kind] = _Reading(asked, now, old.policy if old else None)
            return self._readings[pool][slot.kind]
