"""Charts, drawn for a phone's screen."""

from collections.abc import Mapping, Sequence

from bot.pool.daemons import Daemons
from bot.pool.plot import Plot, ticks
from rules.runs.trend import Reading
from rules.text.units import HOUR, MINUTE, megabytes

_USED, _UNDER_USED, _LIMIT, _ALL = "#1f6fb2", "#e4eef6", "#c0392b", "#808080"


def memory(daemons: Daemons, title: str, readings: Sequence[Reading], request: float | None) -> bytes:
    seconds, used = zip(*readings, strict=True)
    plot = _over_time(f"{title}, in MB", seconds[-1], 1.1 * max(*used, request or 1), "into the run")
    plot.steps(readings, _USED, _UNDER_USED)
    plot.explain(_USED, f"used, at most {megabytes(max(used))}")
    if request:
        plot.level(request, _LIMIT)
        plot.explain(_LIMIT, f"requested, {megabytes(request)}")
    return plot.png()


def progress(
    daemons: Daemons, title: str, done: Sequence[float], failed: Sequence[float], total: int, span: float
) -> bytes:
    plot = _over_time(title, span, 1.05 * max(total, 1), "since submission")
    for ends, word, color in ((done, "done", _USED), (failed, "failed", _LIMIT)):
        if ends:
            plot.steps([*((end, jobs) for jobs, end in enumerate((0, *ends))), (span, len(ends))], color)
            plot.explain(color, f"{len(ends):,} {word}")
    plot.level(total, _ALL)
    plot.explain(_ALL, f"{total:,} jobs in all")
    return plot.png()


def bars(daemons: Daemons, title: str, labels: Sequence[str], series: Mapping[str, Sequence[int]]) -> bytes:
    highest = max(1, *map(sum, zip(*series.values(), strict=True)))
    along = {at + 0.5: labels[at] for at in range(0, len(labels), len(labels) // 9 + 1)}
    plot, tops = Plot(title, (len(labels), 1.1 * highest), along), [0] * len(labels)
    for (name, heights), color in zip(series.items(), (_USED, _LIMIT), strict=True):
        for at, height in enumerate(heights):
            if height:
                plot.box((at + 0.1, tops[at]), (at + 0.9, tops[at] + height), color)
            tops[at] += height
        plot.explain(color, name)
    return plot.png()


def _over_time(title: str, seconds: float, top: float, since: str) -> Plot:
    unit, size = ("hours", HOUR) if seconds > 3 * HOUR else ("minutes", MINUTE)
    end = max(seconds, 1)
    return Plot(title, (end, top), {at * size: label for at, label in ticks(end / size).items()}, f"{unit} {since}")
