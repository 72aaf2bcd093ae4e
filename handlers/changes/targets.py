"""Finds the jobs that a change means. Where that takes a guess, it asks."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.changes.kin import factories, factories_of, with_nodes
from handlers.changes.preview import preview
from handlers.changes.rights import check_owner
from handlers.core.change_request import ChangeRequest
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.pool import Selection
from handlers.core.reply import NotFound, Part, Refusal, Reply
from handlers.diagnosis.drafting import attributes_for
from handlers.diagnosis.growth import orders_for
from handlers.diagnosis.held import diagnose_held
from handlers.diagnosis.narrowing import narrowed
from handlers.language.changes.targets import EVERYONE, unclear
from handlers.language.tokens import tokenise
from handlers.language.words import CAUSES
from handlers.lookup.ads import reread
from handlers.lookup.locate import Located, locate, refs_of, schedds_called
from handlers.lookup.owned import everyones_holds, owned_jobs
from handlers.present.jobs import name_jobs
from rules.campaigns.identity import firsts_of_clusters, is_manager
from rules.model import reruns
from rules.model.finding import Change, Finding
from rules.model.job import Job, Status
from rules.text.units import count, listing


def change_jobs(ctx: Context, asked: Invocation) -> Reply:
    located = find(ctx, asked, list(asked.growth))
    wanted = ChangeRequest(orders_for(located.jobs, asked), why=asked.reason)
    return preview(ctx, wanted, located.jobs, located.notes)


def find(ctx: Context, asked: Invocation, also: Sequence[str] = ()) -> Located:
    meant, change = asked.jobs, asked.change or Change()
    if meant.traits and not (meant.refs and meant.traits == ("dag",)):
        raise unclear(" ".join(meant.traits))
    statuses, attributes = meant.states, [*attributes_for([change]), *also]
    if meant.schedd and not meant.refs:
        ctx = replace(ctx, topic=_topic_on(ctx, meant.schedd))
    ones_own = meant.user or (meant.mine and not (meant.number == "job" and ctx.topic))
    # After a question about one job, "the jobs held for disk" are not that one.
    is_wider = not ctx.topic or (ctx.topic_is_one_job and meant.number == "many" and bool(meant.cause))
    has_a_cause = meant.number == "many" and not {*meant.cause}.isdisjoint(CAUSES.values())
    listed = not meant.refs and bool(ones_own or ((statuses or has_a_cause) and is_wider))
    if listed and meant.user == EVERYONE:
        _check_everyones(ctx, meant)
        located = everyones_holds(ctx, asked.of(replace(meant, user="")), attributes)
    elif listed and meant.cause and ctx.staff and not (meant.user or ctx.own_accounts):
        located = everyones_holds(ctx, asked, attributes)
    elif listed:
        if not statuses and (has_a_cause or change == Change(then="release")):
            statuses = (Status.HELD,)
        located = owned_jobs(ctx, asked, statuses, attributes)
    elif not refs_of(ctx, asked):
        raise Refusal(f"Which job? For example: {_example(asked, '1234.0')}")
    else:
        located = locate_for_change(ctx, asked, attributes)
        if statuses and meant.number == "many" and not (meant.refs or any(j.status in statuses for j in located.jobs)):
            located = _around(ctx, asked, located, attributes)
        _check_bare_numbers(ctx, meant, located.jobs)
        _check_named_owner("" if meant.user == EVERYONE else meant.user, located.jobs)
    check_owner(ctx, located.jobs)
    jobs = [job for job in with_nodes(ctx, located, change, attributes).jobs if not statuses or job.status in statuses]
    if meant.cause:
        jobs = _held_for(ctx, jobs, meant.cause, located.notes)
    jobs = narrowed(ctx, without_spared(jobs, meant.spared), replace(meant, cause=()))
    is_narrowed = bool(meant.spared or meant.states or meant.cause or meant.machine or meant.longer_than is not None)
    if not jobs:
        state = listing([status.word for status in statuses], last="or")
        raise Refusal(
            f"I found no such {state + ' ' if state else ''}jobs, so there is nothing to change.", *located.notes
        )
    named, stops_them = list(set(jobs) & set(located.jobs)), not listed and change.then in ("hold", "remove")
    if not meant.refs and _is_a_guess(meant, named, stops_them=stops_them):
        example = _example(asked, str(jobs[0].id))
        raise Refusal(f"Which do you mean? It could be any of {name_jobs(jobs)}. Name them, as in: {example}")
    if not is_narrowed:
        clusters = {ref.cluster for ref in refs_of(ctx, asked) if ref.proc is None}
        jobs += factories_of(ctx, [job for job in jobs if listed or job.id.cluster in clusters], change)
    return Located(jobs, located.notes)


def _check_everyones(ctx: Context, meant: JobSelector) -> None:
    if not ctx.staff:
        raise Refusal("Only the support staff can change other people's jobs, so I changed nothing.")
    if not meant.cause:
        raise Refusal("I change everyone's jobs only by their cause, as in: release all jobs held for disk full")


def _around(ctx: Context, asked: Invocation, located: Located, attributes: Sequence[str]) -> Located:
    """Where no job of the topic is held, "the held ones" are those of its clusters, and of those that it reruns."""
    reran = (
        JobRef(cluster, None, f"{job.schedd.pool}/{job.schedd.name}")
        for job in reread(ctx, firsts_of_clusters(located.jobs), [reruns.OF_CLUSTER])
        if (cluster := job.ad.integer(reruns.OF_CLUSTER))
    )
    last = ctx.turn.asked.jobs.refs if ctx.turn.asked and ctx.turn.asked.command == "rerun" else ()
    clusters = {ref.cluster: replace(ref, proc=None) for ref in (*last, *reran, *ctx.topic)}
    return locate_for_change(ctx, asked.of(JobSelector(tuple(clusters.values()))), attributes)


def without_spared(jobs: Sequence[Job], spared: Sequence[JobRef]) -> list[Job]:
    """An id that fits none of them may be a slip for the job that was to be kept."""
    for ref in (ref for ref in spared if not any(ref.names(job.id) for job in jobs)):
        raise Refusal(f"{ref} is not among those jobs, so I changed nothing.")
    kept = [job for job in jobs if not any(ref.names(job.id) for ref in spared)]
    if spared and any(map(is_manager, jobs)):  # it takes its nodes with it
        raise Refusal("I cannot leave jobs out where a DAG is among them. Name the jobs that you do mean.")
    return kept


def _example(asked: Invocation, job: str) -> str:
    words = (asked.arguments, "for", job) if asked.command == "exclude" else (job, asked.arguments)
    return " ".join(filter(None, (asked.command, *words)))


def locate_for_change(ctx: Context, asked: Invocation, attributes: Sequence[str]) -> Located:
    """A factory that is paused, or has just begun, may have no job in the queue."""
    try:
        return locate(ctx, asked, attributes=attributes, history=False, certain=True)
    except NotFound:
        clusters = {ref.cluster for ref in asked.jobs.refs if ref.proc is None}
        found = factories(ctx, clusters, schedds_called(ctx, asked.jobs.schedd), asked.change or Change())
        if len(clusters) == len(asked.jobs.refs) == 1 and len(found := list(filter(ctx.may_change, found))) == 1:
            return Located(found)
        raise


def _topic_on(ctx: Context, schedd: str) -> list[JobRef]:
    """Whoever names a schedd does not mean the jobs that the conversation was about on another."""
    names = {f"{each.pool}/{each.name}" for each in schedds_called(ctx, schedd) or ()}
    return [ref for ref in ctx.topic if ref.schedd in names]


def _check_named_owner(user: str, jobs: Sequence[Job]) -> None:
    for job in jobs if user else ():
        if user.lower() not in (job.owner.lower(), job.account.user.lower()):
            raise Refusal(f"{job.id} on {job.schedd.name} belongs to {job.owner}, not {user}, so I changed nothing.")


def _is_a_guess(meant: JobSelector, jobs: Sequence[Job], *, stops_them: bool) -> bool:
    # A conversation about many held jobs is remembered by their clusters, whose other jobs may be running well.
    if stops_them and len({job.status for job in jobs}) > 1:
        return True
    if meant.number == "unsaid" and not (meant.states or meant.cause):
        return len({(job.schedd, job.id.cluster) for job in jobs}) > 1
    return meant.number == "job" and len(jobs) > 1


def _check_bare_numbers(ctx: Context, meant: JobSelector, jobs: Sequence[Job]) -> None:
    if meant.maybe:
        on = list({job.schedd for job in jobs})
        for job in ctx.pool.queue(Selection(ids=meant.maybe), [], on=on).jobs:
            raise unclear(str(job.id.proc), f"Write {job.id} for that job, or cluster {job.id.proc} for the cluster.")


def _held_for(ctx: Context, jobs: Sequence[Job], words: Sequence[str], notes: Sequence[Part]) -> list[Job]:
    findings = diagnose_held(ctx, [job for job in jobs if job.status is Status.HELD])
    if matching := [job for finding in findings if set(words) <= _vocabulary(finding) for job in finding.jobs]:
        chosen = {job.key for job in matching}
        return [job for job in jobs if job.key in chosen]
    if named := [job for job in jobs if job.ad.text("JobBatchName").lower() == " ".join(words)]:
        return named
    if unchecked := [part for part in notes if part.unchecked]:
        raise Refusal("I found no such jobs where I could look, so I changed nothing.", *unchecked)
    causes = listing([f"{each.title} ({count(len(each.jobs), 'job')})" for each in findings if not each.owner_only])
    may_be_a_cause = len(jobs) > 1 and all(word.isalpha() for word in words)
    raise unclear(" ".join(words), f"The held ones have these causes: {causes}." if causes and may_be_a_cause else "")


def _vocabulary(finding: Finding) -> set[str]:
    return tokenise(f"{finding.cause} {finding.title}".replace("-", " ")).words | tokenise(finding.title).words
