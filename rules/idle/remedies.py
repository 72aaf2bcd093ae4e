"""Remedies for an idle job, as fixes that a person can read and type."""

import re
from collections.abc import Sequence

from rules.expr.expressions import without_scopes
from rules.expr.shell import commands_for
from rules.idle.matching import Remedy
from rules.model.finding import Fix
from rules.model.job import Job, Value, literal
from rules.text.units import clip, count, kibibytes, listing, megabytes

_LONGEST_CLAUSE = 200
_RESOURCE = re.compile(r"(?:request|total(?:slot)?)?(memory|disk|cpus|gpus)", re.IGNORECASE)


def resource_in(name: str) -> str:
    """For Memory, RequestMemory and the like it is "memory", and for what is no resource nothing."""
    return match[1].lower() if (match := _RESOURCE.fullmatch(name)) else ""


def figure(name: str, value: Value) -> str:
    """An attribute's value, in its unit."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return clip(literal(value), 80)
    match resource_in(name):
        case "memory":
            return megabytes(value)
        case "disk":
            return kibibytes(value)
        case "cpus" | "gpus" as unit:
            return count(int(value), unit[:-1].upper())
    return literal(value)


def amount(name: str, value: Value) -> str:
    """As in "asks for 2,048 MB of memory"."""
    resource = resource_in(name)
    return figure(name, value) + (f" of {resource}" if resource in ("memory", "disk") else "")


def shown(clause: str) -> str:
    return clip(without_scopes(clause), _LONGEST_CLAUSE)


def action(remedy: Remedy) -> str:
    steps = [f"ask for {amount(name, value)}" for name, value in remedy.change.values.items()]
    for before, after in remedy.rewrites:
        if before == "false":
            steps.append("require only its memory, disk and CPUs" if after else "take false out of its Requirements")
        else:
            steps.append(f"require {shown(after)}" if after else f"drop {shown(before)}")
    return listing(steps)


def submit_lines(remedy: Remedy) -> list[str]:
    """For the next submission, where the change is one of requests."""
    return [
        f"request_{resource_in(name)} = {f'{value // 1024}MB' if resource_in(name) == 'disk' else value}"
        for name, value in remedy.change.values.items()
    ]


def fix_for(remedy: Remedy, jobs: Sequence[Job]) -> Fix:
    words = action(remedy)
    return Fix(words[0].upper() + words[1:], commands_for(remedy.change, jobs), remedy.change)
