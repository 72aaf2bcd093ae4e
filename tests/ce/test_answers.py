"""What users and staff read about a CE in front of Slurm."""

import pytest

from bot.pool.remote import name_of
from tests.ce.recorded_ce import CE, NOT_ROUTED, list_daemons, log_line, pair, record_ce, settings
from tests.kit.recording import NOW, ad, job, record

HELD = {"HoldReason": NOT_ROUTED, "HoldReasonCode": 26}
REFUSAL = "submission command failed (exit code = 1) (stdout:) (stderr:sbatch: error: Invalid account-)"


@pytest.fixture
def ce(tmp_path):
    queue = [
        *pair("1.0", "2.0", 2, grid_id="slurm/20261225/4821"),
        *pair("3.0", "4.0", 1, grid_id="slurm/20261225/4822"),
        *pair("5.0", "6.0", 1, "Cms"),
        job("7.0", 1, VO="atlas"),
        job("8.0", 5, VO="cms", RequestCpus=16, **HELD),
        job("9.0", 5, VO="cms", RequestCpus=8, **HELD),
        job("10.0", 1, VO="cms", RequestCpus=8, EnteredCurrentStatus=NOW - 5),
        job("11.0", 1, VO="cms", RequestCpus=8),
    ]
    return record_ce(tmp_path / "ce", queue, pair("20.0", "21.0", 4, ExitCode=0))


@pytest.fixture
def logs(tmp_path):
    (folder := tmp_path / "logs").mkdir()
    (folder / "JobRouterLog").write_text(log_line("JobRouter: Checking for candidate jobs. routing table is:"))
    (folder / "JobRouterLog.old").write_text(log_line("JobRouter (src=30.0,dest=31.0,route=Cms): finalized job", 9e5))
    lines = [f"[7] (6.0) blah_job_submit() failed: {REFUSAL}"]
    for copy, batch in (("21.0", "lsf/20261224/777"), ("31.0", "pbs/20261201/88.head")):
        lines.append(f"[7] ({copy}) gm state change: GM_SUBMITTED -> GM_POLL_ACTIVE")
        lines.append(f"[7] GAHP[9] <- 'BLAH_JOB_STATUS 3 {batch}'")
    (folder / "GridmanagerLog.alice").write_text("".join(map(log_line, lines)))
    return folder


def transcript(bot, *questions, by):
    return "\n\n".join(f"{by}: {question}\n{bot.ask(question, by=by).text}" for question in questions)


@pytest.mark.parametrize("by", ["alice", "sam"])
def test_why(start_bot, ce, logs, by, snapshot):
    questions = [f"why {cluster}.0" for cluster in (1, 3, 5, 7, 8, 9, 10, 11)]
    assert transcript(start_bot(ce, **settings(logs)), *questions, by=by) == snapshot


def test_trace(start_bot, ce, logs, snapshot):
    questions = ["trace 1.0", "trace slurm job 4822", "trace 5.0", "trace 7.0", "trace 21.0", "trace 30.0"]
    assert transcript(start_bot(ce, **settings(logs)), *questions, "trace slurm 482", by="sam") == snapshot


def test_the_batch_id_of_a_job_that_has_ended_is_found_in_the_log(start_bot, ce, logs):
    (logs / "GridmanagerLog.unreadable").mkdir()
    bot = start_bot(ce, **settings(logs))
    assert bot.ask("trace lsf 777", by="sam").text == bot.ask("trace 21.0", by="sam").text
    assert "30.0 was routed as 31.0" in bot.ask("trace pbs/20261201/88.head", by="sam").text
    assert "only the CE's GridmanagerLog keeps that id" in bot.ask("trace lsf 777").text


