"""The jobs of a workflow tool are left to it: it would not know of a rerun, and would do the work twice."""

from collections.abc import Sequence

from handlers.changes.rerun.preview import as_finding
from handlers.core.context import Context
from handlers.core.reply import Reply, headline, text
from rules.model.edits import MEMORY
from rules.model.finding import Change, Finding
from rules.model.job import Job
from rules.model.workflows import workflow_run
from rules.runs.records import WORKFLOW_RUN

# Each tool's name, how it tries again, and where its jobs' memory is set.
_TOOLS = {
    "snakemake": (
        "Snakemake",
        "Run the same snakemake command again with --rerun-incomplete: it makes only what is missing. "
        "With --retries 2 it tries a failed job again by itself.",
        "Raise the memory to {} MB in the rule's resources, or with --set-resources.",
    ),
    "dask": (
        "dask",
        "These jobs are workers, and dask gives a lost worker's tasks to the others. cluster.adapt() replaces lost "
        "workers, and retries= in client.submit or compute repeats a task that failed.",
        'Make the cluster again with memory="{}MiB".',
    ),
    "law": (
        "law",
        "Run the same law command again: it submits only the branches whose output is missing. "
        "--retries says how often it tries a failed job again by itself.",
        "Set request_memory to {} in the task's htcondor_job_config.",
    ),
}


def tool_of(job: Job) -> str:
    return (job.ad.text(WORKFLOW_RUN) or workflow_run(job.ad)).partition("/")[0]


def leave_to_tool(ctx: Context, changes: dict[Job, Change], causes: Sequence[Finding]) -> Reply:
    jobs = list(changes)
    name, retrying, sizing = _TOOLS[tool_of(jobs[0])]
    memory = max(change.values.get(MEMORY, 0) for change in changes.values())
    advice = [*([sizing.format(memory)] if memory else []), retrying]
    title = f"{name} submitted {'these jobs' if jobs[1:] else jobs[0].id}, so the rerun must come from {name}."
    return Reply(
        [headline(title), *map(text, advice)], findings=[as_finding(ctx, title, jobs, causes, [], advice)], jobs=jobs
    )
