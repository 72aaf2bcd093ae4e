"""Both sides of a job's matchmaking, clause by clause."""

from collections.abc import Callable
from dataclasses import replace

from rules.bindings import smallest_changes
from rules.bindings.match import Match, TooCostly
from rules.bindings.obstacles import conflicting, obstacle, rejections
from rules.bindings.slots import Slots, SlotTable
from rules.idle.matching import TOO_COSTLY, Analysis, ClauseCount
from rules.model.job import Ad

_MOST_OBSTACLES = 4


def analyse(job: Ad, table: SlotTable, out_of_time: Callable[[], bool] = bool) -> Analysis:
    try:
        return _analysis(Match(job, table, out_of_time))
    except TooCostly:
        return Analysis(problem=TOO_COSTLY)


def _analysis(match: Match) -> Analysis:
    table, wanted = match.table, match.meeting(match.clauses)
    counts = tuple(
        ClauseCount(text, len(match.meeting([text], now=True)), len(match.meeting([text]))) for text in match.clauses
    )
    analysis = Analysis(match.fit, len(table.all), table.machines(wanted), counts)
    if not wanted:
        texts = conflicting(match)[:_MOST_OBSTACLES]
        obstacles = tuple(
            # In a conflict, what counts is what the machines offer that meet the other clauses.
            obstacle(match, text, (text in texts[1:] and match.meeting(set(texts) - {text})) or table.all)
            for text in texts
        )
        return replace(analysis, obstacles=obstacles, remedies=tuple(smallest_changes.for_own_requirements(match)))
    if not match.could_run:
        analysis = replace(analysis, remedies=tuple(smallest_changes.smaller_requests(match)))
        if too_large := _larger_than(match, wanted):
            return replace(analysis, wanted=0, obstacles=tuple(obstacle(match, text, wanted) for text in too_large))
        return replace(analysis, rejections=tuple(rejections(match, wanted)))
    if not match.free:
        sooner = (*smallest_changes.smaller_requests(match, now=True), *smallest_changes.needless_clauses(match))
        return replace(analysis, remedies=sooner)
    return analysis


def _larger_than(match: Match, slots: Slots) -> list[str]:
    """Since 25.12 it is the slot that tests the disk request, but one that no machine can meet is still the job's."""
    sizes = [
        name for name in ("Memory", "Disk", "Cpus") if f"Request{name}" in match.job and match.table.has(name.lower())
    ]
    texts = (f"TARGET.{name} >= Request{name}" for name in sizes)
    return [text for text in texts if not slots & match.meeting([text])]
