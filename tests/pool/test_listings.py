"""Long listings are kept, and must show what a real schedd's queue holds at that moment."""

import random
import re
import time
from collections import Counter

import pytest

from bot.pool.listing_changes import WATCHED
from bot.pool.workers import POOL_CALLS
from handlers.core.ports.pool import FEWEST_KEPT, HOLDS, WAITING, Selection
from rules.model.job import Account, Status
from tests.lab.pool import SCHEDD1

POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR SCHEDD
PERIODIC_EXPR_INTERVAL = 300
"""
ALICE = [Account("default", "alice")]
NAMES = (*WATCHED, "HoldReason", "EnteredCurrentStatus")
OUT_OF_MEMORY = """hold = true
My.HoldReason = "Error from slot1_$(Process)@node7: memory usage exceeded request_memory"
My.HoldReasonCode = 21
My.HoldReasonSubCode = 102
My.MemoryProvisioned = 64
"""


@pytest.fixture(scope="module")
def clusters(lab):
    lab.submit("log =\nhold = true", count=20, user="bob")
    kinds = [OUT_OF_MEMORY, "hold = true\nbatch_name = skim", "request_memory = MemoryUsage ?: 100 + $(Process) % 3"]
    return [lab.submit(f"log =\n{kind}", count=FEWEST_KEPT).partition(".")[0] for kind in kinds]


def condor(lab, tool, *arguments):
    lab.run(f"condor_{tool}", "-name", SCHEDD1, *arguments, user="alice", check=False)


def calls(task):
    return POOL_CALLS.labels(task, "ok")._value.get()


def test_a_raise_a_release_and_a_removal_show_at_once_and_no_hold_is_listed_twice(lab, clusters, start_bot):
    bot, cluster = start_bot(lab), clusters[0]

    def causes():
        return {each.rule: len(each.jobs) for each in bot.ask(f"why is {cluster} held").reply.findings}

    time.sleep(3)  # a job that has only just been submitted is listed again
    [(rule, jobs)] = causes().items()
    before = calls("listing:everything")
    assert causes() == {rule: FEWEST_KEPT} == {rule: jobs}
    assert calls("listing:everything") == before
    condor(lab, "qedit", f"{cluster}.7", "RequestMemory", "4096")
    condor(lab, "release", f"{cluster}.8")
    condor(lab, "rm", f"{cluster}.9")
    assert causes() == {rule: FEWEST_KEPT - 3, "memory-raised-since": 1}


def test_an_edit_and_a_removal_leave_the_rest_of_a_large_cluster_unread(lab, start_bot):
    pool, cluster = start_bot(lab).services.pool, lab.submit("log =\nhold = true", count=600).partition(".")[0]

    def listed():
        return pool.listing(Selection(clusters=[int(cluster)]), NAMES, on=None, settled=HOLDS).jobs

    time.sleep(3)
    before = listed()
    condor(lab, "qedit", f"{cluster}.0", "RequestMemory", "4096")
    condor(lab, "rm", f"{cluster}.599")
    lab.wait_for(f"{cluster}.599", 3)
    listings = calls("listing:everything")
    edited, *others = listed()
    assert calls("listing:everything") == listings
    assert edited.ad.number("RequestMemory") == 4096
    assert [*map(id, others)] == [*map(id, before[1:-1])]


def test_a_kept_listing_agrees_with_a_new_one_whatever_is_done(lab, clusters, start_bot):
    pool, chance = start_bot(lab).services.pool, random.Random(1)
    questions = [
        (Selection(accounts=ALICE, statuses=HOLDS), HOLDS),
        (Selection(accounts=ALICE), WAITING),
        (Selection(clusters=[int(clusters[1]), int(clusters[2])]), HOLDS),
        (Selection(statuses=HOLDS), HOLDS),
    ]

    def some():
        return f"{chance.choice(clusters)}.{chance.randrange(6)}"

    changes = [
        lambda: condor(lab, "hold", "-reason", f"reason {chance.random()}", some(), some()),
        lambda: condor(lab, "release", some(), some()),
        lambda: [condor(lab, tool, f"{clusters[1]}.20") for tool in ("release", "hold")],
        lambda: lab.wait_for(job, 3) if not condor(lab, "rm", job := f"{some()}1") else None,
        lambda: condor(lab, "qedit", some(), "RequestMemory", str(chance.randrange(100, 900))),
        lambda: condor(lab, "qedit", some(), "RequestDisk", "DiskUsage * 2"),
        lambda: condor(lab, "qedit", f"{clusters[1]}.40", "RequestDisk", "RequestMemory * 1000"),
        lambda: condor(lab, "qedit", f"{clusters[1]}.40", "RequestMemory", str(chance.randrange(100, 900))),
        lambda: condor(lab, "qedit", chance.choice(clusters), "JobBatchName", '"a \\"new\\" name, ü"'),
        lambda: lab.submit("log =\nhold = true", count=3),
        lambda: condor(lab, "qedit", lab.submit("log =\nhold = true"), "RequestMemory", "RequestMemory * 2"),
    ]

    def facts(found):
        assert not found.gaps
        return [(job.key, *map(job.ad.stored, NAMES), job.ad.get("RequestDisk")) for job in found.jobs]

    for change in [lambda: None, *changes, *chance.sample(changes, len(changes))]:
        change()
        states_only = pool.listing(Selection(statuses=HOLDS), NAMES, on=None, settled=HOLDS, sees="states")
        assert [job.key for job in states_only.jobs] == [
            job.key for job in pool.queue(Selection(statuses=HOLDS), []).jobs
        ]
        hers = pool.listing(Selection(accounts=ALICE), NAMES, on=None, settled=WAITING, sees="proxies")
        assert [(job.key, job.status) for job in hers.jobs] == [
            (job.key, job.status) for job in pool.queue(Selection(accounts=ALICE), []).jobs
        ]
        for selection, settled in questions:
            kept = pool.listing(selection, NAMES, on=None, settled=settled)
            assert facts(kept) == facts(pool.queue(selection, NAMES))
            assert all(
                job.whole.ad.stored("RequestDisk") == job.ad.stored("RequestDisk") for job in kept.jobs if job.whole
            )
            for job in chance.sample(kept.jobs, chance.randrange(4)):
                job.is_followed = True
    assert calls("listing:counts")


def test_one_listing_of_a_persons_jobs_serves_all_their_questions(lab, clusters, start_bot):
    bot = start_bot(lab)
    time.sleep(3)
    bot.ask("status")
    before = calls("listing:everything")
    for question, words in (("why are my jobs held", "are held"), ("overview", "You have"), ("proxy", "proxy")):
        assert words in bot.ask(question).text
    assert "skim" in bot.ask("progress skim").text
    assert calls("listing:everything") == before


def test_the_users_counts_are_those_of_the_queue(lab, clusters, start_bot):
    pool, states = start_bot(lab).services.pool, [*WAITING, Status.RUNNING]
    lab.submit("log =\nuniverse = scheduler\nhold = true", user="bob")
    condor(lab, "release", f"{clusters[1]}.30")
    counted = {(each.job.account, each.job.status): each.count for each in pool.tally_queue(states).tallies}
    assert counted == Counter((job.account, job.status) for job in pool.queue(Selection(statuses=states), []).jobs)


def test_a_deadline_that_was_set_after_the_jobs_were_listed_is_told(lab, clusters, start_bot):
    bot = start_bot(lab, accounts={"slack:bob": "bob"})
    *_, idle = (lab.submit("log =", count=FEWEST_KEPT // 2, user="bob").partition(".")[0] for _ in range(2))
    held = lab.submit("log =\nhold = true", user="bob")
    time.sleep(3)
    assert "periodic_remove" not in bot.ask("status", "bob").text
    for jobs, hours, question in ((idle, 5, "status"), (held, 2, "why are my jobs held")):
        policy = f"time() - EnteredCurrentStatus > {hours} * 3600"
        lab.run("condor_qedit", "-name", SCHEDD1, jobs, "PeriodicRemove", policy, user="bob")
        assert f"periodic_remove removes {jobs}" in bot.ask(question, "bob").text


def test_the_ads_that_a_question_needed_come_with_its_next_listing_and_are_current(lab, start_bot):
    bot = start_bot(lab, accounts={"slack:bob": "bob"})
    cluster = lab.submit(f"log =\n{OUT_OF_MEMORY}", count=FEWEST_KEPT, user="bob").partition(".")[0]
    time.sleep(3)
    bot.ask(question := f"why is {cluster} held", "bob")
    for hours in (1, 2):
        policy = f"time() - EnteredCurrentStatus > {hours}.5 * 3600"
        lab.run("condor_qedit", "-name", SCHEDD1, cluster, "PeriodicRemove", policy, user="bob")
        before = calls("reading:queue")
        assert f"(in {hours} h" in bot.ask(question, "bob").text
        assert calls("reading:queue") == before


@pytest.mark.parametrize("followed", [1, 2, 3])
def test_a_new_hold_is_seen_whichever_jobs_are_followed(lab, start_bot, followed):
    pool = start_bot(lab).services.pool
    cluster = lab.submit("log =\nhold = true", count=FEWEST_KEPT + 1).partition(".")[0]
    time.sleep(3)

    def listed():
        return pool.listing(Selection(clusters=[int(cluster)]), NAMES, on=None, settled=tuple(Status)).jobs

    first = listed()
    for job in first[100 : 100 + 2 * followed : 2]:
        job.is_followed = True
    condor(lab, "release", f"{cluster}.300")
    condor(lab, "hold", "-reason", reason := f"again, with {followed} followed", f"{cluster}.300")
    second = {job.id.proc: job for job in listed()}
    assert reason in second[300].ad.text("HoldReason")
    assert second[first[100].id.proc].whole and not any(job.whole for job in first)


def test_a_limit_that_was_set_on_the_youngest_of_many_running_clusters_is_told(lab, start_bot):
    bot = start_bot(lab, accounts={"slack:bob": "bob"})
    *_, youngest = clusters = [lab.submit("log =", count=18, user="bob").partition(".")[0] for _ in range(30)]
    # They have no shadow, and so stay as they are put.
    lab.run("condor_qedit", "-name", SCHEDD1, "-constraint", f"ClusterId >= {clusters[0]}", "JobStatus", "2")
    time.sleep(3)
    bot.ask("status", "bob")
    lab.run("condor_qedit", "-name", SCHEDD1, youngest, "PeriodicRemove", "time() - EnteredCurrentStatus > 900")
    assert f"periodic_remove removes {youngest}." in bot.ask("status", "bob").text


def test_a_limit_on_the_youngest_of_many_waiting_clusters_is_told_each_time_that_it_is_set(lab, start_bot):
    bot = start_bot(lab, accounts={"slack:bob": "bob"})
    lab.run("condor_rm", "-name", SCHEDD1, "bob", check=False)
    own = lab.submit("log =\nhold = true\nperiodic_remove = time() - EnteredCurrentStatus > 9.5 * 3600", user="bob")
    *_, youngest = (lab.submit("log =\nhold = true", count=18, user="bob").partition(".")[0] for _ in range(30))
    time.sleep(3)
    assert f"periodic_remove removes {own} " in bot.ask("status", "bob").text
    for hours in (2, 1):
        policy = f"time() - EnteredCurrentStatus > {hours}.5 * 3600"
        lab.run("condor_qedit", "-name", SCHEDD1, youngest, "PeriodicRemove", policy)
        assert re.search(rf"periodic_remove removes {youngest}\.0 .*\(in {hours} h", bot.ask("status", "bob").text)


def test_the_commands_for_very_many_jobs_are_left_to_the_preview(lab, start_bot):
    bot = start_bot(lab, accounts={"slack:bob": "bob"})
    for jobs, are_shown in ((500, True), (501, False)):
        cluster = lab.submit(f"log =\n{OUT_OF_MEMORY}", count=jobs, user="bob").partition(".")[0]
        answer = bot.ask(f"why is {cluster} held", "bob")
        assert ("condor_release" in answer.text) == are_shown
    assert "condor_release" in bot.press(answer.button("Raise"), "bob").text


def test_a_new_limit_shows_on_all_of_a_cluster_whichever_of_its_jobs_were_asked_about_first(lab, start_bot):
    pool, cluster = start_bot(lab).services.pool, lab.submit("log =", count=FEWEST_KEPT).partition(".")[0]
    condor(lab, "hold", f"{cluster}.0")
    time.sleep(3)

    def limits(statuses=(), sees="edits"):
        chosen = Selection(clusters=[int(cluster)], statuses=statuses)
        return {
            job.ad.get("TimerRemove") for job in pool.listing(chosen, NAMES, on=None, settled=WAITING, sees=sees).jobs
        }

    assert limits() == {None}
    condor(lab, "qedit", cluster, "TimerRemove", str(2**31 - 1))
    condor(lab, "hold", f"{cluster}.1")
    assert limits(sees="proxies") == {None, 2**31 - 1}
    assert limits(HOLDS) == limits() == {2**31 - 1}
