"""A DAG is carried on by DAGMan, from its rescue file. A node that ran beside it would not count as done."""

import posixpath
import shlex
from collections.abc import Iterator, Sequence

from handlers.changes.rerun.checks import check_caps
from handlers.changes.rerun.fixes import Fixer
from handlers.changes.rerun.preview import as_finding
from handlers.changes.rerun.work import queued_and_past
from handlers.core.change_request import RerunRequest, order
from handlers.core.context import Context
from handlers.core.invocation import runs
from handlers.core.ports.pool import Selection
from handlers.core.reply import Refusal, Reply, code, folded, headline, note, owner_only, text
from handlers.diagnosis.analyse import diagnose
from handlers.diagnosis.dag_verdicts import report_of
from handlers.diagnosis.dags import nodes_of, own_failures, read_beside
from handlers.lookup.ads import brief_attributes, reread, whole
from rules.campaigns.identity import is_manager
from rules.model.codes import Universe
from rules.model.finding import Change
from rules.model.job import Job, JobId, Status, Value
from rules.reruns import dags
from rules.reruns.commands import submit_lines
from rules.runs.exits import went_wrong
from rules.text.units import count, listing


def is_of_a_dag(job: Job) -> bool:
    return is_manager(job) or job.ad.integer("DAGManJobId") is not None


def rerun_dag(ctx: Context, job: Job, fixer: Fixer) -> Reply:
    tries = _runs_of(ctx, _outermost(ctx, job))
    manager = whole(ctx, tries[-1])
    launch = dags.launch_of(manager.ad)
    name = posixpath.basename(launch.files[0]) if launch.files else f"DAG {manager.id.cluster}"
    _check_it_has_failed(manager, name)
    if not launch.files:
        raise Refusal(
            f"The record of {name} is gone from the schedd's history. In its folder, give condor_submit_dag the same "
            "DAG file and options again, without -force: its rescue file skips the nodes that are done."
        )
    nodes = [node for node in nodes_of(ctx, [manager]).jobs if went_wrong(node) and not is_manager(node)]
    nodes = reread(ctx, nodes, ["JobSubmitFile", "Iwd"])
    causes = diagnose(ctx, nodes) if nodes else []
    graph = dags.graph_in(read_beside(ctx, manager, launch.files[0]))
    rescue = dags.rescue_file_in(report := report_of(ctx, manager))
    never_began = bool(report) and not rescue and "Event: ULOG_" not in report
    failed = dags.failed_in(read_beside(ctx, manager, rescue)) or _names(nodes)
    mends = _mends(ctx, manager, graph, fixer(nodes, causes))
    command = " &&\n".join(
        [
            f"cd {shlex.quote(launch.folder)}",
            *(dags.mend_command(file, lines) for file, lines in mends.items() if file and lines),
            launch.command,
        ]
    )
    total, done = manager.ad.integer("DAG_NodesTotal"), manager.ad.integer("DAG_NodesDone") or 0
    title = f"{name} can carry on" + (f": {done:,} of {count(total, 'node')} done." if total else ".")
    advice = [_state(manager, failed, graph), *_mending(mends), _rescuing(launch, rescue, tries)]
    if never_began:
        title = f"{name} can be submitted again."
        advice = [
            "DAGMan stopped before it ran any node.",
            *(line for each in own_failures(ctx, [manager], []) for line in each.evidence),
        ]
    parts = [
        headline(title),
        *owner_only([*map(text, advice), text(f"Paste this on {manager.schedd.name}:"), code(command)]),
        *folded([note("If you gave condor_submit_dag -append or -insert_sub_file, add that again: I cannot see it.")]),
    ]
    finding = as_finding(ctx, title, nodes or [manager], causes, [command], advice)
    wanted = RerunRequest([order([manager], Change())])
    return Reply(parts, [runs("Why", "why", [manager])], [finding], [manager], route="private", previews=wanted)


def _outermost(ctx: Context, job: Job) -> Job:
    """Its manager was submitted before it, which also ends a ring of made-up ids."""
    while (cluster := job.ad.integer("DAGManJobId")) and cluster < job.id.cluster:
        selection = Selection(ids=[JobId(cluster, 0)], accounts=[job.account])
        found = queued_and_past(ctx, selection, brief_attributes(ctx), job.schedd, ctx.now - ctx.settings.history)
        if not found:
            break
        job = found[0]
    if not is_manager(job):
        raise Refusal(f"{job.id} is a node of a DAG that I cannot find. Submit the DAG again, to rescue it.")
    return whole(ctx, job)


