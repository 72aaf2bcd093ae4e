"""What is kept of a finished job, and the queries on it, on SQLite and on PostgreSQL."""

from collections import Counter

import classad2
import pytest
import sqlalchemy as sa
import yaml

from bot.store.history import StoredHistory
from bot.store.history_tables import TABLES
from handlers.core.ports.pool import FEWEST_KEPT, Selection
from rules.bindings.tables import to_jobs
from rules.model.job import Account, Ad, JobId, Schedd, Status
from rules.model.usage import Usage
from rules.model.workflows import workflow_run
from rules.runs.records import kept, records_of
from tests.kit.recording import NOW, Expr, capture, job, record

SCHEDD = Schedd("default", "schedd1", domain="lab.test")
ALICE = Account("default", "alice")
KEPT = kept(["Environment", "SiteAttribute"])


@pytest.fixture
def store(database):
    return StoredHistory(database)


def add(store, *ads, schedd=SCHEDD):
    jobs = to_jobs([classad2.parseOne(ad, classad2.ParserType.Old) for ad in ads], schedd, in_queue=False)
    store.add(schedd, records_of(jobs, KEPT, {}), NOW)


def ids(store, since=0, limit=None, **selection):
    return [str(each.id) for each in store.find(SCHEDD, Selection(**selection), [], since, limit)]


def dump(database):
    return repr([database.rows(sa.select(table)) for table in TABLES])


def test_a_record_gives_back_what_the_ad_said_without_arguments_or_environment(store, database):
    reason = "Failed to execute '/x/run.sh' with arguments --key hunter2: (errno=8: 'Exec format error')"
    secrets = {"Args": "hunter2", "Environment": "KEY=hunter2", "LastHoldReason": reason}
    add(store, capture("lpc-remove-memory/history.ad", SiteAttribute=7, **secrets))
    [found] = store.find(SCHEDD, Selection(), KEPT, 0, None)
    assert (found.id, found.status, found.in_queue, found.left_at) == ((20, 0), Status.REMOVED, False, 1798198022)
    assert (Usage(found.ad).memory, Usage(found.ad).memory_request, found.ad.get("siteattribute")) == (179, 64, 7)
    assert (found.ad.text("JobOutcome"), found.ad.flag("ExitBySignal")) == ("removed", True)
    assert found.ad.text("LastHoldReason").endswith("with arguments …: (errno=8: 'Exec format error')")
    assert "ExitCode" not in found.ad
    assert "hunter2" not in dump(database)


def test_no_value_that_an_owner_can_set_stops_the_others_being_recorded(store):
    odd = {"ExitCode": "zero", "JobBatchName": "é" * 9000, "RequestDisk": 1e300, "Cmd": 5, "QDate": Expr("{1, 2}")}
    add(store, job("1.0", 4, JobFinishedHookDone=2**62, **odd), job("2.0", 4))
    assert ids(store) == ["1.0", "2.0"]
    store.purge(NOW + 1)
    assert ids(store) == []


def test_selections(store):
    def at(minutes):
        return {"EnteredCurrentStatus": NOW - 60 * minutes}

    add(
        store,
        job("1.0", 4, ExitCode=0, JobBatchName="skim", **at(9)),
        job("1.1", 4, ExitCode=1, JobBatchName="skim", **at(8)),
        job("2.0", 3, "bob", RemoveReason="via condor_rm (by user bob)", DAGManJobId=7, **at(7)),
        job("3.0", 4, User="alice@elsewhere", RoutedFromJobId="9.0", **at(6)),
    )
    add(store, job("1.0", 4), schedd=Schedd("default", "other"))
    assert ids(store) == ["3.0", "2.0", "1.1", "1.0"]
    assert ids(store, limit=1, accounts=[ALICE]) == ["1.1"]
    assert ids(store, accounts=[Account("default", "alice@elsewhere"), Account("other", "bob")]) == ["3.0"]
    assert ids(store, since=NOW - 430) == ids(store, changed_since=NOW - 430) == ["3.0", "2.0"]
    assert ids(store, ids=[JobId(1, 1), JobId(2, 1), JobId(10**30, 0)], clusters=[3, 10**30]) == ["3.0", "1.1"]
    assert ids(store, ids=[JobId(1, proc) for proc in range(1, 70_000)]) == ["1.1"]
    assert ids(store, ids=[JobId(2**31 - 1, 0)]) == ids(store, where={"JobBatchName": ["' OR ''='"]}) == []
    assert ids(store, where={"DAGManJobId": [7]}) == ids(store, statuses=[Status.REMOVED]) == ["2.0"]
    assert ids(store, clusters=[1], where={"jobbatchname": ["skim"], "JobOutcome": ["failed"]}) == ["1.1"]
    assert ids(store, defined=["RoutedFromJobId"]) == ["3.0"]
    tallies = store.tally(SCHEDD, Selection(clusters=[1, 2]), ["JobBatchName", "JobOutcome"], 0)
    assert Counter({tuple(each.values.values()): each.count for each in tallies}) == Counter(
        [("skim", "succeeded"), ("skim", "failed"), (None, "cancelled")]
    )
    with pytest.raises(ValueError, match="cannot be selected or counted by Args"):
        ids(store, defined=["Args"])


