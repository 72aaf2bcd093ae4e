"""Tasks that count jobs, and bring a kept listing up to date."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from bot.pool.allocation import free_later
from bot.pool.constraints import among, changed_or_in, constraint_for, newly_limited
from bot.pool.daemons import Daemons
from bot.pool.listing_changes import WATCHED, Changes, Counts
from bot.pool.tasks import reading
from handlers.core.ports.pool import WAITING, Selection, Tally
from rules.bindings.ads import is_true, projected
from rules.bindings.tables import to_jobs, to_tables
from rules.expr.expressions import all_of
from rules.model.job import ACTIVE, Account, JobId, Schedd, Status
from rules.model.packed_jobs import PackedJobs
from rules.policy.deadlines import OWN_LIMITS

_ALWAYS = (*WATCHED, *OWN_LIMITS)
_OWNER = ("User", "Owner")
_FEW_CHANGES = 100
_COUNTERS = {
    Status.IDLE: ("NumIdle", "NumSchedulerIdle"),
    Status.HELD: ("NumHeld", "NumSchedulerHeld"),
    Status.RUNNING: ("NumRunning", "NumSchedulerRunning", "NumSuspended"),
}


def everything(daemons: Daemons, schedd: Schedd, selection: Selection, attributes: Sequence[str]) -> Changes:
    started = time.monotonic()
    return _as_changes(reading.queue(daemons, schedd, selection, [*attributes, *_ALWAYS], None), started)


def changes(
    daemons: Daemons,
    schedd: Schedd,
    selection: Selection,
    attributes: Sequence[str],
    since: int,
    unsettled: Sequence[Status],
    followed: Sequence[JobId],
    limited: Sequence[int],
    watched: Selection,
) -> Changes:
    """The jobs that have changed state come, even if they have left the selection's, and `followed` ones come whole.

    So do those of the `watched` clusters that have got a limit of their own, which the `limited` ones had before.
    """
    started, schedd = time.monotonic(), reading.with_domain(daemons, schedd)
    theirs, names = constraint_for(replace(selection, statuses=()), schedd), reading.projection([*attributes, *_ALWAYS])
    changed = changed_or_in(since, unsettled)
    changed += f" || {newly_limited(limited, watched)}" if watched.clusters else ""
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


def counts(daemons: Daemons, schedd: Schedd, selection: Selection, by: tuple[str, ...]) -> Counts:
    schedd = reading.with_domain(daemons, schedd)
    # The schedd tries the constraint on each group again, which must therefore have what it names.
    owner = ("User", *["Owner"] * (not schedd.domain)) if selection.accounts else ()
    found = Counts(by)
    for table in to_tables(daemons.groups(schedd, constraint_for(selection, schedd), [*by, *owner])):
        for signature, jobs, ids in zip(
            table.stored(by), table.column("JobCount", 0), table.column("JobIds", ""), strict=True
        ):
            found.jobs[signature] += jobs if isinstance(jobs, int) else 0
            if jobs in (1, 2):
                found.named.update(dict.fromkeys(map(JobId.parse, str(ids).split()), signature))
    return found


def tally(daemons: Daemons, schedd: Schedd, accounts: Sequence[Account] = ()) -> list[Tally]:
    """User records have the counts ready. Without them it takes a scan of the queue."""
    schedd, counters = reading.with_domain(daemons, schedd), [*chain.from_iterable(_COUNTERS.values())]
    theirs = all_of([constraint_for(Selection(accounts=accounts), schedd), "NumJobs + NumSchedulerJobs > 0"])
    if records := daemons.users(schedd, theirs, [*_OWNER, *counters]):
        found = [
            (owner, status, sum(each for each in counts if type(each) is int))
            for table in to_tables(records)
            for status, names in _COUNTERS.items()
            for owner, counts in zip(table.stored(_OWNER), table.stored(names), strict=True)
        ]
    else:
        states = constraint_for(Selection(accounts=accounts, statuses=[*WAITING, *ACTIVE]), schedd)
        found = [
            (
                (*map(job.ad.get, _OWNER),),
                Status.RUNNING if job.status in ACTIVE else job.status,
                job.ad.integer("JobCount") or 0,
            )
            for job in to_jobs(daemons.groups(schedd, states, [*_OWNER, "JobStatus"]), schedd)
        ]
    return [
        Tally(schedd, {"User": user, "Owner": owner, "JobStatus": status.value}, jobs)
        for (user, owner), status, jobs in found
        if jobs
    ]


def _as_changes(listed: PackedJobs, started: float) -> Changes:
    """An ad has the time at which it was sent, and shows the queue as it was when the query began."""
    sent = listed.tables[0].first.integer("ServerTime") if listed.tables else None
    as_of = sent - math.ceil(time.monotonic() - started) - 1 if sent else 0
    return Changes(listed, as_of)
