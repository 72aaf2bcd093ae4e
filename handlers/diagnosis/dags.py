"""A DAG's nodes. The manager's own counts lag by minutes, so the nodes themselves are asked about."""

import re
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from handlers.core.reply import Part, headline, note, owner_only, text
from handlers.diagnosis.dag_verdicts import dag_file, failures_beside_jobs, node_states, report_of
from handlers.lookup import files
from handlers.lookup.ads import brief_attributes, reread
from handlers.lookup.locate import MOST_FROM_HISTORY, Located, gap_notes
from rules.campaigns.identity import cluster_of, is_manager, managers_among
from rules.model.finding import Finding
from rules.model.job import Ad, Job, Status, present_in
from rules.reruns.dags import graph_in
from rules.runs.exits import went_wrong
from rules.text.units import clip, count, listing

_MOST_DAGS = 5
_ERROR = re.compile(r"\bERROR\b.*|Warning: .*(?=\n.*ERROR: Warning is fatal)")
_LONGEST_FILE = 4_000_000


def nodes_of(ctx: Context, managers: Sequence[Job]) -> Located:
    """The nodes that may need explaining, those of inner DAGs too, with a summary of each DAG as the notes."""
    pending = [job for job in managers if job.is_live]
    nodes: list[Job] = []
    notes: list[Part] = []
    seen = {job.key for job in pending}
    for manager in pending:
        if pending.index(manager) == _MOST_DAGS:
            notes.append(note(f"I did not look into {count(len(pending) - _MOST_DAGS, 'more DAG')}."))
            break
        own = _latest_tries(ctx, manager)
        notes += [*_summary(ctx, manager, own.jobs), *_throttle(ctx, manager, own.jobs), *own.notes]
        pending += [job for job in own.jobs if is_manager(job) and job.key not in seen]
        seen |= {job.key for job in pending}
        if went_wrong(manager) or manager.in_queue:
            with_manager = Status.REMOVED if manager.status is Status.REMOVED else None
            nodes += [job for job in own.jobs if (job.in_queue or went_wrong(job)) and job.status is not with_manager]
    return Located(nodes, notes)


def _latest_tries(ctx: Context, manager: Job) -> Located:
    """Each retry of a node is a new cluster, and only the last counts."""
    selection = Selection(accounts=[manager.account], where={"DAGManJobId": [manager.id.cluster]})
    attributes, on = brief_attributes(ctx), [manager.schedd]
    since = max(manager.ad.number("QDate") or 0, ctx.now - ctx.settings.history)
    queued = ctx.pool.queue(selection, attributes, on=on)
    past = ctx.pool.history(selection, attributes, on=on, since=since, limit=MOST_FROM_HISTORY)
    tries = sorted({job.key: job for job in [*queued.jobs, *past.jobs]}.values(), key=lambda job: job.id)
    latest = {_node(job): job.id.cluster for job in tries}
    notes = gap_notes([*queued.gaps, *past.gaps])
    if len(past.jobs) == MOST_FROM_HISTORY:
        notes.append(note(f"I looked only at its last {MOST_FROM_HISTORY:,} finished jobs."))
    return Located([job for job in tries if latest[_node(job)] == job.id.cluster], notes)


def _node(job: Job) -> str:
    return job.ad.text("DAGNodeName") or str(job.id.cluster)


def _summary(ctx: Context, manager: Job, nodes: Sequence[Job]) -> list[Part]:
    logged = node_states(ctx, manager) if manager.in_queue or _has_failed(manager) else {}
    states: dict[str, dict[str, None]] = {}
    for job in (job for job in nodes if job.in_queue or _node(job) not in logged):
        states.setdefault("failed" if went_wrong(job) else job.status.word, {})[_node(job)] = None
    for name in sorted(logged.keys() - {_node(job) for job in nodes if job.in_queue}):
        states.setdefault("failed" if logged[name] == "failed" else "being retried", {})[name] = None
    private = set() if ctx.in_private else logged.keys() - set(map(_node, nodes))  # no job's ad has their names
    counts = [
        f"{len(names):,} {state}"
        + (f" ({listing(list(names))})" if state in ("failed", "held") and private.isdisjoint(names) else "")
        for state, names in states.items()
    ]
    total = manager.ad.integer("DAG_NodesTotal") or 0
    if (unseen := total - len({*map(_node, nodes), *logged})) > 0:
        counts += _unseen(ctx, manager, unseen, len(states.get(Status.COMPLETED.word, ())))
    failed = _has_failed(manager)
    if failed and not nodes:  # its own failure says so
        return []
    state = "has failed" if failed else f"is {manager.status.word}"
    parts = [headline(f"DAG {manager.id.cluster} {state}. Its nodes: {listing(counts, 8) or 'none has a job'}.")]
    if not private.isdisjoint(states.get("failed", ())):
        parts += owner_only([text(f"Failed: {listing(list(states['failed']))}.")])
    if failed:
        parts += _blocked(ctx, manager, [*states.get("failed", ())])
        parts.append(text("Mend the cause and submit the DAG again: its rescue file skips the nodes that are done."))
    return parts


