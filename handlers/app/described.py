"""The jobs that a message describes: "the ones that segfaulted", "those with the KeyError", "the 3"."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.app import registry
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector, runs
from handlers.core.reply import Ambiguous, Button, Refusal, Reply, note, text
from handlers.diagnosis.narrowing import OtherCauses, failures, narrowed
from handlers.language.job_words import picks_failures, tidy
from handlers.language.names import errors_and_files
from handlers.language.tokens import tokenise
from handlers.lookup.campaigns import exactly
from handlers.lookup.clusters import with_finished
from handlers.lookup.locate import locate, refs_of
from handlers.lookup.owned import everyones_trouble, owned_history, owned_jobs
from handlers.present.jobs import name_jobs
from rules.campaigns.identity import campaigns_of, cluster_of, is_manager
from rules.model.job import Job, Status
from rules.model.reruns import latest_tries
from rules.model.sorting import grouped
from rules.runs.exits import went_wrong
from rules.text.units import clip, count, listing

_OF_ONE_JOB = ("tail", "log", "show", "debug", "compare")
_OF_CAUSES = ("why", "details")
_MOST, _MOST_SEARCHED, _MOST_OFFERED = 20, 10, 5


def with_description_resolved(ctx: Context, asked: Invocation) -> Invocation:
    """They are sought in the clusters that are named or talked of, and then among all the asker's. Raises Refusal."""
    meant = asked.jobs
    if ctx.may_ask_pool and _changes_gpu_jobs(asked):
        return _with_gpus(ctx, asked)
    if not ctx.may_ask_pool or asked.command not in (*_OF_ONE_JOB, *_OF_CAUSES):
        return asked
    if meant.count and not (meant.refs or meant.mine or meant.user) and (jobs := _so_many(ctx, asked)):
        return asked.of(exactly(jobs[:1] if asked.command in _OF_ONE_JOB[2:] else jobs))
    if asked.command in _OF_CAUSES:
        return asked if meant.refs else _to_explain(ctx, asked)
    is_described = meant.cause or ("failed" in meant.traits and picks_failures(tokenise(asked.message)))
    if not is_described or any(ref.proc is not None for ref in meant.refs):
        return asked
    jobs = _fitting(ctx, asked, _of_clusters) or ([] if meant.refs else _fitting(ctx, asked, _own))
    if len({(job.schedd, job.id.cluster) for job in jobs}) != 1 and not (jobs and meant.refs):
        found = f"It could be any of {name_jobs(jobs)}." if jobs else "I found none that stopped that way."
        raise Refusal(f"Which job? {found} Name it, as in: {asked.command} {jobs[0].id if jobs else '1234.0'}")
    return asked.of(exactly(jobs[:_MOST] if asked.command in ("tail", "log") else jobs[:1]))


def _changes_gpu_jobs(asked: Invocation) -> bool:
    """Not of "my GPU job", which is one, of "those held for GPU", which is a cause, or of jobs that left the queue."""
    meant, tokens = asked.jobs, tokenise(tidy(asked.message))
    is_of_queued = registry.COMMANDS_BY_NAME[asked.command].previews and asked.command != "rerun"
    is_of_all = (meant.user or meant.mine) and not meant.refs and tokens.find("gpu jobs", "gpu ones")
    return bool(is_of_queued and is_of_all and meant.cause == ("gpu",) and not tokens.find("held for", "hold for"))


def _with_gpus(ctx: Context, asked: Invocation) -> Invocation:
    """For a change of "bob's GPU jobs", unless they are too many to be named one by one."""
    located = owned_jobs(ctx, asked, attributes=["RequestGPUs"])
    if unchecked := [part for part in located.notes if part.unchecked]:
        raise Refusal("I cannot tell which jobs ask for a GPU, so I changed nothing. Name them by id.", *unchecked)
    jobs = [job for job in located.jobs if job.ad.number("RequestGPUs")]
    refs = exactly(jobs).refs
    return asked.of(replace(asked.jobs, refs=refs, cause=())) if 0 < len(jobs) == len(refs) else asked


