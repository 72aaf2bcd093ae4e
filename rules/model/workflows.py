"""Which run of a workflow tool submitted a job. None of the tools says so, but each leaves a trace in the ad."""

import posixpath
import re

from rules.model.job import Ad
from rules.text.hashing import hashed

TOOLS = ("snakemake", "dask", "law")
ATTRIBUTES = ("Cmd", "Args", "Arguments", "UserLog", "Iwd", "DaskWorkerName")

_SNAKEMAKE_SCRATCH = re.compile(r"\.snakemake/tmp\.\w+")  # made anew by each run
_SNAKEMAKE_LOG = re.compile(r"/\.snakemake/|/snakemake-rules\.log$")
_DASK_SCHEDULER = re.compile(r"\b(?:tcp|tls|ucx|wss?)://[^\s'\"]+")
_LAW_SCRIPT = re.compile(r"(?:law_job|htcondor_wrapper)\w*\.sh")  # copied into a new folder by each run


def workflow_run(ad: Ad) -> str:
    """As in "snakemake/3fa2c81d09be", and empty for any other job. Arguments go into it only as a hash."""
    program = ad.text("Cmd")
    command = f"{program} {ad.text('Arguments') or ad.text('Args')}"
    if scratch := _SNAKEMAKE_SCRATCH.search(command):
        tool, trace = "snakemake", scratch[0]
    elif "--target-jobs" in command or _SNAKEMAKE_LOG.search(ad.text("UserLog")):
        tool, trace = "snakemake", ad.text("Iwd")  # without a shared file system, the runs in one folder look alike
    elif "DaskWorkerName" in ad or "distributed.cli.dask_" in command:
        scheduler = _DASK_SCHEDULER.search(command)
        tool, trace = "dask", scheduler[0] if scheduler else ad.text("Iwd")
    elif _LAW_SCRIPT.fullmatch(posixpath.basename(program)):
        tool, trace = "law", posixpath.dirname(program)
    else:
        return ""
    return f"{tool}/{hashed(trace)[:12]}"
