"""Tasks that count jobs, and bring a kept listing up to date."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from bot.pool.allocation import free_later
from bot.pool.constraints import changed_or_in, constraint_for
from bot.pool.daemons import Daemons
from bot.pool.listing_changes import WATCHED, Changes, Signature
from bot.pool.tasks import reading
from handlers.core.ports.pool import WAITING, Selection, Tally
from rules.bindings.ads import to_plain
from rules.bindings.tables import to_jobs, to_tables
from rules.model.job import ACTIVE, Schedd, Status
from rules.model.packed_jobs import PackedJobs

_COUNTERS = {
    Status.IDLE: ("NumIdle", "NumSchedulerIdle"),
    Status.HELD: ("NumHeld", "NumSchedulerHeld"),
    Status.RUNNING: ("NumRunning", "NumSchedulerRunning", "NumSuspended"),
}


def everything(daemons: Daemons, schedd: Schedd, selection: Selection, attributes: Sequence[str]) -> Changes:
    started = time.monotonic()
    return _as_changes(reading.queue(daemons, schedd, selection, [*attributes, *WATCHED], None), started)


def changes(
    daemons: Daemons,
    schedd: Schedd,
    selection: Selection,
    attributes: Sequence[str],
    since: int,
    unsettled: Sequence[Status],
) -> Changes:
    """In any state, so that those are seen too which have left the selection's."""
    started, schedd = time.monotonic(), reading.with_domain(daemons, schedd)
    constraint = changed_or_in(since, unsettled, constraint_for(replace(selection, statuses=()), schedd))
    ads = daemons.queue(schedd, constraint, reading.projection([*attributes, *WATCHED]))
    listed = PackedJobs(schedd, to_tables(ads), partial=True)
    free_later(ads)
    return _as_changes(listed, started)


def counts(daemons: Daemons, schedd: Schedd, selection: Selection) -> Counter[Signature]:
    schedd = reading.with_domain(daemons, schedd)
    # The schedd tries the constraint on each group again, which must therefore have what it names.
    owner = ("User", *["Owner"] * (not schedd.domain)) if selection.accounts else ()
    found = Counter[Signature]()
    for table in to_tables(daemons.groups(schedd, constraint_for(selection, schedd), [*WATCHED, *owner])):
        for signature, jobs in zip(table.stored(WATCHED), table.column("JobCount", 0), strict=True):
            found[signature] += jobs if isinstance(jobs, int) else 0
    return found


def tally(daemons: Daemons, schedd: Schedd) -> list[Tally]:
    """User records have the counts ready. Without them it takes a scan of the queue."""
    schedd, counters = reading.with_domain(daemons, schedd), [*chain.from_iterable(_COUNTERS.values())]
    if records := daemons.users(schedd, "NumJobs + NumSchedulerJobs > 0", ["User", "Owner", *counters]):
        found = [
            (ad, status, sum(ad.integer(name) or 0 for name in names))
            for ad in map(to_plain, records)
            for status, names in _COUNTERS.items()
        ]
    else:
        states = constraint_for(Selection(statuses=[*WAITING, *ACTIVE]), schedd)
        groups = to_jobs(daemons.groups(schedd, states, ["User", "Owner", "JobStatus"]), schedd)
        found = [
            (each.ad, Status.RUNNING if each.status in ACTIVE else each.status, each.ad.integer("JobCount") or 0)
            for each in groups
        ]
    return [
        Tally(schedd, {"User": ad.get("User"), "Owner": ad.get("Owner"), "JobStatus": status.value}, jobs)
        for ad, status, jobs in found
        if jobs
    ]


def _as_changes(listed: PackedJobs, started: float) -> Changes:
    """An ad has the time at which it was sent, and shows the queue as it was when the query began."""
    sent = listed.tables[0].first.integer("ServerTime") if listed.tables else None
    as_of = sent - math.ceil(time.monotonic() - started) - 1 if sent else 0
    signatures = {
        job: signature
        for table in listed.tables
        for job, signature in zip(table.ids(), table.stored(WATCHED), strict=True)
    }
    return Changes(listed, signatures, as_of)