def _to_explain(ctx: Context, asked: Invocation) -> Invocation:
    meant = asked.jobs
    if meant.name and (found := _mentioning(ctx, asked)):  # no campaign is called so
        return asked.of(JobSelector.of(found) if found[_MOST:] else exactly(found))
    if meant.cause and ctx.topic_is_one_job and asked.says("which") and not (meant.mine or meant.user):
        narrowed(ctx, locate(ctx, asked, as_recorded=True).jobs, meant)  # `why` takes one job as it is
    is_described = meant.cause or meant.status is Status.HELD or "failed" in meant.traits
    if is_described and _is_of_everyone(ctx, asked) and not (ctx.topic or meant.name):
        gaps = ctx.once(everyones_trouble, meant.schedd).notes
        jobs = _fitting(ctx, asked, _own)
        if meant.cause and meant.status is not Status.HELD:  # only a sample of stderr is read, of each campaign too
            jobs = list(dict.fromkeys([*jobs, *_sought(ctx, asked, lambda own: narrowed(ctx, own, meant))]))
        if not jobs and (meant.cause or "failed" in meant.traits):
            cause = f" for that reason ({' '.join(meant.cause)}). Of stderr I read only a sample" if meant.cause else ""
            words = f"I found no job that is held or has failed in the last day{cause}."
            raise Refusal(words, *gaps, buttons=[runs("Triage", "triage")])
        if not 0 < len({*map(cluster_of, jobs)}) <= _MOST:
            return Invocation("triage")
        return asked.of(replace(meant, refs=JobSelector.of(jobs).refs))
    return asked


def among_the_others(
    ctx: Context, asked: Invocation, refusal: Refusal, run: Callable[[Context, Invocation], Reply]
) -> Reply:
    """What the jobs at hand lack may fit others. A change of those is only offered. Raises `refusal` if none fit."""
    meant, command = asked.jobs, registry.COMMANDS_BY_NAME[asked.command]
    is_by_id, lacks_the_cause = meant.refs and not meant.name, isinstance(refusal, OtherCauses)
    if is_by_id or isinstance(refusal, Ambiguous) or not ctx.may_ask_pool:
        raise refusal
    if command.previews and (jobs := _mentioning(ctx, asked)):
        sentence = "What you name is in the errors of {}. I changed nothing."
        return _offer(asked.of(JobSelector(spared=meant.spared)), jobs, sentence)
    is_of_the_topic = ctx.topic and not (meant.refs or meant.mine or meant.user)
    if not (
        lacks_the_cause and is_of_the_topic and (jobs := _sought(ctx, asked, lambda own: narrowed(ctx, own, meant)))
    ):
        raise refusal
    if command.changes:
        return _offer(asked, jobs, "That fits {}, and none of the jobs that we spoke of. I changed nothing.")
    reply = run(ctx, asked.of(replace(meant, refs=JobSelector.of(jobs).refs)))
    return reply.plus([note("The jobs that we spoke of have other causes, so I looked among your others.")])


def check_count(asked: Invocation, reply: Reply) -> None:
    """A change of "those 3" is of three jobs, or of none. A DAG's rerun is of its failed nodes."""
    if not (reply.previews and asked.jobs.count):
        return
    found, noun = len(reply.jobs), "job"
    if asked.command == "rerun" and found == 1 and is_manager(reply.jobs[0]):
        nodes = {job.ad.text("DAGNodeName") for each in reply.findings for job in each.jobs} - {""}
        found, noun = reply.jobs[0].ad.integer("DAG_NodesFailed") or len(nodes), "failed node"
    if asked.jobs.count != found:
        raise Refusal(
            f"You said {asked.jobs.count}, and I find {count(found, noun)} for that, so I changed nothing. "
            "Name them by id or by cause."
        )


def _offer(asked: Invocation, jobs: Sequence[Job], sentence: str) -> Reply:
    """The same request for each campaign's jobs. It is private, since stderr may have told the cause."""
    by_cluster, found = grouped(jobs, cluster_of), dict[str, list[Job]]()
    for campaign in campaigns_of(jobs):
        found.setdefault(campaign.name, []).extend(
            job for each in campaign.clusters for job in by_cluster[cluster_of(each)]
        )
    words = sentence.format(f"{name_jobs(jobs)}, of {listing([clip(name, 30) for name in found])}")
    buttons = [_button(asked, name, own) for name, own in found.items()]
    return Reply([text(words)], buttons[:_MOST_OFFERED], route="private", asked=asked)