def test_an_id_that_is_used_again_names_the_later_job_in_whichever_order_they_are_read(store):
    old, new = job("1.0", 4, "bob", EnteredCurrentStatus=NOW - 9000), job("1.0", 4)
    for batch in ([old], [new, old], [old]):
        add(store, *batch)
    assert [each.owner for each in store.find(SCHEDD, Selection(), [], 0, None)] == ["alice"]


def test_forgetting_an_account_leaves_nothing_that_names_it(store, database):
    add(store, job("1.0", 4), job("2.0", 4, "bob"))
    store.forget([ALICE])
    assert ids(store) == ["2.0"]
    assert "alice" not in dump(database)
    assert store.has_forgotten(SCHEDD, Selection(accounts=[ALICE]), 0)
    assert store.has_forgotten(SCHEDD, Selection(ids=[JobId(1, 0)]), 0)
    assert not store.has_forgotten(SCHEDD, Selection(clusters=[2]), 0)
    assert not store.has_forgotten(SCHEDD, Selection(accounts=[ALICE]), NOW)


def test_a_long_answer_that_is_kept_follows_the_records(store):
    def owners(since=0):
        return Counter(each.owner for each in store.find(SCHEDD, Selection(clusters=[1]), [], since, None))

    add(store, *(job(f"1.{proc}", 4, EnteredCurrentStatus=NOW - 900) for proc in range(FEWEST_KEPT)))
    assert owners() == {"alice": FEWEST_KEPT}
    add(store, job("1.0", 4, "bob", EnteredCurrentStatus=NOW), job(f"1.{FEWEST_KEPT}", 4, EnteredCurrentStatus=NOW))
    assert owners() == {"alice": FEWEST_KEPT, "bob": 1}
    assert owners(since=NOW - 899) == {"alice": 1, "bob": 1}
    store.forget([ALICE])
    assert not store._kept
    assert owners() == {"bob": 1}


def test_an_attribute_that_is_not_kept_comes_from_the_schedd(start_bot, tmp_path):
    pool = start_bot(record(tmp_path / "pool", history=[job("1.0", 4, Args="3", ExitCode=2)])).services.pool
    [found] = pool.history(Selection(where={"JobOutcome": ["failed"]}), ["Args"], since=0).jobs
    assert (found.ad.text("Args"), found.ad.text("JobOutcome")) == ("3", "failed")


@pytest.mark.parametrize("attribute", ["ProjectName", "Args"])
def test_a_sites_rule_can_quote_any_attribute_of_a_finished_job(start_bot, tmp_path, attribute):
    rule = {"id": "exit-other", "evidence": f"It is of {{{{ job.{attribute} }}}}."}
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/own.yaml").write_text(yaml.safe_dump([rule]))
    pool = record(tmp_path / "pool", history=[job("1.0", 4, ExitCode=77, **{attribute: "higgs"})])
    [finding] = start_bot(pool, rules=[tmp_path / "rules"]).ask("why 1.0").reply.findings
    assert "It is of higgs." in finding.evidence


RUNS = {  # as the tools write them, with {run} and {job} where they differ
    "snakemake-executor-plugin-htcondor": {
        "Cmd": "/env/bin/python",
        "Arguments": "-m snakemake --target-jobs fit:n={job} --wait-for-files /w/.snakemake/tmp.k{run}_x9 in/{job}",
        "UserLog": "/w/.snakemake/htcondor/snakemake-rules.log",
    },
    "snakemake without a shared file system": {
        "Arguments": "-m snakemake --target-jobs fit:n={job}",
        "Iwd": "/home/alice/w{run}",
    },
    "snakemake profile": {"Cmd": "/bin/bash", "Args": "/w/.snakemake/tmp.ab{run}/snakejob.fit.{job}.sh"},
    "dask-jobqueue": {
        "DaskWorkerName": "htcondor--{job}.0--",
        "Arguments": "-c python3' '-m' 'distributed.cli.dask_worker' 'tcp://127.0.0.1:3{run}921' '--name' 'w-{job}",
    },
    "law, grouped": {"Cmd": "/tmp/tmpo{run}pwr2x0/htcondor_wrapper_b187404356.sh", "Args": "_{job}To9"},
    "law": {"Cmd": "/data/jobs/tmpq{run}z/law_job_5f1c2e90ab_{job}To9.sh"},
}


@pytest.mark.parametrize("tool", RUNS)
def test_the_jobs_of_one_run_of_a_workflow_tool_are_told_from_those_of_the_next(tool):
    def run_of(**numbers):
        return workflow_run(Ad({name: value.format(**numbers) for name, value in RUNS[tool].items()}))

    assert run_of(run=1, job=1) == run_of(run=1, job=2) != run_of(run=2, job=1)
    assert tool.startswith(run_of(run=1, job=1).partition("/")[0] or "no tool")


def test_an_ordinary_job_belongs_to_no_run():
    assert workflow_run(Ad({"Cmd": "/home/alice/snakemake/law.sh", "Args": "tcp://server:80"})) == ""
