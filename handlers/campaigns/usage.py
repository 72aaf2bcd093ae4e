"""usage: what a campaign's jobs used against their requests, and the submit lines for next time."""

import re
from collections.abc import Sequence
from contextlib import suppress

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Part, Refusal, Reply, code, headline, note, text
from handlers.diagnosis.narrowing import failures
from handlers.diagnosis.progress import examined
from handlers.lookup.campaigns import campaigns_meant, ended_since
from handlers.lookup.locate import refs_of
from handlers.present.usage import figures, in_a_sentence
from rules.campaigns import runs, sizing
from rules.campaigns.identity import step_name
from rules.model.job import Job, JobId, Schedd
from rules.model.sorting import grouped
from rules.text.units import MINUTE, clip, count, listing

_FIRST_WITH_RETRY = (25, 1)  # surely has retry_request_memory
_FEW = 5
_CPU_REPORTED_AFTER = 15 * MINUTE
_WORDS = {
    "cores": ("cpu", "cpus", "core", "cores", "efficiency", "efficient", "threads"),
    "memory": ("memory", "mem", "ram"),
    "disk": ("disk", "scratch"),
}


def usage(ctx: Context, asked: Invocation) -> Reply:
    found = campaigns_meant(ctx, asked)
    if not (campaigns := ended_since(found.all, 0) or found.all):
        raise Refusal("I found no jobs to go by. Name some, as in: usage 1234", *found.notes)
    now, unread = examined(ctx, campaigns[0])
    ids = {JobId(ref.cluster, ref.proc) for ref in asked.jobs.refs if ref.proc is not None}
    clusters = {ref.cluster for ref in asked.jobs.refs if ref.proc is None and now.campaign.kind == "dag"}
    named = [job for job in now.all_jobs if job.id in ids or job.id.cluster in clusters]
    own, *others = sorted(grouped(named or now.all_jobs, runs.kin).values(), key=len, reverse=True) or [[]]
    keys = {job.key for job in own}
    done, running, stopped = (
        [job for job in jobs if job.key in keys]
        for jobs in (now.of("done"), now.of("running"), now.of("failed", "held"))
    )
    starved = [job for each in failures(ctx, stopped) if each.cause == "memory-exceeded" for job in each.jobs]
    name = clip(now.campaign.name, 40) + (
        f", {listing([*map(step_name, own)], 2)}" if others and step_name(own[0]) else ""
    )
    if not (used := sizing.spreads(done or starved or running or stopped, ctx.now)):
        start = "For a first run, try request_memory = 1GB, and ask me again once it has ended."
        raise Refusal(f"No job of {name} has reported what it uses yet. {start}", *unread.remarks)
    basis = count(len(done), "finished job") if done else count(len(starved or running or stopped), "unfinished job")
    name += f" · {own[0].id}" * (len(own) == 1 and bool(ids))
    parts = [headline(f"{name}: what {basis} used"), *figures(ctx, used)]
    if spread := _asked_about(asked, used):
        parts[:1] = [headline(f"{name}: {in_a_sentence(spread, have_ended=bool(done))}"), text(f"What {basis} used:")]
    if running and not (done or starved) and any(runs.age(job, ctx.now) < _CPU_REPORTED_AFTER for job in running):
        parts.append(note("A running job's CPU time can take 15 min to reach the queue."))
    if done or starved:
        parts += _next_time(ctx, used if done else {}, starved, own[0].schedd)
    else:
        parts.append(text("They may yet use more, so I suggest no requests until some have succeeded."))
    parts += [note("That rests on few jobs.")] * (0 < len(done) < _FEW)
    parts += [note("Its other jobs do other work. Name one of them to see theirs.")] * bool(others)
    parts += [note("Name another campaign to see its use.")] * (len(found.all) > 1 and not refs_of(ctx, asked))
    return Reply([*parts, *dict.fromkeys([*found.notes, *unread.remarks])], jobs=own)


def _asked_about(asked: Invocation, used: dict[str, sizing.Spread]) -> sizing.Spread | None:
    named = [name for name, words in _WORDS.items() if asked.says(*words)]
    return used.get(named[0]) if len(named) == 1 else None


def _next_time(ctx: Context, used: dict[str, sizing.Spread], starved: Sequence[Job], schedd: Schedd) -> list[Part]:
    is_removed = _removes_for_memory(ctx, schedd)
    version = tuple(map(int, re.findall(r"\d+", schedd.version)[:2]))
    advice = sizing.advice(used, starved, can_retry=not is_removed and version >= _FIRST_WITH_RETRY)
    if not advice:
        return [text("The requests fit what was reported. I would change nothing.")]
    parts = [text("Next time:"), code(*(line for each in advice for line in each.lines))]
    parts.append(text(" ".join(each.effect for each in advice)))
    if is_removed and (starved or sizing.has_long_tail(used.get("memory"), starved)):
        parts.append(note("This site removes a job that goes over its memory, before retry_request_memory can act."))
    return parts


def _removes_for_memory(ctx: Context, schedd: Schedd) -> bool:
    limits = ctx.rulebook.site.limits
    with suppress(PoolError):
        policy = ctx.services.forecaster.policy(schedd, limits)
        if not policy.assumed:
            return any(each.limit.topic == "memory" and each.limit.policy.action == "remove" for each in policy.bounds)
    return limits.removes_over_memory
