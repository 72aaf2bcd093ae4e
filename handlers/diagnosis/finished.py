"""Jobs that ran to their end, well or badly."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.ports.pool import FileProblem, JobFile
from handlers.core.reply import Part, folded, headline, note, owner_only, quote, text
from handlers.diagnosis.dag_verdicts import failures_beside_jobs
from handlers.diagnosis.workflows import by_its_own_log
from handlers.lookup import files
from handlers.lookup.ads import in_full, whole
from handlers.present.jobs import name_jobs, now_for
from rules.model.finding import Finding
from rules.model.job import Job
from rules.model.sorting import grouped
from rules.model.usage import Usage, hungriest
from rules.paste.ranking import is_vague
from rules.runs import exits, progress, shared_files, start_loops
from rules.text.units import HOUR, clip, duration, megabytes

_MOST_READ = 8  # of the jobs that ended in one way
_MOST_WAYS_READ = 4
_LONGEST_STDERR = 64_000
_LINES_QUOTED = 4
_EXCEPTION = re.compile(r"\b\w+(?:Error|Exception)\b")  # where all jobs are read, each kind is told apart


def examine_finished(ctx: Context, jobs: Sequence[Job]) -> Diagnosis:
    ways = grouped(sorted(jobs, key=lambda job: job.id), exits.way_of_ending)
    well = ways.pop((None, False), [])
    diagnosis = Diagnosis()
    for rank, failed in enumerate(sorted(ways.values(), key=len, reverse=True)):
        found = _with_stderr(ctx, failed) if rank < _MOST_WAYS_READ else Diagnosis([_by_exit(ctx, failed)])
        diagnosis += replace(found, remarks=()) if diagnosis.remarks else found  # one stderr fills a phone's screen
    findings = _joined(diagnosis.findings)
    if len(jobs) == 1 and well:
        well = in_full(ctx, well)  # a listing does not name its stderr
        findings += _hidden_crash(ctx, well[0])
        findings += failures_beside_jobs(ctx, well[0]) if "DAGManJobId" in well[0].ad else []
    fine = _went_well(ctx, well, advises=not findings) if well else []
    return Diagnosis(findings, [*folded(diagnosis.remarks, "crowded"), *fine])


def overwritten(ctx: Context, jobs: Sequence[Job], *, are_read: bool = False) -> list[Part]:
    """Two jobs stand for the largest cluster. Unless they `are_read`, the names of their files are looked up."""
    clusters = grouped(jobs, lambda job: (job.schedd, job.id.cluster)).values()
    pair = max(clusters, key=len, default=[])[:2]
    if len(pair) < 2 or not (pair[0].is_live and ctx.may_read(pair[0])):
        return []
    shared = shared_files.shared_streams(*(pair if are_read else in_full(ctx, pair)))
    return owner_only([note(shared_files.overwriting(ctx.rulebook, shared))]) if shared else []


def _hidden_crash(ctx: Context, job: Job) -> list[Finding]:
    """A script can exit with 0 after its program has died."""
    if not (job.is_live and ctx.may_read(job)):
        return []
    found = files.findings_of(ctx, _stderr(ctx, job), job)[:1]
    return [replace(_if_shared(job, each), owner_only=True) for each in found if not is_vague(each)]


def _stderr(ctx: Context, job: Job) -> JobFile:
    stderr = files.read(ctx, job, "Err", _LONGEST_STDERR)
    is_a_later_jobs = stderr.modified > (job.entered_at or ctx.now) + HOUR
    return replace(stderr, text="", problem=FileProblem.REWRITTEN) if is_a_later_jobs else stderr


def examine_reruns(ctx: Context, jobs: Sequence[Job]) -> Diagnosis:
    """For queued jobs that fail and run again: why they fail, and then the loop."""
    if not jobs:
        return Diagnosis()
    failures = examine_finished(ctx, jobs)
    causes = [finding for finding in failures.findings if finding.cause != "job-failed"]  # the loop gives the code
    loop = start_loops.rerun_finding(ctx.rulebook, [whole(ctx, jobs[0]), *jobs[1:]])
    return replace(failures, findings=[*causes, loop])


def _joined(findings: Sequence[Finding]) -> list[Finding]:
    """One error in stderr can end jobs with different exit codes."""
    alike: dict[object, Finding] = {}
    for finding in findings:
        known = alike.get(key := (finding.rule, finding.summary))
        alike[key] = replace(known, jobs=(*known.jobs, *finding.jobs)) if known else finding
    return list(alike.values())


def _by_exit(ctx: Context, jobs: Sequence[Job]) -> Finding:
    finding = exits.exit_finding(ctx.rulebook, *exits.outcome(jobs[0].ad) or (None, None), jobs)
    return replace(finding, evidence=(*finding.evidence, *_proxy_remark(jobs[0])))


def _with_stderr(ctx: Context, jobs: Sequence[Job]) -> Diagnosis:
    """A sample is read. If all of it has one cause, the other jobs probably share it."""
    sample = in_full(ctx, [job for job in jobs[:: -(-len(jobs) // _MOST_READ)] if ctx.may_read(job)])
    causes: dict[object, Finding] = {}
    remarks: list[Part] = []
    for job in sample:
        stderr = _stderr(ctx, job)
        if found := by_its_own_log(ctx, job, stderr, files.findings_of(ctx, stderr, job)):
            kind = found[0].cause, *_EXCEPTION.findall(found[0].summary)[: len(sample) == len(jobs)]
            known = causes.get(kind) or _if_shared(job, replace(found[0], jobs=()))
            causes[kind] = replace(known, jobs=(*known.jobs, job), owner_only=True)
        elif not remarks:
            remarks = _unexplained(job, stderr.text, stderr.problem)
    findings = list(causes.values())
    if len(findings) == 1 and len(findings[0].jobs) == len(sample) < len(jobs):
        read = {job.key for job in sample}
        everyone = (*findings[0].jobs, *(job for job in jobs if job.key not in read))
        evidence = (*findings[0].evidence, f"I read the stderr of {len(sample)} of the {len(jobs):,}, and all say so.")
        findings = [replace(findings[0], jobs=everyone, evidence=evidence)]
    explained = {job.key for finding in findings for job in finding.jobs}
    if rest := [job for job in jobs if job.key not in explained]:
        findings.append(_by_exit(ctx, rest))
    if not sample:
        remarks = [note("Its stderr may say more. I read that only for the job's owner and the staff.")]
    return Diagnosis(findings, remarks)


def _may_share_stderr(job: Job) -> bool:
    """Jobs that write to one stderr file overwrite each other's."""
    path = posixpath.join(job.ad.text("Iwd"), job.ad.text("Err"))
    is_numbered = re.search(r"\d", posixpath.basename(path)) or re.search(rf"(?<!\d)0*{job.id.proc}/", path)
    return (job.ad.integer("TotalSubmitProcs") or 1) > 1 and not is_numbered


