"""What jobs used, in lines that fit a phone's width."""

from collections.abc import Mapping

from handlers.core.context import Context
from handlers.core.reply import Part, folded, note, table
from rules.campaigns.sizing import Spread, enough_cores
from rules.text.units import count

_NO_CPU = 0.02


def figures(ctx: Context, used: Mapping[str, Spread]) -> list[Part]:
    """The full table is behind Details in chat."""
    rows = [
        [each.name, each.show(each.asked) if each.asked else "-", *(each.show(each.at(at)) for at in (0.5, 0.9, 1))]
        for each in used.values()
    ]
    full = table([["", "asked", "median", "90%", "most"], *rows])
    if ctx.in_terminal:
        return [full]
    short = table([[each.name, _range(each)] for each in used.values()], headed=False)
    if all(len(each.values) == 1 for each in used.values()):
        return [short]
    return [short, note("From the median to the largest."), *folded([full])]


def in_a_sentence(spread: Spread, *, have_ended: bool) -> str:
    """To follow the jobs' name."""
    if spread.name != "cores":
        return f"{spread.name} {_range(spread)}"
    cores = spread.asked or 1
    words = f"CPU efficiency {spread.at(0.5) / cores:.0%} of {count(int(cores), 'core')}"
    if have_ended and enough_cores(spread) < cores:
        return f"{words}, so {enough_cores(spread)} would do"
    return f"hardly any CPU. {words}" if spread.at(1) < _NO_CPU and not have_ended else words


def _range(spread: Spread) -> str:
    span = " to ".join(dict.fromkeys(spread.show(spread.at(share)) for share in (0.5, 1)))
    return f"{span} of {spread.show(spread.asked)}" if spread.asked else span
