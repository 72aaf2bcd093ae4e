"""Scores explain on a set of labelled messages: python -m tests.benchmarks.score FILE.jsonl [--misses]

Each line has `cause`, and `text` or else `file` and perhaps `with`, which are paths from the set's folder. It may have
`id` and `also_ok`. Only the text or the files are shown to the bot.
The cause `none` is right when there is no finding. Any other is right when the first finding has it, or one
of `also_ok`. A first finding of another cause is confidently wrong unless it is a guess or `unknown`.
"""

import json
from collections import Counter
from functools import partial
from pathlib import Path

import click

from bot.terminal.session import terminal_services
from handlers.core.request import Person, Upload
from handlers.core.settings import Settings
from handlers.diagnosis.pastes import explain
from handlers.lookup.uploads import read_files


def verdict(case, finding):
    cause = finding.cause if finding else "none"
    if cause in (case["cause"], *case.get("also_ok", ())):
        return "right"
    if cause in ("none", "unknown"):
        return "unexplained"
    return "wrong guess" if finding.confidence == "guess" else "confidently wrong"


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="List each message that was not right.")
def score(path, misses):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    verdicts, silent = Counter(), 0
    with terminal_services(Settings()) as services:
        ctx = services.context(Person("terminal:scorer"))
        for number, case in enumerate(cases, 1):
            contents = [(path.parent / case[key]).read_bytes() for key in ("file", "with") if key in case]
            uploads = [Upload("file", len(content), partial(bytes, content)) for content in contents]
            files = read_files(services, "", uploads) if uploads else None
            reply = explain(ctx, case.get("text", ""), files, use_pool=False)
            finding = reply.findings[0] if reply and reply.findings else None
            verdicts[outcome := verdict(case, finding)] += 1
            silent += case["cause"] == "none" and finding is None
            if misses and outcome != "right":
                said = f"{finding.cause} by {finding.rule}" if finding else "nothing"
                shown = (case.get("text") or case["file"])[:200]
                click.echo(f"{case.get('id', number)} {outcome}: {case['cause']}, said {said}: {shown!r}")
    for outcome in ("right", "unexplained", "wrong guess", "confidently wrong"):
        click.echo(f"{outcome:18} {verdicts[outcome]:4} of {len(cases)}  {verdicts[outcome] / len(cases):6.1%}")
    click.echo(f"{'silent on none':18} {silent:4} of {sum(case['cause'] == 'none' for case in cases)}")


if __name__ == "__main__":
    score()
