"""A job's failure as incidents see it: what went wrong, where, and whether the job could have caused it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.engine.case import Case
from rules.engine.grouping import group_by_rule
from rules.engine.rulebook import Rulebook
from rules.engine.transfer import Transfer, read_transfer
from rules.model.causes import Cause
from rules.model.job import Job, JobId, Status, machine_of
from rules.paste.messages import pasted_job
from rules.runs import exits
from rules.text.secrets import redact

ScopeKind = Literal["file system", "site", "machine", "schedd"]

EXIT_CAUSE = "job-failed"
SITE_NAMES = ("MATCH_GLIDEIN_Site", "MachineAttrGLIDEIN_Site0", "MATCH_EXP_JOB_GLIDEIN_Site")
ATTRIBUTES = (
    *("EnteredCurrentStatus", "HoldReason", "HoldReasonCode", "HoldReasonSubCode", "LastRemoteHost"),
    *exits.ATTRIBUTES,
    *SITE_NAMES,
)

# Holds by a person or a policy, and for spooling. Some carry text that the job's owner wrote.
_DELIBERATE_HOLDS = frozenset({1, 3, 4, 5, 15, 16, 26, 27, 46, 47})
_SITES_ERRORS = re.compile(
    r"Stale (?:NFS )?file handle|Input/output error|Transport endpoint is not connected|No space left on device"
    r"|Too many open files in system|Cannot connect to the Docker daemon",
    re.IGNORECASE,
)
_MISTAKES = re.compile(r"not found|No such file|not exist|manifest unknown|denied|exists|\b40[134]\b", re.IGNORECASE)
_ON_WORKER = re.compile(r"Error from |STARTER at ")
_STORAGE = re.compile(r"""\b[a-z]{2,10}://(?:[\w.-]+|/[\w.-]+)|(?<![^\s'"=])/[^\s'":;,)]+""")
_LOCAL = re.compile(r"/(?:var|tmp|dev|usr|bin|lib\w*|etc|opt|srv|run|local\w*)(?:/|$)|.*/(?:execute|dir_\d+)/")


@dataclass(frozen=True, order=True)
class FaultDomain:
    """What several users' jobs have in common."""

    pool: str
    kind: ScopeKind
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    @property
    def exclusion(self) -> str:
        """The clause that keeps a job away from it, if one can."""
        if not re.fullmatch(r"[\w.-]+", self.name):
            return ""
        clauses = {"machine": f'TARGET.Machine != "{self.name}"', "site": f'TARGET.GLIDEIN_Site =!= "{self.name}"'}
        return clauses.get(self.kind, "")


@dataclass(frozen=True, eq=False)
class Failure:
    job: Job
    cause: str
    title: str
    traits: Cause

    @property
    def at(self) -> float:
        return self.job.entered_at

    @cached_property
    def message(self) -> str:
        return self.title if self.cause == EXIT_CAUSE else redact(self.job.ad.text("HoldReason")[:2000])

    @cached_property
    def blame(self) -> Literal["site", "either", "usually job", "job"]:
        """What this one failure says, before it is compared with any other."""
        if self.traits.blame == "job" or _is_deliberate(self.job):
            return "job"
        if self.traits.blame != "site" and _SITES_ERRORS.search(self.message):
            ad = self.job.ad
            # A job can fill a worker's scratch disk by itself, and a plug-in passes on the errors of any server.
            overran = (ad.number("DiskUsage") or 0) > (ad.number("RequestDisk") or float("inf"))
            is_remote = self._transfer and self._transfer.plugin
            return "either" if is_remote or (overran and self._on_worker and "No space" in self.message) else "site"
        if self.traits.blame == "either" and _MISTAKES.search(self.message):
            return "usually job"
        return "either" if self.traits.blame == "unclear" else self.traits.blame

    @cached_property
    def _transfer(self) -> Transfer | None:
        return read_transfer(self.message)

    @cached_property
    def _on_worker(self) -> bool:
        if self._transfer and self._transfer.side:
            return self._transfer.side == "worker"
        return bool(self.traits.where or _ON_WORKER.search(self.message))

    @cached_property
    def scopes(self) -> frozenset[FaultDomain]:
        """The places that can be at fault. The matched machine is not, if the schedd could not send a file."""
        job = self.job
        paths = (path for path in _STORAGE.findall(self.message) if not _LOCAL.match(path))
        shared = next((path if "://" in path else f"/{path.split('/')[1]}" for path in paths), "")
        names: dict[ScopeKind, str] = {"file system": shared}
        if self._on_worker:
            names |= {"machine": machine_of(job), "site": site_of(job)}
        if self.traits.where == "network" or not (self._on_worker or shared):
            names["schedd"] = job.schedd.name
        return frozenset(FaultDomain(job.schedd.pool, kind, name) for kind, name in names.items() if name)


def pasted_failure(rulebook: Rulebook, message: str, cause: str) -> Failure:
    slot = re.search(r"\b(?:slot|glidein)\S{0,80}@[\w.-]*\w", message)
    job = pasted_job(
        JobId(0, 0), JobStatus=Status.HELD.value, HoldReason=message, LastRemoteHost=slot[0] if slot else ""
    )
    return Failure(job, cause, "", rulebook.cause(cause))


def _is_deliberate(job: Job) -> bool:
    return job.status is Status.HELD and job.ad.integer("HoldReasonCode") in _DELIBERATE_HOLDS


def site_of(job: Job) -> str:
    names = (job.ad.text(attribute) for attribute in SITE_NAMES)
    return next((name for name in names if name.lower() not in ("", "unknown")), "")


def succeeded(job: Job) -> bool:
    return job.status is Status.COMPLETED and "ExitCode" in job.ad and not exits.went_wrong(job)


def failures_among(rulebook: Rulebook, jobs: Sequence[Job]) -> list[Failure]:
    """The bad exits, and the holds that nobody meant."""
    failures = [failure for job in jobs if (failure := _failed_exit(rulebook, job))]
    holds = (Case.of_hold(job) for job in jobs if job.status is Status.HELD and not _is_deliberate(job))
    for cases in group_by_rule(rulebook, holds):
        rule = rulebook.rule_for(cases[0])
        cause, title = (rule.cause, rule.title) if rule else ("unknown", "an unexplained hold")
        failures += [Failure(case.job, cause, title, rulebook.cause(cause)) for case in cases if case.job]
    return failures


def _failed_exit(rulebook: Rulebook, job: Job) -> Failure | None:
    if job.status is not Status.COMPLETED or not (failure := exits.outcome(job.ad)):
        return None
    code, signal = failure
    title = f"jobs die on signal {signal}" if code is None else f"jobs exit with code {code}"
    return Failure(job, EXIT_CAUSE, title, rulebook.cause(EXIT_CAUSE))
