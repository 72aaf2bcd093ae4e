"""The clusters that a workflow tool names in its output."""

from collections.abc import Iterable

from rules.paste.passages import EACH_END
from rules.text.patterns import compiled

_MOST = 20
_NAMED = (
    r"(?m)^.*?(?:\bCluster ?ID:? |(?:submitted to|jobs into) cluster "
    r"|(?:external|cluster)[_ ]jobid:? '?(?:\d+_[\da-f-]{36}_)?|\(jobid: \d+, external: )"
    r"(\d{1,10})(?:\.\d+)?\b(?:$|[^_\n].*)"
)
_TROUBLE = r"error|fail|\bheld\b|\bhold|abort|remov|signal|(?:external|cluster)_jobid"
_ANOTHER_SYSTEM = r"slurm|sbatch|\bqsub\b|\bbsub\b"


def named_clusters(texts: Iterable[str]) -> list[int]:
    """The latest first. A tool names every job that it submits, so those that it complains of stand for all."""
    ends = (text[-EACH_END:] for text in texts)
    lines = [
        found
        for text in ends
        if not compiled(_ANOTHER_SYSTEM).search(text)
        for found in compiled(_NAMED).finditer(text)
    ]
    troubled = [found for found in lines if compiled(_TROUBLE).search(found[0])]
    return list(dict.fromkeys(int(found[1]) for found in reversed(troubled or lines)))[:_MOST]
