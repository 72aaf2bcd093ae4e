"""Knows what each kind of machine does to its jobs. One machine of a kind is asked, and its answer kept."""

import logging
import random
import threading
import time
from collections.abc import Collection, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass

from bot.pool.remote import startds
from bot.pool.schedds import Schedds
from bot.pool.workers import Lane
from handlers.core.ports.pool import PoolError
from rules.model.sorting import grouped
from rules.policy.machines import Machine, MachinePolicy, Machines, Slot, parent_slot

log = logging.getLogger(__name__)

_LISTING_SECONDS = 300  # for questions; each sweep lists the slots afresh
_POLICY_TURNS = 6  # sweeps for which a kind's answer, or its silence, is kept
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
        self._listed: dict[str, tuple[float, list[Slot], dict[str, tuple[str, int]]]] = {}
        self._readings: dict[str, dict[str, _Reading]] = {}  # by pool and kind
        self._lock = threading.Lock()

    def machines(self, pool: str, hosts: Collection[str] | None = None) -> Machines:
        """All of a pool's, or those with these slots. Machines that are slow to answer count as unread for now."""
        slots, retiring = self._slots(pool, fresh=hosts is None)
        if hosts is not None:
            parents = set(map(parent_slot, hosts))
            slots = [slot for slot in slots if slot.name in parents]
        kinds = sorted(grouped(slots, lambda slot: slot.kind).values(), key=len, reverse=True)[:_MOST_KINDS]
        readings = {own[0].kind: self._reading(pool, own) for own in kinds}
        if first := [each for each in readings.values() if each.earlier is None]:
            patience = max(each.at for each in first) + self._deadlines.lookup - time.monotonic()
            wait([each.asked for each in first], max(0, patience))
        plain = {kind: Machine(reading.policy) for kind, reading in readings.items()}
        found = {slot.name: plain.get(slot.kind, Machine()) for slot in slots}
        found |= {slot.name: Machine(found[slot.name].policy, slot.times) for slot in slots if slot.times}
        return Machines(found, retiring)

    def _slots(self, pool: str, *, fresh: bool) -> tuple[list[Slot], dict[str, tuple[str, int]]]:
        at, slots, retiring = self._listed.get(pool, (-float("inf"), [], {}))
        if fresh or time.monotonic() - at > _LISTING_SECONDS:
            lane = Lane(f"collector of {pool}", self._deadlines.listing)
            try:
                slots, retiring = self._workers.run(lane, startds.slots, self._settings.pool(pool).collector)
            except PoolError as error:
                log.warning("the collector of %s %s, so I go by the machines that it listed before", pool, error)
            with self._lock:
                self._listed[pool], kinds = (time.monotonic(), slots, retiring), {slot.kind for slot in slots}
                self._readings[pool] = {k: each for k, each in self._readings.get(pool, {}).items() if k in kinds}
        return slots, retiring

    def _reading(self, pool: str, slots: Sequence[Slot]) -> _Reading:
        slot, now = random.choice(slots), time.monotonic()  # so that one dead machine does not speak for its kind
        with self._lock:
            old = self._readings[pool].get(slot.kind)
            if not old or (old.asked.done() and now - old.at > _POLICY_TURNS * self._settings.alerts.every):
                lane = Lane(f"startds {hash(slot.kind) % _LANES}", self._deadlines.lookup, rests=False)
                asked = self._workers.submit(lane, startds.policy, self._settings.pool(pool).collector, slot)
                self._readings[pool][slot.kind] = _Reading(asked, now, old.policy if old else None)
            return self._readings[pool][slot.kind]
