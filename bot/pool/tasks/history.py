"""Tasks that read a schedd's history. The schedd scans it from the newest record, and cannot skip any."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.pool.allocation import free_later
from bot.pool.constraints import among, constraint_for, is_exact, selects
from bot.pool.daemons import LEFT_AT_ONCE, LEFT_THE_QUEUE, ClassAd, Daemons, left_before
from bot.pool.history_pages import Page
from bot.pool.tasks.reading import config, fired_clauses, policy_attributes, projection, with_domain
from handlers.core.ports.history import Mark
from handlers.core.ports.pool import PoolError, Selection
from rules.bindings.ads import is_true
from rules.bindings.tables import to_jobs, to_tables
from rules.model.job import JobId, Schedd
from rules.model.packed_jobs import PackedJobs
from rules.runs.records import FIRED_CLAUSE, OUTCOME, WORKED_OUT, Outcome, Records, outcome_of, records_of, sources

_SCAN_LIMIT = "HISTORY_HELPER_MAX_HISTORY"
_MARKING = ("ClusterId", "ProcId", "JobFinishedHookDone", "EnteredCurrentStatus", "StageInStart", "LeaveJobInQueue")


def newest(daemons: Daemons, schedd: Schedd, back_to: Sequence[Mark], attributes: Sequence[str], most: int) -> Page:
    schedd = with_domain(daemons, schedd)
    ads = daemons.history(schedd, "true", _wanted(daemons, schedd, attributes), most, _at(back_to[1:]))
    marks = list(map(_mark, ads))
    new = ads[:-1] if marks[-1:] == list(back_to[:1]) else ads
    return Page(schedd.domain, _records(daemons, schedd, new, attributes), marks, is_cut=len(ads) == most)


def marks(daemons: Daemons, schedd: Schedd, back_to: Sequence[Mark], most: int) -> Page:
    """Only the marks. A schedd has a limit of its own on a scan, and does not say when it has reached it."""
    with suppress(PoolError, KeyError, ValueError):
        most = min(most, int(config(daemons, schedd, _SCAN_LIMIT)[_SCAN_LIMIT]))
    ads = daemons.history(schedd, "true", _MARKING, most, _at(back_to[1:]))
    page = Page("", Records(), list(map(_mark, ads)), len(ads) == most, _start(ads))
    free_later(ads)
    return page


def marked(
    daemons: Daemons, schedd: Schedd, wanted: Sequence[Mark], stop: Sequence[Mark], attributes: Sequence[str]
) -> Page:
    """Neighbouring records. The constraint is short, so a few others may come too."""
    times = [mark.left_at for mark in wanted]
    constraint = among([JobId(mark.cluster, mark.proc) for mark in wanted], ())
    if all(times):
        constraint = f"{LEFT_THE_QUEUE} >= {min(times)} && {LEFT_THE_QUEUE} <= {max(times)} && ({constraint})"
    ads = daemons.history(schedd, constraint, _wanted(daemons, schedd, attributes), -1, _at(stop))
    page = Page("", _records(daemons, schedd, ads, attributes), list(map(_mark, ads)))
    free_later(ads)
    return page


def search(
    daemons: Daemons,
    schedd: Schedd,
    selection: Selection,
    attributes: Sequence[str],
    since: float,
    limit: int | None,
    most: int,
) -> Page:
    """The records of at least the first `limit` selected jobs. It is cut short at `most`."""
    schedd = with_domain(daemons, schedd)
    in_ads = {name: values for name, values in selection.where.items() if name not in WORKED_OUT}
    wider = replace(selection, where=in_ads, defined=[name for name in selection.defined if name not in WORKED_OUT])
    attributes = [*attributes, *selection.where, *selection.defined]
    exact = is_exact(wider) and (len(in_ads), len(wider.defined)) == (len(selection.where), len(selection.defined))
    match = min(most, max(1, limit)) if exact and limit is not None else most
    ads = _scan(daemons, schedd, wider, _wanted(daemons, schedd, attributes), since, match)
    return Page(schedd.domain, _records(daemons, schedd, ads, attributes), is_cut=len(ads) == most)


def ads_of(
    daemons: Daemons, schedd: Schedd, ids: Sequence[JobId], attributes: Sequence[str] | None, since: float
) -> PackedJobs:
    selection, wanted = Selection(ids=ids), projection(None if attributes is None else sources(attributes))
    exact = is_exact(selection)
    ads = _scan(daemons, schedd, selection, wanted, since, len(ids) if exact else -1)
    found = PackedJobs(schedd, to_tables(ads), in_queue=False, partial=bool(wanted))
    return found if exact else found.only(selects(selection))


def _wanted(daemons: Daemons, schedd: Schedd, attributes: Sequence[str]) -> list[str]:
    for_clauses = [*policy_attributes(daemons, schedd), *sources([OUTCOME])] if FIRED_CLAUSE in attributes else []
    return projection([*sources(attributes), *for_clauses])


def _records(daemons: Daemons, schedd: Schedd, ads: list[ClassAd], attributes: Sequence[str]) -> Records:
    jobs = to_jobs(ads, schedd, in_queue=False)
    removed = [job for job in jobs if outcome_of(job) is Outcome.REMOVED] if FIRED_CLAUSE in attributes else []
    return records_of(jobs, attributes, fired_clauses(daemons, schedd, removed, None) if removed else {})


def _scan(
    daemons: Daemons, schedd: Schedd, selection: Selection, wanted: Sequence[str], since: float, most: int
) -> list[ClassAd]:
    constraint = f"({constraint_for(selection, schedd)}) && {LEFT_THE_QUEUE} >= {int(since)}"
    return daemons.history(schedd, constraint, wanted, most, left_before(since))


def _mark(ad: ClassAd) -> Mark:
    left_at = ad.get("JobFinishedHookDone") if "JobFinishedHookDone" in ad else ad.get("EnteredCurrentStatus")
    return Mark(ad.get("ClusterId", 0), ad.get("ProcId", -1), left_at if type(left_at) is int else 0)


def _start(ads: Sequence[ClassAd]) -> float:
    return next((_mark(ad).left_at for ad in reversed(ads) if is_true(LEFT_AT_ONCE, ad)), math.inf)


def _at(marks: Sequence[Mark]) -> str:
    """True of the first of them. The time tells it from an earlier job of the same id."""
    for cluster, proc, left_at in marks:
        same_id = f"ClusterId == {cluster} && ProcId == {proc}"
        return f"{same_id} && {LEFT_THE_QUEUE} == {left_at}" if left_at else same_id
    return ""
