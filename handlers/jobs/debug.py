"""debug and ssh: how to watch what one job does."""

import re

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Reply, code, headline, note, owner_only, text
from handlers.lookup import files
from handlers.lookup.locate import one_job
from handlers.present.buttons import buttons_for
from rules.expr.shell import commands_for, condor
from rules.model.edits import STREAMS
from rules.model.finding import Change, Fix
from rules.model.job import Job, Status
from rules.model.job_edits import why_not_set


def debug(ctx: Context, asked: Invocation) -> Reply:
    job, notes = one_job(ctx, asked)
    files.require_reader(ctx, job, "arguments and paths")
    site = ctx.rulebook.site
    tools = [f"{job.schedd.tools}_{tool}" for tool in ("tail", "ssh_to_job") if tool not in site.disabled]
    watching = f", or use {' or '.join(tools)}" if tools else ""
    index = f" A new job's $(Process) is 0, so write $(Index) for it, to keep {job.id.proc}." if job.id.proc else ""
    parts = [
        headline(f"To run {job.id} again by itself, with its output streamed:"),
        text(
            "1. Copy its submit file, script and inputs to a new folder. If the script uploads results, point it"
            f" elsewhere.\n2. In the copy, put these lines in place of the queue statement.{index}"
        ),
        *owner_only([code(*_submit_lines(job))]),
        text(
            "3. To see each command of a shell script, put set -x after its first line. Secrets show too.\n"
            f"4. Submit it, and read debug.out and debug.err as they grow{watching}."
        ),
    ]
    if job.status is not Status.HELD or why_not_set(STREAMS, job.ad):
        return Reply([*parts, *notes], jobs=[job])
    change = Change(dict.fromkeys(STREAMS, True), then="release")
    fix = Fix("Stream its output and release", commands_for(change, [job]), change)
    parts += [
        note("Or stream this job's output and release it. It starts over, and may fail as before."),
        code(*fix.commands),
    ]
    return Reply([*parts, *notes], buttons_for(ctx, [fix], [job], "debug"), jobs=[job])


def ssh(ctx: Context, asked: Invocation) -> Reply:
    site = ctx.rulebook.site
    if "ssh_to_job" in site.disabled:
        words = f"condor_ssh_to_job is disabled at {site.name}. Ask me for a job's tail or log, or how to debug it."
        return Reply([text(words)])
    job, notes = one_job(ctx, asked)
    if job.status is not Status.RUNNING:
        return Reply([text(f"{job.id} is {job.status.word}, so there is no worker to log in to."), *notes], jobs=[job])
    words = "Its owner can log in from the submit host. Its output is in _condor_stdout and _condor_stderr there."
    return Reply([text(words), code(condor("ssh_to_job", job.schedd, str(job.id))), *notes], jobs=[job])


def _submit_lines(job: Job) -> list[str]:
    lines = [f"Index = {job.id.proc}"] if job.id.proc else []
    if modern := job.ad.text("Arguments"):
        lines.append('arguments = "' + _as_text(modern).replace('"', '""') + '"')
    elif old := job.ad.text("Args"):
        lines.append("arguments = " + _as_text(old).replace('"', '\\"'))
    streams = ["stream_output = true", "stream_error = true"]
    return [*lines, "output = debug.out", "error = debug.err", "log = debug.log", *streams, "queue 1"]


def _as_text(arguments: str) -> str:
    """On one line, and with nothing that condor_submit would expand."""
    return re.sub(r"[\r\n]", " ", arguments).replace("$", "$(DOLLAR)")
