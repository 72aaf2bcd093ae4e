"""stats: how useful each rule has been."""

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.support import Tally
from handlers.core.reply import Reply, headline, note, table, text
from handlers.language.times import period_asked
from handlers.send.delivery import for_staff
from rules.text.units import DAY, duration

_USUAL_PERIOD = 30 * DAY


def stats(ctx: Context, asked: Invocation) -> Reply:
    period = min(period_asked(asked.arguments, _USUAL_PERIOD, "stats 7d"), ctx.settings.retention.messages)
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
