"""What DAGMan's own log and its rescue files say of each node. Only how a node stands at the end counts."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules.engine.case import Case
from rules.engine.grouping import group_by_rule
from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Job, JobId, Status
from rules.paste.messages import findings_in_clean, pasted_job
from rules.runs.exits import exit_finding
from rules.text.fingerprints import fingerprint
from rules.text.secrets import redact
from rules.text.units import clip

_MARK = re.compile(r"Event: ULOG_\w+ for|Node Name: |Submitting (?:node|HTCondor Node|Condor Node) |\) failed with s")
_STARTS = "(CONDOR_DAGMAN) STARTING UP"
_STAMP = re.compile(r"\s{0,9}\d\d?/\d\d?(?:/\d{2,4})? [\d:.]{8,12} (?:\([\w:|]{1,40}\) ){0,3}")
_ID = r"\((?P<cluster>-?\d{1,10})\.(?P<proc>-?\d{1,7})[.\d-]{0,5}\)"
_HOW = r"(?:failed with|died on) (?P<how>status|signal) (?P<number>-?\d{1,10})"
_SUBMITTING = re.compile(r"Submitting (?:HTCondor |Condor )?[Nn]ode (\S+) ")
_EVENT = re.compile(
    rf"Event: ULOG_(?P<event>\w+) for \w+ (?:Node|Job) (?P<node>\S+) {_ID}(?: \{{[^}}]*\}})?(?P<more>.*)"
)
_ENDED = re.compile(rf"Node (?P<node>\S+) job proc {_ID} (?:{_HOW}|completed successfully)")
_SCRIPT = re.compile(rf"(?P<script>PRE|POST) Script of \w+ (?P<node>\S+) (?:{_HOW}|completed successfully)")
_REPORTED = re.compile(rf"Error: .*?(?:(?P<script>PRE|POST) [Ss]cript|Job proc {_ID}) {_HOW}")
_RESCUED = re.compile(r"^# Nodes that failed: \d+\n#\s+(\S*)<ENDLIST>", re.MULTILINE)
_OF_A_SUBMIT = re.compile(r"(?i)error|could not|can't|cannot|denied|failed to")
_OF_NO_USE = re.compile(r"Submit warning|\|?Submit:0:|Can't open directory|attempt to connect|ERROR: submit attempt")
_SUBMIT_FAILED = re.compile(r"(?:Job|Node) submit (?:try \S+ )?failed|Error: Job submit failed")
_BY_ITSELF = re.compile(r"DAG_STATUS_(?:RM|CYCLE)|DAG' 'Removed|BAD EVENT|\(line \d+\)|Failed to parse")
_PROGRESS = re.compile(r"assigned (?:HT)?Condor ID|Event: ULOG_")
_RETRYING = re.compile(r"Retrying node (\S+) ")
_MOST_ERROR_LINES = 6
_MOST_SUBMITS_READ = 200  # differently worded failures


@dataclass
class Node:
    name: str
    job: JobId | None = None
    failed: str = ""  # "job", "PRE", "POST", "submit", "removed", "held" or "unknown"
    signal: bool = False
    number: int = 0  # its status or signal
    hold: str = ""
    retried: bool = False  # its next try has not ended
    errors: list[str] = field(default_factory=list)  # of its latest submit

    def ended(self, part: str, found: re.Match[str]) -> None:
        self.failed, self.hold = part if found["how"] else "", ""
        self.retried = False
        self.signal, self.number = found["how"] == "signal", int(found["number"] or 0)

    def ran_as(self, found: re.Match[str]) -> None:
        if found["cluster"] and int(found["cluster"]) > 0:
            self.job = JobId(int(found["cluster"]), int(found["proc"]))


@dataclass
class Dag:
    """What is known of one DAG, from any number of its files."""

    nodes: dict[str, Node] = field(default_factory=dict)
    rescued: list[str] = field(default_factory=list)  # failed, by a rescue file
    seen: bool = False
    unfinished: bool = False  # a rescue file was written

    def read(self, text: str) -> str:
        """Returns what is left for the rules: all of another text, and DAGMan's own troubles."""
        if rescue := _RESCUED.search(text):
            self.rescued += filter(None, rescue[1].split(","))
            self.seen = self.unfinished = True
            return "\n".join(line for line in text.split("\n") if not line.startswith(("#", "DONE ", "RETRY ")))
        if not _MARK.search(text):
            return text
        self.seen = True
        _, starts, run = text.rpartition(_STARTS)  # each run of a DAG adds to the same file
        lines = run.split("\n")
        nodes = _nodes(line[stamp.end() :] if (stamp := _STAMP.match(line)) else line for line in lines)
        self.nodes |= nodes
        if any(node.failed for node in nodes.values()):
            return "\n".join(line for line in lines if _BY_ITSELF.search(line) or _is_anothers(line, bool(starts)))
        # Whatever went wrong before DAGMan last made progress has passed.
        since = max((number for number, line in enumerate(lines) if _PROGRESS.search(line)), default=0)
        return "\n".join(line for line in lines[since:] if not _is_of_a_node(line))

    @property
    def failed(self) -> list[Node]:
        known = {name: node for name, node in self.nodes.items() if node.failed}
        return [
            *({name: Node(name, failed="unknown") for name in self.rescued if name not in self.nodes} | known).values()
        ]


