"""The jobs of a workflow tool are left to it: it would not know of a rerun, and would do the work twice."""

from collections.abc import Sequence

from handlers.changes.rerun.preview import as_finding
from handlers.core.change_request import RerunRequest, order
from handlers.core.context import Context
from handlers.core.reply import Reply, headline, text
from rules.model.edits import MEMORY
from rules.model.finding import Change, Finding
from rules.model.job import Job
from rules.reruns.tools import TOOLS, tool_of


def leave_to_tool(ctx: Context, changes: dict[Job, Change], causes: Sequence[Finding]) -> Reply:
    jobs = list(changes)
    name, retrying, sizing = TOOLS[tool_of(jobs[0])]
    memory = max(change.values.get(MEMORY, 0) for change in changes.values())
    advice = [*([sizing.format(memory)] if memory else []), retrying]
    title = f"{name} submitted {'these jobs' if jobs[1:] else jobs[0].id}, so the rerun must come from {name}."
    finding, wanted = as_finding(ctx, title, jobs, causes, [], advice), RerunRequest([order(jobs, changes[jobs[0]])])
    return Reply([headline(title), *map(text, advice)], findings=[finding], jobs=jobs, previews=wanted)
