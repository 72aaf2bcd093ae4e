"""Changes as the shell commands that a person would type."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from rules.expr.requirements import after_change
from rules.model import job_edits
from rules.model.edits import REQUIREMENTS
from rules.model.finding import Change
from rules.model.job import NO_SCHEDD, Job, JobId, Schedd, Value, by_schedd, literal, present_in
from rules.model.sorting import each_run, grouped

_FEW_IDS = 8
_MOST_TERMS = 4
_IDS_PER_COMMAND = 4000
_TOOLS = {"release": "release", "hold": "hold", "remove": "rm", "vacate": "vacate_job"}


def condor(tool: str, schedd: Schedd, *arguments: str) -> str:
    """`condor("q", schedd, "7.0")` is condor_q, aimed at that schedd."""
    name = ["-name", schedd.name] if schedd.name else []
    pool = ["-pool", schedd.collector] if schedd.collector else []
    return shlex.join([f"{schedd.tools}_{tool}", *name, *pool, *arguments])


def commands_for(change: Change, jobs: Sequence[Job]) -> tuple[str, ...]:
    """Commands that touch exactly these jobs. With no job known, they name a placeholder."""
    if not jobs:
        return tuple(_lines(NO_SCHEDD, selectors([]), _edits(change.values, change.requirements), change.then))
    lines: list[str] = []
    for schedd, own in by_schedd(jobs).items():
        for edits, ids in _by_edits(change, own).items():
            lines += commands(schedd, ids, dict(edits), change.then)
    return tuple(lines)


def commands(
    schedd: Schedd, ids: Sequence[JobId], edits: Mapping[str, str], act: str | None, why: str = ""
) -> list[str]:
    """`edits` are ClassAd text."""
    return _lines(schedd, selectors(ids), edits, act, why)


def _by_edits(change: Change, jobs: list[Job]) -> dict[tuple[tuple[str, str], ...], list[JobId]]:
    edits_requirements = bool(change.requirements or change.drop_clause or change.add_clause)
    names = [*job_edits.attributes_read(change.values), *([REQUIREMENTS] if edits_requirements else [])]
    groups: dict[tuple[tuple[str, str], ...], list[JobId]] = {}
    for alike in _alike(jobs, names if change.values or edits_requirements else []):
        ad = alike[0].ad
        current = ad.stored(REQUIREMENTS) or ""
        if edits_requirements and not (current or change.requirements):
            raise ValueError("editing a clause needs the job's Requirements")
        requirements = after_change(current, change) if edits_requirements else ""
        edits = _edits(job_edits.for_job(change.values, ad), requirements)
        groups.setdefault(tuple(edits.items()), []).extend([job.id for job in alike])
    return groups


def _alike(jobs: list[Job], names: Sequence[str]) -> Iterable[list[Job]]:
    """Most jobs have none of these attributes, which is quick to see."""
    present = present_in(jobs, *names) if names else []
    return grouped(jobs, lambda job: tuple(map(job.ad.stored, present))).values() if present else [jobs]


def _edits(values: Mapping[str, Value], requirements: str) -> dict[str, str]:
    return {name: literal(value) for name, value in values.items()} | (
        {REQUIREMENTS: requirements} if requirements else {}
    )


def selectors(ids: Sequence[JobId]) -> list[str]:
    """For each command that it takes, the quoted words that select its share of the jobs.

    A constraint blocks the schedd for as long as it takes to try it on the whole queue, so only a short one is used.
    """
    ids = sorted(ids)
    runs = list(islice(each_run(ids), _MOST_TERMS + 1)) if len(ids) > _FEW_IDS else []
    if 0 < len(runs) <= _MOST_TERMS and not any(job.is_factory for job in ids):
        terms = (
            f"ClusterId == {cluster} && "
            + (f"ProcId == {first}" if first == last else f"ProcId >= {first} && ProcId <= {last}")
            for cluster, first, last in runs
        )
        return [shlex.join(["-constraint", " || ".join(terms)])]
    words = [f"{cluster}.{proc}" if proc >= 0 else str(cluster) for cluster, proc in ids]
    shares = (words[start : start + _IDS_PER_COMMAND] for start in range(0, len(words), _IDS_PER_COMMAND))
    return list(map(" ".join, shares)) or ["JOB_ID"]


def _lines(schedd: Schedd, selectors: list[str], edits: Mapping[str, str], act: str | None, why: str = "") -> list[str]:
    words = [word for edit in edits.items() for word in edit]
    reason = ["-reason", why] if why else []
    return [
        *(f"{condor('qedit', schedd)} {selector} {shlex.join(words)}" for selector in selectors if words),
        *(f"{condor(_TOOLS[act], schedd, *reason)} {selector}" for selector in selectors if act),
    ]