def failed_nodes(report: str) -> list[Node]:
    dag = Dag()
    dag.read(report)
    return dag.failed


def _is_anothers(line: str, is_a_whole_log: bool) -> bool:
    """Such as a node's stderr, pasted below some lines of the log."""
    return not (is_a_whole_log or _STAMP.match(line) or _is_of_a_node(line) or line.lstrip().startswith("Error: "))


def _is_of_a_node(line: str) -> bool:
    words = (
        "Event: ULOG_",
        "Hold reason:",
        " job proc (",
        "Script of ",
        "Retrying node",
        "submit try",
        "ERROR: submit att",
    )
    return any(each in line for each in words)


def _nodes(lines: Iterable[str]) -> dict[str, Node]:
    nodes: dict[str, Node] = {}
    node, submitting = Node(""), False  # the one that the line before was about

    def named(name: str) -> Node:
        return nodes.get(name) or nodes.setdefault(name, Node(name))

    for line in (line.strip()[:2000] for line in lines):
        if found := _SUBMITTING.match(line):
            node, submitting = named(found[1]), True
            node.errors = []
        elif line.startswith("assigned "):
            submitting = False
            node.failed = "" if node.failed == "submit" else node.failed
        elif _SUBMIT_FAILED.match(line):
            node.failed, submitting = "submit", False
        elif found := _EVENT.match(line):
            _note_event(node := named(found["node"]), found)
        elif line.startswith("Hold reason:"):
            node.hold = line.removeprefix("Hold reason:").strip()
        elif found := _ENDED.match(line):
            node = named(found["node"])
            is_same_try = node.failed == "job" and node.job and node.job.cluster == int(found["cluster"])
            if not is_same_try:  # one failed job fails a node of several
                node.ran_as(found)
                node.ended("job", found)
        elif found := _SCRIPT.match(line):
            node = named(found["node"])
            if not (found["how"] and found["script"] == "POST" and node.failed in ("job", "removed", "submit")):
                node.ended(found["script"], found)
        elif found := _RETRYING.match(line):
            named(found[1]).retried = True
        elif line.startswith("Node Name: "):
            node = named(line.removeprefix("Node Name: "))
        elif line.startswith("Error: ") and not submitting and not node.failed:
            node.failed = "removed" if "ULOG_JOB_ABORTED" in line else "unknown"
            if found := _REPORTED.match(line):
                node.ran_as(found)
                node.ended(found["script"] or "job", found)
        elif line.startswith("All jobs Completed!"):
            nodes = {name: Node(name) for name in nodes}
        elif line.startswith(("Received SIGUSR1", "Aborting DAG")):  # it removes the jobs that are left
            for each in nodes.values():
                each.failed, each.retried = "removed" if each.failed == "held" else each.failed, False
            break
        elif submitting and _OF_A_SUBMIT.search(line) and not _OF_NO_USE.match(line):
            node.errors = [*node.errors, line][:_MOST_ERROR_LINES]
    return nodes


