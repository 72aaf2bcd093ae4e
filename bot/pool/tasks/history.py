"""Tasks that read a schedd's history. The schedd scans it from the newest record, and cannot skip any."""

from collections.abc import Sequence
from dataclasses import replace

from bot.pool.allocation import free_later
from bot.pool.constraints import among, constraint_for, is_exact
from bot.pool.daemons import LEFT_THE_QUEUE, ClassAd, Daemons, left_before
from bot.pool.history_pages import Page
from bot.pool.tasks.reading import projection, selected, with_domain
from handlers.core.ports.history import Mark
from handlers.core.ports.pool import Selection
from rules.bindings.tables import to_jobs, to_tables
from rules.model.job import JobId, Schedd
from rules.model.packed_jobs import PackedJobs
from rules.runs.records import OUTCOME, WORKFLOW_RUN, records_of, sources

_MARKING = ("ClusterId", "ProcId", "JobFinishedHookDone", "EnteredCurrentStatus")


def newest(daemons: Daemons, schedd: Schedd, back_to: Sequence[Mark], attributes: Sequence[str], most: int) -> Page:
    schedd = with_domain(daemons, schedd)
    ads = daemons.history(schedd, "true", projection(sources(attributes)), most, _at(back_to[1:]))
    marks = list(map(_mark, ads))
    known = 1 if marks[-1:] == list(back_to[:1]) else 0
    jobs = to_jobs(ads[: len(ads) - known], schedd, in_queue=False)
    return Page(schedd.domain, records_of(jobs, attributes), marks)


def marks(daemons: Daemons, schedd: Schedd, back_to: Sequence[Mark], most: int) -> list[Mark]:
    ads = daemons.history(schedd, "true", _MARKING, most, _at(back_to[1:]))
    found = list(map(_mark, ads))
    free_later(ads)
    return found


def marked(
    daemons: Daemons, schedd: Schedd, wanted: Sequence[Mark], stop: Sequence[Mark], attributes: Sequence[str]
) -> Page:
    """Neighbouring records. The constraint is short, so a few others may come too."""
    times = [mark.left_at for mark in wanted]
    constraint = among([JobId(mark.cluster, mark.proc) for mark in wanted], ())
    if all(times):
        constraint = f"{LEFT_THE_QUEUE} >= {min(times)} && {LEFT_THE_QUEUE} <= {max(times)} && ({constraint})"
    ads = daemons.history(schedd, constraint, projection(sources(attributes)), -1, _at(stop))
    page = Page("", records_of(to_jobs(ads, schedd, in_queue=False), attributes), list(map(_mark, ads)))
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
    in_ads = {name: values for name, values in selection.where.items() if name not in (OUTCOME, WORKFLOW_RUN)}
    wider = replace(selection, where=in_ads, defined=[name for name in selection.defined if name != WORKFLOW_RUN])
    attributes = [*attributes, *selection.where, *selection.defined]
    exact = is_exact(wider) and (len(in_ads), len(wider.defined)) == (len(selection.where), len(selection.defined))
    match = min(most, max(1, limit)) if exact and limit is not None else most
    ads = _scan(daemons, schedd, wider, projection(sources(attributes)), since, match)
    return Page(schedd.domain, records_of(to_jobs(ads, schedd, in_queue=False), attributes), is_cut=len(ads) == most)


def ads_of(
    daemons: Daemons, schedd: Schedd, ids: Sequence[JobId], attributes: Sequence[str] | None, since: float
) -> PackedJobs:
    selection, wanted = Selection(ids=ids), projection(None if attributes is None else sources(attributes))
    exact = is_exact(selection)
    ads = _scan(daemons, schedd, selection, wanted, since, len(ids) if exact else -1)
    tables = to_tables(ads if exact else selected(ads, selection, schedd))
    return PackedJobs(schedd, tables, in_queue=False, partial=bool(wanted))


def _scan(
    daemons: Daemons, schedd: Schedd, selection: Selection, wanted: Sequence[str], since: float, most: int
) -> list[ClassAd]:
    constraint = f"({constraint_for(selection, schedd)}) && {LEFT_THE_QUEUE} >= {int(since)}"
    return daemons.history(schedd, constraint, wanted, most, left_before(since))


def _mark(ad: ClassAd) -> Mark:
    left_at = ad.get("JobFinishedHookDone") if "JobFinishedHookDone" in ad else ad.get("EnteredCurrentStatus")
    return Mark(ad.get("ClusterId", 0), ad.get("ProcId", -1), left_at if type(left_at) is int else 0)


def _at(marks: Sequence[Mark]) -> str:
    """True of the first of them. The time tells it from an earlier job of the same id."""
    for cluster, proc, left_at in marks:
        same_id = f"ClusterId == {cluster} && ProcId == {proc}"
        return f"{same_id} && {LEFT_THE_QUEUE} == {left_at}" if left_at else same_id
    return ""
