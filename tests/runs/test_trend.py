import math

import pytest

from rules.runs.trend import Reading, trend_of

STEP = 300
CURVES = {
    "steady growth": ("growing", [500 + 60 * n for n in range(200)]),
    "growth after a large start": ("growing", [10, 2000, *(2000 + 20 * n for n in range(60))]),
    "a staircase": ("growing", [500 + 300 * (n // 5) for n in range(60)]),
    "start-up, then level": ("level", [100, 900, 1800, *[2000] * 30]),
    "levelling off": ("level", [2000 * (1 - math.exp(-n / 5)) for n in range(1, 40)]),
    "one jump, long ago": ("level", [500] * 20 + [3000] * 20),
    "one jump, just now": ("unknown", [500] * 38 + [3000] * 2),
    "a wobble": ("level", [2000 + 7 * (n % 3) for n in range(40)]),
    "too few": ("unknown", [100, 200, 300, 400]),
}


def readings(figures):
    return [Reading(STEP * index, figure) for index, figure in enumerate(figures)]


@pytest.mark.parametrize("name", CURVES)
def test_the_shape(name):
    shape, figures = CURVES[name]
    assert trend_of(readings(figures)).shape == shape


def test_one_jump_does_not_distort_the_rate():
    figures = [500 + 60 * n + 5000 * (n > 50) for n in range(100)]
    assert trend_of(readings(figures)).rate * STEP == pytest.approx(60, rel=0.05)


def test_a_log_that_has_been_quiet_for_long_is_level():
    assert trend_of(readings(range(100, 1100, 100)), until=100 * STEP).shape == "level"


def test_the_rate_of_coarse_readings_is_not_overstated():
    seconds = [start + offset for start in range(0, 300, 10) for offset in (0, 2, 4)]
    readings = [Reading(moment, 4 * step) for step, moment in enumerate(seconds)]
    assert trend_of(readings).rate == pytest.approx(1.2, rel=0.1)
