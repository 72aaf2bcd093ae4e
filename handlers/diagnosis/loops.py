"""The cause of a start-and-fail loop."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.ports.pool import PoolError
from handlers.lookup import files
from handlers.lookup.attempts import attempts_of
from rules.model.finding import Finding
from rules.model.job import Ad, Job
from rules.paste.messages import findings_in
from rules.runs import attempts, start_loops

_LONGEST_SHADOW_LOG = 1_000_000


def diagnose_loop(ctx: Context, jobs: Sequence[Job]) -> list[Finding]:
    """What makes the starts fail, where that shows, and then the loop itself. The first job's ad is whole."""
    job = jobs[0]
    public = job.ad.text("VacateReason") or "".join(map(attempts.reason, attempts_of(ctx, job)))
    loop = start_loops.loop_finding(ctx.rulebook, jobs, public)
    logged = start_loops.last_trouble(files.events_in(ctx, files.event_log(ctx, job), job))
    never_ran_with_proxy = bool(job.ad.text("x509userproxy")) and not job.ad.integer("NumJobStarts")
    missing = never_ran_with_proxy and files.is_missing(ctx, job, "x509userproxy")
    for reason, private in ((public, False), (logged, True), (_from_shadow_log(ctx, job), True)):
        for found in findings_in(ctx.rulebook, reason, job) if reason else ():
            # HTCondor 25 reports a proxy that it could not delegate as a broken connection.
            if not (ctx.rulebook.cause(found.cause).loop or (missing and found.cause == "transfer-network")):
                fixes = tuple(fix for fix in found.fixes if not (fix.change and fix.change.then == "release"))
                return [replace(found, jobs=tuple(jobs), fixes=fixes, owner_only=private), replace(loop, advice=())]
        if reason and private and reason != public:
            loop = replace(start_loops.loop_finding(ctx.rulebook, jobs, reason), owner_only=True)
    if never_ran_with_proxy and files.read(ctx, job, "x509userproxy", 0).problem:
        return [ctx.rulebook.finding("idle-loop-proxy", jobs, private=missing, seen_missing=missing), loop]
    return [loop]


def _from_shadow_log(ctx: Context, job: Job) -> str:
    """It is read like a file of the job's, but must belong to HTCondor's own account."""
    if job.is_live and ctx.may_read(job):
        with suppress(PoolError):
            path = ctx.services.inspector.setting(job.schedd, "SHADOW_LOG")
            shadow = replace(job, ad=Ad({"Owner": "condor", "Log": path}))
            return start_loops.shadow_trouble(ctx.pool.read_file(shadow, "Log", _LONGEST_SHADOW_LOG).text, job.id)
    return ""
