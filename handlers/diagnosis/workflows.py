"""What is different for the jobs of a workflow tool."""

import re
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.ports.pool import JobFile
from handlers.lookup import files
from rules.model.finding import Finding
from rules.model.job import Job
from rules.model.usage import Usage
from rules.paste.ranking import is_vague
from rules.policy.clauses import Clause
from rules.reruns.tools import TOOLS, tool_of
from rules.text.units import HOUR, clip

_LOG_OF_A_RULE = re.compile(r"^ +log: ([^\s,]+).{0,500}\(check log file", re.MULTILINE)  # Snakemake's
_LONGEST_LOG = 64_000


def in_its_tools_terms(finding: Finding, clause: Clause | None) -> Finding:
    """The tool writes the submit file, so that is not where its user sets the memory."""
    job, is_fixed = finding.jobs[0], clause and clause.topic == "memory" and not clause.follows_request
    tool = TOOLS.get(tool_of(job)) if finding.cause == "memory-exceeded" and not is_fixed else None
    if not (tool and (more := Usage(job.ad).more_memory)):
        return finding
    return replace(finding, advice=(tool.sizing.format(more), *finding.advice[1:]))


def by_its_own_log(ctx: Context, job: Job, stderr: JobFile, found: list[Finding]) -> list[Finding]:
    """Snakemake's stderr only names the log that has the error."""
    says_little = found and (is_vague(found[0]) or found[0].cause == "program-error")
    if not says_little or not (names := _LOG_OF_A_RULE.findall(stderr.text)):
        return found
    log, name = files.read(ctx, job.changed({"File": names[-1]}), "File", _LONGEST_LOG), clip(names[-1], 200)
    is_this_runs = not log.problem and log.modified <= (job.entered_at or ctx.now) + HOUR
    if is_this_runs and (own := files.findings_of(ctx, log, job)):
        return [replace(own[0], summary=f"{own[0].summary} That is from {name}.")]
    return [replace(found[0], advice=(f"The rule's own log is {name}. Paste its end, and I will read that.",))]
