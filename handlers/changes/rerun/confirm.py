"""The confirmation of a rerun, which is all that submits a job."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from handlers.changes.rerun.checks import check
from handlers.changes.rerun.work import Work, ordered_jobs, work_for
from handlers.core.alert_records import Watch
from handlers.core.change_request import Order, RerunRequest
from handlers.core.context import Context
from handlers.core.ports.pool import PoolError, TimedOut
from handlers.core.ports.store import StoreError
from handlers.core.reply import Payload, Refusal, Reply, headline, note, text
from handlers.core.request import Click
from handlers.present.allowed import attributes_of, why_off
from handlers.present.changes import name_runs, ranges
from handlers.send.audit import entry, refusals_recorded
from rules.model.job import Job, JobId
from rules.model.sorting import runs_of
from rules.reruns.description import Description
from rules.reruns.fresh import what_only_the_owner_has
from rules.text.units import count

log = logging.getLogger(__name__)

_turns: dict[str, threading.Lock] = {}  # by account: two previews of the same jobs must not both find them not yet run


@dataclass(frozen=True)
class ConfirmRerun(Payload):
    action: ClassVar = "confirm-rerun"

    orders: Sequence[Order] = ()


def why_not_submitted(ctx: Context, work: Work) -> str | None:
    """None if the bot may submit them, and empty where that needs no saying."""
    actions = ctx.settings.actions
    if not (actions.submit_as_owner or ctx.in_terminal) or not all(each.fresh for each in work.reruns):
        return ""
    if reason := why_off(actions, {name for each in work.reruns for name in attributes_of(each.change)}, []):
        return reason
    if not all(map(ctx.owns, work.jobs)):
        return "I submit jobs only for their owner."
    if needed := next(filter(None, map(what_only_the_owner_has, work.jobs)), ""):
        return f"I cannot submit this for you: it needs {needed}."
    return None


def confirm_rerun(ctx: Context, pressed: ConfirmRerun, click: Click) -> Reply:
    with refusals_recorded(ctx, "confirmed a rerun"):
        changes = ordered_jobs(ctx, RerunRequest(pressed.orders), None)
        if not all(map(ctx.owns, changes)):
            raise Refusal("I submit jobs only for their owner.")
        with _turns.setdefault(next(iter(changes)).owner, threading.Lock()):
            work = work_for(ctx, changes)
            skipped = [
                note(f"Left out: {name_runs(runs_of(job.id for job in own))}: {why}.")
                for why, own in work.left_out.items()
            ]
            if not work.reruns:
                raise Refusal("There is nothing left to run again.", *skipped)
            if why_not_submitted(ctx, work) is not None or check(ctx, work).fatal:
                raise Refusal("Something has changed since the preview, so I submitted nothing. Ask me again.")
            return _submit(ctx, work).plus(skipped)


def _submit(ctx: Context, work: Work) -> Reply:
    edits = {f"{name} {text}" for each in work.reruns for name, text in each.edits.items()}
    what = " ".join(ranges(runs_of(job.id for job in work.jobs)))
    place = f"{work.jobs[0].account.user}'s {what} on {work.jobs[0].schedd.name}"
    ctx.store.changes.record(entry(ctx, "confirmed", ", ".join([f"rerun of {place}", *sorted(edits)])))
    new: list[Job] = []
    said, problem = [], ""
    for user, description in work.descriptions():
        schedd = description.jobs[0].schedd
        try:
            cluster = ctx.services.editor.submit(schedd, description.text, user)
        except TimedOut as error:
            problem = f"{schedd.name} {error}, so I do not know if it took the jobs. Ask me again, and I will look."
            break
        except PoolError as error:
            problem = f"{schedd.name} {error}. Ask me again for the commands."
            break
        new += _numbered(description, cluster)
        said.append(f"Submitted {count(len(description.jobs), 'job')} as cluster {cluster} on {schedd.name}.")
    parts = [headline(said[0] if said else "The rerun was not confirmed by the schedd."), *map(text, said[1:])]
    parts.append(text(problem))
    try:
        ctx.store.changes.record(entry(ctx, "outcome", " ".join([f"rerun of {place}:", *said, problem])))
        if new and not ctx.in_terminal:
            _watch(ctx, new)
            parts.append(text("I will tell you how the rerun goes."))
    except StoreError:  # the person must still hear what happened
        log.exception("could not record the outcome of a rerun")
    return Reply(parts, jobs=new, route="replace", mark="warning" if problem else "done")


def _numbered(description: Description, cluster: int) -> list[Job]:
    return [Job(job.schedd, JobId(cluster, proc), job.ad, partial=True) for proc, job in enumerate(description.jobs)]


def _watch(ctx: Context, jobs: Sequence[Job]) -> None:
    for job in (job for job in jobs if job.id.proc == 0):
        watch = Watch(ctx.person.id, job.schedd.pool, job.schedd.name, job.id.cluster, None, ctx.now - 60, ("started",))
        ctx.store.alerts.watches.keep(watch, ctx.now, watch.person, watch.key)
