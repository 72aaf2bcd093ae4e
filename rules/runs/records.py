"""What is kept of a job that has left the queue. It never holds arguments or environment."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.model import workflows
from rules.model.job import Job, JobKey, Status, Value, columns
from rules.policy.clauses import Clause
from rules.runs import exits
from rules.text.hashing import hashed
from rules.text.secrets import redact, without_arguments


class Outcome(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"  # by its exit code or a signal
    REMOVED = "removed"  # by a policy or a daemon
    CANCELLED = "cancelled"  # HTCondor signs every removal that a person or DAGMan asked for


# Attributes that no ad has. They are worked out for the record.
WORKED_OUT = OUTCOME, WORKFLOW_RUN, FIRED_CLAUSE = "JobOutcome", "WorkflowRun", "FiredClause"

Kinds = dict[str, type]

# Finished jobs can be selected and counted by these two sets. The first is kept for each job.
OWN: Kinds = {
    **dict.fromkeys(("JobStatus", "LastJobStatus", "ExitCode", "ExitSignal"), int),
    **dict.fromkeys(("QDate", "JobCurrentStartDate", "JobCurrentStartExecutingDate", "CompletionDate"), int),
    **dict.fromkeys(("EnteredCurrentStatus", "JobFinishedHookDone", "LastVacateTime"), int),
    **dict.fromkeys(("RequestMemory", "MemoryUsage", "ResidentSetSize_RAW", "MemoryProvisioned"), int),
    **dict.fromkeys(("RequestDisk", "DiskUsage", "DiskUsage_RAW", "DiskProvisioned"), int),
    **dict.fromkeys(("RequestCpus", "RequestGPUs", "JobRunCount", "TotalSubmitProcs", "x509UserProxyExpiration"), int),
    **dict.fromkeys(("NumJobStarts", "NumShadowStarts", "NumShadowExceptions", "NumHolds", "NumJobCompletions"), int),
    **dict.fromkeys(("HoldReasonCode", "HoldReasonSubCode", "LastHoldReasonCode", "LastHoldReasonSubCode"), int),
    **dict.fromkeys(("RemoteWallClockTime", "RemoteUserCpu", "RemoteSysCpu", "GPUsAverageUsage"), float),
    **dict.fromkeys((OUTCOME, "RemoveReason", "HoldReason", "LastHoldReason", "DAGNodeName"), str),
    **dict.fromkeys(("LastRemoteHost", "MATCH_GLIDEIN_Site", "MachineAttrGLIDEIN_Site0"), str),
    **dict.fromkeys(("MATCH_EXP_JOB_GLIDEIN_Site", "RoutedToJobId", "RoutedFromJobId", "GridJobId"), str),
    **dict.fromkeys(("Out", "Err", "UserLog", FIRED_CLAUSE), str),
    "ExitBySignal": bool,
    "RerunOfProc": int,
}
# The second is kept once for all the jobs that agree in it.
SHARED: Kinds = {
    **dict.fromkeys(("Owner", "User", "JobBatchName", WORKFLOW_RUN, "Cmd", "Iwd"), str),
    **dict.fromkeys(("DAGManJobId", "JobUniverse", "RerunOfCluster"), int),
}
_ALSO_SHARED = (
    *("JobSubmitFile", "DAGManNodesLog", "StreamOut", "ShouldTransferFiles", "JobSuccessExitCode"),
    *("DAG_NodesDone", "DAG_NodesFailed"),
)
_NEVER = frozenset({"args", "arguments", "env", "environment"})
# These differ from job to job, and mean nothing once it has left.
_STALE = frozenset({"shadowbday", "transferoutfinished", "jobmaterializenextprocid", "servertime"})
_IN_COLUMNS = frozenset(name.lower() for name in ("ClusterId", "ProcId", *OWN, *SHARED))
_REASONS = frozenset({"RemoveReason", "HoldReason", "LastHoldReason"})
_LONGEST_NAME, _LONGEST_TEXT = 500, 4096  # a name must fit into an index
_NAMES = frozenset({"Owner", "User", "JobBatchName"})
_LARGEST = 2**63


class Record(NamedTuple):
    cluster: int
    proc: int
    left_at: float
    traits: int
    values: tuple[Value, ...]  # of OWN


class Traits(NamedTuple):
    """What like jobs have in common."""

    values: tuple[Value, ...]  # of SHARED
    rest: str  # JSON: the values of other attributes, and expressions


@dataclass(frozen=True)
class Records:
    """Of one schedd."""

    jobs: list[Record] = field(default_factory=list)
    traits: dict[int, Traits] = field(default_factory=dict)  # by a hash of them and the schedd


def kept(extra: Iterable[str]) -> list[str]:
    """The attributes that records answer for, given those that the rules need."""
    return [name for name in dict.fromkeys([*OWN, *SHARED, *_ALSO_SHARED, *extra]) if name.lower() not in _NEVER]


def can_keep(attributes: Iterable[str]) -> bool:
    return _NEVER.isdisjoint(map(str.lower, attributes))


def is_full(job: Job) -> bool:
    """Whether it was read with all that is kept. No listing asks for Err, which every job has."""
    return "Err" in job.ad and OUTCOME in job.ad


def sources(attributes: Sequence[str]) -> list[str]:
    """What must be read of an ad to record these."""
    needed = [*attributes, "EnteredCurrentStatus", "JobFinishedHookDone"]
    needed += [*exits.ATTRIBUTES, "RemoveReason"] if OUTCOME in attributes else []
    needed += workflows.ATTRIBUTES if WORKFLOW_RUN in attributes else []
    return [name for name in needed if name not in WORKED_OUT]


def outcome_of(job: Job) -> Outcome:
    if job.status is Status.REMOVED:
        return Outcome.CANCELLED if "(by user " in job.ad.text("RemoveReason") else Outcome.REMOVED
    return Outcome.FAILED if exits.went_wrong(job) else Outcome.SUCCEEDED


def records_of(jobs: Sequence[Job], attributes: Sequence[str], clauses: Mapping[JobKey, Clause | None]) -> Records:
    """`clauses` are those that removed them."""
    names = [name for name in attributes if name.lower() not in _NEVER and name.lower() not in _STALE]
    others = [name for name in names if name.lower() not in _IN_COLUMNS]
    wanted = {name.lower() for name in names}
    values = dict(zip([*OWN, *SHARED, *others], columns(jobs, *OWN, *SHARED, *others), strict=True))
    values[OUTCOME] = [outcome_of(job).value for job in jobs]
    values[WORKFLOW_RUN] = [workflows.workflow_run(job.ad) or None for job in jobs]
    values[FIRED_CLAUSE] = [_as_text(clause) if (clause := clauses.get(job.key)) else None for job in jobs]
    values["Owner"] = [job.owner for job in jobs]
    own, shared = (
        zip(*(_fitted_column(name, kind, values[name]) for name, kind in kinds.items()), strict=True)
        for kinds in (OWN, SHARED)
    )
    rest = zip([id(job.ad.expressions) for job in jobs], *(values[name] for name in others), strict=True)
    records, ids = Records(), dict[object, int]()
    for job, its_own, alike in zip(jobs, own, zip(shared, rest, strict=True), strict=True):
        if alike not in ids:
            ad = job.ad
            plain = {name: _harmless(value) for name in others if (value := ad.get(name)) is not None}
            texts = {name: text for name, text in ad.expressions.items() if name.lower() in wanted and _is_short(text)}
            traits = Traits(alike[0], _json([plain, texts]))
            ids[alike] = int(hashed(repr((job.schedd.pool, job.schedd.name, traits)))[:15], 16)
            records.traits[ids[alike]] = traits
        records.jobs.append(Record(*job.id, job.left_at, ids[alike], its_own))
    return records


def recorded_clause(job: Job) -> Clause | None:
    text = job.ad.text(FIRED_CLAUSE)
    return Clause(*json.loads(text)) if text else None


def _as_text(clause: Clause) -> str | None:
    values = {name: value for name, value in clause.values.items() if name.lower() not in _NEVER}
    text = _json([clause.text, clause.policy, values, clause.elapsed])
    return text if _is_short(text) else None


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), sort_keys=True)


def _is_short(text: str) -> bool:
    return len(text) <= _LONGEST_TEXT


def _fitted_column(name: str, kind: type, values: Sequence[Value]) -> list[Value]:
    fitted = {value: _fitted(name, kind, value) for value in set(values)}
    return list(map(fitted.__getitem__, values))


def _fitted(name: str, kind: type, value: Value) -> Value:
    """An owner can put a value of any type and size into an ad."""
    if isinstance(value, str):
        if kind is not str:
            return None
        text = _without_secrets(value[:_LONGEST_TEXT]) if name in _REASONS else value
        return text[: _LONGEST_NAME if name in _NAMES else _LONGEST_TEXT]
    if value is None or kind is str or not -_LARGEST < value < _LARGEST:
        return None
    fitted: Value = kind(value)
    return fitted


@lru_cache(maxsize=256)
def _without_secrets(text: str) -> str:
    return redact(without_arguments(text))


def _harmless(value: Value) -> Value:
    return _without_secrets(value[:_LONGEST_TEXT]) if isinstance(value, str) else value
