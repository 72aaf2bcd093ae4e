"""The jobs that a message names without an id: "the skim", "bob's sweep", "the DAG"."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.app import registry
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.pool import WAITING, PoolError, Selection
from handlers.core.reply import Refusal
from handlers.language.intent import lone_name
from handlers.lookup.campaigns import campaigns_meant, campaigns_of_accounts, selector_for, with_name_resolved
from handlers.lookup.locate import locate
from rules.campaigns.names import matches
from rules.model.job import Account

_TAKE_ONLY_JOBS = {"why", "details", "status", "progress", "usage", "watch", "unwatch", "log", "debug", "compare"}
_TAKE_JOBS = {*_TAKE_ONLY_JOBS, "tail", "show", "limits", "proxy", "mute", "unmute", "I need a person"}
_TAKE_IDS = {*_TAKE_JOBS, "ssh", "trace", "explain", "audit", "known problems"}
_MOST_SOUGHT = 3  # names, among everyone's jobs


def to_remember(asked: Invocation) -> Invocation:
    """The 1 of "close incident 1" is no job, and must not become the topic."""
    takes_ids = registry.COMMANDS_BY_NAME[asked.command].previews or asked.command in _TAKE_IDS
    return asked if takes_ids else asked.of(replace(asked.jobs, refs=()))


def with_names_resolved(ctx: Context, asked: Invocation) -> Invocation:
    """Raises Refusal for a change whose name fits none or several."""
    is_change = registry.COMMANDS_BY_NAME[asked.command].previews and asked.command != "undo"
    if not (ctx.may_ask_pool and (is_change or asked.command in _TAKE_JOBS)):
        return asked
    word = lone_name(asked) if is_change or asked.command in _TAKE_ONLY_JOBS else ""
    asked = with_name_resolved(ctx, asked, certain=is_change, lone_word=word)
    if is_change or asked.jobs.refs:
        return asked
    if ctx.staff and not (asked.jobs.user or asked.jobs.mine or word) and (owners := _owners_of(ctx, asked.jobs)):
        return with_name_resolved(replace(ctx, accounts=(), found=owners), asked, certain=False)
    return _with_the_dag(ctx, asked)


def _owners_of(ctx: Context, meant: JobSelector) -> list[Account]:
    """Whoever has a batch of exactly such a name. One job on each schedd is enough to tell."""
    owners, since = list[Account](), ctx.now - ctx.settings.history
    for name in [*dict.fromkeys(filter(None, (meant.name, *meant.names)))][:_MOST_SOUGHT]:
        batch, wanted = Selection(where={"JobBatchName": [name]}), ["Owner", "User"]
        jobs = ctx.pool.queue(batch, wanted, limit=1).jobs or ctx.pool.history(batch, wanted, since=since, limit=1).jobs
        owners += [job.account for job in jobs]
    return list(dict.fromkeys(owners))


def _with_the_dag(ctx: Context, asked: Invocation) -> Invocation:
    """ "The DAG" is the one that runs, unless the talk is of a DAG and the question can be of a run that has ended."""
    meant = asked.jobs
    if "dag" in meant.traits and "failed" not in meant.traits and not meant.name and asked.command != "progress":
        with suppress(Refusal):
            if asked.command not in ("watch", "status") and _is_a_dag_the_topic(ctx, asked):
                return asked
            dags = [each for each in campaigns_meant(ctx, asked).all if each.kind == "dag"]
            if len(going := [each for each in dags if each.is_active]) == 1:
                return asked.of(replace(meant, refs=selector_for(going[0]).refs, name=going[0].name))
    return asked


def _is_a_dag_the_topic(ctx: Context, asked: Invocation) -> bool:
    return bool(ctx.topic) and any(each.kind == "dag" for each in campaigns_meant(ctx, asked.of(JobSelector())).all)


def own_name(ctx: Context, words: Sequence[str]) -> str:
    return _first_name(ctx, ctx.own_accounts, words)


def has_campaign(ctx: Context, user: str, word: str) -> bool:
    return bool(_first_name(ctx, [Account(pool.name, user) for pool in ctx.settings.pools], [word]))


def _first_name(ctx: Context, accounts: Sequence[Account], words: Sequence[str]) -> str:
    if ctx.may_ask_pool and accounts:
        with suppress(Refusal, PoolError):
            own = ctx.once(campaigns_of_accounts, tuple(accounts), None, WAITING).all
            return next((word for word in words if matches(own, word, loosely=False, may_read=ctx.may_read)), "")
    return ""


def siblings(ctx: Context, ref: JobRef) -> list[JobRef]:
    if ctx.may_ask_pool:
        with suppress(Refusal, PoolError):
            jobs = locate(ctx, Invocation("status", JobSelector((replace(ref, proc=None),)))).jobs
            return [replace(ref, proc=job.id.proc) for job in jobs if not ref.names(job.id)]
    return []
