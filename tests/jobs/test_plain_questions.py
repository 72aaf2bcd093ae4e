"""Questions whose answers lie beside the job's ad: in DAGMan's log, the submit file's age, or a daemon's silence."""

import time
from dataclasses import replace

import pytest

from bot.pool.remote import pastes
from bot.pool.workers import Lane, Workers, is_a_probe
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.pool import PoolError
from handlers.core.ports.support import BY_HAND, Incident
from handlers.jobs.in_words import status_with_failures
from rules.incidents.failures import FaultDomain
from rules.reruns.dags import run_in
from tests.jobs.test_first_jobs import FITS, HOME, SLOT, ended
from tests.jobs.test_first_scripts import NO_INPUT, NO_OUTPUT, held
from tests.kit.recording import NOW, Expr, ad, job, record

DAG = "JOB a a.sub\nJOB b a.sub\nJOB c a.sub\nJOB merge a.sub\nPARENT b c CHILD merge\n"
POST_FAILS = (
    "Event: ULOG_JOB_TERMINATED for HTCondor Node b (21.0.0)\nNode b job proc (21.0.0) completed successfully.\n"
    "POST Script of node b failed with status 2\n"
)
RETRIES = (
    "Event: ULOG_JOB_TERMINATED for HTCondor Node c (22.0.0)\nNode c job proc (22.0.0) failed with status 3.\n"
    "Retrying node c (retry #1 of 1)...\n"
)
STRICT = (
    "Warning: default node log file is in /tmp\nERROR: Warning is fatal error because of DAGMAN_USE_STRICT setting\n"
)


def run(cluster, lines=""):
    return f"** condor_dagman (CONDOR_DAGMAN) STARTING UP\nWorkflow batch-id: <{cluster}.0>\n{lines}"


def manager(cluster, status=4, **more):
    own = {"Cmd": "/usr/bin/condor_dagman", "JobUniverse": 7, "JobBatchName": "mc", "DAG_NodesTotal": 4}
    own |= {"UserLog": f"{HOME}/mc.dag.dagman.log", "Arguments": "-f -Dag mc.dag", "Err": "mc.dag.lib.err"}
    return job(f"{cluster}.0", status, **own | ({"ExitCode": 1, "ExitBySignal": False} if status == 4 else {}) | more)


def node(cluster, name, code=0):
    own = {"DAGManJobId": 20, "DAGNodeName": name, "DAGManNodesLog": f"{HOME}/mc.dag.nodes.log", "JobBatchName": "mc"}
    return job(f"{cluster}.0", 4, ExitCode=code, ExitBySignal=False, Err=f"{name}.err", **own)


FAILED_RUN = [manager(20, DAG_NodesDone=2, DAG_NodesFailed=1), node(21, "b"), node(22, "c")]


@pytest.fixture
def start(start_bot, tmp_path):
    def start(*queue, history=(), files=None, slots=(), **settings):
        own = {f"{HOME}/{name}": text for name, text in (files or {}).items()}
        folder = record(tmp_path / "pool", queue, history, slots=[SLOT, *slots], files=own)
        return start_bot(folder, pools=[{"readable_paths": ["/home"]}], workers=1, **settings)

    return start


def test_a_node_that_its_post_script_failed(start):
    bot = start(history=FAILED_RUN, files={"mc.dag": DAG, "mc.dag.dagman.out": run(20, POST_FAILS)})
    for words in ("progress mc", "why 20", "why 21.0"):
        assert "node b failed, because the POST script ended with exit code 2" in bot.ask(words).text
    assert "2 of 4 nodes done (50%), 1 failed" in bot.ask("progress mc").text
    said = bot.ask("why 20").text
    assert "1 completed, 1 failed (b), 1 done earlier and 1 not run" in said
    assert "That blocks merge." in said
    assert "POST script ended" not in bot.ask("why 20", "bob").text


def test_dagmans_own_counts_show_it_where_its_log_cannot_be_read(start):
    history = [manager(20, DAG_NodesDone=1, DAG_NodesFailed=1), *FAILED_RUN[1:]]
    assert "1 of 4 nodes done (25%), 1 failed" in start(history=history).ask("progress mc").text


def test_a_node_that_is_tried_again_has_not_failed(start):
    bot = start(manager(20, 2), history=[node(22, "c", 3)], files={"mc.dag.dagman.out": run(20, RETRIES)})
    assert "failed" not in bot.ask("progress mc").text
    assert "1 being retried" in bot.ask("why 20").text


def test_a_dag_that_never_began(start):
    bot = start(history=[manager(5)], files={"mc.dag": DAG, "mc.dag.dagman.out": run(5, STRICT)})
    assert "DAGMAN_USE_STRICT" in bot.ask("why 5").text
    said = bot.ask("rerun 5").text
    assert "before it ran any node" in said
    assert "rescue" not in said


