"""Charts, drawn for a phone's screen."""

import io
from collections.abc import Sequence
from contextlib import chdir

from bot.pool.daemons import Daemons
from rules.runs.trend import Reading
from rules.text.units import HOUR, MINUTE, megabytes

_USED, _LIMIT = "#1f6fb2", "#c0392b"


def memory(daemons: Daemons, title: str, readings: Sequence[Reading], request: float | None) -> bytes:
    with chdir("/"):  # it would obey a matplotlibrc in the current folder
        from matplotlib.figure import Figure  # a second and 40 MB, which most workers never need

    seconds, used = zip(*readings, strict=True)
    unit, size = ("hours", HOUR) if seconds[-1] > 3 * HOUR else ("minutes", MINUTE)
    times = [each / size for each in seconds]
    figure = Figure(figsize=(6, 3.4), dpi=140, layout="constrained")
    axes = figure.subplots()
    axes.step(times, used, where="post", color=_USED, linewidth=2, label=f"used, at most {megabytes(max(used))}")
    axes.fill_between(times, used, step="post", color=_USED, alpha=0.12)
    if request:
        axes.axhline(request, color=_LIMIT, linestyle="--", label=f"requested, {megabytes(request)}")
    axes.set(xlabel=f"{unit} into the run", ylabel="MB", xlim=(0, None), ylim=(0, 1.3 * max(*used, request or 1)))
    axes.set_title(title, loc="left", fontweight="bold")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    axes.legend(loc="upper left", frameon=False, ncols=2)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
