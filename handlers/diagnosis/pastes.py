"""explain: the cause in whatever was pasted or uploaded."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.reply import Refusal, Reply, note, text
from handlers.diagnosis.analyse import analyse
from handlers.diagnosis.enrich import enriched
from handlers.diagnosis.past_runs import against_the_past
from handlers.diagnosis.pasted_jobs import Live, dask_workers, live_jobs, machines_for
from handlers.language.intent import LONGEST_QUESTION
from handlers.language.job_words import parse, tidy
from handlers.lookup.uploads import Files
from handlers.present.findings import present
from rules.model.finding import Finding
from rules.model.job import Job, JobId
from rules.paste.prose import told_finding
from rules.paste.ranking import is_vague, root_cause_first
from rules.paste.report import Report, report_on

_MOST_WORKED_OUT = 200
_NO_ERROR = (
    "I recognise no batch problem in this. That does not show that all is well. "
    "If a job failed, send me its id or its event log, which says how it ended."
)
_REASON_COMPARED = 120  # characters; evidence is cut beyond them


def explain(
    ctx: Context, message: str, files: Files | None = None, *, use_pool: bool = True, asked: bool = True
) -> Reply | None:
    """None if the message is no paste, but a question or chatter. Raises Refusal if it has only unreadable files.

    A message that is only overheard has not `asked`.
    """
    of_files, unread = (files.report, files.unread) if files else (None, [])
    paste = of_files or ctx.services.texts.read(len(message), report_on, ctx.rulebook, message, asked=asked)
    paste = replace(paste, jobs=_worked_out(ctx, paste.jobs))
    use_pool = use_pool and ctx.may_ask_pool
    of_ads = analyse(ctx, paste.jobs, paste.slots)
    findings, calm = _joined(ctx, of_ads.findings, paste.findings), paste.all_clear
    if not (findings or calm) and (of_files or not use_pool):  # `why` makes more of a typed table, from the pool
        findings, calm = paste.table_findings, paste.table_summary
    if not (findings or calm or paste.jobs) and paste.told and (of_files or not use_pool):
        findings = [paste.told]
    if not (findings or calm or of_files or paste.jobs or (use_pool and asked and paste.clusters and "\n" in message)):
        if unread and not parse(tidy(message[:LONGEST_QUESTION])).jobs.refs:
            raise Refusal(unread[0].text, *unread[1:])
        return None
    lives = _from_pool(ctx, message, paste, findings) if use_pool else []
    findings = _joined(ctx, [finding for live in lives for finding in live.findings], findings)
    diagnosis = enriched(ctx, Diagnosis(findings))
    reply = present(ctx, diagnosis)
    if not (findings or of_ads.remarks):
        nothing = _NO_ERROR if paste.jobs or not (of_files and paste.empty_files) else "The file is empty."
        reply = reply.plus(map(text, [*paste.passed, *(calm or [nothing])]))
    else:
        reply = reply.plus(map(note, paste.passed))
    notes = [*(part for live in lives for part in live.notes), *map(note, paste.caveats), *unread]
    jobs = [job for live in lives for job in live.jobs]
    faults = [finding for finding in diagnosis.findings if finding.cause != "none"]  # some rules explain a healthy line
    return replace(
        reply.plus([*of_ads.remarks, *notes]),
        findings=faults,
        jobs=jobs,
        tells_of_pool=bool(diagnosis.notices) or any(live.asked for live in lives),
    )


def guess_from(ctx: Context, message: str) -> Reply | None:
    """For a report of trouble in words alone, where there is no job to look at."""
    if not (told := told_finding(ctx.rulebook, message)):
        return None
    return replace(present(ctx, Diagnosis([told])), tells_of_pool=False)


def _worked_out(ctx: Context, jobs: list[Job]) -> list[Job]:
    first, others = jobs[:_MOST_WORKED_OUT], jobs[_MOST_WORKED_OUT:]
    ads = ctx.services.texts.worked_out([job.ad for job in first])
    return [replace(job, ad=ad) for job, ad in zip(first, ads, strict=True)] + others


def _joined(ctx: Context, fuller: Sequence[Finding], others: Sequence[Finding]) -> list[Finding]:
    """Where both explain the same thing, the one that rests on the whole ad knows more, and has the buttons."""
    known: dict[JobId, list[tuple[Finding, set[JobId]]]] = {}
    for finding in fuller:
        for job_id in (ids := {job.id for job in finding.jobs}):
            known.setdefault(job_id, []).append((finding, ids))
    rivals = list({id(finding): (finding, ids) for own in known.values() for finding, ids in own}.values())
    new = [
        other
        for other in others
        if not any(_covers(*each, other) for each in (known.get(other.jobs[0].id, ()) if other.jobs else rivals))
        and not (is_vague(other) and other.jobs and all(job.id in known for job in other.jobs))
    ]
    return root_cause_first(ctx.rulebook, [*fuller, *new])


def _covers(finding: Finding, ids: set[JobId], other: Finding) -> bool:
    if any(job.id not in ids for job in other.jobs):
        return False
    ad = finding.jobs[0].ad
    reason = " ".join((ad.text("HoldReason") or ad.text("RemoveReason")).split())[:_REASON_COMPARED]
    return finding.cause == other.cause or bool(reason and other.evidence and reason in other.evidence[0])


def _from_pool(ctx: Context, message: str, paste: Report, findings: Sequence[Finding]) -> list[Live]:
    pasted = [*(job for finding in findings for job in finding.jobs), *paste.jobs]
    return [
        live_jobs(ctx, message, pasted, paste.clusters),
        dask_workers(ctx, findings),
        *(machines_for(ctx, file) for file in paste.submit_files),
        *(Live(notes=said, asked=True) for file in paste.submit_files if (said := against_the_past(ctx, file))),
    ]
