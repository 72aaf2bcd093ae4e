"""Watches jobs after a fix, says how they fare, and keeps the verdicts."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from handlers.core.change_request import ChangeRequest
from handlers.core.context import Context, Services
from handlers.core.diagnosis import Diagnosis
from handlers.core.plan import GIVE_UP, AppliedChange, Batch, Runs, Verdict, size_of
from handlers.core.ports.changes import Follow
from handlers.core.ports.pool import PoolError, Selection
from handlers.core.reply import Message, Part, headline, note, text
from handlers.diagnosis.analyse import diagnose
from handlers.diagnosis.enrich import enriched
from handlers.lookup.ads import brief_attributes
from handlers.present.changes import name_runs
from handlers.present.findings import present
from handlers.send import outbox
from handlers.send.people import context_of
from rules.model.codes import HoldCode, Universe
from rules.model.edits import PRIORITY
from rules.model.job import Job, JobId, JobKey, Status
from rules.model.sorting import runs_of
from rules.runs import exits
from rules.text.units import HOUR, MINUTE, agree, count

log = logging.getLogger(__name__)

_SOONEST, _LATEST = 2, 10 * MINUTE
_MARGIN = 1.25  # a job is past its failure once it has run this much longer, and a minute more
_ATTRIBUTES = (
    *("JobCurrentStartDate", "EnteredCurrentStatus", "HoldReasonCode"),
    *("JobCurrentStartExecutingDate", "ShadowBday", "JobUniverse"),
    *exits.ATTRIBUTES,
    "RemoveReason",
)


def _is_followed(batch: Batch) -> bool:
    if batch.first_job().id.is_factory:
        return False
    return batch.then == "release" or (batch.status is Status.IDLE and not batch.then and [*batch.new] != [PRIORITY])


def follow_for(ctx: Context, made: AppliedChange) -> Follow | None:
    waiting = [
        each.done if _is_followed(batch) else () for batch, each in zip(made.plan.batches, made.results, strict=True)
    ]
    if ctx.in_terminal or made.plan.undoes or not any(waiting):
        return None
    return Follow(made.id, ctx.person.id, ctx.now + _SOONEST, waiting)


def follow_through(services: Services) -> None:
    store, now = services.store.changes, services.clock()
    for follow in store.follows(now):
        made = store.made(follow.change)
        if made is None or made.undone:
            store.advance(replace(follow, waiting=()))
            continue
        # The older and the larger a change, the less often it is looked at.
        pause = min(max(_SOONEST, (now - made.at) / 10, sum(map(size_of, follow.waiting)) / 100), _LATEST)
        follow = replace(follow, due=now + pause)
        store.advance(follow)  # whatever goes wrong below must not keep the others waiting
        try:
            _look(services, made, follow)
        except PoolError as error:
            log.warning("could not follow change %s: the schedd %s", made.id, error)
            if now > made.at + GIVE_UP:
                store.advance(replace(follow, waiting=()))


def _look(services: Services, made: AppliedChange, follow: Follow) -> None:
    now = services.clock()
    verdicts = Counter(made.verdicts)
    seen: dict[str, list[Job]] = {}
    waiting: list[Runs] = []
    changed_again = _changed_again(services, made, follow)
    for batch, runs in zip(made.plan.batches, follow.waiting, strict=True):
        ids = [job.id for job in batch.stand_ins(runs) if job.key not in changed_again]
        jobs = _jobs_now(services, batch, ids, made.at) if ids else []
        present_ids = {job.id for job in jobs}
        if vanished := [each for each in ids if each not in present_ids]:
            seen.setdefault("vanished", []).extend(batch.stand_ins(runs_of(vanished)))
        still = []
        for job in jobs:
            verdict = _verdict(job, batch, now) or ("unknown" if now > made.at + GIVE_UP else None)
            seen.setdefault(verdict or ("starting" if _is_starting(job) else job.status.word), []).append(job)
            verdicts.update([verdict] if verdict else [])
            still += [] if verdict else [job.id]
        verdicts["unknown"] += size_of(runs) - len(jobs)
        waiting.append(runs_of(still))
    made, follow = replace(made, verdicts=+verdicts), replace(follow, waiting=waiting)
    if topics := [topic for topic in _topics(made, follow, seen, now) if topic not in follow.told]:
        if (ctx := context_of(services, follow.person)) is None:
            raise PoolError("was read, but the person's chat service did not answer")
        for topic in topics if ctx.person.member else ():
            about = [job.id for job in (seen.get(topic) or seen.get("worked", []))[:1]]
            outbox.send(
                services,
                follow.person,
                replace(_news(ctx, made, topic, seen), about=about),
                key=f"change/{made.id}/{topic}",
            )
    if "held again" in topics:
        made = replace(made, holds_told=max(job.entered_at for job in seen["held again"]))
    services.store.changes.advance(replace(follow, told=[*follow.told, *topics]), made)


def _changed_again(services: Services, made: AppliedChange, follow: Follow) -> set[JobKey]:
    """What becomes of these jobs is for the later change to tell."""
    newest_first = services.store.changes.made_in_clusters({run[0] for runs in follow.waiting for run in runs})
    return {key for later in takewhile(lambda other: other.id != made.id, newest_first) for key in later.touched()}


def _jobs_now(services: Services, batch: Batch, ids: Sequence[JobId], since: float) -> list[Job]:
    on = [batch.schedd]
    found = [services.pool.queue(Selection(ids=ids), _ATTRIBUTES, on=on, limit=len(ids))]
    if found[0].answered and (gone := list(set(ids) - {job.id for job in found[0].jobs})):
        found.append(
            services.pool.history(Selection(ids=gone), _ATTRIBUTES, on=on, since=since - HOUR, limit=len(gone))
        )
    for gap in (gap for each in found for gap in each.gaps if gap.kind != "missed"):
        raise PoolError(gap.reason)
    return [job for each in found for job in each.jobs]


def _is_starting(job: Job) -> bool:
    """A job counts as running while its input is still on the way, and may yet be held over that."""
    if job.status is not Status.RUNNING or job.ad.get("JobUniverse") != Universe.VANILLA or "ShadowBday" not in job.ad:
        return False
    return (job.ad.number("JobCurrentStartExecutingDate") or 0) < (job.ad.number("JobCurrentStartDate") or 0)


def _verdict(job: Job, batch: Batch, now: float) -> Verdict | None:
    ad = job.ad
    match job.status:
        case Status.HELD:
            return "unknown" if ad.integer("HoldReasonCode") == HoldCode.USER_REQUEST else "held again"
        case Status.COMPLETED:
            return "failed" if exits.outcome(ad) else "worked"
        case Status.REMOVED:
            return "unknown" if "(by user " in ad.text("RemoveReason") else "failed"
        case Status.RUNNING if _is_starting(job):
            return None
        case Status.RUNNING if now - (ad.number("JobCurrentStartDate") or now) > batch.lasted * _MARGIN + MINUTE:
            # A job that was held over its output had run to its end, so only finishing shows that the fix worked.
            return None if batch.hold_code == HoldCode.TRANSFER_OUTPUT_ERROR else "worked"
        case _:
            return None


def _topics(made: AppliedChange, follow: Follow, seen: dict[str, list[Job]], now: float) -> Iterator[str]:
    bad = [topic for topic in ("held again", "failed") if topic in seen]
    yield from bad
    if ("running" in seen or "worked" in seen) and not bad:
        yield "running"
    if "idle" in seen and now > made.at + HOUR and not follow.told and len(seen) == 1:
        yield "idle"
    if set(seen) == {"vanished"} and not (follow.told or any(follow.waiting)):
        yield "vanished"
    if made.plan.rest and not any(follow.waiting):
        yield "trial"


def _news(ctx: Context, made: AppliedChange, topic: str, seen: dict[str, list[Job]]) -> Message:
    if topic == "trial":
        return _trial_news(made)
    jobs = [*seen.get("running", ()), *seen.get("worked", ())] if topic == "running" else seen[topic]
    names = name_runs(runs_of([job.id for job in jobs]))
    total = sum(size_of(result.done) for result in made.results)
    share = [note(f"That is {len(jobs):,} of the {total:,} that you changed.")] if len(jobs) < total else []
    if topic == "vanished":
        words = f"{names} left the queue, and I find no record in the history, so I cannot tell how that went."
        return Message([headline(words), *share])
    if topic == "running":
        finished = all(job.status is Status.COMPLETED for job in jobs)
        state = "ran, and finished with exit code 0" if finished else f"{agree(len(jobs), 'is')} running now"
        return Message([headline(f"{names} {state}."), *share], mark="done" if finished else "running")
    states = {"held again": "held again", "idle": "still waiting for a machine"}
    state = f"{agree(len(jobs), 'is')} {states[topic]}" if topic in states else "ended badly"
    return _diagnosis(ctx, jobs, [headline(f"After your change, {names} {state}."), *share])


def _diagnosis(ctx: Context, jobs: Sequence[Job], lead: Sequence[Part]) -> Message:
    schedd, ids = jobs[0].schedd, [job.id for job in jobs if job.schedd == jobs[0].schedd]
    selection, attributes = Selection(ids=ids), brief_attributes(ctx)
    if jobs[0].in_queue:
        found = ctx.pool.queue(selection, attributes, on=[schedd], limit=len(ids))
    else:
        found = ctx.pool.history(selection, attributes, on=[schedd], since=ctx.now - GIVE_UP, limit=len(ids))
    findings = diagnose(ctx, [job for job in found.jobs if ctx.may_see(job)])
    return present(ctx, enriched(ctx, Diagnosis(findings, lead=lead)))


def _trial_news(made: AppliedChange) -> Message:
    rest = ChangeRequest.read(made.plan.rest or {})
    others = count(sum(size_of(runs) for each in rest.orders for _, _, runs in each.where), "job")
    tried, worked = sum(made.verdicts.values()), made.verdicts.get("worked", 0)
    if worked == tried:
        words = f"The trial worked: {count(tried, 'job')} got past the point of failure."
        return Message([headline(words)], [replace(rest.offer(f"Fix the other {others}"), style="primary")])
    words = f"The trial did not succeed: {worked} of {count(tried, 'job')} got past the point of failure."
    return Message([headline(words), text(f"I have left the other {others} alone.")], [rest.offer("Fix them anyway")])
