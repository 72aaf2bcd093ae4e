import random
import re

import pytest

from rules.campaigns.estimate import Run, estimate
from tests.benchmarks.bench_estimates import as_it_ran, logged, simulated
from tests.campaigns.scenes import ran, running
from tests.kit.recording import job, record


def in_slots(slots, until, seconds):
    """Those done and those running, of jobs that follow each other in each slot. `slots` are when each opens."""
    runs = []
    for start in slots:
        while start < until:
            runs.append(Run(start, start := start + seconds()))
    return [run for run in runs if run.end <= until], [Run(run.start, until) for run in runs if run.end > until]


STEADY = range(0, 1000, 100)


def test_like_jobs_on_a_steady_share_get_a_factor_of_two():
    done, going = in_slots(STEADY, 6050, lambda: 1000)
    found = estimate(done, [], going, 90)
    assert found.soonest < 9950 < found.latest <= 2 * found.soonest
    assert not found.doubt


def test_a_few_very_short_jobs_do_not_stretch_the_estimate():
    done = [Run(n, n + (10 if n % 500 == 0 else 1000)) for n in range(0, 5000, 100)]
    found = estimate(done, [], [Run(n, 6000) for n in range(5000, 6000, 100)], 20)
    assert found.soonest < 3000 < found.latest < 3 * found.soonest


@pytest.mark.parametrize(
    ("slots", "seconds", "doubt"),
    [
        ([*STEADY, *range(5000, 5500, 100)], lambda r: 1000, "its share of the pool varies"),
        (STEADY, lambda r: 700 * r.lognormvariate(0, 0.7), "run times differ"),
        (STEADY, lambda r: 60, "the jobs are very short"),
    ],
)
def test_a_wider_range_says_why(slots, seconds, doubt):
    r = random.Random(1)
    done, going = in_slots(slots, 6050, lambda: seconds(r))
    found = estimate(done, [], going, 30)
    assert (found.doubt, found.is_open) == (doubt, False)
    assert 2 < found.latest / found.soonest < 8


def test_the_end_is_open_while_only_the_quick_ones_are_done():
    found = estimate([Run(0, 100 * n) for n in range(1, 10)], [], [Run(0, 1000)] * 30, 0)
    assert (found.doubt, found.is_open) == ("only the quick ones are done", True)


def test_a_huge_campaign_is_estimated_as_well():
    r = random.Random(1)
    done, going = in_slots(range(1000), 40_000, lambda: r.uniform(500, 1500))
    found = estimate(done, [], going, 100_000)
    assert (found.soonest * found.latest) ** 0.5 == pytest.approx(101_000, rel=0.03)


def test_jobs_that_took_no_time():
    assert estimate([Run(5, 5)] * 5, [], [Run(5, 5)], 3).doubt == "the jobs are very short"


def test_each_kind_of_answer_holds_three_times_in_four_in_simulations():
    tally = simulated(20)
    for answer in ("within 2x", "wider", "only the soonest"):
        assert tally[answer, True] > max(3 * tally[answer, False], tally.total() / 10)


def test_a_log_is_cut_into_campaigns(tmp_path):
    def lines(user, first, jobs, gap=1):
        return [f"0 {first + n * gap} 7 600 1 0 0 1 900 0 {n % 2} {user} 1 1" for n in range(jobs)]

    log = tmp_path / "log.swf"
    trickle = lines(3, 0, 60, gap=200)
    log.write_text("\n".join(["; a comment", *lines(1, 0, 60), *lines(1, 9000, 49), *lines(2, 0, 10), *trickle]))
    [(user, [jobs])] = logged(log).items()
    assert (user, len(jobs)) == (1, 60)
    assert as_it_ran(jobs)[:2] == [(Run(7, 607), True), (Run(8, 608), False)]


@pytest.mark.parametrize(
    ("seconds", "oldest", "words"),
    [
        (3600, 3600, r"About 1 h \d+ min to 3 h \d+ min left, so by "),
        (3600, 5000, r"About 1 h \d+ min to 6 h \d+ min left \(some have outlasted all that are done\)\."),
        (3600, 8000, r"Probably over \d.* left\. No estimate of the end: some have outlasted"),
        (40, 40, r"Under 4 min left \(the jobs are very short\)\."),
    ],
)
def test_progress_says_as_much_as_is_known(start_bot, tmp_path, seconds, oldest, words):
    ages = [seconds * n // 10 for n in range(10)]
    done = [
        ran(f"1.{10 * wave + n}", seconds, ago=age + wave * seconds) for wave in range(5) for n, age in enumerate(ages)
    ]
    queue = [running(f"1.{50 + n}", age) for n, age in enumerate([*ages, oldest])]
    queue += [job(f"1.{n}", 1) for n in range(61, 76)]
    assert re.search(words, start_bot(record(tmp_path / "pool", queue, done)).ask("progress 1").text)
