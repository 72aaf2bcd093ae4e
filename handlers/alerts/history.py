"""Follows the schedds' history, and gives a sweep the jobs that have just left their queues."""

import logging
from collections.abc import Mapping

from handlers.core.context import Services
from handlers.core.ports.alerts import ScanWindow
from handlers.core.ports.pool import Gap, Selection
from handlers.core.reply import Message, headline, note, text
from handlers.lookup.ads import brief_attributes
from handlers.send import outbox
from rules.model.job import Job, Schedd, Status
from rules.runs.records import FIRED_CLAUSE, OUTCOME, Outcome

log = logging.getLogger(__name__)


def follow_history(services: Services) -> None:
    ctx = services.own_context()
    for missed in services.pool.follow_history():
        schedd = missed.schedd
        words = (
            f"I missed jobs that finished on {schedd.name} from {ctx.moment(missed.start)} to {ctx.moment(missed.end)}."
        )
        log.warning("%s", words)
        parts = [
            headline(words),
            text("Their removals were not announced, and my counts leave them out. Answers about that time say so."),
            note(
                "Its history had rotated away, or was too long to scan. "
                "See its MAX_HISTORY_ROTATIONS and HISTORY_HELPER_MAX_HISTORY."
            ),
        ]
        outbox.tell_staff(services, f"missed/{schedd.pool}/{schedd.name}/{missed.end:.0f}", Message(parts))


def departed_jobs(
    services: Services, windows: Mapping[Schedd, ScanWindow]
) -> tuple[dict[Schedd, list[Job]], list[Gap]]:
    """Those that a policy removed, and watched ones. A schedd is left out unless all that it has could be read."""
    attributes = [*brief_attributes(services.own_context()), OUTCOME, FIRED_CLAUSE]
    watching = {schedd: window for schedd, window in windows.items() if window.watched}
    removed = Selection(statuses=[Status.REMOVED], where={OUTCOME: [Outcome.REMOVED.value]})
    watched = Selection(clusters=[cluster for window in watching.values() for cluster in window.watched])
    departed: dict[Schedd, list[Job]] = {schedd: [] for schedd in windows}
    gaps: list[Gap] = []
    for selection, asked in ((removed, windows), (watched, watching)):
        if asked:
            since = min(window.left_since for window in asked.values())
            found = services.pool.history(selection, attributes, on=list(asked), since=since)
            gaps += found.gaps
            for job in found.jobs:
                window = windows[job.schedd]
                if job.left_at >= int(window.left_since) and (selection is removed or job.id.cluster in window.watched):
                    departed[job.schedd].append(job)
    unread = {Schedd(gap.pool, gap.schedd) for gap in gaps if gap.kind != "missed"}
    return {each: sorted(jobs, key=lambda job: job.id) for each, jobs in departed.items() if each not in unread}, gaps