def test_each_run_has_its_own_part_of_the_log():
    report = run(5, STRICT) + run(20, POST_FAILS)
    assert [("STRICT" in run_in(report, each), "POST" in run_in(report, each)) for each in (5, 20, 30)] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_a_watch_on_an_ended_run_goes_to_its_rescue(start):
    bot = start(manager(25, 2, QDate=NOW - 60), history=FAILED_RUN)
    bot.ask("why 20")
    assert "I am watching mc" in bot.ask("watch it").text


def test_a_release_and_a_rerun_do_not_see_an_edited_submit_file(start, monkeypatch):
    history = [ad(ended("3.0", "fit", 1), JobSubmitFile="new.sub", **FITS)]
    queue = [held(f"{at}.0", NO_OUTPUT, 12, 2, JobSubmitFile=f"{name}.sub") for at, name in ((1, "new"), (2, "old"))]
    bot = start(*queue, history=history, files={"new.sub": "queue", "old.sub": "queue"})
    read = bot.services.pool.read_file

    def with_its_time(*arguments):  # a recording keeps none
        file = read(*arguments)
        return replace(file, modified=NOW - (60 if file.path.endswith("new.sub") else 9000))

    monkeypatch.setattr(bot.services.pool, "read_file", with_its_time)
    for words in ("why 1.0", "release 1.0", "rerun 3.0"):
        assert "does not see your change to new.sub" in bot.ask(words).text
    for words in ("why 2.0", "release 2.0"):
        assert "does not see" not in bot.ask(words).text
    assert "does not see" in bot.ask("why is 2.0 held again? i fixed the submit file").text
    assert "new.sub" not in bot.ask("why 1.0", "bob").text


def test_an_input_that_is_back(start):
    queue = [held(f"{at}.0", NO_INPUT.replace("/data/a", f"{HOME}/{at}"), 13, 2) for at in (1, 2)]
    bot = start(*queue, files={"1.csv": "1"})
    assert "I can see 1.csv there now" in bot.ask("why 1.0").text
    assert "I can see" not in bot.ask("why 2.0").text


def test_a_job_without_an_output_line(start):
    bot = start(history=[ad(ended("8.0", "a", 0), Out="/dev/null"), ended("9.0", "b", 0)])
    for words in ("why {} has no output", "progress {}, theres no output"):
        assert "output = job.out" in bot.ask(words.format(8)).text
        assert "output = job.out" not in bot.ask(words.format(9)).text
    asked = Invocation("status", JobSelector((JobRef(8),)), message="8 finished but theres no output")
    said = status_with_failures(bot.services.context(bot.chat.person("slack:alice")), asked)
    assert "output = job.out\nerror = job.err" in [part.text for part in said.all_parts]


def test_an_empty_stderr_that_siblings_share(start):
    history = [ad(ended("9.0", "a", 1), TotalSubmitProcs=5), ended("10.0", "b", 1)]
    bot = start(history=history, files={"a.err": "", "b.err": ""})
    assert "may have overwritten it" in bot.ask("why 9.0").text
    assert "The stderr of 10.0 is empty." in bot.ask("why 10.0").text


def test_jobs_are_chosen_by_their_exception(start):
    trace = 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    f()\n{}\n'
    errors = {"a0.err": "KeyError: 'pt'", "a1.err": "ZeroDivisionError: division by zero", "a2.err": "KeyError: 'pt'"}
    history = [ad(ended(f"2.{at}", f"a{at}", 1), JobBatchName="skim", **FITS) for at in range(3)]
    bot = start(history=history, files={name: trace.format(error) for name, error in errors.items()})
    assert [str(each.id) for each in bot.ask("rerun the skim jobs with the KeyError").reply.jobs] == ["2.0", "2.2"]


def test_running_jobs_tell_their_age_and_no_request_that_follows_their_use(start):
    default = Expr("ifthenelse(MemoryUsage isnt undefined,MemoryUsage,1)")
    own = {"RequestMemory": default, "MemoryUsage": 5, "EnteredCurrentStatus": NOW - 180}
    said = start(job("15.0", 2, **own), job("15.1", 2, **own)).ask("why is 15 stuck").text
    assert "the longest for 3 min" in said
    assert "only once it has run for 30 min" in said
    assert "5 MB" not in said


def test_triage_has_the_failures_that_no_queue_shows(start):
    lately = {"EnteredCurrentStatus": NOW - 60, "JobBatchName": "fit"}
    history = [
        *(ad(ended(f"2.{at}", "a", at), **lately) for at in range(3)),
        ad(ended("1.0", "b", 1), EnteredCurrentStatus=NOW - 7000),
    ]
    bot = start(history=history, staff=["slack:sam"])
    said = bot.ask("triage", "sam")
    assert "2 jobs failed without a hold in the last hour: alice's fit (2)." in said.text
    assert "exit code 2" in bot.press(said.button("Why they failed"), "sam").text


