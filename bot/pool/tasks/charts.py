"""Charts, drawn for a phone's screen."""

import io
from collections.abc import Mapping, Sequence
from contextlib import chdir
from typing import TYPE_CHECKING

from bot.pool.daemons import Daemons
from rules.runs.trend import Reading
from rules.text.units import HOUR, MINUTE, megabytes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_USED, _LIMIT = "#1f6fb2", "#c0392b"


def memory(daemons: Daemons, title: str, readings: Sequence[Reading], request: float | None) -> bytes:
    seconds, used = zip(*readings, strict=True)
    unit, size = _unit(seconds[-1])
    times = [each / size for each in seconds]
    figure, axes = _figure()
    axes.step(times, used, where="post", color=_USED, linewidth=2, label=f"used, at most {megabytes(max(used))}")
    axes.fill_between(times, used, step="post", color=_USED, alpha=0.12)
    if request:
        axes.axhline(request, color=_LIMIT, linestyle="--", label=f"requested, {megabytes(request)}")
    axes.set(xlabel=f"{unit} into the run", ylabel="MB", xlim=(0, None), ylim=(0, 1.3 * max(*used, request or 1)))
    return _drawn(figure, axes, title)


def progress(
    daemons: Daemons, title: str, done: Sequence[float], failed: Sequence[float], total: int, span: float
) -> bytes:
    unit, size = _unit(span)
    figure, axes = _figure()
    for ends, word, color in ((done, "done", _USED), (failed, "failed", _LIMIT)):
        if ends:
            times, counts = [each / size for each in (0, *ends, span)], [*range(len(ends) + 1), len(ends)]
            axes.step(times, counts, where="post", color=color, linewidth=2, label=f"{len(ends):,} {word}")
    axes.axhline(total, color="gray", linestyle="--", label=f"{total:,} in all")
    axes.set(xlabel=f"{unit} since submission", ylabel="jobs", xlim=(0, None), ylim=(0, 1.2 * total))
    return _drawn(figure, axes, title)


def bars(daemons: Daemons, title: str, labels: Sequence[str], series: Mapping[str, Sequence[int]]) -> bytes:
    figure, axes = _figure()
    tops = [0] * len(labels)
    for (name, heights), color in zip(series.items(), (_USED, _LIMIT), strict=True):
        axes.bar(range(len(labels)), heights, bottom=tops, color=color, label=name)
        tops = [top + height for top, height in zip(tops, heights, strict=True)]
    step = len(labels) // 9 + 1
    axes.set_xticks(range(0, len(labels), step), labels[::step])
    axes.set_ylim(0, 1.3 * max(*tops, 1))
    axes.locator_params(axis="y", integer=True)
    return _drawn(figure, axes, title)


def _unit(seconds: float) -> tuple[str, int]:
    return ("hours", HOUR) if seconds > 3 * HOUR else ("minutes", MINUTE)


def _figure() -> "tuple[Figure, Axes]":
    with chdir("/"):  # it would obey a matplotlibrc in the current folder
        from matplotlib.figure import Figure  # a second and 40 MB, which most workers never need

    figure = Figure(figsize=(6, 3.4), dpi=140, layout="constrained")
    return figure, figure.subplots()


def _drawn(figure: "Figure", axes: "Axes", title: str) -> bytes:
    axes.set_title(title, loc="left", fontweight="bold", parse_math=False)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    axes.legend(loc="upper left", frameon=False, ncols=3)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