def _unseen(ctx: Context, manager: Job, number: int, completed: int) -> list[str]:
    """The nodes that have no job in this run. Only the last of DAGMan's counts is exact."""
    if manager.status is not Status.COMPLETED:
        return [f"{number:,} not started or long gone"]
    if not went_wrong(manager):
        return [f"{number:,} done earlier"]
    if (done := reread(ctx, [manager], ["DAG_NodesDone"])[0].ad.integer("DAG_NodesDone")) is None:
        return [f"{number:,} not started or long gone"]
    earlier = min(number, max(0, done - completed))
    return [f"{own:,} {words}" for own, words in ((earlier, "done earlier"), (number - earlier, "not run")) if own]


def _blocked(ctx: Context, manager: Job, failed: Sequence[str]) -> list[Part]:
    file = dag_file(ctx, manager) if failed and ctx.may_read(manager) else ""
    below = graph_in(read_beside(ctx, manager, file)).blocked_by(failed) if file else []
    names = [clip(name, 30) for name in below if name not in failed]
    return owner_only([text(f"That blocks {listing(names)}.")] if names else [])


def _throttle(ctx: Context, manager: Job, nodes: Sequence[Job]) -> list[Part]:
    if not (queued := sum(job.in_queue for job in nodes)):
        return []
    [manager] = reread(ctx, [manager], ["DAGMan_MaxJobs", "DAG_NodesReady"])
    most = manager.ad.integer("DAGMan_MaxJobs") or 0
    words = f"It submits at most {count(most, 'node')} at a time, by its -maxjobs or DAGMan's configuration."
    return [text(words)] if 0 < most <= queued and manager.ad.integer("DAG_NodesReady") else []


def own_failures(ctx: Context, managers: Sequence[Job], nodes: Sequence[Job]) -> list[Finding]:
    """For DAGs and nodes that failed though no job did."""
    troubled = [job for job in managers[:_MOST_DAGS] if job.in_queue or _has_failed(job)]
    of_scripts = [finding for job in troubled for finding in failures_beside_jobs(ctx, job)]
    explained = {(job.schedd, job.ad.integer("DAGManJobId")) for job in nodes if went_wrong(job)}
    explained |= {cluster_of(finding.jobs[0]) for finding in of_scripts}
    failed = [job for job in managers if _has_failed(job) and (job.schedd, job.id.cluster) not in explained]
    return [*of_scripts, *(_own_failure(ctx, job) for job in reread(ctx, failed[:_MOST_DAGS]))]


def _own_failure(ctx: Context, manager: Job) -> Finding:
    errors = [clip(line, 300) for line in _ERROR.findall(report_of(ctx, manager))][:3]
    cluster = manager.id.cluster
    return ctx.rulebook.finding("dag-own-failure", [manager], private=bool(errors), cluster=cluster, errors=errors)


def read_beside(ctx: Context, manager: Job, name: str) -> str:
    """A file in the DAG's folder. It is empty if it cannot be read."""
    return files.read(ctx, replace(manager, ad=Ad({**manager.ad.values, "Wanted": name})), "Wanted", _LONGEST_FILE).text


def _has_failed(manager: Job) -> bool:
    return manager.status is Status.COMPLETED and went_wrong(manager)


def concerns_a_dag(finding: Finding) -> bool:
    return bool(present_in(finding.jobs, "DAGManJobId") or managers_among(finding.jobs))


def with_node_names(finding: Finding) -> Finding:
    if not (finding.jobs and finding.jobs[0].ad.text("DAGNodeName")) or finding.rule == "dag-nodes-failed":
        return finding
    names = list(dict.fromkeys(filter(None, (job.ad.text("DAGNodeName") for job in finding.jobs))))
    nodes = f"{'node' if len(names) == 1 else 'nodes'} {listing(names, 3)}"
    if not all(job.ad.text("DAGNodeName") for job in finding.jobs):
        nodes = f"among them {nodes}"
    return replace(finding, title=f"{finding.title} ({nodes})", summary=f"Node {names[0]}: {finding.summary}")
