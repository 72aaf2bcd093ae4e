"""Many finished jobs in a moment: copies of a real record, added to a real schedd's history file."""

from tests.kit.recording import ad
from tests.lab.pool import SCHEDD1


def append(lab, base, jobs, schedd=SCHEDD1):
    """`jobs` are the attributes in which each differs from the ad `base`. All set ClusterId and ProcId."""
    path, shared = lab.folder / ("spool" if schedd == SCHEDD1 else "spool2") / "history", {}
    with path.open("ab", buffering=0) as file:
        for job in jobs:
            if (names := tuple(job)) not in shared:
                shared[names] = ad(base, **dict.fromkeys(names))
            banner = f"*** Offset = {file.tell()} ClusterId = {job['ClusterId']} ProcId = {job['ProcId']}"
            banner += f' Owner = "{job.get("Owner", "alice")}" CompletionDate = {job.get("CompletionDate", 0)}'
            file.write(f"{shared[names]}\n{ad(**job)}\n{banner}\n".lstrip().encode())


def ended(job_id, at, ran=600):
    cluster, proc = job_id
    times = dict.fromkeys(("EnteredCurrentStatus", "JobFinishedHookDone", "CompletionDate"), int(at))
    starts = dict.fromkeys(("JobCurrentStartDate", "JobCurrentStartExecutingDate"), int(at - ran))
    return {"ClusterId": cluster, "ProcId": proc, **times, **starts}