def _note_event(node: Node, found: re.Match[str]) -> None:
    event = found["event"]
    if event == "JOB_HELD" or (event == "JOB_ABORTED" and node.failed != "job"):
        is_same_try = node.job and node.job.cluster == int(found["cluster"])  # a node may have several jobs
        node.hold = node.hold if node.failed == "held" or (node.failed == "removed" and is_same_try) else ""
        node.failed = "held" if event == "JOB_HELD" else "removed"
        node.ran_as(found)
    elif event == "JOB_RELEASED" and node.failed == "held":
        node.failed = node.hold = ""
    elif event == "SUBMIT_FAILURE":
        node.errors = node.errors or [found["more"].strip()]


def dag_findings(rulebook: Rulebook, failed: Sequence[Node]) -> list[Finding]:
    """One for each way in which nodes failed."""
    held = {id(case := Case(node.hold, "hold", job=_job(node))): (case, node) for node in failed if node.hold}
    findings = []
    for group in group_by_rule(rulebook, (case for case, _ in held.values())):
        nodes = [held[id(case)][1] for case in group]
        findings.append(_of_nodes(rulebook, nodes, rulebook.explain(group[0], _jobs(nodes))))
    ways: dict[Hashable, list[Node]] = {}
    for node in failed:
        if not node.hold:
            errors = fingerprint(" ".join(node.errors), "figures") if node.failed == "submit" else ""
            ways.setdefault((node.failed, node.signal, node.number, node.retried, errors), []).append(node)
    for number, nodes in enumerate(ways.values()):
        findings.append(_of_nodes(rulebook, nodes, next(_why(rulebook, nodes, number < _MOST_SUBMITS_READ), None)))
    return findings


def _why(rulebook: Rulebook, nodes: Sequence[Node], in_full: bool) -> Iterator[Finding]:
    first = nodes[0]
    if first.failed == "job":
        code, signal = (None, first.number) if first.signal else (first.number, None)
        finding = exit_finding(rulebook, code, signal, _jobs(nodes))
        yield from [finding] * (finding.cause != "job-failed")
    elif first.failed == "submit" and in_full:
        found = findings_in_clean(rulebook, "\n".join(first.errors))
        yield from (each for each in found if each.cause != "unknown")


def _of_nodes(rulebook: Rulebook, nodes: Sequence[Node], why: Finding | None) -> Finding:
    first, jobs = nodes[0], _jobs(nodes)
    unread = re.search(r"could not open submit file : (\S+)", " ".join(first.errors))
    told = rulebook.finding(
        "dag-nodes-failed",
        jobs,
        nodes=[clip(redact(node.name), 80) for node in nodes],
        failed=first.failed,
        retried=first.retried and first.failed != "held",
        how=f"{'signal' if first.signal else 'exit code'} {first.number}",
        errors=[clip(redact(line), 300) for line in first.errors[:2]] if first.failed == "submit" else [],
        submit_file=redact(unread[1]) if unread else "",
        explained=bool(why and not unread),
        by_hand=bool(why and rulebook.cause(why.cause).chain == "intended"),
    )
    if why and not unread:
        summary, advice = f"{told.summary} {why.summary}", (*why.advice, *told.advice)
        told = replace(why, title=f"{told.title}: {why.title}", summary=summary, advice=advice, jobs=told.jobs)
    return replace(told, unnamed=len(nodes) - len(jobs), separate=True)


def _job(node: Node) -> Job | None:
    if node.job is None or node.failed in ("submit", "PRE", "POST"):
        return None
    status = {"held": Status.HELD, "removed": Status.REMOVED}.get(node.failed, Status.COMPLETED)
    job = pasted_job(node.job, JobStatus=status.value, DAGNodeName=node.name)
    return replace(job, in_queue=status is Status.HELD)


def _jobs(nodes: Iterable[Node]) -> list[Job]:
    return [*filter(None, map(_job, nodes))]
