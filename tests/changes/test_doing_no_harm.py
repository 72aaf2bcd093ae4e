"""Changes that would harm a job, on a real pool. The jobs are read with HTCondor's own tools."""

from pathlib import Path

import pytest

from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1

POOL_CONFIG = """
SYSTEM_PERIODIC_HOLD = JobStatus == 2 && Needs > RequestMemory
SYSTEM_PERIODIC_HOLD_REASON = "memory usage exceeded request_memory"
DAGMAN_USE_STRICT = 0
DAGMAN_USER_LOG_SCAN_INTERVAL = 1
"""
HELD = "hold = true\n"
NEVER = 'requirements = TARGET.Arch == "none"\n'


@pytest.fixture
def bot(lab, start_bot):
    yield start_bot(lab)
    # On HTCondor 25.14, jobs that match nothing kept the next test's job from starting.
    lab.run("condor_rm", "-name", SCHEDD1, "-constraint", "JobStatus == 1", user="alice", check=False)


def cluster(job):
    return job.partition(".")[0]


def confirmed(bot, text):
    preview = bot.ask(text)
    return preview.text, bot.press(preview.button("Confirm")).text


def test_a_hold_that_any_jobs_own_policy_would_turn_into_a_removal_needs_insisting(lab, bot):
    job = lab.submit(NEVER, count=30)
    doomed = f"{cluster(job)}.17"
    lab.run("condor_qedit", "-name", SCHEDD1, doomed, "PeriodicRemove", "JobStatus == 5")
    preview = bot.ask(f"hold {cluster(job)}")
    assert f"Its own periodic_remove would remove {doomed} at once" in preview.text
    assert "] Confirm" not in preview.text


def test_a_hold_says_how_long_a_policy_lets_it_last(lab, bot):
    job = lab.submit(NEVER + "periodic_remove = JobStatus == 5 && time() - EnteredCurrentStatus > 7 * 60")
    preview = bot.ask(f"hold {job}").text
    assert f"Warning: Its own periodic_remove would remove {job} if still held" in preview
    assert "(in 7 min)" in preview or "(in 6 min" in preview


def test_the_hold_in_the_middle_of_an_edit_is_tried_too(lab, bot):
    job = lab.submit("periodic_remove = JobStatus == 5")
    lab.wait_for(job, 2)
    restart = bot.press(bot.ask(f"set {job} memory 128").button("Hold, edit and release"))
    assert f"would remove {job} at once" in restart.text
    assert "] Confirm" not in restart.text


def test_a_preview_reads_the_policy_as_it_is_now(lab, start_bot):
    job, bot = lab.submit(HELD + NEVER), start_bot(lab, workers=1)
    assert "policy allows it" in bot.ask(f"set {job} memory 77 and release").text
    lab.reconfigure("SYSTEM_PERIODIC_REMOVE", "JobStatus == 1 && RequestMemory == 77")
    assert f"The site would remove {job} at once" in bot.ask(f"set {job} memory 77 and release").text


def test_streaming_leaves_a_missing_stderr_alone_and_the_results_come_back(lab, bot):
    job = lab.submit(HELD + "error =", script="echo seen; echo result > result.txt")
    folder = Path(lab.ad(job)["Iwd"])
    preview, _ = confirmed(bot, f"stream {job} and release")
    assert "StreamErr true" not in preview
    wait_until(lambda: lab.ad(job).get("JobStatus") in (4, 5))
    assert lab.ad(job)["JobStatus"] == 4
    assert [(folder / name).read_text() for name in ("job.out", "result.txt")] == ["seen\n", "result\n"]


@pytest.mark.parametrize(
    "lines",
    [
        'transfer_output_remaps = "job.out = kept.txt"',
        "transfer_output_files = job.out",
        "error = job.out",
        "output =",
    ],
)
def test_an_output_that_streaming_would_spoil_is_not_streamed(lab, bot, lines):
    job = lab.submit(HELD + "error =\n" + lines)
    answer = bot.ask(f"stream {job} and release").text
    assert "] Confirm" not in answer
    assert "StreamOut" not in bot.ask(f"debug {job}").text


def submit_dag(lab):
    node = "executable = /bin/sleep\narguments = 600\nrequest_memory = 64\nrequest_disk = 10MB\nqueue\n"
    dag = "JOB a node.sub\nJOB b node.sub\nJOB c node.sub\nPARENT a b CHILD c\n"
    folder = lab.workdir(files={"node.sub": node, "my.dag": dag})
    manager = lab.run("condor_submit_dag", "my.dag", user="alice", cwd=folder).split("cluster ")[1].split(".")[0]

    def nodes(*names):
        which = f"DAGManJobId == {manager}"
        return lab.run("condor_q", "-all", "-name", SCHEDD1, "-constraint", which, "-af", *names).splitlines()

    wait_until(lambda: nodes("JobStatus") == ["2", "2"], "the nodes to run")
    return manager, nodes


def test_a_change_to_a_dag_reaches_its_nodes(lab, bot):
    manager, nodes = submit_dag(lab)
    before = lab.ad(manager).get("RequestMemory")
    preview, _ = confirmed(bot, f"set {manager} memory 1GB")
    assert "request_memory = 1024 in those" in preview
    assert (nodes("RequestMemory"), lab.ad(manager).get("RequestMemory")) == (["1024", "1024"], before)

    confirmed(bot, f"hold {manager}")
    assert (nodes("JobStatus"), lab.ad(manager)["JobStatus"]) == (["5", "5"], 5)
    wait_until(lambda: nodes("ShadowBday") == ["undefined"] * 2)
    confirmed(bot, f"release {manager}")
    assert "5" not in nodes("JobStatus")
    assert lab.ad(manager)["JobStatus"] != 5
    lab.run("condor_rm", "-name", SCHEDD1, manager)


