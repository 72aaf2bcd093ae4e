from dataclasses import replace

import pytest

from bot.chat.messages import words_of
from handlers.core.request import Person
from handlers.present.screen import SCREEN, height
from tests.campaigns.scenes import failed_dag, manager, node, ran, running, skim
from tests.kit.recording import NOW, Expr, job, record

READABLE = {"site": "lpc", "pools": [{"readable_paths": ["/home"]}]}
HELD = {"HoldReason": "via condor_hold (by user alice)", "HoldReasonCode": 1}


@pytest.fixture
def bot(start_bot, tmp_path):
    others = [job(f"500{n}.0", JobBatchName=f"signal_202{n}", **HELD) for n in (2, 3)]
    return start_bot(skim(tmp_path / "pool", others, failed_dag()), **READABLE)


def test_progress_tells_a_whole_campaign(bot):
    answer = bot.ask("how is ttbar_skim_v3 doing")
    for words in (
        "ttbar_skim_v3: 179 of 300 done (59%), 21 failed",
        "21 running, 29 idle, 50 not materialized.",
        "without the hung ones",
        "A job takes 22 min",
        "10 ran out of memory: up to 2,460 MB of 2,100.",
        "All ran on node17.",
        "8801.200 and 8801.201 look hung: 9 h",
        "2 exited with 0, but left an empty output: 8801.50 and 8801.150.",
        "8801.7 exited with 0, but could not import a Python module.",
        "The site removes 8801.200",
    ):
        assert words in answer.text
    assert answer.button("Rerun with")
    assert "8801.200 and 8801.201" in bot.press(answer.button("Restart")).text
    assert bot.press(answer.button("Chart")).reply.parts[1].content.startswith(b"\x89PNG")
    assert "looks hung" in [each.title for each in bot.ask("why 8801.200").reply.findings]


@pytest.mark.parametrize("command", ["progress", "why"])
def test_a_campaign_with_many_troubles_fits_a_screen_and_names_each(bot, command):
    [sent] = bot.ask(f"{command} ttbar_skim_v3").all
    shown = " ".join(part.text for part in words_of(sent.message))
    assert height(sent.message) <= SCREEN and shown.count("ttbar_skim_v3") == 1
    assert all(word in shown for word in ("memory", "remote", "hung"))


def test_where_buttons_are_stacked_those_of_each_cause_are_a_tap_away(start_bot, tmp_path):
    bot = start_bot(skim(tmp_path / "pool"), accounts={"mattermost:alice": "alice"}, **READABLE)
    bot.chat.people["slack:alice"] = Person("mattermost:alice", "alice", timezone="UTC")
    answer = bot.ask("progress ttbar_skim_v3")
    assert all(words in answer.text for words in ("10 ran out of memory", "3 crashed", "look hung", "empty output"))
    assert [button.label for button in answer.all[0].message.all_buttons][:2] == ["Rerun…", "By cause"]
    assert len(answer.all[0].message.all_buttons) <= 3
    assert bot.press(answer.button("By cause")).button("Rerun with")


def test_idle_jobs_are_analysed_though_the_first_starts_meanwhile(start_bot, tmp_path, monkeypatch):
    bot = start_bot(record(tmp_path / "pool", [job(f"1.{n}", 1, Requirements=Expr("true")) for n in range(30)]))
    queue = bot.services.pool.queue

    def with_the_first_started(selection, *arguments, **options):
        found = queue(selection, *arguments, **options)
        has_started = [each for each in found.jobs if selection.ids and each.id.proc == 0]
        return replace(found, jobs=[each for each in found.jobs if each not in has_started])

    monkeypatch.setattr(bot.services.pool, "queue", with_the_first_started)
    answer = bot.ask("why 1").text
    assert "the collector lists no machines" in answer and "could not read its Requirements" not in answer


def test_what_files_show_stays_with_the_owner(bot):
    for answer in (bot.ask("progress 8801", by="bob").text, bot.ask("progress 8801", via="mention").public[0].text):
        assert "179 of 300 done" in answer
        assert "8 failed with exit code 84" in answer
        assert not any(word in answer for word in ("empty", "Python", "storage", "input file"))


def test_a_name_works_where_an_id_does(bot):
    assert "179 of 300" in bot.ask("status skim").text
    assert "memory-exceeded" in bot.ask("why ttbar_skim_v3").causes
    assert {job.id.cluster for job in bot.ask("why reco4").reply.jobs} == {24}
    assert {job.id.cluster for job in bot.ask("why are the signal jobs held").reply.jobs} == {5002, 5003}
    assert "5003.0" in bot.ask("release signal_2023").text
    assert "watching ttbar_skim_v3 (8801" in bot.ask("watch ttbar_skim_v3").text


def test_a_change_never_guesses_a_name(bot):
    bot.ask("why 8801.200")
    assert "no batch, DAG or node called wjets_skim" in bot.ask("remove wjets_skim").text
    assert "5002.0 and 5003.0" in bot.ask("kill all the signal jobs").text
    assert "Which do you mean?" in bot.ask("remove the signal jobs, they all crash").text
    which = bot.ask("kill the signal jobs")
    assert "Which do you mean?" in which.text
    assert "5002.0 and 5003.0" in bot.press(which.button("All 2")).text
    assert "no batch" in bot.ask("remove ttbar_skim_v3", by="bob").text