def _runs_of(ctx: Context, manager: Job) -> list[Job]:
    """Of the same DAG file, oldest first."""
    where: dict[str, list[Value]] = {"JobUniverse": [Universe.SCHEDULER.value], "UserLog": [manager.ad.text("UserLog")]}
    selection, since = Selection(accounts=[manager.account], where=where), ctx.now - ctx.settings.history
    found = queued_and_past(ctx, selection, brief_attributes(ctx), manager.schedd, since)
    return sorted({job.key: job for job in [*found, manager]}.values(), key=lambda job: job.id)


def _check_it_has_failed(manager: Job, name: str) -> None:
    cluster = manager.id.cluster
    if manager.status is Status.COMPLETED and not went_wrong(manager):
        raise Refusal(f"{name} has run to its end, in run {cluster}, so there is nothing to run again.")
    if manager.in_queue:
        raise Refusal(
            f"{name} is still in the queue, as {cluster}. DAGMan writes its rescue file once no more nodes can run: "
            "ask me again then. To have it try a node again by itself next time, add RETRY NODE 3 to the DAG file.",
            buttons=[runs("Why", "why", [manager])],
        )


def _names(nodes: Sequence[Job]) -> list[str]:
    return list(dict.fromkeys(filter(None, (node.ad.text("DAGNodeName") for node in nodes))))


def _mends(ctx: Context, manager: Job, graph: dags.Graph, changes: dict[Job, Change]) -> dict[str, dict[str, str]]:
    """The lines for each failed node's submit file, whose name is empty where there is none or it is not known."""
    mends: dict[str, dict[str, str]] = {}
    for node, change in sorted(changes.items(), key=lambda each: sorted(each[1].values.items())):
        check_caps(ctx, change)
        file, folder = node.ad.text("JobSubmitFile"), node.ad.text("Iwd")
        file = posixpath.join(folder, file) if file and folder != manager.ad.text("Iwd") else file
        if node.ad.integer("DAGManJobId") == manager.id.cluster:
            file = graph.submit_files.get(node.ad.text("DAGNodeName"), file)
        lines = mends.setdefault("" if file.endswith(".dag") else file, {})
        lines |= submit_lines(change.values)
        if change.add_clause:
            clause = change.add_clause.replace("$", "$(DOLLAR)")
            lines["requirements"] = f"{lines.get('requirements', '($(requirements:true))')} && ({clause})"
    return mends


def _state(manager: Job, failed: Sequence[str], graph: dags.Graph) -> str:
    if not failed:
        return "It was removed." if manager.status is Status.REMOVED else "No node's job failed: press Why first."
    blocked = [node for node in graph.blocked_by(failed) if node not in failed]
    futile = max(len(blocked), manager.ad.integer("DAG_NodesFutile") or 0)
    waiting = f" That blocks {count(futile, 'node')}" + (f": {listing(blocked)}." if blocked else ".")
    return f"Failed: {listing(failed)}.{waiting if futile else ''}"


def _mending(mends: dict[str, dict[str, str]]) -> Iterator[str]:
    for file, lines in mends.items():
        words = listing([f"{key} = {value}" for key, value in lines.items()])
        if file and lines:
            yield f"The command puts {words} into {file}, for every node that uses it, and keeps a copy as {file}.bak."
        elif lines:
            yield f"First put {words} into the failed nodes' submit description: I know of no file for it."
    if unmended := [file for file, lines in mends.items() if file and not lines]:
        yield f"Mend the cause first. The submit file is {listing(unmended, 3)}."


def _rescuing(launch: dags.Launch, rescue: str, tries: Sequence[Job]) -> str:
    guess = f"{launch.files[0]}{'_multi' if launch.files[1:] else ''}.rescue{sum(map(went_wrong, tries)):03}"
    file = posixpath.basename(rescue) or f"its newest rescue file (probably {posixpath.basename(guess)})"
    throttles = f" It keeps {listing(launch.throttles)}." if launch.throttles else ""
    return f"DAGMan skips the nodes that {file} lists as done.{throttles}"
