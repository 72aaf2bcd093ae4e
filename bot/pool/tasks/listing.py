"""Tasks that count jobs, and bring a kept listing up to date."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from bot.pool.allocation import free_later
from bot.pool.constraints import among, changed_or_in, constraint_for
from bot.pool.daemons import Daemons
from bot.pool.listing_changes import OF_FACTORIES, WATCHED, Changes, Counts, Signature
from bot.pool.tasks import reading
from handlers.core.ports.pool import WAITING, Selection, Tally
from rules.bindings.ads import is_true, projected, to_plain
from rules.bindings.tables import to_jobs, to_tables
from rules.expr.expressions import all_of
from rules.model.job import ACTIVE, JobId, Schedd, Status
from rules.model.packed_jobs import PackedJobs

_FEW_CHANGES = 100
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
    followed: Sequence[JobId],
) -> Changes:
    """In any state, so that those are seen too which have left the selection's. `followed` jobs come whole."""
    started, schedd = time.monotonic(), reading.with_domain(daemons, schedd)
    theirs, names = constraint_for(replace(selection, statuses=()), schedd), reading.projection([*attributes, *WATCHED])
    changed = changed_or_in(since, unsettled)
    if followed and {Status.IDLE, Status.RUNNING}.isdisjoint(unsettled):  # one scan brings both, if few have changed
        either, most = all_of([theirs, f"{changed} || ({among(followed, ())})"]), len(followed) + _FEW_CHANGES
        if len(ads := daemons.queue(schedd, either, [], most)) < most:
            whole = PackedJobs(schedd, to_tables(ads))
            with suppress(ValueError, SystemError):  # an ad so odd that only the schedd can cut it down
                listed = to_tables([projected(ad, [*names, "ServerTime"]) for ad in ads if is_true(changed, ad)])
                return replace(_as_changes(PackedJobs(schedd, listed, partial=True), started), whole=whole)
    ads = daemons.queue(schedd, all_of([theirs, changed]), names)
    found = _as_changes(PackedJobs(schedd, to_tables(ads), partial=True), started)
    free_later(ads)
    chosen = replace(selection, ids=followed, clusters=())
    return replace(found, whole=reading.queue(daemons, schedd, chosen, None, len(followed))) if followed else found


def counts(daemons: Daemons, schedd: Schedd, selection: Selection, has_factories: bool = True) -> Counts:
    schedd = reading.with_domain(daemons, schedd)
    # The schedd tries the constraint on each group again, which must therefore have what it names.
    owner = ("User", *["Owner"] * (not schedd.domain)) if selection.accounts else ()
    by, found = [*(name for name in WATCHED if has_factories or name not in OF_FACTORIES), *owner], Counts()
    for table in to_tables(daemons.groups(schedd, constraint_for(selection, schedd), by)):
        for signature, jobs, ids in zip(
            table.stored(WATCHED), table.column("JobCount", 0), table.column("JobIds", ""), strict=True
        ):
            found.jobs[signature] += jobs if isinstance(jobs, int) else 0
            if jobs in (1, 2):
                found.named.update(dict.fromkeys(map(JobId.parse, str(ids).split()), signature))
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
    distinct: dict[Signature, Signature] = {}  # thousands of jobs share one
    signatures = {
        job: distinct.setdefault(signature, signature)
        for table in listed.tables
        for job, signature in zip(table.ids(), table.stored(WATCHED), strict=True)
    }
    return Changes(listed, signatures, as_of)
