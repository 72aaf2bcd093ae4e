import random
import re
import time
from collections import Counter

import pytest

from rules.campaigns.estimate import Run, estimate
from tests.benchmarks.bench_estimates import seen, simulated, verdict
from tests.benchmarks.logged_campaigns import campaigns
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


def test_quick_ones_that_are_alike_say_little_of_the_rest():
    found = estimate([Run(0, 8000 + 20 * n) for n in range(23)], [], [Run(0, 8500)] * 67, 0)
    assert found.is_open
    assert found.soonest < 8500 < found.likeliest


@pytest.mark.parametrize(("restarts", "is_open"), [(0.5, False), (3, True)])
def test_interruptions_widen_the_range(restarts, is_open):
    done, going = in_slots(STEADY, 6050, lambda: 1000)
    found = estimate(done, [], going, 90, restarts)
    assert (found.doubt, found.is_open) == ("jobs get interrupted and start again", is_open)


def test_a_huge_campaign_is_estimated_as_well():
    r = random.Random(1)
    done, going = in_slots(range(1000), 40_000, lambda: r.uniform(500, 1500))
    found = estimate(done, [], going, 100_000)
    assert (found.soonest * found.latest) ** 0.5 == pytest.approx(101_000, rel=0.03)


def test_jobs_that_took_no_time():
    assert estimate([Run(5, 5)] * 5, [], [Run(5, 5)], 3).doubt == "the jobs are very short"


def test_each_kind_of_answer_holds_three_times_in_four_in_simulations():
    tally = Counter(verdict(*each) for each in simulated(20))
    for answer in ("within 2x", "wider", "only the soonest"):
        assert tally[answer, True] > max(3 * tally[answer, False], tally.total() / 10)


WORDS = {0: "Job submitted", 1: "Job executing", 4: "Job was evicted.", 12: "Job was held.", 13: "Job was released."}


def log(cluster, proc, events, code=0):
    """`events` has each one's number by its time."""
    end = f"Job terminated.\n\t(1) Normal termination (return value {code})"
    return "".join(
        f"{kind:03} ({cluster}.{proc:03}.000) {time.strftime('%F %T', time.gmtime(at))} {WORDS.get(kind, end)}\n...\n"
        for at, kind in events.items()
    )


def test_logs_are_cut_into_campaigns(tmp_path):
    def plain(cluster, proc, at):
        return log(cluster, proc, {at: 0, at + 10: 1, at + 900: 5})

    large = [plain(1, proc, 0) for proc in range(30)]
    together = [plain(100 + n, 0, 10_000 + n) for n in range(20)]
    too_few = [plain(2, proc, 20_000) for proc in range(19)]
    trickle = [plain(200 + n, 0, 30_000 + 200 * n) for n in range(40)]
    cut_short = [*(plain(3, proc, 50_000) for proc in range(30)), log(3, 30, {50_000: 0})]
    (tmp_path / "all.log").write_text("".join([*large, *together, *too_few, *trickle, *cut_short]))
    (tmp_path / "copy.log").write_text("".join(large))
    assert [(len(own), len(own[0].runs)) for own in campaigns(tmp_path)] == [(30, 1), (20, 1)]


def test_a_replay_sees_only_the_past_and_ends_with_the_last_job(tmp_path):
    lives = [{0: 0, 10: 1, 100: 5}] * 6 + [{0: 0, 10: 1, 200: 5}] * 11
    lives += [{0: 0, 10: 1, 20: 4, 30: 1, 300: 5}, {0: 0, 150: 1, 250: 5}, {0: 0, 5: 12, 800: 13, 900: 1, 1000: 5}]
    (tmp_path / "log").write_text("".join(log(1, proc, own, code=int(proc == 0)) for proc, own in enumerate(lives)))
    [campaign] = campaigns(tmp_path)
    (done, failed, going, waiting, restarts), left = seen(campaign, 0.25)
    assert (done, failed) == ([Run(10, 100)] * 5, [Run(10, 100)])
    assert going == [Run(10, 100)] * 11 + [Run(30, 100)]
    assert (waiting, restarts, left) == (1, 1 / 12, 900)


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


def test_progress_knows_of_interruptions(start_bot, tmp_path):
    done = [ran(f"1.{n}", 3600, ago=360 * n) for n in range(50)]
    queue = [running(f"1.{50 + n}", 360 * n, NumJobStarts=4) for n in range(10)]
    told = start_bot(record(tmp_path / "pool", queue, done)).ask("progress 1").text
    assert "No estimate of the end: jobs get interrupted and start again." in told
