"""What only DAGMan's own log shows: a node that a script failed, and one that is being tried again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.ports.paste import TooMuch
from handlers.lookup import files
from handlers.lookup.ads import reread
from rules.campaigns.identity import is_manager
from rules.campaigns.standing import State
from rules.model.finding import Finding
from rules.model.job import Job
from rules.paste.dagman import Node, dag_findings, failed_nodes
from rules.reruns.dags import run_in

_LONGEST_REPORT = 400_000
_WITHOUT_A_FAILED_JOB = ("PRE", "POST", "submit")


def dag_file(ctx: Context, job: Job) -> str:
    """Of a manager or a node, which both name a log that is called after it. Empty if that has another name."""
    name, suffix = ("UserLog", ".dagman.log") if is_manager(job) else ("DAGManNodesLog", ".nodes.log")
    log = job.ad.text(name) or reread(ctx, [job], [name])[0].ad.text(name)
    return log.removesuffix(suffix) if log.endswith(suffix) else ""


def report_of(ctx: Context, job: Job) -> str:
    """The part of the .dagman.out that is about this manager's run, or this node's. Empty if it cannot be read."""
    return ctx.once(_report_of, job)


def _report_of(ctx: Context, job: Job) -> str:
    run = job.id.cluster if is_manager(job) else job.ad.integer("DAGManJobId")
    if not (run and job.is_live and ctx.may_read(job) and (file := dag_file(ctx, job))):
        return ""
    return run_in(files.read(ctx, job.changed({"File": f"{file}.dagman.out"}), "File", _LONGEST_REPORT).text, run)


def node_states(ctx: Context, manager: Job | None) -> dict[str, State]:
    """By name, for the nodes whose jobs may say otherwise."""
    nodes = _failed(ctx, manager) if manager else []
    states: dict[str, State] = {each.name: "failed" for each in nodes if each.failed in _WITHOUT_A_FAILED_JOB}
    is_going = manager is not None and manager.in_queue
    return states | {each.name: "to come" for each in nodes if each.retried and is_going}


def failures_beside_jobs(ctx: Context, job: Job) -> list[Finding]:
    """Of all the nodes of a manager, or of a node's own."""
    nodes = [each for each in _failed(ctx, job) if each.failed in _WITHOUT_A_FAILED_JOB]
    own = nodes if is_manager(job) else [each for each in nodes if each.job == job.id]
    return [replace(each, jobs=(job,), unnamed=0, owner_only=True) for each in dag_findings(ctx.rulebook, own)]


def _failed(ctx: Context, job: Job) -> Sequence[Node]:
    return ctx.once(_parsed, report) if (report := report_of(ctx, job)) else []


def _parsed(ctx: Context, report: str) -> Sequence[Node]:
    with suppress(TooMuch):
        return ctx.services.texts.read(len(report), failed_nodes, report)
    return []
