"""A plot with two axes and a legend, the size of a phone's screen. matplotlib would take ten times as long."""

import io
import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
_WIDTH, _HEIGHT = 840, 476
_LEFT, _TOP, _RIGHT, _BOTTOM = 100, 84, 816, 404
_INK, _GRID = "#222222", "#e4e4e4"
_MOST_TICKS, _DASH, _LONGEST_TITLE = 7, 14, 56


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def ticks(end: float, *, least_step: float = 0) -> dict[float, str]:
    """Round figures from 0 on, with their labels."""
    power = 10 ** math.floor(math.log10(end / _MOST_TICKS))
    step = max(least_step, next(power * each for each in (1, 2, 5, 10) if end / (power * each) <= _MOST_TICKS))
    return {at * step: f"{at * step:,.10g}" for at in range(int(end / step) + 1)}


class Plot:
    """Both axes begin at 0, and end at `corner`. The upright one counts whole things."""

    def __init__(self, title: str, corner: Point, along: Mapping[float, str], caption: str = "") -> None:
        self._image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
        self._pen, self._corner, self._legend_end = ImageDraw.Draw(self._image), corner, float(_LEFT)
        self._write((_LEFT, 24), " ".join(title.split())[:_LONGEST_TITLE], "lm", 25)
        self._write(((_LEFT + _RIGHT) / 2, _BOTTOM + 50), caption, "mm")
        for y, label in ticks(corner[1], least_step=1).items():
            self._pen.line(self._placed([(0, y), (corner[0], y)]), _GRID, 2)
            self._write((_LEFT - 10, self._placed([(0, y)])[0][1]), label, "rm")
        for x, label in along.items():
            self._write((self._placed([(x, 0)])[0][0], _BOTTOM + 20), label, "mm")

    def steps(self, points: Sequence[Point], color: str, fill: str = "") -> None:
        """Each value lasts until the next."""
        corners = (corner for (x, y), (end, _) in pairwise([*points, points[-1]]) for corner in ((x, y), (end, y)))
        line = [*dict.fromkeys(self._placed(corners))]
        if fill and line[1:]:
            self._pen.polygon([(line[0][0], _BOTTOM), *line, (line[-1][0], _BOTTOM)], fill)
        self._pen.line(line, color, 4)

    def level(self, y: float, color: str) -> None:
        [(_, height)] = self._placed([(0, y)])
        for x in range(_LEFT, _RIGHT, 2 * _DASH):
            self._pen.line([(x, height), (min(x + _DASH, _RIGHT), height)], color, 3)

    def box(self, low: Point, high: Point, color: str) -> None:
        (left, bottom), (right, top) = self._placed([low, high])
        self._pen.rectangle((left, top, right, bottom), color)

    def explain(self, color: str, label: str) -> None:
        x, y = self._legend_end, _TOP - 22
        self._pen.rectangle((x, y - 4, x + 22, y + 4), color)
        self._write((x + 30, y), label, "lm")
        self._legend_end += 56 + _font(20).getlength(label)

    def png(self) -> bytes:
        self._pen.line([(_LEFT, _TOP), (_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)], _INK, 2)
        picture = io.BytesIO()
        self._image.save(picture, "png", compress_level=1)
        return picture.getvalue()

    def _placed(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        across, up = (_RIGHT - _LEFT) / self._corner[0], (_BOTTOM - _TOP) / self._corner[1]
        return [(round(_LEFT + x * across), round(_BOTTOM - y * up)) for x, y in points]

    def _write(self, place: Point, text: str, anchor: str, size: int = 20) -> None:
        plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()  # the font has no other letters
        self._pen.text(place, plain, _INK, _font(size), anchor)
