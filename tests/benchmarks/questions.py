"""Scores how questions are understood: python -m tests.benchmarks.questions FILE.jsonl [--misses]

Each line has `text` and `intent`, and may have `also_ok` and `follow_up`. An intent is a command's first name,
`general` for any general answer, `person` for the way to the staff, or `none`. Only the choice is scored.
"""

import json
from collections import Counter
from pathlib import Path

import click

from handlers.app.answer import meant_by
from handlers.app.registry import COMMANDS
from handlers.language.intent import Intent, intent_of
from handlers.language.job_words import parse
from handlers.language.suggest import Suggestion
from rules.engine.faq import Entry

TOPIC = "7.0 on schedd default/schedd1"
NAMELESS = {"agree": "thanks", "explain_code": "general", "point_to_confirm": "none"}


def understood_as(text, topic):
    match meant_by(text, parse(topic).jobs.refs, by_staff=True):
        case Intent(command):
            if command.run.__name__ in NAMELESS:
                return NAMELESS[command.run.__name__]
            return "why" if command.run.__name__ == "why" else command.names[0].split()[0]
        case Suggestion(shown):
            return intent_of(shown, COMMANDS).command.names[0]
        case Entry() as entry:
            return "person" if entry.id == "ticket" else "general"
    return "none"


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="List each question that was not right.")
def score(path, misses):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    verdicts = Counter()
    for case in cases:
        taken = understood_as(case["text"], TOPIC if case.get("follow_up") else "")
        right = taken in (case["intent"], *case.get("also_ok", ()))
        verdicts["right" if right else "not understood" if taken == "none" else "misread"] += 1
        if misses and not right:
            click.echo(f"{case['intent']}, taken as {taken}: {case['text']}")
    for outcome in ("right", "not understood", "misread"):
        click.echo(f"{outcome:15} {verdicts[outcome]:4} of {len(cases)}  {verdicts[outcome] / len(cases):6.1%}")


if __name__ == "__main__":
    score()
