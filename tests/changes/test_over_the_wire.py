"""From symptom to running job, with the real `serve`, a real pool and each platform's wire protocol."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.chat.harness import PLATFORMS, Served

POOL_CONFIG = """
SYSTEM_PERIODIC_HOLD = JobStatus == 2 && MemoryUsage > RequestMemory
SYSTEM_PERIODIC_HOLD_REASON = "memory usage exceeded request_memory"
"""
HUNGRY = "dd if=/dev/zero bs=150M count=1 | sleep 600"
WAITING = 'hold = true\nrequirements = TARGET.Arch == "none"'


@pytest.fixture(scope="module")
def hungry(lab):
    return {platform: lab.submit(script=HUNGRY) for platform in PLATFORMS}


@pytest.fixture(scope="module", params=PLATFORMS)
def bot(request, lab, hungry, tmp_path_factory):
    with Served(request.param, lab, tmp_path_factory.mktemp("serve"), pools=[{"trusted_schedds": "all"}]) as served:
        yield served


def releases(lab, job):
    return Path(lab.ad(job)["UserLog"]).read_text().count("Job was released")


def recorded(bot, words):
    with closing(sqlite3.connect(bot.folder / "serve.db")) as database:
        query = "SELECT count(*) FROM audit_trail WHERE instr(kind || ' ' || words, ?)"
        return database.execute(query, [words]).fetchone()[0]


def test_a_job_held_for_memory_is_fixed_by_one_confirmation_across_a_restart(bot, lab, hungry):
    job = hungry[bot.mode]
    lab.wait_for(job, 5)
    question = bot.alice.mention(f"why is {job} held")
    bot.alice.click(bot.next_in("general", "ran out of memory", question), "Raise")
    preview = bot.alice.next("then release")
    bot.restart()
    bot.alice.click(preview, "Confirm")
    bot.alice.next("and released")
    bot.alice.next(f"{job} is running now")
    assert (lab.ad(job)["JobStatus"], lab.ad(job)["RequestMemory"]) == (2, 512)


def test_of_many_clicks_only_one_of_the_askers_acts(bot, lab):
    job, before = lab.submit(WAITING), recorded(bot, "answered already")
    bot.alice.dm(f"release {job}")
    preview = bot.alice.next(f"{job} (held)")
    confirm = preview.action("Confirm")
    if bot.platform == "mattermost":
        as_bob = bot.service.click_body("bob", preview, confirm)
        invented = bot.service.click_body("alice", preview, confirm)
        invented["context"] = dict.fromkeys(invented["context"], "0" * 32)
        for body in (as_bob, invented):
            bot.service.post_to_bot("action", json=body)
        bot.wait_until(lambda: recorded(bot, "someone else's") and recorded(bot, "do not know that button"))
        assert lab.ad(job)["JobStatus"] == 5
        replayed = bot.service.click_body("alice", preview, confirm)

    def click(_):
        if bot.platform == "mattermost":
            bot.service.post_to_bot("action", json=replayed)
        else:
            bot.service.click("alice", preview, confirm)

    with ThreadPoolExecutor(20) as threads:
        list(threads.map(click, range(20)))
    bot.alice.next(f"{job} on schedd1@lab: released")
    bot.wait_until(lambda: recorded(bot, "answered already") == before + 19)
    assert releases(lab, job) == 1


def test_a_kill_during_a_change_loses_nothing_and_repeats_nothing(bot, lab):
    job = lab.submit(WAITING)
    bot.alice.command(f"set {job} memory 1GB and release")
    preview = bot.alice.next(f"{job} (held)")
    with lab.frozen("schedd"):
        bot.alice.click(preview, "Confirm")
        bot.wait_until(lambda: recorded(bot, f"{job} on default/"), "the change to begin")
        bot.kill()
    bot.start()
    report = bot.alice.next("was interrupted")
    assert "I changed nothing" in report.text
    assert (lab.ad(job)["JobStatus"], lab.ad(job)["RequestMemory"]) == (5, 64)
    bot.alice.click(report, "Try the rest again")
    bot.alice.click(bot.alice.next(f"{job} (held)"), "Confirm")
    bot.alice.next(f"{job} on schedd1@lab: RequestMemory 64 → 1,024 and released")
    assert releases(lab, job) == 1


def test_a_kill_half_way_through_a_change_is_reported_as_it_stands(bot, lab):
    job = lab.run_a_job_that_will_not_stop()
    bot.alice.dm(f"set {job} memory 200")
    bot.alice.click(bot.alice.next("affects only the next attempt"), "Hold, edit and release")
    bot.alice.click(bot.alice.next("of running time"), "Confirm")
    lab.wait_for(job, 5)
    bot.restart()
    assert "was interrupted" in bot.alice.next(f"{job}: held, but not released").text
    assert (lab.ad(job)["JobStatus"], lab.ad(job)["RequestMemory"], releases(lab, job)) == (5, 64, 0)


def test_a_kill_between_a_change_and_its_message_loses_no_message(bot, lab):
    job = lab.submit(WAITING)
    bot.alice.dm(f"release {job}")
    preview = bot.alice.next(f"{job} (held)")
    busy = bot.service.fail(429, times=1000, retry_after=5)
    bot.alice.click(preview, "Confirm")
    bot.wait_until(lambda: recorded(bot, f"done: {job} on"), "the change to be recorded")
    bot.kill()
    busy.times = 0
    bot.start()
    bot.alice.next(f"{job} on schedd1@lab: released")
    assert releases(lab, job) == 1
