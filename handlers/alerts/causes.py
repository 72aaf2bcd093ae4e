"""Alerts for jobs that have just been held or removed, with their causes."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from handlers.alerts.alert import Alert, PoolScan, Told
from handlers.core.alert_records import campaign_tag, job_tag
from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import runs
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Message, Part, headline, note, quote
from handlers.diagnosis.analyse import diagnose
from handlers.diagnosis.enrich import enriched
from handlers.diagnosis.incidents import with_incidents
from handlers.present.deadlines import deadline_sentence
from handlers.present.findings import present
from handlers.present.jobs import name_by_batch, name_jobs
from rules.engine.case import Case
from rules.engine.grouping import group_holds
from rules.engine.rulebook import Rulebook
from rules.model.codes import HoldCode
from rules.model.job import Job, JobKey, Status
from rules.model.sorting import grouped
from rules.policy.clauses import Clause
from rules.policy.deadlines import Outlook, is_spooling
from rules.text.fingerprints import fingerprint
from rules.text.hashing import hashed
from rules.text.units import agree

log = logging.getLogger(__name__)

_ANY_POLICY = ("site-policy", "job-policy", "unknown")
_BY_USER = re.compile(r"\(by user ([^)@]*)[^)]*\)")
_NOT_POLICY = re.compile(r"\(by user |OtherJobRemoveRequirements|DAG Removed|DAG Abort|JobRouter")


def new_holds(jobs: Sequence[Job], scan: PoolScan, told: Told) -> Iterator[Alert]:
    """A hold that a person has heard of stays in its alert until it ends, so that the alert can be resolved."""
    known = told("newly-held")
    held = [
        job
        for job in jobs
        if job.key in scan.hold_causes
        and (job.entered_at > scan.windows[job.schedd].held_since or (known and job_tag(job) in known))
    ]
    for cause, own in grouped(held, lambda job: scan.hold_causes[job.key]).items():
        yield _event("newly-held", cause, f"{name_jobs(own)} held", own, scan)


def hold_causes(rulebook: Rulebook, jobs: Sequence[Job], clauses: Mapping[JobKey, Clause]) -> dict[JobKey, str]:
    """A name for the cause of each hold that is news. The code alone will not do: a site's holds all have one."""
    held = [job for job in jobs if job.status is Status.HELD and not was_asked_for(job)]
    found: dict[JobKey, str] = {}
    for group in group_holds(rulebook, held, clauses, every_wording=True):
        case = Case.of_hold(group[0], clauses.get(group[0].key))
        rule = rulebook.rule_for(case)
        is_known = rule is not None and not rule.catch_all and rule.cause not in _ANY_POLICY
        cause = rule.cause if rule and is_known else hashed(fingerprint(case.line, "figures"))[:12]
        found |= {job.key: f"{job.hold_code}/{job.ad.get('HoldReasonSubCode')}/{cause}" for job in group}
    return found


def _event(kind: str, cause: str, title: str, jobs: Sequence[Job], scan: PoolScan) -> Alert:
    def lead() -> Part:
        return headline(f"{name_by_batch(jobs)} {what_happened(jobs[0].status, len(jobs))}.")

    return Alert(
        *(kind, cause, title, jobs, dict.fromkeys(map(job_tag, jobs), 1)),
        describe=lambda ctx: causes(ctx, jobs, lead()),
        describe_briefly=lambda ctx: causes_at_hand(ctx, scan, jobs, lead()),
    )


def removals(jobs: Sequence[Job], scan: PoolScan) -> Iterator[Alert]:
    removed = [job for job in jobs if removed_by_policy(job) and job.left_at > scan.windows[job.schedd].left_since]
    alike = grouped(removed, lambda job: campaign_tag(job) + fingerprint(job.ad.text("RemoveReason"), "figures"))
    for reason, own in alike.items():
        yield _event("removed", hashed(reason)[:12], f"{name_jobs(own)} removed", own, scan)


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
    return present(ctx, replace(diagnosis, lead=[*lead, *deadline], deadlines=Outlook()))


def causes_at_hand(ctx: Context, scan: PoolScan, jobs: Sequence[Job], *lead: Part, timed: bool = True) -> Message:
    """From the sweep's own ads. Nobody has vetted the fixes, so only those stay whose preview will."""
    is_held = jobs[0].status is Status.HELD
    findings = []
    for group in group_holds(ctx.rulebook, jobs, scan.clauses) if is_held else [jobs]:
        case = (Case.of_hold if is_held else Case.of_removal)(group[0], scan.clauses.get(group[0].key))
        found = ctx.rulebook.explain(case, group)
        findings.append(replace(found, fixes=tuple(fix for fix in found.fixes if fix.change)))
    own = Outlook({job.key: scan.deadlines[job.key] for job in jobs if job.key in scan.deadlines})
    deadline = [note(deadline_sentence(ctx, jobs, own))] if timed else []
    return present(ctx, replace(with_incidents(ctx, Diagnosis(findings)), lead=[*lead, *deadline]))
