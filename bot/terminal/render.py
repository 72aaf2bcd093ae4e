"""Messages as terminal text and as JSON."""

import textwrap
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

import click

from handlers.core.reply import Message, Part, aligned
from handlers.present.findings import without_twins
from handlers.send.delivery import shown
from rules.model.finding import Finding
from rules.model.job import Job

_MOST_IDS = 200
_COLOURS = {"stopped": "red", "warning": "yellow", "waiting": "yellow", "running": "blue", "done": "green"}
_STYLES: dict[str, dict[str, Any]] = {"headline": {"bold": True}, "note": {"dim": True}, "code": {"fg": "cyan"}}


def as_text(message: Message, *, styled: bool = False, numbered: bool = False) -> str:
    lines: list[str] = []
    numbers = count(1)
    for section in message.sections():
        for part in (part for part in section.parts if part.text):
            style = _STYLES.get(part.kind, {})
            if part.kind == "headline":
                style = style | {"fg": _COLOURS.get(section.mark or message.mark)}
                lines += [""] if lines else []
            lines.append(click.style(_words(part), **style) if styled else _words(part))
        if numbered and section.buttons:
            lines.append("  ".join(f"[{next(numbers)}] {button.label}" for button in section.buttons))
    return "\n".join(lines)


def _words(part: Part) -> str:
    match part.kind:
        case "quote":
            return textwrap.indent(part.text, "> ")
        case "code":
            return textwrap.indent(part.text, "    ")
        case "table":
            return textwrap.indent(aligned(part), "    ")
        case "link":
            return f"{part.text}: {part.target}"
        case "person":
            return f"{part.target} {part.text}"
        case "file":
            return part.content.decode(errors="replace")
        case _:
            return part.text


def json_answer(text: str, findings: Sequence[Finding]) -> dict[str, Any]:
    return {"text": text, "findings": [_finding(finding) for finding in without_twins(findings)]}


def json_ids(jobs: Sequence[Job]) -> list[str]:
    return [str(job.id) for job in jobs[:_MOST_IDS]]


def _finding(finding: Finding) -> dict[str, Any]:
    safe = partial(shown, owner_only=finding.owner_only)
    return {
        "cause": finding.cause,
        "rule": finding.rule,
        "confidence": finding.confidence,
        "jobs": json_ids(finding.jobs),
        "count": len(finding.jobs) or 1,
        "summary": safe(finding.summary),
        "evidence": [safe(line) for line in finding.evidence],
        "advice": [safe(line) for line in (finding.check, *finding.advice) if line],
        "fixes": [{"label": fix.label, "commands": [safe(line) for line in fix.commands]} for fix in finding.fixes],
    }
