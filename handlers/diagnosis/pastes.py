"""explain: the cause in whatever was pasted or uploaded."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.reply import Refusal, Reply, note, text
from handlers.diagnosis.analyse import analyse
from handlers.diagnosis.enrich import enriched
from handlers.diagnosis.pasted_jobs import Live, live_jobs, machines_for
from handlers.language.intent import LONGEST_QUESTION
from handlers.language.job_words import parse, tidy
from handlers.lookup.uploads import Files
from handlers.present.findings import present
from rules.model.finding import Finding
from rules.model.job import Job
from rules.paste.ranking import is_vague, root_cause_first
from rules.paste.report import Report, report_on

_MOST_WORKED_OUT = 200
_REASON_COMPARED = 120  # characters; evidence is cut beyond them


def explain(ctx: Context, message: str, files: Files | None = None, *, use_pool: bool = True) -> Reply | None:
    """None if the message is no paste, but a question or chatter. Raises Refusal if it has only unreadable files."""
    of_files, unread = (files.report, files.unread) if files else (None, [])
    paste = of_files or ctx.services.texts.read(len(message), report_on, ctx.rulebook, message)
    paste = replace(paste, jobs=_worked_out(ctx, paste.jobs))
    use_pool = use_pool and ctx.may_ask_pool
    of_ads = analyse(ctx, paste.jobs, paste.slots)
    findings, calm = _joined(ctx, of_ads.findings, paste.findings), paste.all_clear
    if not (findings or calm) and (of_files or not use_pool):  # `why` makes more of a typed table, from the pool
        findings, calm = paste.table_findings, paste.table_summary
    if not (findings or calm or of_files or paste.jobs):
        if unread and not parse(tidy(message[:LONGEST_QUESTION])).jobs.refs:
            raise Refusal(unread[0].text, *unread[1:])
        return None
    lives = _from_pool(ctx, message, paste, findings) if use_pool else []
    findings = _joined(ctx, [finding for live in lives for finding in live.findings], findings)
    diagnosis = enriched(ctx, Diagnosis(findings))
    reply = present(ctx, diagnosis)
    if not (findings or of_ads.remarks):
        nothing = "I recognise no batch problem in this. That does not show that all is well."
        reply = reply.plus(
            map(text, calm or [nothing if paste.jobs or not paste.empty_files else "The file is empty."])
        )
    notes = [*(part for live in lives for part in live.notes), *map(note, paste.caveats), *unread]
    jobs = [job for live in lives for job in live.jobs]
    faults = [finding for finding in diagnosis.findings if finding.cause != "none"]  # some rules explain a healthy line
    return replace(
        reply.plus([*of_ads.remarks, *notes]),
        findings=faults,
        jobs=jobs,
        tells_of_pool=bool(diagnosis.notices) or any(live.asked for live in lives),
    )


def _worked_out(ctx: Context, jobs: list[Job]) -> list[Job]:
    first, others = jobs[:_MOST_WORKED_OUT], jobs[_MOST_WORKED_OUT:]
    ads = ctx.services.texts.worked_out([job.ad for job in first])
    return [replace(job, ad=ad) for job, ad in zip(first, ads, strict=True)] + others


def _joined(ctx: Context, fuller: Sequence[Finding], others: Sequence[Finding]) -> list[Finding]:
    """Where both explain the same thing, the one that rests on the whole ad knows more, and has the buttons."""
    known = {job.id for finding in fuller for job in finding.jobs}
    new = [
        other
        for other in others
        if not any(_covers(finding, other) for finding in fuller)
        and not (is_vague(other) and other.jobs and known.issuperset(job.id for job in other.jobs))
    ]
    return root_cause_first(ctx.rulebook, [*fuller, *new])


def _covers(finding: Finding, other: Finding) -> bool:
    if not finding.jobs or {job.id for job in other.jobs} - {job.id for job in finding.jobs}:
        return False
    ad = finding.jobs[0].ad
    reason = " ".join((ad.text("HoldReason") or ad.text("RemoveReason")).split())[:_REASON_COMPARED]
    return finding.cause == other.cause or bool(reason and other.evidence and reason in other.evidence[0])


def _from_pool(ctx: Context, message: str, paste: Report, findings: Sequence[Finding]) -> list[Live]:
    pasted = [*(job for finding in findings for job in finding.jobs), *paste.jobs]
    return [live_jobs(ctx, message, pasted), *(machines_for(ctx, file) for file in paste.submit_files)]