def _if_shared(job: Job, finding: Finding) -> Finding:
    if not _may_share_stderr(job):
        return finding
    check = "If the jobs of its cluster share that stderr file, the error may be another's: put $(Process) in its name."
    return replace(finding, confidence="likely" if finding.confidence == "sure" else finding.confidence, check=check)


def _unexplained(job: Job, stderr: str, problem: FileProblem | None) -> list[Part]:
    if job.ad.text("Err") in ("", "/dev/null"):
        remedy = "To see why it fails, add error = job.err above queue and run it again."
        return [note(f"The stderr of {job.id} was not kept. {remedy}")]
    if problem:
        return [note(f"The stderr of {job.id} {problem}. Paste its end, and I will read that.")]
    if not (lines := [clip(line, 200) for line in stderr.splitlines() if line.strip()]):
        doubt = ", but another job of its cluster may have overwritten it: put $(Process) in its name"
        return owner_only([note(f"The stderr of {job.id} is empty{doubt * _may_share_stderr(job)}.")])
    return owner_only([text(f"The stderr of {job.id} ends with:"), quote("\n".join(lines[-_LINES_QUOTED:]))])


def _proxy_remark(job: Job) -> list[str]:
    before = progress.proxy_ran_out(job.ad, job.entered_at)
    words = f"The proxy on its record expired {duration(before or 0)} before it ended, which stops use of grid storage."
    return [words] if before else []


def _went_well(ctx: Context, jobs: Sequence[Job], *, advises: bool) -> list[Part]:
    ads = [job.ad for job in (jobs[0], *hungriest(jobs))]
    advice = text(progress.next_requests(ads) if advises else "")
    if len(jobs) > 1:
        peak, asked = max((usage.memory or 0, usage.memory_request or 0) for usage in map(Usage, ads))
        use = f" The largest used {megabytes(peak)} of its {megabytes(asked)}." if peak and asked else ""
        return folded([text(f"{name_jobs(jobs)} finished without an error.{use}"), advice], "crowded")
    [job] = in_full(ctx, jobs)
    now, exit_code = now_for(ctx, job), job.ad.integer("ExitCode")
    seconds = progress.run_time(job, now)
    words = f"{job.id} finished {duration(now - (job.ad.number('EnteredCurrentStatus') or now))} ago"
    words += " and left no exit code" if exit_code is None else f" with exit code {exit_code}"
    words += "." if seconds is None else f", after running for {duration(seconds)}."
    parts = [headline(words), text(progress.use_against_request(job.ad, seconds)), advice]
    parts += map(text, _proxy_remark(job))
    if job.in_queue:
        parts.append(text("It is still in the queue. If it was spooled, fetch its output with condor_transfer_data."))
    elif (job.ad.flag("StreamOut") or job.ad.text("ShouldTransferFiles") == "NO") and files.is_missing(ctx, job, "Out"):
        lost = (
            f"Its output file {job.ad.text('Out')} is not there. It was written in place, so if it was deleted while"
            " the job ran, it is lost without any error, and the job must run again."
        )
        parts += owner_only([text(lost)])
    return parts
