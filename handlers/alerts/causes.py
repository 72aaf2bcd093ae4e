"""Alerts for jobs that have just been held or removed, with their causes."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from handlers.alerts.alert import Alert, PoolScan, Told
from handlers.core.alert_records import job_tag
from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import runs
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Message, Part, headline, note, quote
from handlers.diagnosis.analyse import diagnose
from handlers.diagnosis.enrich import enriched
from handlers.present.deadlines import deadline_sentence
from handlers.present.findings import present
from handlers.present.jobs import name_by_batch, name_jobs
from rules.model.codes import HoldCode
from rules.model.job import Job, Status
from rules.model.sorting import grouped
from rules.policy.deadlines import is_spooling
from rules.text.fingerprints import fingerprint
from rules.text.hashing import hashed
from rules.text.units import agree

log = logging.getLogger(__name__)

_BY_USER = re.compile(r"\(by user ([^)@]*)[^)]*\)")
_NOT_POLICY = re.compile(r"\(by user |OtherJobRemoveRequirements|DAG Removed|DAG Abort|JobRouter")


def new_holds(jobs: Sequence[Job], scan: PoolScan, told: Told) -> Iterator[Alert]:
    """A hold that a person has heard of stays in its alert until it ends, so that the alert can be resolved."""
    known = told("newly-held")
    held = [
        job
        for job in jobs
        if job.status is Status.HELD
        and (job.entered_at > scan.windows[job.schedd].held_since or (known and job_tag(job) in known))
        and not was_asked_for(job)
    ]
    for codes, own in grouped(
        held, lambda job: (job.ad.get("HoldReasonCode"), job.ad.get("HoldReasonSubCode"))
    ).items():
        stages = dict.fromkeys(map(job_tag, own), 1)
        yield Alert("newly-held", "{}/{}".format(*codes), f"{name_jobs(own)} held", own, stages, partial(_told_as, own))


def removals(jobs: Sequence[Job], scan: PoolScan) -> Iterator[Alert]:
    removed = [job for job in jobs if removed_by_policy(job) and job.left_at > scan.windows[job.schedd].left_since]
    for reason, own in grouped(removed, lambda job: fingerprint(job.ad.text("RemoveReason"), "figures")).items():
        cause = hashed(reason)[:12]
        stages = dict.fromkeys(map(job_tag, own), 1)
        yield Alert("removed", cause, f"{name_jobs(own)} removed", own, stages, partial(_told_as, own))


def removed_by_policy(job: Job) -> bool:
    reason = job.ad.text("RemoveReason") if job.status is Status.REMOVED else ""
    return bool(reason) and not _NOT_POLICY.search(reason)


def was_asked_for(job: Job) -> bool:
    """By the owner, that is. A hold by someone else is news."""
    code, reason = job.ad.get("HoldReasonCode"), job.ad.text("HoldReason")
    if code != HoldCode.USER_REQUEST:
        return code == HoldCode.SUBMITTED_ON_HOLD or is_spooling(job)
    by = _BY_USER.search(reason)
    return by is None or by[1] == job.owner or "condorbot" in reason


def _told_as(jobs: Sequence[Job], ctx: Context) -> Message:
    return causes(ctx, jobs, headline(f"{name_by_batch(jobs)} {what_happened(jobs[0].status, len(jobs))}."))


def what_happened(status: Status, jobs: int) -> str:
    return f"{agree(jobs, 'was')} {'put on hold' if status is Status.HELD else 'removed by policy'}"


def causes(ctx: Context, jobs: Sequence[Job], *lead: Part, timed: bool = True) -> Message:
    """The diagnosis and its fixes, or else HTCondor's own words: a warning must not wait for a diagnosis."""
    try:
        findings = diagnose(ctx, jobs)
    except PoolError as error:
        log.warning("no diagnosis for %s: the schedd %s", jobs[0].id, error)
        findings = []
    if not findings:
        reason = jobs[0].ad.text("HoldReason" if jobs[0].status is Status.HELD else "RemoveReason")
        parts = [*lead, quote(reason), note("I could not work out the cause just now.")]
        return Message(parts, [runs(f"Why {jobs[0].id}", "why", jobs[:1])], mark="stopped")
    diagnosis = enriched(ctx, Diagnosis(findings))
    deadline = [note(deadline_sentence(ctx, jobs, diagnosis.deadlines))] if timed else []
    return present(ctx, replace(diagnosis, lead=[*lead, *deadline], deadlines={}))
