"""The first line answers what was asked, and no answer hides a sooner deadline or a failing campaign."""

import pytest

from bot.chat.messages import words_of
from handlers.present.screen import SCREEN, height
from tests.alerts.world import LPC
from tests.campaigns.scenes import OVER_MEMORY, failed_dag, manager, node, ran, running, skim
from tests.kit.recording import NOW, job, record

READABLE = {"site": "lpc", "pools": [{"readable_paths": ["/home"]}]}
FOR_MEMORY = {"RequestMemory": 128, "MemoryUsage": 211, "HoldReasonCode": 34}
DAG = "".join(f"JOB {name} a.sub\n" for name in ("gen", "reco3", "reco4", "merge", "plots"))
RULE_FAILED = (
    "Error in rule hist:\n    jobid: 0\n    log: logs/hist.log (check log file(s) for error details)\n"
    "Exiting because a job execution failed. Look above for error messages\n"
)


def shown(answer):
    """As in chat, before Details is pressed."""
    message = answer.all[0].message
    assert height(message) <= SCREEN
    return [part.text for part in words_of(message)]


@pytest.fixture
def bot(start_bot, tmp_path):
    queue = [
        running("7704.0", 46 * 3600 + 1800, JobBatchName="bdt_training"),
        job(
            "5002.0",
            JobBatchName="signal_2022",
            HoldReason="Job has gone over memory limit of 128 megabytes.",
            **FOR_MEMORY,
        ),
        manager(30, 2, JobBatchName="toys.dag+30", EnteredCurrentStatus=NOW - 600),
        node(31, "toy1", 30, status=2, JobBatchName="toys.dag+30"),
    ]
    wjets = [ran(f"8847.{n}", 8, ExitCode=127, JobBatchName="wjets_skim") for n in range(9)]
    fits = [ran(f"8803.{n}", 13, cpu=0, RequestCpus=4, JobBatchName="limit_fits") for n in range(6)]
    worker = {"DaskWorkerName": "w", "RemoveReason": OVER_MEMORY, "LastJobStatus": 2, "RequestMemory": 128}
    workers = [
        ran(f"{n}.0", status=3, ResidentSetSize_RAW=213 * 1024, ResidentSetSize=213 * 1024, **worker) for n in (41, 42)
    ]
    return start_bot(skim(tmp_path / "pool", queue, [*wjets, *fits, *workers]), **READABLE)


@pytest.fixture
def dag(start_bot, tmp_path):
    ads = [*failed_dag()[:-1], manager(20, 4, ExitCode=1, Arguments="-Dag mcprod.dag", UserLog="/home/alice/d.log")]
    ads[3] = node(24, "reco4", 20, ExitCode=1, RequestMemory=128)
    bot = start_bot(record(tmp_path / "pool", [], ads, files={"/home/alice/mcprod.dag": DAG}), **READABLE)
    bot.ask("why 20")
    return bot


def test_are_my_jobs_ok(bot):
    lines = shown(bot.ask("are my jobs ok"))
    assert "DAG" not in lines[0] and "wjets_skim (all 9 that ended)" in lines[1]
    [deadline] = [line for line in lines if "The site removes" in line]
    assert "7704.0 first" in deadline


def test_a_dags_manager_can_be_the_first_to_go(start_bot, tmp_path):
    old = {"EnteredCurrentStatus": NOW - 47 * 3600, "JobCurrentStartDate": NOW - 47 * 3600}
    queue = [manager(30, 2, **old), running("31.0", 60, DAGManJobId=30, DAGNodeName="toy1")]
    bot = start_bot(record(tmp_path / "pool", queue, config=LPC), site="lpc")
    [deadline] = [line for line in shown(bot.ask("status")) if "removes" in line]
    assert deadline in shown(bot.ask("why 30"))