def test_narrowing(bot):
    preview = bot.ask("remove everything in 8801 thats been running more than an hour")
    assert "8801.200 and 8801.201" in preview.text
    assert len(bot.ask("why did the memory ones in 8801 fail").reply.jobs) == 10
    assert "None of those jobs runs" in bot.ask("hold 8801 on machine node99").text


def test_status_recent_and_usage(bot):
    rows = [line.split() for line in bot.ask("status").text.splitlines()]
    assert ["batch", "done", "failed", "running", "idle", "held", "total"] in rows
    assert ["ttbar_skim_v3", "(8801)", "179", "21", "21", "29", "-", "300"] in rows
    assert "mcprod.dag has failed: 2 of 5 nodes done, 1 failed" in bot.ask("recent").text
    usage = bot.ask("usage ttbar_skim_v3").text
    for words in ("request_memory = 3584", "request_disk = 512MB", "request_cpus = 1", "before retry_request_memory"):
        assert words in usage
    checked = bot.ask("executable = skim.sh\nrequest_memory = 500\nlog = a.log\nqueue 10").text
    assert "used up to 900 MB of memory" in checked
    assert "request_memory = 1152" in checked


def test_a_rescue_run_and_a_rerun_count_with_what_they_carry_on(start_bot, tmp_path):
    first = [ran(f"7.{n}", ExitCode=int(n > 1), TotalSubmitProcs=5) for n in range(4)]
    again = [ran("9.0", RerunOfCluster=7, RerunOfProc=2, QDate=NOW - 3000)]
    elsewhere = manager(40, 4, Iwd="/home/alice/other")
    queue = [manager(30, 2), node(31, "reco4", 30, status=2)]
    bot = start_bot(record(tmp_path / "pool", queue, [*failed_dag(), elsewhere, *first, *again]))
    dag = bot.ask("progress mcprod.dag").text
    assert "mcprod.dag: 2 of 5 nodes done (40%)\n1 running, 2 to come. No estimate" in dag
    for cluster in (7, 9):
        assert (
            "cluster 7: 3 of 5 done (60%), 1 failed\n1 that I have no record of." in bot.ask(f"progress {cluster}").text
        )


def test_jobs_that_are_slow_or_too_many_to_be_odd_are_not_hung(start_bot, tmp_path):
    done = [ran(f"{cluster}.{n}", 300, cpu=cpu) for cluster, cpu in ((1, 1), (2, 0)) for n in range(6)]
    queue = [running("1.6", 7200), *(running(f"2.{n}", 7200, cpu=0) for n in range(6, 30))]
    bot = start_bot(record(tmp_path / "pool", queue, done))
    slow = bot.ask("progress 1").text
    assert "1.6 is slow: 2 h so far" in slow
    assert "No estimate of the end: some have outlasted" in slow
    assert bot.ask("progress 2").causes == []


def test_a_clusters_error_is_that_of_a_job_which_failed(bot):
    assert "The stderr of 8801.189 ends with" in bot.ask("show me the error from skim").text


def test_a_new_request_for_a_node_that_has_ended_offers_a_rerun(bot):
    offer = bot.ask("give reco4 4GB").button("Rerun with that")
    assert bot.press(offer).reply.asked.change.values == {"RequestMemory": 4096}


def test_stragglers_are_named_whichever_campaign_they_are_in(bot):
    assert "looks hung" in [each.title for each in bot.ask("which of my jobs are stragglers").reply.findings]


def test_of_two_dags_the_failed_one_is_meant_and_the_other_names_its_throttle(start_bot, tmp_path):
    toys = manager(30, 2, JobBatchName="toys.dag+30", DAGMan_MaxJobs=1, DAG_NodesReady=4)
    queue = [toys, running("31.0", 60, DAGManJobId=30, DAGNodeName="toy1", JobBatchName="toys.dag+30")]
    bot = start_bot(record(tmp_path / "pool", queue, failed_dag()))
    assert "DAG 30" not in bot.ask("why did my dag fail").text
    assert "at most 1 node at a time" in bot.ask("why 30").text


def test_the_headline_counts_doubtful_jobs_and_the_dag_is_not_the_last_batch(bot):
    assert "21 failed, 3 in doubt" in bot.ask("progress ttbar_skim_v3").text
    assert "in doubt" not in bot.ask("progress 8801", "bob").text
    assert "mcprod.dag" in bot.ask("did the dag finish").text


def test_many_failed_arguments_come_as_a_private_file(start_bot, tmp_path):
    failed = [ran(f"9.{n}", ExitCode=1, Args=f"sample_{n} password=hunter2hunter2") for n in range(12)]
    answer = start_bot(record(tmp_path / "pool", [], [*failed, ran("9.12", ExitCode=1)])).ask("details 9")
    [file] = [part for part in answer.reply.all_parts if part.kind == "file"]
    assert file.owner_only and b"9.11  sample_11" in file.content and b"hunter2" not in file.content
    assert "could not read the arguments of 1 failed job" in answer.text
