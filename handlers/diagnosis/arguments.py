"""Which samples failed: the arguments of those jobs."""

import shlex
from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.reply import Part, code, owner_only, text, unchecked
from handlers.lookup.ads import reread
from rules.model.job import Job
from rules.reruns.arguments import ATTRIBUTES, arguments_of
from rules.runs.exits import went_wrong
from rules.text.secrets import redact
from rules.text.units import clip, count

_MOST_READ, _MOST_SHOWN, _LONGEST_SHOWN = 2000, 10, 200


def arguments_of_failed(ctx: Context, jobs: Sequence[Job]) -> list[Part]:
    """They are not recorded, so this takes a scan of the schedd's history."""
    failed = [job for job in jobs if went_wrong(job) and job.is_live and ctx.may_read(job)]
    failed.sort(key=lambda job: job.key)
    read = [job for job in reread(ctx, failed[:_MOST_READ], ATTRIBUTES) if any(name in job.ad for name in ATTRIBUTES)]
    lines = [f"{job.id}  {redact(shlex.join(own))}" for job in read if (own := arguments_of(job.ad))]
    parts = [text("The arguments of those that failed:" if failed[1:] else "Its arguments:")] * bool(lines)
    if len(lines) > _MOST_SHOWN or any(len(line) > _LONGEST_SHOWN for line in lines):
        parts.append(code(*(clip(line, _LONGEST_SHOWN) for line in lines[:3]), "…"))
        parts.append(Part("file", "failed-arguments.txt", content="\n".join([*lines, ""]).encode()))
    elif lines:
        parts.append(code(*lines))
    if missing := len(failed) - len(read):
        parts.append(unchecked(f"I could not read the arguments of {count(missing, 'failed job')} from the schedd."))
    return owner_only(parts)
