"""The jobs that a message describes by how they ended: "the stderr of the ones that segfaulted"."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector
from handlers.core.reply import Button, Refusal
from handlers.diagnosis.narrowing import narrowed
from handlers.language.job_words import picks_failures
from handlers.language.tokens import tokenise
from handlers.lookup.campaigns import exactly
from handlers.lookup.clusters import with_finished
from handlers.lookup.locate import locate, refs_of
from handlers.lookup.owned import owned_history, owned_jobs
from handlers.present.jobs import name_jobs
from rules.campaigns.identity import campaigns_of, cluster_of
from rules.model.job import Job, Status
from rules.model.reruns import latest_tries
from rules.model.sorting import grouped
from rules.runs.exits import went_wrong
from rules.text.units import clip

_OF_ONE_JOB = ("tail", "log", "show", "debug", "compare")
_MOST, _MOST_SEARCHED = 20, 10


def with_description_resolved(ctx: Context, asked: Invocation) -> Invocation:
    """They are sought in the clusters that are named or talked of, and then among all the asker's. Raises Refusal."""
    meant = asked.jobs
    is_described = meant.cause or ("failed" in meant.traits and picks_failures(tokenise(asked.message)))
    if asked.command not in _OF_ONE_JOB or not is_described or any(ref.proc is not None for ref in meant.refs):
        return asked
    jobs = _fitting(ctx, asked, _of_clusters) or ([] if meant.refs else _fitting(ctx, asked, _own))
    if len({(job.schedd, job.id.cluster) for job in jobs}) != 1 and not (jobs and meant.refs):
        found = f"It could be any of {name_jobs(jobs)}." if jobs else "I found none that stopped that way."
        raise Refusal(f"Which job? {found} Name it, as in: {asked.command} {jobs[0].id if jobs else '1234.0'}")
    return asked.of(exactly(jobs[:_MOST] if asked.command in ("tail", "log") else jobs[:1]))


def with_that_cause(ctx: Context, asked: Invocation) -> dict[str, list[Job]]:
    """The asker's jobs that still have the described cause, by campaign. The newest few campaigns are searched."""
    found: dict[str, list[Job]] = {}
    with suppress(Refusal):
        stopped = [job for job in latest_tries(_own(ctx, asked)) if job.status is Status.HELD or went_wrong(job)]
        by_cluster = grouped(stopped, cluster_of)
        for campaign in campaigns_of(stopped)[:_MOST_SEARCHED]:
            own = [job for first in campaign.clusters for job in by_cluster[cluster_of(first)]]
            with suppress(Refusal):
                fitting = narrowed(ctx, own, asked.jobs)
                found.setdefault(campaign.name, []).extend(fitting)
    return found


def offer_of(asked: Invocation, name: str, jobs: Sequence[Job]) -> Button:
    """The same request for these jobs. A change still takes its preview."""
    meant = replace(asked.jobs, refs=JobSelector.of(jobs).refs)
    label = f"{asked.command.capitalize()} {len(jobs):,} of {name}"
    return replace(asked, jobs=meant, message="").button(f"{clip(label, 29)}…")


def _fitting(ctx: Context, asked: Invocation, among: Callable[[Context, Invocation], Sequence[Job]]) -> list[Job]:
    with suppress(Refusal):
        jobs = [job for job in among(ctx, asked) if job.status is Status.HELD or went_wrong(job)]
        ended = [] if asked.jobs.cause else [job for job in jobs if job.status is not Status.HELD]
        is_of_another = not asked.jobs.cause and [ref.proc is not None for ref in refs_of(ctx, asked)] == [True]
        return sorted(narrowed(ctx, ended if is_of_another else ended or jobs, asked.jobs), key=lambda job: job.id)
    return []


def _of_clusters(ctx: Context, asked: Invocation) -> Sequence[Job]:
    clusters = tuple(dict.fromkeys(replace(ref, proc=None) for ref in refs_of(ctx, asked)))
    located = locate(ctx, asked.of(JobSelector(clusters)), as_recorded=True)
    return with_finished(ctx, located, [ref.cluster for ref in clusters]).jobs


def _own(ctx: Context, asked: Invocation) -> Sequence[Job]:
    return [*owned_jobs(ctx, asked, (Status.HELD,)).jobs, *owned_history(ctx, asked).jobs]
