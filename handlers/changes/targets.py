"""Finds the jobs that a change means. Where that takes a guess, it asks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from handlers.changes.kin import factories, factories_of, with_nodes
from handlers.changes.preview import preview
from handlers.changes.rights import check_owner
from handlers.core.change_request import ChangeRequest, order
from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from handlers.core.reply import Refusal, Reply
from handlers.diagnosis.drafting import attributes_for
from handlers.diagnosis.held import diagnose_held
from handlers.language.change_targets import Mention, mention_in, unclear
from handlers.language.job_words import Query, parse
from handlers.lookup.locate import Located, locate, owned_jobs, refs_of, schedds_called
from handlers.present.findings import name_jobs
from rules.model.finding import Change, Finding
from rules.model.job import Job, Status
from rules.text.units import count, listing


def change_jobs(ctx: Context, words: str, change: Change, again: str, why: str = "") -> Reply:
    located = find(ctx, words, change, again)
    return preview(ctx, ChangeRequest([order(located.jobs, change)], why=why), located.jobs, located.notes)


def find(ctx: Context, words: str, change: Change, again: str, also: Sequence[str] = ()) -> Located:
    """`again` is the command, with {} for the jobs."""
    mention = mention_in(words)
    query, statuses, attributes = mention.query, mention.statuses, [*attributes_for([change]), *also]
    if query.schedd and not query.refs:
        ctx = replace(ctx, topic=_topic_on(ctx, query.schedd))
    ones_own = query.user or (mention.ones_own and not (mention.number == "job" and ctx.topic))
    listed = not query.refs and bool(ones_own or (statuses and not ctx.topic))
    if listed:
        if not statuses and change == Change(then="release"):
            statuses = [Status.HELD]
        located = owned_jobs(ctx, replace(query, raw=again.replace("{}", words, 1)), statuses, attributes)
    else:
        asking = again.replace("{}", " ".join(["{}", *mention.words]), 1)
        located = locate_for_change(ctx, query, change, asking, attributes)
        _check_bare_numbers(ctx, mention, located.jobs)
        _check_named_owner(query.user, located.jobs)
    check_owner(ctx, located.jobs)
    named = located.jobs
    located = with_nodes(ctx, located, change, attributes)
    jobs = [job for job in located.jobs if not statuses or job.status in statuses]
    if mention.cause:
        jobs = _held_for(ctx, jobs, mention.cause)
    if not jobs:
        state = listing([status.word for status in statuses], last="or")
        raise Refusal(
            f"I found no such {state + ' ' if state else ''}jobs, so there is nothing to change.", *located.notes
        )
    chosen = set(jobs)
    if not query.refs and _is_a_guess(
        mention, [job for job in named if job in chosen], stops_them=not listed and change.then in ("hold", "remove")
    ):
        example = again.replace("{}", str(jobs[0].id), 1)
        raise Refusal(f"Which do you mean? It could be any of {name_jobs(jobs)}. Name them, as in: {example}")
    if not mention.words:
        clusters = {ref.cluster for ref in refs_of(ctx, query) if ref.proc is None}
        jobs += factories_of(ctx, [job for job in jobs if listed or job.id.cluster in clusters], change)
    return Located(jobs, located.notes)


def locate_for_change(ctx: Context, query: Query, change: Change, again: str, attributes: Sequence[str]) -> Located:
    """A factory that is paused, or has just begun, may have no job in the queue."""
    try:
        return locate(ctx, query, again=again, attributes=attributes, history=False, certain=True)
    except Refusal as refusal:
        clusters = {ref.cluster for ref in query.refs if ref.proc is None and not refusal.reply.buttons}
        found = factories(ctx, clusters, schedds_called(ctx, query.schedd), change)
        if len(clusters) == len(query.refs) == 1 and len(found := list(filter(ctx.may_change, found))) == 1:
            return Located(found)
        raise


def _topic_on(ctx: Context, schedd: str) -> str:
    """Whoever names a schedd does not mean the jobs that the conversation was about on another."""
    names = {f"{each.pool}/{each.name}" for each in schedds_called(ctx, schedd) or ()}
    there = [ref for ref in parse(ctx.topic).refs if ref.schedd in names]
    return ", ".join(f"{'cluster' if ref.proc is None else 'job'} {ref} on schedd {ref.schedd}" for ref in there)


def _check_named_owner(user: str, jobs: Sequence[Job]) -> None:
    for job in jobs if user else ():
        if user.lower() not in (job.owner.lower(), job.account.user.lower()):
            raise Refusal(f"{job.id} on {job.schedd.name} belongs to {job.owner}, not {user}, so I changed nothing.")


def _is_a_guess(mention: Mention, jobs: Sequence[Job], *, stops_them: bool) -> bool:
    # A conversation about many held jobs is remembered by their clusters, whose other jobs may be running well.
    if stops_them and len({job.status for job in jobs}) > 1:
        return True
    if mention.number == "unsaid" and not mention.words:
        return len({(job.schedd, job.id.cluster) for job in jobs}) > 1
    return mention.number == "job" and len(jobs) > 1


def _check_bare_numbers(ctx: Context, mention: Mention, jobs: Sequence[Job]) -> None:
    if mention.maybe:
        on = list({job.schedd for job in jobs})
        for job in ctx.pool.queue(Selection(ids=mention.maybe), [], on=on).jobs:
            raise unclear(str(job.id.proc), f"Write {job.id} for that job, or cluster {job.id.proc} for the cluster.")


def _held_for(ctx: Context, jobs: Sequence[Job], words: Sequence[str]) -> list[Job]:
    findings = diagnose_held(ctx, [job for job in jobs if job.status is Status.HELD])
    if matching := [job for finding in findings if set(words) <= _vocabulary(finding) for job in finding.jobs]:
        chosen = {job.key for job in matching}
        return [job for job in jobs if job.key in chosen]
    causes = listing([f"{each.title} ({count(len(each.jobs), 'job')})" for each in findings if not each.owner_only])
    may_be_a_cause = len(jobs) > 1 and all(word.isalpha() for word in words)
    raise unclear(" ".join(words), f"The held ones have these causes: {causes}." if causes and may_be_a_cause else "")


def _vocabulary(finding: Finding) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", f"{finding.cause} {finding.title}".lower()))