@pytest.mark.parametrize(("age", "says"), [(40, "last reported a cycle 40 s ago"), (3000, "may be stuck")])
def test_staff_who_ask_if_condor_is_down_get_a_verdict(start, age, says):
    negotiator = ad(MyType="Negotiator", Name="cm", LastNegotiationCycleEnd0=NOW - age)
    said = start(slots=[negotiator], staff=["slack:sam"]).ask("is condor down?", "sam")
    assert said.reply.parts[0].text == "schedd1@lab answers me."
    assert says in said.text


def test_a_probe_ends_a_daemons_rest(tmp_path):
    workers, lane = Workers(1, {}, record(tmp_path)), Lane("schedd1", 30)
    workers._lanes[lane.name].resting_until = time.monotonic() + 60
    try:
        with pytest.raises(PoolError):
            workers.run(lane, pastes.work_out, [])
        token = is_a_probe.set(True)
        assert workers.run(lane, pastes.work_out, []) == []
        is_a_probe.reset(token)
        assert workers.run(lane, pastes.work_out, []) == []
    finally:
        workers.close()


def test_how_my_jobs_are_doing_includes_those_that_failed(start):
    rescued = [manager(25, ExitCode=0, EnteredCurrentStatus=NOW - 60), manager(20)]
    bot = start(job("7.0", 2), history=[*rescued, ended("4.0", "a", 2)])
    asked = Invocation("status", JobSelector(mine=True, number="many"), message="how are my jobs doing")
    said = status_with_failures(bot.services.context(bot.chat.person("slack:alice")), asked)
    assert "Failed in the last day: cluster 4." in [part.text for part in said.all_parts]
    assert "Failed" not in bot.ask("status").text


def test_retries_and_samples_are_answered(start):
    bot = start(history=[ad(ended("3.0", "a", 3), NumJobStarts=3, Arguments="WJets 2")])
    assert "3.0 has started 3 times." in bot.ask("why did 3.0 fail, was it retried").text
    assert "3.0  WJets 2" in bot.ask("why 3, which samples failed").text


def test_a_case_for_the_staff_has_the_batch_that_it_names(start):
    bot = start(held("9.0", NO_OUTPUT, 12, 2, JobBatchName="toys"), staff_channel="slack:staff")
    assert "9.0: output file not written" in bot.ask("I need a person, toys keeps getting held").text


def test_a_question_about_one_schedd_is_not_answered_with_anothers_incident(start, tmp_path):
    record(tmp_path / "pool", schedd="schedd2@lab")
    bot = start(staff=["slack:sam"])
    place = FaultDomain(bot.services.settings.pools[0].name, "schedd", "schedd1@lab")
    bot.services.store.support.incidents.open(Incident(0, place, BY_HAND, "disk full", "", "staff", NOW), (), NOW)
    said = bot.ask("known problems on schedd2?").text
    assert said.startswith("schedd2@lab answers me.")
    assert "1 incident open, but not there" in said
    assert "not there" not in bot.ask("known problems on schedd1?").text
    assert bot.ask("update incident 1 cleaning up", "sam").button("Update").form.fields[0].default == "cleaning up"
    assert "is closed" in bot.press(bot.ask("close incident", "sam").button("Close incident 1"), "sam").text


def test_a_node_that_only_dagmans_log_names_is_not_named_in_a_channel(start):
    lines = "Event: ULOG_SUBMIT for HTCondor Node b (21.0.0)\nPRE Script of node unblinded failed with status 2\n"
    bot = start(history=FAILED_RUN, files={"mc.dag": DAG, "mc.dag.dagman.out": run(20, lines)})
    answer = bot.ask("why 20", via="mention")
    assert "1 failed" in answer.public[0].text and "unblinded" not in answer.public[0].text
    assert "unblinded" in answer.private[0].text and "1 failed (unblinded)" in bot.ask("why 20").text


def test_a_dag_of_the_same_name_in_another_folder_takes_no_failure_back(start):
    def ran(cluster, folder, code, ago):
        ends = dict.fromkeys(("EnteredCurrentStatus", "CompletionDate"), NOW - ago)
        return manager(cluster, Iwd=f"{HOME}/{folder}", JobBatchName=f"w.dag+{cluster}", ExitCode=code, **ends)

    bot = start(job("50.0", 2), history=[ran(20, "ttbar", 1, 3000), ran(30, "wjets", 0, 1000)])
    assert "Failed in the last day: w.dag." in bot.ask("are my jobs ok").text


def test_the_jobs_of_a_cluster_are_not_told_to_share_one_output_file(start):
    done = {"ExitCode": 0, "ExitBySignal": False, "Out": "/dev/null", "TotalSubmitProcs": 2, "JobBatchName": "hist"}
    said = start(history=[job(f"8.{proc}", 4, **done) for proc in (0, 1)]).ask("are all the outputs of hist there").text
    assert "If you need that" in said and "output = job.$(Process).out" in said
