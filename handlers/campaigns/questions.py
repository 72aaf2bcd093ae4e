"""A first line for the questions about a campaign that its counts do not answer."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Part, Refusal, headline, note, owner_only, text
from handlers.diagnosis.arguments import arguments_of_failed
from handlers.diagnosis.dags import read_beside
from handlers.diagnosis.job_files import output_not_kept
from handlers.language.times import wait_in
from handlers.language.tokens import tokenise
from handlers.lookup.ads import in_full, whole
from handlers.present.progress import Progress, left_out
from rules.campaigns.estimate import Estimate
from rules.campaigns.identity import step_name
from rules.campaigns.standing import Standing, State, state_of
from rules.model import reruns
from rules.model.job import Job, Status, having
from rules.reruns import dags
from rules.text.units import MINUTE, agree, clip, count, listing

_MOST_NAMED = 10
_BY_THEN = re.compile(r"\b(?:by|before|in time for) (?!the way)([^?,;!]{1,40})")


def first_lines(ctx: Context, asked: Invocation, progress: Progress) -> list[Part]:
    now = progress.standing
    if asks_about_reruns(asked):
        return _reruns(now)
    if now.is_going and (moment := _moment_in(ctx, asked)):
        return _in_time(ctx, progress, moment)
    if _asks_about_outputs(asked) and now.total and not now.campaign.is_of_workers:
        return _outputs(ctx, progress)
    if asked.says("which", "list") or (now.campaign.kind == "dag" and asked.jobs.status is Status.IDLE):
        return _which(ctx, asked, now)
    return []


def asks_about_reruns(asked: Invocation) -> bool:
    return asked.says("resubmitted", "resubmission", "resubmissions", "rerun", "reruns", "re-run", "reran", "retried")


def _asks_about_outputs(asked: Invocation) -> bool:
    is_of_all = asked.says("all", "any", "missing", "there", "complete", "empty", "no") and not asked.says(
        "when", "long"
    )
    return is_of_all and asked.says("output", "outputs", "files")


def _reruns(now: Standing) -> list[Part]:
    if now.campaign.runs[1:]:  # a rescue run is counted in the usual headline
        return []
    if not (again := having(now.all_jobs, reruns.OF_CLUSTER)):
        return [note("I see no rerun of it. Jobs that were submitted again by hand count as new ones.")]
    counts = Counter(map(state_of, again))
    if counts["done"] == len(again):
        return [headline(f"All {len(again):,} reruns succeeded." if again[1:] else "Its one rerun succeeded.")]
    states = listing([f"{number:,} {state}" for state, number in counts.most_common()])
    return [headline(f"{count(len(again), 'rerun')}: {states}.")]


def _outputs(ctx: Context, progress: Progress) -> list[Part]:
    now = progress.standing
    doubts = sum(len(each.jobs) for each in progress.doubtful) * ctx.in_private
    if lacking := now.total - now.counts["done"] - now.counts["unseen"]:
        ids = [job.id for job in sorted(now.of("failed", "held", "cancelled", "running", "idle"), key=lambda j: j.id)]
        named = f": {listing(ids, _MOST_NAMED)}" if len(ids) == lacking <= 2 * _MOST_NAMED else ""
        words = f"Expect no whole output from {count(lacking, 'job')} that {agree(lacking, 'is')} not done{named}."
        return [headline(words + f" That of {doubts:,} more is in doubt." * bool(doubts))]
    if doubts:
        return [headline(f"The output of {count(doubts, 'job')} is in doubt.")]
    if unkept := [part for job in in_full(ctx, now.of("done")[:1]) for part in output_not_kept(ctx, job)]:
        return unkept
    return [note("Done means exit code 0. I do not check that each output is still in its place.")]


def _moment_in(ctx: Context, asked: Invocation) -> float | None:
    if found := _BY_THEN.search(asked.message.lower()):
        ids = {str(ref) for ref in asked.jobs.refs}
        words = " ".join(word for word in found[1].split() if word.strip("?,") not in ids)
        with suppress(Refusal):
            wait = wait_in(tokenise(f"until {words}"), datetime.fromtimestamp(ctx.now, ctx.zone))
            return wait and ctx.now + wait
    return None


def _in_time(ctx: Context, progress: Progress, moment: float) -> list[Part]:
    end, then = progress.end, ctx.moment(moment)
    if isinstance(end, Estimate) and ctx.now + end.soonest > moment:
        return [headline(f"Probably not done by {then}: hardly before {ctx.moment(ctx.now + end.soonest)}.")]
    if not isinstance(end, Estimate) or end.is_open:
        return [headline(f"I cannot tell if it will be done by {then}.")]
    latest = ctx.now + max(end.latest, 4 * MINUTE)
    verdict = f"Probably done before {then}" if latest <= moment else f"It may not be done by {then}"
    return [headline(f"{verdict}: it should end by {ctx.moment(latest)}{left_out(progress)}.")]


def _which(ctx: Context, asked: Invocation, now: Standing) -> list[Part]:
    if now.counts["to come"] and now.manager and (asked.jobs.status is Status.IDLE or asked.says("left", "remain")):
        return _not_run(ctx, now, now.manager)
    by_status: dict[Status | None, State] = {Status.RUNNING: "running", Status.IDLE: "idle", Status.HELD: "held"}
    state = "failed" if "failed" in asked.jobs.traits else by_status.get(asked.jobs.status)
    if not (state and now.of(state)):
        return []
    by_arguments = state == "failed" and asked.says("samples", "datasets", "inputs", "arguments")
    named = headline(f"{state.capitalize()}: {_names(now.of(state))}.")
    return [named, *(arguments_of_failed(ctx, now.of(state)) if by_arguments else [])]


def _names(jobs: Sequence[Job]) -> str:
    names = dict.fromkeys(clip(step_name(job), 30) or job.id for job in sorted(jobs, key=lambda job: job.id))
    return listing([*names], _MOST_NAMED)


def _not_run(ctx: Context, now: Standing, manager: Job) -> list[Part]:
    """Only the DAG file names a node that has had no job."""
    manager = whole(ctx, manager)
    files = dags.launch_of(manager.ad).files[:1]
    nodes = dags.graph_in(read_beside(ctx, manager, files[0])).submit_files if files else {}
    started = {*map(step_name, now.campaign.clusters)} - {*map(step_name, now.of("to come"))}
    names = [clip(name, 30) for name in nodes if name not in started]
    if len(names) != now.counts["to come"]:  # splices, inner DAGs, or nodes that ran too long ago
        return [note("I cannot name the nodes that have not run: I could not work them out from the DAG file.")]
    idle = f" Idle: {_names(now.of('idle'))}." if now.of("idle") else ""
    return owner_only([text(f"Not run yet: {listing(names, _MOST_NAMED)}.{idle}")])
