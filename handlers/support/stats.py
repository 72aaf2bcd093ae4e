"""stats: how useful each rule has been."""

import re

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.support import Tally
from handlers.core.reply import Refusal, Reply, headline, note, table, text
from handlers.send.delivery import for_staff
from rules.text.units import DAY, TIME_UNIT, duration, read_duration

_USUAL_PERIOD = 30 * DAY


def stats(ctx: Context, asked: Invocation) -> Reply:
    period = min(_period(asked.arguments), ctx.settings.retention.messages)
    tallies = {tally.rule: tally for tally in ctx.store.support.answers.tallies(ctx.now - period)}
    outcomes = {rule: verdicts for rule, verdicts in ctx.store.changes.outcomes(ctx.now - period).items() if rule}
    rows = []
    for rule in sorted({*tallies, *outcomes}):
        tally, fates = tallies.get(rule) or Tally(rule, 0, 0, 0), outcomes.get(rule, {})
        ran = f"{fates.get('worked', 0)}/{sum(fates.values())}" if fates else "-"
        rows.append((rule, tally.answered, tally.solved, tally.escalated, ran))
    if not rows:
        return for_staff(ctx, Reply([text(f"I have given no diagnosis in chat in the last {duration(period)}.")]))
    parts = [
        headline(f"Rules in the last {duration(period)}"),
        table([("rule", "answered", "solved", "person", "ran"), *sorted(rows, key=lambda row: -row[1])]),
        note(
            'Solved and person count the askers who pressed "That solved it" and "I need a person". '
            "Ran counts the jobs that worked after the rule's fix, of all that I applied it to and followed."
        ),
    ]
    return for_staff(ctx, Reply(parts))


def _period(words: str) -> float:
    # 3m is not read, since it may mean months.
    if match := re.search(rf"(?<![\d.])\d{{1,5}}(?:\.\d+)?\s*(?![sm])(?:{TIME_UNIT}\b|$)", words.lower()):
        return read_duration(match[0], bare=DAY) or 0
    if re.search(r"\w", words):
        raise Refusal("For how long? For example: stats 7d")
    return _USUAL_PERIOD
