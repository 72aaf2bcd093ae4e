"""A submit file's requests against what the same executable has needed before."""

import posixpath
import re

from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from handlers.core.reply import Part, owner_only, text
from rules.campaigns import sizing
from rules.model import usage
from rules.model.job import Value
from rules.paste.submit_file import SubmitFile
from rules.runs.records import OUTCOME, Outcome
from rules.text.units import clip, count

_MOST_RUNS, _FEWEST_RUNS = 200, 3
_RUNS_ANYTHING = re.compile(r"(?:ba|z|t?c)?sh|env|python[\d.]*|perl|java|root|singularity|apptainer")


def against_the_past(ctx: Context, file: SubmitFile) -> list[Part]:
    """Nothing if its requests fit. Only the asker's own jobs count, from the folder that they used last."""
    executable = file.value("executable")
    name = posixpath.basename(executable)
    if not (name and ctx.accounts) or _RUNS_ANYTHING.fullmatch(name):
        return []
    since, well = ctx.now - ctx.settings.history, {OUTCOME: list[Value]([Outcome.SUCCEEDED.value])}
    tallies = ctx.pool.tally_history(Selection(accounts=ctx.accounts, where=well), ["Cmd"], since=since).tallies
    ending = "/" + posixpath.normpath(executable).lstrip("./")
    if not (same := [each for each in tallies if str(each.values["Cmd"]).endswith(ending)]):
        return []
    last = max(same, key=lambda each: each.last)
    selection = Selection(accounts=ctx.accounts, where=well | {"Cmd": [last.values["Cmd"]]})
    jobs = ctx.pool.history(selection, usage.ATTRIBUTES, on=[last.schedd], since=since, limit=_MOST_RUNS).jobs
    requests = {resource: file.request(resource) for resource in ("memory", "disk")}
    used = sizing.spreads(jobs, ctx.now) if len(jobs) >= _FEWEST_RUNS else {}
    sentences = []
    for resource, asked in requests.items():
        if asked and (spread := used.get(resource)):
            for each in sizing.advice(
                {resource: sizing.Spread(resource, asked, spread.values, spread.show)}, [], can_retry=False
            ):
                sentences.append(
                    f"Your last {count(len(jobs), 'good run')} of {clip(name, 60)} used up to"
                    f" {spread.show(spread.at(1))} of {resource}, and this asks for {spread.show(asked)}."
                    f" For the same work: {each.lines[0]}"
                )
    return owner_only(map(text, sentences))