def test_each_waiting_copy_is_accounted_for(start_bot, tmp_path):
    source, copy = pair("5.0", "6.0", 1)
    queue = [*pair("1.0", "2.0", 1, grid_id="slurm/20261225/7"), *pair("3.0", "4.0", 1, QDate=NOW - 5), source]
    queue.append(ad(copy, GridJobId="condor far.lab.test far.lab.test 88.0"))
    answer = start_bot(record_ce(tmp_path / "ce", queue), **settings()).ask("why 1.0, 3.0, 5.0").text
    for words in ("2.0 is waiting in Slurm", "4.0: on the way", "6.0: handed on to another system"):
        assert words in answer


def test_a_job_that_a_router_elsewhere_made_is_a_source_job_here(start_bot, tmp_path):
    ce = record_ce(tmp_path / "ce", [job("7.0", 1, VO="lhcb", RoutedBy="overflow")])
    assert start_bot(ce, **settings()).ask("why 7.0").causes == ["ce-no-route"]


def test_the_local_pool_says_which_schedd_of_that_name_has_the_copies(start_bot, tmp_path):
    source, copy = pair("1.0", "2.0", 2)
    folder = record_ce(tmp_path / "ce", [source], JOB_ROUTER_SCHEDD2_NAME="local.lab.test")
    record(folder, [copy], schedd="local.lab.test")
    others = {
        name: {"collector": f"localhost:{port}", "schedds": ["local.lab.test"]} for name, port in (("a", 1), ("b", 2))
    }
    bot = start_bot(folder, pools={"ce": {"schedds": [CE], "ce": {"local_pool": "b"}}, **others})
    assert "condor_q -name local.lab.test -pool localhost:2 2.0" in bot.ask("trace 1.0").text
    assert ["Atlas", "1/2", "0/50"] in [line.split() for line in bot.ask("routes", by="sam").text.splitlines()]


def test_one_silent_schedd_does_not_make_a_pool_a_ce(start_bot, tmp_path):
    record(tmp_path / "pool")
    folder = record(tmp_path / "pool", schedd="schedd2@lab")
    (folder / "schedd2@lab/config.yaml").unlink()
    assert "no HTCondor-CE" in start_bot(folder).ask("ce status").text


def test_status_and_routes(start_bot, ce, snapshot):
    bot = start_bot(ce, **settings())
    answers = [transcript(bot, "is the CE up?", "routes", by="sam")]
    list_daemons(ce, "master", "schedd")
    answers += [transcript(bot, "ce status", by=by) for by in ("sam", "alice")]
    list_daemons(ce)
    answers.append(transcript(bot, "ce status", by="alice"))
    assert "\n\n".join(answers) == snapshot


def test_logs_and_configuration_never_reach_a_channel(start_bot, ce, logs):
    bot = start_bot(ce, **settings(logs))
    private = {"why 5.0": "Invalid account", "why 8.0": "<= 8", "routes": "atlas", "trace 30.0": "finalized"}
    for question, words in private.items():
        answer = bot.ask(question, by="sam", via="mention")
        assert words in answer.private[0].text
        assert words not in answer.public[0].text
        assert words not in bot.ask(question).text


def test_a_pair_is_one_job_in_status(start_bot, tmp_path):
    bot = start_bot(record_ce(tmp_path / "ce", [*pair("1.0", "2.0", 2), *pair("3.0", "4.0", 2)]), **settings())
    assert "2 running" in bot.ask("status").text


def test_a_job_cannot_claim_somebody_elses_as_its_copy(start_bot, tmp_path):
    queue = [job("9.0", 1, owner="bob", RoutedToJobId="2.0", Managed="External"), *pair("1.0", "2.0", 2)]
    queue.append(job("10.0", 2, owner="bob", RoutedToJobId="2.0 || true", Managed="External"))
    bot = start_bot(record_ce(tmp_path / "ce", queue), **settings())
    assert "could not find that copy" in bot.ask("why 9.0", by="bob").text
    assert "has not been routed" in bot.ask("trace 10.0", by="bob").text


