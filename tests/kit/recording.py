"""Recorded pools made for one test."""

import re
from pathlib import Path

import yaml

from rules.model.job import literal

CAPTURES = Path(__file__).parents[1] / "captures"
NOW = 1_798_200_000  # a little after the captures were made


class Expr(str):
    """An attribute's value as ClassAd text."""


def ad(base="", **attributes):
    """Long-form text: `base` with these attributes set, or dropped where the value is None."""
    names = {name.lower() for name in attributes}
    lines = [line for line in base.splitlines() if line.strip() and line.split()[0].lower() not in names]
    lines += [
        f"{name} = {value if isinstance(value, Expr) else literal(value)}"
        for name, value in attributes.items()
        if value is not None
    ]
    return "\n".join(lines)


def capture(name, **attributes):
    """One ad from a real pool, such as capture("proxy-missing/job.ad")."""
    return ad((CAPTURES / name).read_text(), **attributes)


def captures(name):
    return [block for block in re.split(r"\n\s*\n", (CAPTURES / name).read_text()) if block.strip()]


def job(job_id, status=5, owner="alice", **attributes):
    cluster, proc = map(int, job_id.split("."))
    identity = {"ClusterId": cluster, "ProcId": proc, "JobStatus": status, "Owner": owner, "User": f"{owner}@lab.test"}
    usual = {"JobUniverse": 5, "QDate": NOW - 7200, "EnteredCurrentStatus": NOW - 3600, "Iwd": f"/home/{owner}"}
    return ad(**identity | usual | attributes)


def record(folder, queue=(), history=(), *, slots=(), config=None, files=None, schedd="schedd1@lab"):
    """Writes one schedd of a recording; call it again for another. `files` maps the jobs' paths to their text."""
    (folder / schedd).mkdir(parents=True, exist_ok=True)
    (folder / schedd / "queue.ads").write_text("\n\n".join(queue))
    (folder / schedd / "history.ads").write_text("\n\n".join(history))
    (folder / schedd / "config.yaml").write_text(yaml.safe_dump({"UID_DOMAIN": "lab.test", **(config or {})}))
    with (folder / "collector.ads").open("a") as collector:
        collector.write("\n\n".join([ad(MyType="Scheduler", Name=schedd, MyAddress=schedd), *slots, ""]))
    for path, text in (files or {}).items():
        target = folder / "files" / path.lstrip("/")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text)
    return folder
