from contextlib import closing

import pytest

from handlers.alerts.overview import send_digests
from tests.alerts.world import World
from tests.campaigns.scenes import OVER_MEMORY
from tests.kit.reuse import sqlite_url


@pytest.fixture
def world(tmp_path):
    with closing(World(sqlite_url(tmp_path / "bot.db"))) as opened:
        opened.sweep()
        yield opened


def start(world, job_id, since=0, **attributes):
    usual = {"JobCurrentStartDate": int(world.clock.now - since), "Cmd": "/home/alice/run.sh", "RemoteUserCpu": 0.0}
    world.put(job_id, 2, since=since, **usual | attributes)


def finish(world, cluster, procs, code=0, since=5, **attributes):
    for proc in procs:
        start(world, f"{cluster}.{proc}", since, **attributes)
        world.end(f"{cluster}.{proc}", ExitCode=code)


def test_a_dying_campaign_gets_one_ping_with_a_hold_button(world):
    wjets = {"JobBatchName": "wjets_skim", "TotalSubmitProcs": 60, "QDate": world.clock.now - 60}
    finish(world, 47, range(8), 127, **wjets)
    for proc in range(20, 60):
        world.put(f"47.{proc}", 1, **wjets)
    [ping] = world.sweep(60)
    assert "wjets_skim is failing: 8 of the first 8 jobs" in ping.text
    assert "127" in ping.text
    assert "40 jobs" in world.bot.press(ping.button("Hold")).text
    finish(world, 47, range(8, 20), 127, **wjets)
    assert world.sweep(300) == []


def test_quick_failures_among_sound_jobs_are_no_alarm(world):
    skim = {"TotalSubmitProcs": 60, "QDate": world.clock.now - 700}
    finish(world, 1, range(8), 84, **skim)
    for proc in range(8, 60):
        start(world, f"1.{proc}", 600, **skim)
    assert world.sweep(60) == []


def test_a_campaign_that_died_between_sweeps_is_told_unless_muted(world):
    finish(world, 1, range(10), 127, TotalSubmitProcs=10)
    [ping] = world.sweep(60)
    assert "cluster 1 has failed: 10 of 10 jobs" in ping.text
    world.bot.ask("mute failing")
    finish(world, 2, range(10), 127, TotalSubmitProcs=10, JobBatchName="next")
    assert world.sweep(60) == []


def test_each_campaign_has_its_own_ping_for_removals(world):
    for cluster, name, pings in ((1, "a", 1), (2, "b", 1), (3, "a", 0)):
        start(world, f"{cluster}.0", JobBatchName=name)
        world.end(f"{cluster}.0", 3, RemoveReason=OVER_MEMORY)
        assert len(world.sweep(300)) == pings


def test_a_failed_dag(world):
    finish(world, 21, [0], 1, DAGManJobId=20, DAGNodeName="reco4", JobBatchName="a.dag+20")
    assert world.sweep(60) == []
    finish(
        world, 20, [0], 1, 600, JobUniverse=7, Cmd="/usr/bin/condor_dagman", JobBatchName="a.dag+20", DAG_NodesTotal=3
    )
    [ping] = world.sweep(60)
    assert "a.dag has failed: 0 of 3 nodes done, 1 failed" in ping.text
    assert "reco4 failed with exit code 1" in ping.text
    assert world.sweep(60) == []


def test_a_job_whose_cpu_has_stopped_rising_is_told_once(world):
    finish(world, 1, range(10), since=1200, RemoteUserCpu=1150.0)
    for proc in (10, 11):
        start(world, f"1.{proc}", 7200, RemoteUserCpu=3000.0)
    pings = []
    for step in range(1, 6):
        world.set("1.11", RemoteUserCpu=3000.0 + 600 * step)
        pings += world.sweep(1801)
    [ping] = pings
    assert "1.10 looks hung" in ping.text
    assert "has not risen for 1 h" in ping.text


def test_tell_me_when_everything_is_done_and_the_digest(world):
    start(world, "1.0", JobBatchName="fits")
    start(world, "2.0")
    assert "watching all your jobs" in world.bot.ask("tell me when everything is done").text
    world.end("1.0", ExitCode=0)
    assert world.sweep(300) == []
    world.end("2.0", ExitCode=3)
    [ping] = world.sweep(300)
    assert "Everything has finished: 1 failed." in ping.text
    assert "fits: 1 of 1 done" in ping.text
    assert world.sweep(300) == []
    world.bot.ask("digest 00:00")
    world.clock.now += 60
    send_digests(world.services)
    [digest] = world.sweep(1)
    assert "Ended in the last day\ncluster 2: 0 of 1 done, 1 failed\nfits: 1 of 1 done" in digest.text
