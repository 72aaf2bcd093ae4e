"""stats: how useful each rule has been."""

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.support import Tally
from handlers.core.reply import Refusal, Reply, headline, note, table, text
from handlers.language.tokens import tokenise
from handlers.send.delivery import for_staff
from rules.text.units import DAY, duration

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
    tokens = tokenise(words)
    for figure in tokens.of_kind("span", "number")[:1]:
        if figure.text[-1] not in "mM":  # 3m may mean months
            return figure.amount * (DAY if figure.kind == "number" else 1)
    if tokens.of_kind("word", "span", "size", "job", "figure"):
        raise Refusal("For how long? For example: stats 7d")
    return _USUAL_PERIOD
