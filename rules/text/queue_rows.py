"""The rows of condor_q's tables."""

import re

_DATE = r"\d\d?/\d\d?\s+\d\d?:\d\d"

_JOB = rf"(?P<cluster>\d{{1,10}})\.(?P<proc>\d{{1,7}})\s+\S+\s+{_DATE}"

# One job, as -nobatch, -hold and condor_history print it.
JOB_ROW = re.compile(rf"\b{_JOB}(?: +(?:\d+\+\d\d:\d\d:\d\d +|(?=X  ))(?P<state>[IRXCH<>S]) )?.*")
# A row of -hold, up to its reason.
HELD_ROW = re.compile(
    rf"^\s*{_JOB}\s+"
    r"(?:(?P<code>\d{1,4})(?:/(?P<subcode>-?\d{1,9}) +| {4,8}(?=\S+ ))"  # the padded column of new versions
    r"|(?=[^\s\d])(?![IRXCH] {2}))"  # not the state in a row of condor_history
)
# One batch, as plain condor_q prints it. `counts` are those done, running, idle, perhaps held, and the total.
BATCH_ROW = re.compile(
    rf"^.*[ \t]{_DATE}(?P<counts>(?:\s+(?:\d{{1,9}}|_)){{4,5}})"
    rf"\s+(?P<cluster>\d{{1,10}})\.\S+(?: \.\.\. (?P<to>\d+)\.\S+)?.*",
    re.MULTILINE,
)


def is_row(line: str) -> bool:
    return bool(JOB_ROW.search(line) or BATCH_ROW.match(line))
