"""The charts, read back from their pixels."""

import io

import pytest
from PIL import Image, ImageColor

from bot.pool.plot import ticks
from bot.pool.tasks import charts

BLUE, RED = map(ImageColor.getrgb, ("#1f6fb2", "#c0392b"))


def column(picture, x):
    """The colours below the legend, from the top down."""
    image = Image.open(io.BytesIO(picture))
    return [image.getpixel((x, y)) for y in range(80, image.height)]


def test_bars_are_stacked_in_proportion():
    colors = column(charts.bars(None, "Questions", ["Monday"], {"alone": [30], "others": [10]}), 300)
    assert colors.count(BLUE) / colors.count(RED) == pytest.approx(3, rel=0.05)
    assert colors.index(RED) < colors.index(BLUE)


def test_memory_crosses_the_request():
    picture = charts.memory(None, "Memory", [(0, 500), (600, 3000), (1200, 3000)], 2048)
    early, late = column(picture, 105), column(picture, 805)
    assert early.index(BLUE) > early.index(RED) > late.index(BLUE)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: charts.memory(None, "", [(0, 0)], None),
        lambda: charts.progress(None, "два\nтри é" * 99, [], [0], 1, 0),
        lambda: charts.bars(None, "", ["a"] * 90, {"alone": [0] * 90, "others": [0] * 90}),
    ],
)
def test_a_chart_of_next_to_nothing_is_drawn(draw):
    assert Image.open(io.BytesIO(draw())).size == (840, 476)


def test_ticks_are_round():
    assert [*ticks(2640).values()] == ["0", "500", "1,000", "1,500", "2,000", "2,500"]
    assert [*ticks(0.35).values()][:4] == ["0", "0.05", "0.1", "0.15"]
    assert [*ticks(2.2, least_step=1).values()] == ["0", "1", "2"]
