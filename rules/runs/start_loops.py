"""Jobs that are given a machine again and again, and lose it."""

import re
from collections.abc import Sequence

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Ad, Job, JobId
from rules.runs.eventlog import Event, Kind
from rules.runs.exits import how_it_ended, outcome

ATTRIBUTES = ("NumShadowStarts", "NumJobStarts", "NumShadowExceptions", "NumHolds", "NumJobCompletions")
_A_LOOP = 3
_RERUNS = 2
_TELLING = (Kind.SHADOW_EXCEPTION, Kind.REMOTE_ERROR, Kind.EXECUTABLE_ERROR)
_LOSSES = (Kind.EVICTED, Kind.RECONNECT_FAILED, Kind.HELD)
_TROUBLE = re.compile(r"errno|error|fail|denied|no such", re.IGNORECASE)


def failed_starts(ad: Ad) -> int:
    """Tries that ended in neither a run nor a hold."""
    tries, ran, held = (ad.integer(name) or 0 for name in ("NumShadowStarts", "NumJobStarts", "NumHolds"))
    return max(tries - ran - held, ad.integer("NumShadowExceptions") or 0)


def is_looping(ad: Ad) -> bool:
    """A few false starts are usual for a job that runs for long on borrowed machines."""
    failed = failed_starts(ad)
    return failed >= _A_LOOP and 2 * failed > (ad.integer("NumShadowStarts") or 0)


def fails_and_reruns(ad: Ad) -> bool:
    """Its on_exit_remove or max_retries puts it back in the queue each time that it fails."""
    failure = outcome(ad)
    checkpointed = failure == (ad.integer("SuccessCheckpointExitCode"), None)
    return failure is not None and not checkpointed and (ad.integer("NumJobCompletions") or 0) >= _RERUNS


def rerun_finding(rulebook: Rulebook, jobs: Sequence[Job]) -> Finding:
    ad = jobs[0].ad
    runs, ended = ad.integer("NumJobCompletions") or 0, how_it_ended(*outcome(ad) or (None, None))
    return rulebook.finding("rerun-loop", jobs, runs=runs, retries=ad.integer("JobMaxRetries"), ended=ended)


def last_trouble(events: Sequence[Event]) -> str:
    """An error says more than the eviction that follows it."""
    for kinds in (_TELLING, _LOSSES):
        if reasons := [event.reason for event in events[-20:] if event.kind in kinds and event.reason]:
            return reasons[-1]
    return ""


def shadow_trouble(shadow_log: str, job: JobId) -> str:
    lines = [line.partition("):")[2].strip() for line in shadow_log.splitlines() if f"({job})" in line]
    return " ".join(list(dict.fromkeys(filter(_TROUBLE.search, lines)))[-3:])


def loop_finding(rulebook: Rulebook, jobs: Sequence[Job], reason: str, *, pasted: bool = False) -> Finding:
    tries, failed = jobs[0].ad.integer("NumShadowStarts") or 0, failed_starts(jobs[0].ad)
    return rulebook.finding("idle-start-loop", jobs, tries=tries, failed=failed, reason=reason, pasted=pasted)
