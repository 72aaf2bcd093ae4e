"""What the workflow tools do in place of a submit file and a rerun."""

from typing import NamedTuple

from rules.model.job import Job
from rules.model.workflows import workflow_run
from rules.runs.records import WORKFLOW_RUN


class Tool(NamedTuple):
    name: str
    retrying: str
    sizing: str  # where its jobs' memory is set, with {} for the MB


TOOLS = {
    "snakemake": Tool(
        "Snakemake",
        "Run the same snakemake command again with --rerun-incomplete: it makes only what is missing. "
        "With --retries 2 it tries a failed job again by itself.",
        "Raise the memory to {} MB in the rule's resources, or with --set-resources.",
    ),
    "dask": Tool(
        "dask",
        "These jobs are workers, and dask gives a lost worker's tasks to the others. cluster.adapt() replaces lost "
        "workers, and retries= in client.submit or compute repeats a task that failed.",
        'Make the cluster again with memory="{}MiB".',
    ),
    "law": Tool(
        "law",
        "Run the same law command again: it submits only the branches whose output is missing. "
        "--retries says how often it tries a failed job again by itself.",
        "Set request_memory to {} in the task's htcondor_job_config.",
    ),
}


def tool_of(job: Job) -> str:
    return (job.ad.text(WORKFLOW_RUN) or workflow_run(job.ad)).partition("/")[0]
