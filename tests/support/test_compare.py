import pytest

from handlers.core.request import Place
from tests.kit.language import understood
from tests.kit.recording import NOW, Expr, ad, capture, captures
from tests.support.scenes import DISK_FULL, INPUT_MISSING, ended, held

IDLE = capture("start-rejects/job.ad", ClusterId=7, ProcId=0)
SLOTS = captures("start-rejects/slots.ad")


def earlier(cluster=5, **attributes):
    done = {"JobStatus": 4, "ExitCode": 0, "ExitBySignal": False, "EnteredCurrentStatus": NOW - 86400}
    return ad(IDLE, ClusterId=cluster, **done | attributes)


def test_nothing_changed_so_the_pool_has(start_with, snapshot):
    answer = start_with([IDLE], [earlier(Args="other")], slots=SLOTS).ask("7.0 is idle but it worked yesterday")
    assert answer.causes == ["slot-rejects-job"]
    assert answer.text == snapshot


def test_the_change_is_named(start_with):
    history = [
        earlier(6, ExitCode=1, RequestMemory=1),
        earlier(5, RequestMemory=100),
        earlier(4, RequestMemory=2, EnteredCurrentStatus=NOW - 2 * 86400),
        earlier(3, RequestMemory=3, Cmd="/bin/other", EnteredCurrentStatus=NOW - 60),
        earlier(2, RequestMemory=4, Owner="bob", User="bob@lab.test", EnteredCurrentStatus=NOW - 60),
    ]
    bot = start_with([IDLE], history, slots=SLOTS)
    for question in ("my jobs used to work", "compare 7.0", "why is 7.0 idle? It ran fine last week", "what changed?"):
        answer = bot.ask(question).text
        assert "request_memory was 100 MB and is now" in answer, question
        assert "5.0 would still fit" in answer


def test_a_good_job_is_one_that_ended_with_its_own_success_code(start_with):
    history = [
        earlier(6, ExitCode=0, JobSuccessExitCode=3, RequestMemory=1, EnteredCurrentStatus=NOW - 60),
        earlier(5, ExitCode=3, JobSuccessExitCode=3, RequestMemory=100),
    ]
    answer = start_with([ad(IDLE, JobSuccessExitCode=3)], history, slots=SLOTS).ask("compare 7.0")
    assert "request_memory was 100 MB and is now" in answer.text


def test_the_job_to_compare_with_can_be_named(start_with):
    older = earlier(4, RequestMemory=2, EnteredCurrentStatus=NOW - 2 * 86400)
    bobs = earlier(2, Args="hush", Owner="bob", User="bob@lab.test")
    bot = start_with([IDLE], [earlier(), older, bobs], slots=SLOTS)
    assert "7.0 differs in 1 thing from 4.0" in bot.ask("compare 7.0 with 4.0").text
    answer = bot.ask("compare 7.0 with 2.0").text
    assert "I left out 2.0" in answer
    assert "hush" not in answer


def test_a_change_that_is_not_the_cause(start_with):
    answer = start_with([IDLE], [earlier(RequestDisk=77)], slots=SLOTS).ask("compare 7.0").text
    assert "the pool has changed too" in answer


def test_clauses_and_added_attributes(start_with):
    stuck = ad(IDLE, OriginSchedd="new.example.org", Requirements=Expr('Arch == "intel" && Cpus > 0'))
    good = earlier(OriginSchedd="old.example.org", Requirements=Expr("Cpus > 0 && Disk > 0"), MadeByItsRun=1)
    answer = start_with([stuck], [good], slots=SLOTS).ask("compare 7.0").text
    assert "differs in 3 things" in answer
    assert 'now also need Arch == "intel"' in answer
    assert 'OriginSchedd was "old.example.org" and is now "new.example.org"' in answer


@pytest.mark.parametrize(("reason", "is_sure"), [(INPUT_MISSING, False), (DISK_FULL, True)])
def test_the_pool_is_blamed_for_a_hold_only_if_files_cannot_cause_it(start_with, reason, is_sure):
    same = {"Cmd": "/home/alice/run.sh", "Requirements": True}
    bot = start_with([held("7.0", "alice", reason, **same)], [ended("5.0", "alice", "node1", **same)])
    answer = bot.ask("compare 7.0").text
    assert "submitted just like 5.0" in answer
    assert ("what I cannot compare" not in answer) is is_sure


def test_arguments_are_for_the_owner_and_environment_values_for_nobody(start_with):
    stuck = held("7.0", "alice", INPUT_MISSING, Cmd="/b/run.sh", Args="blinded", Environment="KEY=hunter2 A=1")
    bot = start_with([stuck], [ended("5.0", "alice", "node1", Cmd="/a/run.sh", Environment="A=1")])
    own = bot.ask("job 7.0 worked yesterday", via="overheard", place=Place("slack:C1", "1"))
    assert "blinded" in own.private[0].text
    assert "environment differs in KEY." in own.private[0].text
    assert "hunter2" not in own.text
    assert "blinded" not in own.public[0].text + bot.ask("compare 7.0", "bob").text


def test_what_show_keeps_private_compare_does_too(start_with):
    bot = start_with([ad(IDLE, ContainerImage="/home/alice/blinded.sif")], [earlier()], slots=SLOTS)
    assert "blinded" in bot.ask("compare 7.0").text
    other = bot.ask("compare 7.0", "bob").text
    assert "container_image has changed" in other
    assert "blinded" not in other


def test_with_no_good_job_it_still_diagnoses(start_with):
    answer = start_with([IDLE], slots=SLOTS).ask("compare 7.0")
    assert "I cannot say what has changed" in answer.text
    assert answer.causes == ["slot-rejects-job"]


@pytest.mark.parametrize(
    ("words", "compares"),
    [
        ("Yesterday it worked", True),
        ("the same thing ran fine on Monday", True),
        ("it worked two days ago", True),
        ("yesterday it ran out of memory", False),
        ("it ran on friday and crashed", False),
    ],
)
def test_ways_of_saying_that_it_worked(words, compares):
    assert (understood(words).command == "compare") == compares
