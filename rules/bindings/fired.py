"""Which clause of a policy held or removed a job."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rules.bindings.ads import LONGEST_EXPRESSION, evaluate, is_true, to_classad
from rules.expr.alternatives import alternatives, joined
from rules.expr.expressions import attribute_names, substituted
from rules.model.codes import HoldCode
from rules.model.edits import DISK, MEMORY
from rules.model.job import Job, Status
from rules.model.usage import Usage
from rules.policy.clauses import Clause, Policy, own_policies, quoted_policy
from rules.policy.limits import CLOCK, CLOCKS

_SECONDS_TO_LEAVE_QUEUE = 5

ATTRIBUTES = (
    *("HoldReason", "HoldReasonCode", "RemoveReason", "PeriodicHold", "PeriodicRemove", "OnExitHold"),
    *("JobStatus", "LastJobStatus", "EnteredCurrentStatus", "QDate", "JobCurrentStartDate", "LastVacateTime"),
    *("JobFinishedHookDone", "MemoryProvisioned", "DiskProvisioned"),
)


def fired_clause(job: Job, site: Sequence[Policy]) -> Clause | None:
    """None if no policy is true of the job as it was just before."""
    if not (ways := [(name, way) for name, text in _suspects(job, site) for way in _ways(text)]):
        return None
    ad, elapsed = _just_before(job)
    for policy, (text, at_that_time, names) in ways:
        if is_true(at_that_time, ad):
            return Clause(text, policy, {name: evaluate(name, ad) for name in names}, elapsed)
    return None


@lru_cache(maxsize=256)
def _ways(policy: str) -> list[tuple[str, str, list[str]]]:
    """In which it can be true. Each comes also with its clocks stopped, and with the attributes that it reads."""
    ways = map(joined, alternatives(policy)) if len(policy) <= LONGEST_EXPRESSION else ()
    return [
        (way, substituted(way, CLOCKS), [name for name in attribute_names(way) if name.lower() not in CLOCKS])
        for way in ways
    ]


def _suspects(job: Job, site: Sequence[Policy]) -> list[tuple[str, str]]:
    held = job.status is Status.HELD
    if quoted := quoted_policy(job.ad.text("HoldReason" if held else "RemoveReason")):
        return [quoted]
    policies = [*own_policies(job.ad), *site]
    if held:
        by_site = job.hold_code != HoldCode.JOB_POLICY
        policies = [policy for policy in policies if policy.is_sites == by_site]
    return [(policy.name, policy.expression) for policy in policies if policy.action == ("hold" if held else "remove")]


def _just_before(job: Job) -> tuple[Any, float]:
    """The ad in its previous state, and for how long it had been in it."""
    ad = to_classad(job.ad)
    now = int(job.entered_at)
    status = job.ad.integer("LastJobStatus") or Status.IDLE.value
    clocks = ("JobCurrentStartDate",) if status == Status.RUNNING else ("LastVacateTime",)
    since = max(job.ad.integer(clock) or 0 for clock in ("QDate", *clocks))
    if job.status is Status.REMOVED and status != Status.RUNNING:
        # A policy that removes a held or idle job leaves EnteredCurrentStatus at the start of that state.
        left = int(job.left_at)
        since, now = now if left - now > _SECONDS_TO_LEAVE_QUEUE else since, left
    ad.update({"JobStatus": status, "EnteredCurrentStatus": since, CLOCK: now})
    usage = Usage(job.ad)
    for name, had in ((MEMORY, usage.memory_request), (DISK, usage.disk_request)):
        if had and had != job.ad.get(name) and not job.ad.expression(name):  # it has been raised since
            ad[name] = had
    return ad, now - since
