"""What a preview warns of, and that every outcome is told."""

import pytest

from handlers.changes.follow import follow_through
from handlers.core.request import Person
from handlers.send import outbox
from tests.ce.recorded_ce import NOT_ROUTED, pair, record_ce
from tests.kit.bot import pretend_to_apply
from tests.kit.recording import NOW, Expr, job, record

HELD = {"HoldReasonCode": 21, "HoldReason": "memory usage exceeded request_memory", "RequestMemory": 64}
KILLS_LARGE_JOBS = {"SYSTEM_PERIODIC_REMOVE": "ResidentSetSize_RAW > RequestMemory * 1024"}


def test_the_worst_job_is_tried_however_small_its_batch(start_bot, tmp_path):
    queue = [
        job(f"{size}.{proc}", 1, RequestMemory=size, ResidentSetSize_RAW=9) for size in range(1, 6) for proc in (0, 1)
    ]
    queue.append(job("9.0", 1, RequestMemory=9000, ResidentSetSize_RAW=8_000_000))
    bot = start_bot(record(tmp_path / "pool", queue, config=KILLS_LARGE_JOBS))
    refusal = bot.ask("set my jobs memory 1GB")
    assert "would remove 9.0 at once" in refusal.text
    insisted = bot.press(refusal.button("Go ahead anyway"))
    assert "] Confirm" in insisted.text
    assert "] Confirm" not in bot.press(insisted.button("Other value"), RequestMemory="2GB").text


@pytest.mark.parametrize(
    ("site", "own", "odd_one"),
    [
        ("time() - QDate > 86400", None, {"QDate": NOW - 90_000}),
        ("ProcId == 2", None, {}),
        ("JobStatus == 1 && time() - JobCurrentStartDate > 86400", None, {"JobCurrentStartDate": NOW - 90_000}),
        ("false", "RemoteWallClockTime > 100", {"RemoteWallClockTime": 200.0}),
    ],
)
def test_jobs_are_tried_apart_by_whatever_a_policy_reads(start_bot, tmp_path, site, own, odd_one):
    usual = HELD | {"JobCurrentStartDate": NOW - 60, "RemoteWallClockTime": 1.0, "PeriodicRemove": own and Expr(own)}
    queue = [job(f"1.{proc}", **usual | (odd_one if proc == 2 else {})) for proc in range(4)]
    bot = start_bot(record(tmp_path / "pool", queue, config={"SYSTEM_PERIODIC_REMOVE": site}))
    assert "would remove 1.2 at once" in bot.ask("release 1").text


def test_warnings(start_bot, tmp_path):
    queue = [
        job("1.0", **HELD, Out="job.out"),
        job("2.0", 1, Requirements=Expr("TARGET.Memory >= 2000")),
        job("3.0", 7, JobCurrentStartDate=NOW - 7200),
        job("4.0", 2, RequestMemory=64),
        *(job(f"5.{proc}", 1, RequestMemory=20_000 + proc) for proc in range(9)),
    ]
    bot = start_bot(record(tmp_path / "pool", queue), actions={"disabled": "hold"})
    assert "out of memory. This does not mend that" in bot.ask("stream 1.0 and release").text
    assert "Memory >= 2000, which does not follow RequestMemory" in bot.ask("set 2.0 memory 4GB").text
    assert "This loses 2 h of running time" in bot.ask("remove 3.0").text
    assert "I can hold" not in bot.ask("set 4.0 memory 4GB").text
    assert "more warnings" in bot.ask("set 5 memory 4").text


def test_no_machine_has_to_match_a_job_that_a_router_takes(start_bot, tmp_path):
    queue = [job("9.0", VO="cms", RequestCpus=8, HoldReason=NOT_ROUTED, HoldReasonCode=26), *pair("1.0", "2.0", 2)]
    bot = start_bot(record_ce(tmp_path / "ce", queue))
    for words in ("release 9.0", "set 1.0 memory 1GB"):
        answer = bot.ask(words).text
        assert "] Confirm" in answer
        assert "No machine" not in answer
    assert "is routed again" in bot.ask("remove 2.0").text


@pytest.mark.parametrize(
    ("fate", "words"),
    [
        ("done", "Done. 12 jobs of cluster 7"),
        ("skipped", "Skipped 12 jobs of cluster 7"),
        ("half", "12 jobs of cluster 7: edited"),
    ],
)
def test_an_outcome_covers_every_batch(start_bot, tmp_path, fate, words):
    queue = [job(f"7.{proc}", Requirements=Expr(f"Mips > {proc}"), **HELD) for proc in range(12)]
    bot = start_bot(record(tmp_path / "pool", queue))
    pretend_to_apply(bot.services, fate)
    assert words in bot.press(bot.ask("set 7 requirements add Cpus > 1 and release").button("Confirm")).text


def test_jobs_in_any_state_share_one_command(start_bot, tmp_path):
    queue = [job("1.0", 1), job("1.1", 2), job("1.2", **HELD), job("2.0", HoldReasonCode=13)]
    assert (
        "condor_rm -name schedd1@lab 1.0 1.1 1.2 2.0\n"
        in start_bot(record(tmp_path / "pool", queue)).ask("rm 1, 2").text
    )


def test_a_job_that_leaves_no_record_is_told_of(start_bot, tmp_path):
    bot = start_bot(record(tmp_path / "pool", [job("1.0", **HELD)]))
    pretend_to_apply(bot.services, "done")
    assert "put request_memory = 1024" in bot.press(bot.ask("set 1.0 memory 1GB and release").button("Confirm")).text
    (tmp_path / "pool/schedd1@lab/queue.ads").write_text("")
    bot.services.clock.now += 60
    follow_through(bot.services)
    outbox.flush(bot.services)
    assert "1.0 left the queue, and I find no record" in bot.chat.sent[0].text


def test_an_owner_who_has_become_a_guest_is_not_told(start_bot, tmp_path):
    accounts = {"slack:alice": "alice", "slack:ana": "alice"}
    bot = start_bot(record(tmp_path / "pool", [job("1.0", 1)]), accounts=accounts)
    pretend_to_apply(bot.services, "done")
    bot.chat.people["slack:ana"] = Person("slack:ana", member=False)
    bot.press(bot.ask("hold 1.0", by="sam").button("Confirm"), by="sam")
    outbox.flush(bot.services)
    assert [sent.channel for sent in bot.chat.sent] == ["slack:alice-dm"]
