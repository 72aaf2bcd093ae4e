"""What has become of watched jobs: the first start, the first failure, and one summary at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from handlers.alerts.alert import Alert, PoolScan
from handlers.alerts.causes import was_asked_for
from handlers.core.alert_records import Watch
from handlers.core.context import Context, Services
from handlers.core.invocation import runs
from handlers.core.ports.pool import Selection
from handlers.core.reply import Button, Message, Part, headline, note, quote, text
from handlers.lookup.ads import brief_attributes
from handlers.lookup.later_tries import made_good
from handlers.present.jobs import batch_names, name_jobs
from rules.model import reruns
from rules.model.job import Job, JobId, Schedd, Status
from rules.model.sorting import grouped
from rules.runs import exits
from rules.text.units import count, listing

STARTED, FAILED, FINISHED = "started", "failed", "finished"
_STAGES = {STARTED: 1, FAILED: 2, FINISHED: 3}
_SUCCEEDED, _MADE_GOOD = "succeeded", "succeeded in a rerun"


class WatchEvent(NamedTuple):
    watch: Watch
    name: str
    alert: Alert


def has_started(job: Job) -> bool:
    return job.status in (Status.RUNNING, Status.TRANSFERRING_OUTPUT) or bool(job.ad.number("NumJobStarts"))


def _outcome(job: Job) -> str:
    """Empty while all is open."""
    if job.status is Status.HELD and not was_asked_for(job):
        return "held"
    if job.status is Status.REMOVED:
        return "removed"
    if job.status is not Status.COMPLETED:
        return ""
    if failure := exits.outcome(job.ad):
        code, signal = failure
        return f"died on signal {signal}" if code is None else f"exited with code {code}"
    return _SUCCEEDED if "ExitCode" in job.ad else "ended with no exit code"


def watch_events(scan: PoolScan, watches: Sequence[Watch]) -> dict[str, list[WatchEvent]]:
    """By person."""
    clusters = grouped(scan.jobs if watches else (), lambda job: (job.schedd, job.id.cluster))
    events = []
    for watch in watches:
        schedd = Schedd(watch.pool, watch.schedd)
        if queue := scan.queues.get(schedd):
            jobs = clusters.get((schedd, watch.cluster), [])
            is_spooling = not jobs and any(job.id.cluster == watch.cluster for job in queue.jobs)
            events.append(_event(watch, jobs, more_to_come=is_spooling or watch.cluster in queue.factories))
    return grouped(filter(None, events), lambda event: event.watch.person)


def advance_watches(services: Services, events: Mapping[str, Sequence[WatchEvent]]) -> None:
    store = services.store.alerts.watches
    for watch, name, _ in (event for own in events.values() for event in own):
        if watch in store.read(watch.person, watch.key).values():  # not if it has been ended meanwhile
            started = (STARTED,) if watch.proc is None else ()
            later = replace(watch, reported=(*watch.reported, *started, name))
            store.keep(None if name == FINISHED else later, services.clock(), watch.person, watch.key)


def _event(watch: Watch, cluster: Sequence[Job], *, more_to_come: bool) -> WatchEvent | None:
    """The latest event that has not been reported. `cluster` has its queued jobs and those that have just left."""
    jobs = [job for job in cluster if watch.proc in (None, job.id.proc)]
    going = [job for job in jobs if job.in_queue and job.status not in (Status.COMPLETED, Status.REMOVED)]
    failed = [job for job in jobs if _outcome(job) not in ("", _SUCCEEDED)]
    if not going and not (more_to_come and (watch.proc is None or not jobs)):
        event, describe = FINISHED, partial(_summary, watch, jobs)
    elif failed and FAILED not in watch.reported:
        event, describe = FAILED, partial(_failure, watch, failed)
    elif STARTED not in watch.reported and (started := [job for job in jobs if has_started(job)]):
        event, describe = STARTED, partial(_start, watch, started, len(going))
    else:
        return None
    tag = f"{watch.key}#{watch.submitted:.0f}/{event}"
    alert = Alert("watch", tag, f"{watch.name} has {event}", jobs, {tag: _STAGES[event]}, describe)
    return WatchEvent(watch, event, alert)


def _start(watch: Watch, started: Sequence[Job], queued: int, ctx: Context) -> Message:
    share = [text(f"Started so far: {count(len(started), 'job')}. Still to finish: {queued:,}.")] * (watch.proc is None)
    return Message([headline(f"{watch.name} has started on {watch.schedd}."), *share], mark="running")


def _failure(watch: Watch, failed: Sequence[Job], ctx: Context) -> Message:
    first = failed[0]
    what = _outcome(first)
    parts: list[Part] = [headline(f"{first.id} on {watch.schedd} {'was ' * (what in ('held', 'removed'))}{what}.")]
    if reason := first.ad.text("HoldReason" if first.status is Status.HELD else "RemoveReason"):
        parts.append(quote(reason))
    if len(failed) > 1:
        parts.append(text(f"In trouble so far: {name_jobs(failed)}."))
    return Message([*parts, note(f"I will write again when {watch.name} has finished.")], _why(failed))


def _summary(watch: Watch, seen: Sequence[Job], ctx: Context) -> Message:
    one = watch.proc is not None
    jobs, notes = {job.id: job for job in seen}, []
    if not (one and jobs):
        ids = [] if watch.proc is None else [JobId(watch.cluster, watch.proc)]
        past = ctx.pool.history(
            Selection(ids=ids, clusters=[] if one else [watch.cluster]),
            brief_attributes(ctx),
            on=[Schedd(watch.pool, watch.schedd)],
            since=watch.submitted - 1,
        )
        jobs |= {job.id: job for job in past.jobs}
        total = 1 if one else max((job.ad.integer("TotalSubmitProcs") or 0 for job in jobs.values()), default=1)
        if not past.answered or len(jobs) < total:
            notes = [note(f"I could not find {'the others' if jobs else 'how it ended'} in the schedd's history.")]
    every = sorted(jobs.values(), key=lambda job: job.id)
    mended = made_good(ctx, every)
    outcomes = grouped(every, lambda job: _MADE_GOOD if job in mended else _outcome(job))
    failed = [job for outcome, own in outcomes.items() if outcome not in (_SUCCEEDED, _MADE_GOOD) for job in own]
    name = f"{names} ({watch.name})" if (names := batch_names(every)) else watch.name
    lead, buttons = f"{name} on {watch.schedd} has finished", _why(failed)
    if not one and (again := [job for job in jobs.values() if reruns.origin(job) != job.id]):
        lead = f"The rerun of {batch_names(again) or f'cluster {reruns.origin(again[0]).cluster}'} has finished"
        buttons.append(runs("Progress", "progress", again[:1]))
    if one and outcomes:
        [outcome] = outcomes
        lead += f": it {'was removed' if outcome == 'removed' else outcome}"
    elif outcomes:
        largest_first = sorted(outcomes.items(), key=lambda item: -len(item[1]))
        lead += f": {listing([f'{len(own):,} {outcome}' for outcome, own in largest_first])}"
    details = [text(f"Not successful: {listing([job.id for job in failed], 8)}.")] if failed and not one else []
    return Message([headline(f"{lead}."), *details, *notes], buttons, mark="warning" if failed else "done")


def _why(failed: Sequence[Job]) -> list[Button]:
    return [runs(f"Why {job.id}", "why", [job]) for job in failed[:1]]
