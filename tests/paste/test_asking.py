"""A job's files and a workflow tool's output in chat: who gets an answer, and which live jobs it brings in."""

import pytest

from handlers.core.request import Person, Place, Upload
from rules.paste.report import report_on
from tests.kit.recording import NOW, job, record
from tests.paste.test_endings import BOOK
from tests.paste.test_stderr import stderr

MEMORY = "Error from slot1_2@node4: Job has gone over cgroup memory limit of 2048 megabytes."
HELD = {"HoldReason": MEMORY, "HoldReasonCode": 34, "RequestMemory": 2048}
KILLED = "distributed.scheduler.KilledWorker: Attempted to run task fit-12 on 4 different workers, but all died"


def worker(job_id, status, port, **attributes):
    arguments = f"-m distributed.cli.dask_worker tcp://192.0.2.1:{port}"
    return job(job_id, status, DaskWorkerName="w", Cmd="/bin/sh", Arguments=arguments, **attributes)


@pytest.fixture
def bot(start_bot, tmp_path):
    queue = [job("8824.0", **HELD), job("8825.0", 2), worker("30.0", 5, 8786, **HELD), worker("31.0", 2, 8786)]
    history = [
        worker("20.0", 4, 4444, ExitCode=127, EnteredCurrentStatus=NOW - 9000),
        job("7.0", 4, ExitCode=0, Err="7.err"),
        job("8.0", 4, ExitCode=0, Err="8.err"),
    ]
    files = {"/home/alice/7.err": stderr("python-deep"), "/home/alice/8.err": stderr("healthy-python-logged")}
    return start_bot(
        record(tmp_path / "pool", queue, history, files=files),
        support_channels=["slack:help"],
        pools=[{"readable_paths": ["/home"]}],
    )


def test_stderr_is_answered_when_asked_and_not_when_overheard(bot):
    text = stderr("r-object")
    channel = Place("slack:help", "t1", "channel")
    for given in ({"text": text}, {"text": "", "uploads": (Upload("job.err", len(text), text.encode),)}):
        assert "'weights2' not found" in bot.ask(**given).text
        assert bot.ask(**given, via="overheard", place=channel).all == []


def test_a_cluster_that_a_workflow_tool_complains_of_brings_in_its_job(bot):
    answer = bot.ask(
        "Job 2 submitted to HTCondor Cluster ID 8825\n"
        "Error in rule skim:\n    message: Job 1 with HTCondor Cluster ID 8824 is held\n    jobid: 1"
    )
    assert (answer.causes, [str(each.id) for each in answer.reply.jobs]) == (["memory-exceeded"], ["8824.0"])


def test_a_killed_dask_worker_brings_in_the_askers_latest_workers(bot):
    [finding] = bot.ask(KILLED).reply.findings
    assert (finding.cause, [str(each.id) for each in finding.jobs]) == ("memory-exceeded", ["30.0"])
    assert bot.ask(KILLED, by="bob").reply.jobs == []


def test_a_report_in_words_gets_a_marked_guess(bot):
    bot.chat.people["slack:guest"] = Person("slack:guest", member=False)
    answer = bot.ask("my jobs die at once and say that there is no conda command on the node", by="guest")
    assert (answer.causes, "A guess" in answer.text) == (["command-not-found"], True)


def test_a_finished_job_gets_no_all_clear_over_a_crash_in_its_stderr(bot):
    assert "ZeroDivisionError" in bot.ask("why 7.0").text
    assert "ZeroDivisionError" not in bot.ask("why 7.0", by="bob").text
    assert bot.ask("why 8.0").causes == []


@pytest.mark.parametrize("by", ["alice", "zed"])
def test_a_report_in_words_gets_a_guess_where_there_is_no_job_to_look_at(start_bot, tmp_path, by):
    bot = start_bot(record(tmp_path / "empty"))
    assert bot.ask("all my jobs fail because python can't import numpy there", by=by).causes == ["python-import"]
    assert bot.ask("Our jobs get killed after about 20 hours every time", by=by).causes == ["runtime-exceeded"]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ('hi all, condor says "Job runtime longer than reserved" and I have no idea why', "runtime-exceeded"),
        ("Our jobs end up with “Disk of 80G as per our rules exceeded” since Monday. Any idea?", "disk-exceeded"),
        ("the hold message is 'Used too much memory' but it's fine on my laptop", "memory-exceeded"),
        ('what does "Maximum wallclock time exceeded" mean?', "runtime-exceeded"),
        ('my advisor said "you used too much disk space" in the meeting', None),
        ('release those with "Used too much memory" please', None),
    ],
)
def test_a_sites_reason_is_known_inside_a_sentence(message, cause):
    found = report_on(BOOK, message, asked=True).findings
    assert [(each.cause, each.confidence) for each in found] == [(cause, "guess")] * bool(cause)
    assert not report_on(BOOK, message, asked=False).findings