def test_a_cards_deadline_is_not_called_the_first_of_all(bot):
    bot.ask("are my jobs ok")
    lines = shown(bot.ask("which of my jobs are stragglers"))
    assert lines[0] == "2 jobs lag behind: 8801.200 and 8801.201."
    assert all(words in " ".join(lines) for words in ("8801.200 first of these", "other jobs: The site removes 7704.0"))
    assert " ".join(lines).lower().count("probably") == 1


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("what % of 8801 is finished", "179 of 300 done (59%)"),
        ("which jobs in 8801 failed", "11 failed and 10 removed: 8801.179, 8801.180"),
        ("will 8801 be done before my 9am meeting", "Probably done before Sat 09:00 UTC: it should end by"),
        ("are all the output files of 8801 there", "from 121 jobs that are not done"),
        ("cpu efficiency of 8801", "CPU efficiency 24% of 4 cores, so 1 would do"),
        ("is 8801.200 using any cpu", "8801.200: hardly any CPU"),
        ("did 8803 really need 4 cores", "so 1 would do"),
        ("did the failures all happen on the same node", "on 2 machines"),
    ],
)
def test_the_first_line_answers(bot, question, words):
    assert words in shown(bot.ask(question))[0]


def test_a_machine_on_which_all_fail_is_named_though_another_had_more_failures(bot):
    assert "on node17, which may be at fault" in bot.ask("did the failures all happen on the same node").text


def test_a_long_list_comes_as_a_file(bot):
    [file] = [part for part in bot.ask("which jobs in 8801 failed").reply.all_parts if part.kind == "file"]
    assert file.content.count(b"\n") == 21 and b"8801.179  out of memory" in file.content


def test_usage_has_a_short_line_for_each_resource(bot):
    assert "memory\t900 MB of 2,100 MB" in "\n".join(shown(bot.ask("usage 8801")))
    assert all(words in bot.ask("usage 8803").text for words in ("request_cpus = 1", "No CPU time at all"))


def test_a_cause_that_the_topic_lacks_is_sought_among_the_others(bot):
    workers = bot.ask("why 41 42").text
    assert 'memory="512MiB"' in workers and "submit file" not in workers
    offer = bot.ask("retry only the xrootd failures")
    assert not offer.reply.will_be_replaced
    assert {job.id.proc for job in bot.press(offer.button("Rerun 8 of ttbar_skim_v3")).reply.jobs} == {*range(189, 197)}
    bot.ask("why 41 42")
    assert len(bot.ask("why did the xrootd ones fail").reply.jobs) == 8


def test_reruns_are_reported_on(start_bot, tmp_path):
    first = [ran(f"7.{n}", ExitCode=int(n > 1), TotalSubmitProcs=4) for n in range(4)]
    again = [ran(f"9.{n}", RerunOfCluster=7, RerunOfProc=n + 2, QDate=NOW - 3000) for n in range(2)]
    bot = start_bot(record(tmp_path / "pool", [running("11.0", 60), running("12.0", 60)], [*first, *again]))
    assert "Failed in the last" not in bot.ask("are my jobs ok", via="mention").text
    assert shown(bot.ask("did the resubmitted ones work"))[0] == "All 2 reruns succeeded."


def test_the_nodes_that_have_not_run_are_named(dag):
    assert shown(dag.ask("which nodes havent run yet"))[0] == "Not run yet: merge and plots."
    assert "merge" not in dag.ask("which nodes of 20 havent run yet", by="bob").text


def test_the_threads_dag_gets_its_own_command(dag):
    assert "condor_submit_dag -update_submit mcprod.dag" in dag.ask("whats the command to restart it").text
    assert "request_memory = 256MB" in dag.ask("give reco4 more memory and retry").text


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ({}, "own log is logs/hist.log"),
        ({"/home/alice/logs/hist.log": "ModuleNotFoundError: No module named 'uproot'\n"}, "uproot"),
    ],
)
def test_the_log_that_snakemake_names_is_read(start_bot, tmp_path, log, words):
    files = {"/home/alice/7.err": RULE_FAILED, **log}
    bot = start_bot(record(tmp_path / "pool", [], [ran("7.0", ExitCode=1, Err="7.err")], files=files), **READABLE)
    assert words in bot.ask("why 7.0").text and "logs/hist.log" in bot.ask("why 7.0").text
    assert "hist" not in bot.ask("why 7.0", by="bob").text


def test_arguments_in_either_syntax_are_not_called_missing(start_bot, tmp_path):
    bot = start_bot(record(tmp_path / "pool", [job("7.5", 1, Args="5 a.root")]))
    assert "has no" not in bot.ask("what were the arguments of 7.5", via="mention").text