def retrying(lab, steps):
    """Older versions lack retry_request_memory, and get the attributes that it makes."""
    if lab.version >= (25,):
        return f"retry_request_memory = {', '.join(map(str, steps))}"
    body = f"SET RequestMemory {steps[0]}" if len(steps) == 1 else "EVALSET RequestMemory RetryRequestMemory[0]"
    ladder = f"MY.RetryRequestMemory = {{{', '.join(map(str, steps))}}}" if steps[1:] else ""
    return f'MY.TransformOnEvict = "RequestMemory"\nMY.TransformBody_RequestMemory = "{body}"\n{ladder}'


@pytest.mark.parametrize(
    ("steps", "retries", "index"),
    [
        ([128], "", None),
        ([128, 256], "", None),
        ([128, 256, 2048], "RequestMemory", 2),
        ([2048], "RequestMemory", None),
    ],
)
def test_an_automatic_retry_cannot_lower_a_raised_request(lab, bot, steps, retries, index):
    job = lab.submit(HELD + retrying(lab, steps))
    confirmed(bot, f"set {job} memory 1024")
    ad = lab.ad(job)
    assert (ad["RequestMemory"], ad["TransformOnEvict"], ad.get("RetryRequestMemoryIndex")) == (1024, retries, index)
    confirmed(bot, "undo")
    ad = lab.ad(job)
    assert (ad["RequestMemory"], ad["TransformOnEvict"], ad.get("RetryRequestMemoryIndex")) == (
        64,
        "RequestMemory",
        None,
    )


def test_a_hold_is_judged_by_what_that_attempt_had(lab, bot):
    job = lab.submit("MY.Needs = 200", count=3)
    by_bot, shell_commands, left = (f"{cluster(job)}.{proc}" for proc in range(3))
    lab.wait_for(cluster(job), 5)
    confirmed(bot, f"set {by_bot} memory 1024")
    lab.run("condor_qedit", "-name", SCHEDD1, shell_commands, "RequestMemory", "1024")
    assert "when it had 64 MB" in bot.ask(f"why {by_bot}").text
    for raised in (by_bot, shell_commands):
        answer = bot.ask(f"why {raised}")
        assert "It now asks for 1,024 MB" in answer.text
        assert [fix.label for finding in answer.reply.findings for fix in finding.fixes] == ["Release"]
    findings = bot.ask(f"why {cluster(job)}").reply.findings
    fixes = {str(each.id): finding.fixes[0].label for finding in findings for each in finding.jobs}
    assert fixes == {by_bot: "Release", shell_commands: "Release", left: "Raise to 512 MB and release"}


def test_no_advice_drops_the_item_data_of_failed_jobs(lab, bot):
    job = lab.submit(script="exit 3", count=2)
    lab.wait_for(cluster(job), 4)
    answer = bot.ask(f"why {cluster(job)}").text
    assert "code 3" in answer
    assert "Item" not in answer


def factory_ads(lab, job):
    return lab.run(
        "condor_q", "-factory", "-all", "-name", SCHEDD1, cluster(job), "-af", "ClusterId", check=False
    ).split()


def test_removing_a_cluster_ends_its_factory(lab, bot):
    job = lab.submit(NEVER + "max_materialize = 3", count=20)
    wait_until(lambda: len(lab.ads(cluster(job))) == 3)
    assert "will make its next jobs" in bot.ask(f"remove {cluster(job)}.0").text
    preview, outcome = confirmed(bot, f"remove {cluster(job)}")
    assert f"condor_rm -name {SCHEDD1} {cluster(job)}\n" in preview
    assert "Done." in outcome
    wait_until(lambda: not factory_ads(lab, job) and not lab.ads(cluster(job)), "the cluster to end")
    assert len(lab.ads(cluster(job), tool="condor_history")) == 3


def test_holding_a_cluster_pauses_its_factory_though_the_previewed_jobs_have_gone(lab, bot):
    job = lab.submit(NEVER + "max_materialize = 1\nbatch_name = wjets_v2", count=5)
    wait_until(lambda: lab.ads(cluster(job)))
    preview = bot.ask("hold wjets_v2")
    assert preview.text.startswith("wjets_v2 · ") and "has yet to make" in preview.text
    lab.run("condor_rm", "-name", SCHEDD1, f"{cluster(job)}.0")
    wait_until(lambda: lab.ads(f"{cluster(job)}.1"))
    done = bot.press(preview.button("Confirm"))
    paused = ("condor_q", "-name", SCHEDD1, "-factory", cluster(job), "-af", "JobMaterializePaused =?= 1")
    assert lab.run(*paused) == "true\n"
    bot.press(bot.press(done.button("Undo")).button("Confirm"))
    assert lab.run(*paused) == "false\n"


@pytest.mark.parametrize("action", ["release", "remove"])
def test_a_paused_factory_with_no_job_is_reached(lab, bot, action):
    job = lab.submit(NEVER + "max_materialize = 1", count=5)
    wait_until(lambda: lab.ads(cluster(job)))
    lab.run("condor_hold", "-name", SCHEDD1, cluster(job), user="alice")
    lab.run("condor_rm", "-name", SCHEDD1, f"{cluster(job)}.0")
    wait_until(lambda: not lab.ads(cluster(job)))
    assert "Done." in confirmed(bot, f"{action} {cluster(job)}")[1]
    wait_until(lambda: lab.ads(cluster(job)) if action == "release" else not factory_ads(lab, job))
