"""The tables of condor_q, which give states and no reasons, and the daemons that condor_ce_status lists."""

import re
from collections import Counter

from rules.model.job import JobId, Status
from rules.text.queue_rows import BATCH_ROW, JOB_ROW

BY_CODE_HEAD = "OLDEST_JOB_ID"

_LETTERS = {"I": 1, "R": 2, "X": 3, "C": 4, "H": 5, ">": 6, "<": 2, "S": 7}
_BY_CODE_ROW = re.compile(
    r"^[ \t]*(\S{1,80}) +(\d{1,4}(?:/-?\d{1,9})?) +\d{1,9} +(\d{1,10}\.\d{1,7}) +(\d\d?/\d\d? +\d\d?:\d\d) ",
    re.MULTILINE,
)
_TOTALS = re.compile(r" completed, \d{1,9} removed, (\d{1,9}) idle, (\d{1,9}) running, (\d{1,9}) held")
_BATCH_HEAD = re.compile(r"SUBMITTED +DONE +RUN +IDLE +(HOLD +)?TOTAL")
_CE_LISTING = re.compile(r"condor_ce_status +-any\b.{0,200}?\bMyType +TargetType +Name\b", re.DOTALL)
_CE_DAEMON_ROW = re.compile(r"\b(\w{1,30}) +None +\S")
_CE_DAEMONS = {"Collector": "collector", "DaemonMaster": "master", "Scheduler": "schedd", "Job_Router": "job router"}


def queue_states(text: str) -> tuple[Counter[Status], list[JobId]]:
    """How many jobs the table shows in each state, and the ids of the held ones where it lists them."""
    rows = [
        (JobId(int(row["cluster"]), int(row["proc"])), Status(_LETTERS[row["state"]]))
        for row in JOB_ROW.finditer(text)
        if row["state"]
    ]
    states = Counter(status for _, status in rows)
    if not rows and _BATCH_HEAD.search(text):
        for row in BATCH_ROW.finditer(text):
            figures = [int(cell.replace("_", "0")) for cell in row["counts"].split()[:-1]]
            states.update(
                dict(zip((Status.COMPLETED, Status.RUNNING, Status.IDLE, Status.HELD), figures, strict=False))
            )
    if not states and (totals := _TOTALS.search(text)):
        states.update(dict(zip((Status.IDLE, Status.RUNNING, Status.HELD), map(int, totals.groups()), strict=True)))
    return +states, [job_id for job_id, status in rows if status is Status.HELD]


def with_hold_rows(text: str) -> str:
    """With the rows of condor_q -hold-codes, each of which names its oldest job, as -hold prints them."""
    return _BY_CODE_ROW.sub(r"\3 \1 \4 \2    ", text) if BY_CODE_HEAD in text else text


def ce_daemons_missing(text: str) -> list[str] | None:
    """Those that condor_ce_status -any should list and does not. None if the text has no such listing."""
    if not (head := _CE_LISTING.search(text)):
        return None
    listed = set(_CE_DAEMON_ROW.findall(text, head.end()))
    return [name for kind, name in _CE_DAEMONS.items() if kind not in listed] if listed else None