def _button(asked: Invocation, name: str, jobs: Sequence[Job]) -> Button:
    """Many jobs go by their clusters, if a cause narrows those again."""
    refs = (JobSelector.of(jobs) if asked.jobs.cause else exactly(jobs)).refs
    label = f"{asked.command.capitalize()} {len(jobs if asked.jobs.cause else refs):,} of {name}"
    return replace(asked, jobs=replace(asked.jobs, refs=refs), message="").button(f"{clip(label, 29)}…")


def _mentioning(ctx: Context, asked: Invocation) -> list[Job]:
    """Those whose hold reason or error has a file or an error that the message names."""
    said = errors_and_files(tokenise(tidy(asked.message)))

    def has_one(words: str) -> bool:
        return any(each in words.lower() for each in said)

    def fitting(jobs: Sequence[Job]) -> list[Job]:
        # Holds for different files are one finding, so each job's own reason comes first.
        held = [job for job in jobs if job.status is Status.HELD and has_one(job.ad.text("HoldReason"))]
        return held or [job for each in failures(ctx, jobs) if has_one(each.summary) for job in each.jobs]

    return list(dict.fromkeys(_sought(ctx, asked, fitting))) if said else []


def _sought(ctx: Context, asked: Invocation, fitting: Callable[[Sequence[Job]], list[Job]]) -> list[Job]:
    """Among the jobs that are still held or failed: those that are named, or of the newest few campaigns."""
    found: list[Job] = []
    with suppress(Refusal):
        stopped = _stopped(latest_tries((_of_clusters if asked.jobs.refs else _own)(ctx, asked)))
        by_cluster = grouped(stopped, cluster_of)
        for campaign in campaigns_of(stopped)[:_MOST_SEARCHED]:
            with suppress(Refusal):
                found += fitting([job for first in campaign.clusters for job in by_cluster[cluster_of(first)]])
    return found


def _so_many(ctx: Context, asked: Invocation) -> list[Job]:
    """The jobs of the one cause, among those talked of, that has as many as were said."""
    with suppress(Refusal):
        jobs = locate(ctx, asked, as_recorded=True).jobs if ctx.topic else []
        sized = {frozenset(each.jobs) for each in failures(ctx, jobs) if len(each.jobs) == asked.jobs.count}
        return sorted(sized.pop(), key=lambda job: job.id) if len(sized) == 1 else []
    return []


def _fitting(ctx: Context, asked: Invocation, among: Callable[[Context, Invocation], Sequence[Job]]) -> list[Job]:
    meant = asked.jobs
    with suppress(Refusal):
        jobs = _stopped(among(ctx, asked))
        jobs = [job for job in jobs if job.status is meant.status] or jobs
        ended = [] if meant.cause else [job for job in jobs if job.status is not Status.HELD]
        is_of_another = not meant.cause and [ref.proc is not None for ref in refs_of(ctx, asked)] == [True]
        return sorted(narrowed(ctx, ended if is_of_another else ended or jobs, meant), key=lambda job: job.id)
    return []


def _stopped(jobs: Sequence[Job]) -> list[Job]:
    return [job for job in jobs if job.status is Status.HELD or went_wrong(job)]


def _of_clusters(ctx: Context, asked: Invocation) -> Sequence[Job]:
    clusters = tuple(dict.fromkeys(replace(ref, proc=None) for ref in refs_of(ctx, asked)))
    located = locate(ctx, asked.of(JobSelector(clusters)), as_recorded=True)
    return with_finished(ctx, located, [ref.cluster for ref in clusters]).jobs


def _is_of_everyone(ctx: Context, asked: Invocation) -> bool:
    """Staff who have no jobs of their own ask about the pool's."""
    return ctx.staff and not (ctx.own_accounts or asked.jobs.user or asked.says("my"))


def _own(ctx: Context, asked: Invocation) -> Sequence[Job]:
    if _is_of_everyone(ctx, asked):
        return ctx.once(everyones_trouble, asked.jobs.schedd).jobs
    return [*owned_jobs(ctx, asked, (Status.HELD,)).jobs, *owned_history(ctx, asked).jobs]