def test_an_unconfigured_local_pool_is_not_read_as_empty(start_bot, tmp_path):
    local = {"JOB_ROUTER_SCHEDD2_NAME": CE, "JOB_ROUTER_SCHEDD2_POOL": f"{CE}:9618", "JOB_ROUTER_SCHEDD2_SPOOL": "/s"}
    queue = [pair("1.0", "2.0", 1)[0], job("7.0", 5, VO="atlas", **HELD)]
    bot = start_bot(record_ce(tmp_path / "ce", queue, **local), **settings())
    assert "could not check whether that is full" in bot.ask("why 7.0").text
    assert "set ce.local_pool" in bot.ask("routes", by="sam").text
    assert bot.ask("why 1.0").causes == []
    assert f"condor_q -name {CE} -pool {CE}:9618 2.0" in bot.ask("trace 1.0").text


def test_routes_that_cannot_be_read_are_not_taken_for_none(start_bot, tmp_path):
    ce = record_ce(tmp_path / "ce", [job("7.0", 5, VO="lhcb", **HELD)], JOB_ROUTER_ENTRIES_CMD="/usr/bin/routes")
    assert "could not check every route" in start_bot(ce, **settings()).ask("why 7.0").text


def test_an_overflow_router_leaves_other_jobs_to_matchmaking(start_bot, tmp_path):
    ce = record_ce(tmp_path / "ap", [job("7.0", 1, VO="lhcb")], JOB_ROUTER_NAME="overflow")
    assert "ce-no-route" not in start_bot(ce).ask("why 7.0").causes


def test_a_pool_without_a_router_is_asked_about_one_only_once(start_bot, tmp_path, monkeypatch):
    bot = start_bot(record(tmp_path / "pool", [job("7.0", 1)]))
    workers, tasks = bot.services.routers._schedds.workers, []
    submit = workers.submit
    monkeypatch.setattr(workers, "submit", lambda *words: tasks.append(name_of(words[1])) or submit(*words))
    bot.ask("why 7.0")
    assert "routing:listed" in tasks
    tasks.clear()
    bot.ask("why 7.0")
    assert tasks
    assert not [task for task in tasks if task.startswith("routing:")]
    assert "no HTCondor-CE" in bot.ask("ce status").text


def test_the_ces_other_holds(start_bot, tmp_path):
    holds = {
        ("Spooling input data files", 16): "spooling",
        ("HTCondor-CE held job due to expired user proxy.", 26): "proxy-expired",
        ("CE job in status 1 put on hold by SYSTEM_PERIODIC_HOLD due to missing user proxy.", 26): "proxy-missing",
        ("HTCondor-CE held job due to invalid job universe.", 26): "ce-invalid-universe",
    }
    queue = [job(f"{at}.0", HoldReason=reason, HoldReasonCode=code) for at, (reason, code) in enumerate(holds, 1)]
    bot = start_bot(record_ce(tmp_path / "ce", queue), site="htcondor-ce", **settings())
    for cluster, cause in enumerate(holds.values(), 1):
        answer = bot.ask(f"why {cluster}.0")
        assert answer.causes == [cause]
        assert "Release" not in answer.text
        assert (f"condor_ce_rm -name {CE} {cluster}.0" in answer.text) == (cause != "spooling")


def test_all_of_a_users_jobs_at_once(start_bot, ce, snapshot):
    assert transcript(start_bot(ce, **settings()), "why are my jobs not running", by="alice") == snapshot


def test_buttons_for_different_jobs_stand_with_their_jobs(start_bot, tmp_path):
    shell_commands = {"HoldReason": "via condor_hold (by user alice)", "HoldReasonCode": 1}
    queue = [job("8.0", 5, VO="cms", RequestCpus=16, **HELD), job("9.0", 5, **shell_commands)]
    answer = start_bot(record_ce(tmp_path / "ce", queue), **settings()).ask("why are my jobs held")
    cards = [(card.parts[0].text[:3], card.buttons[0].label) for card in answer.reply.cards]
    assert cards == [("9.0", "Release…"), ("8.0", "Remove…")]
