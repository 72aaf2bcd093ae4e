"""Reruns on a real pool whose policy removes jobs, as the LPC's does."""

import pytest

from handlers.core.invocation import Invocation, JobSelector
from handlers.lookup.campaigns import campaigns_meant, jobs_of
from rules.runs.exits import state_of
from tests.kit.bot import condorbot_json
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1

POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD
SYSTEM_PERIODIC_REMOVE = JobStatus == 2 && ResidentSetSize > RequestMemory * 1000
SYSTEM_PERIODIC_REMOVE_REASON = "LPC job removed by SYSTEM_PERIODIC_REMOVE due to job exceeding requested memory."
SUBMIT_REQUIREMENT_NAMES = Memory
SUBMIT_REQUIREMENT_Memory = RequestMemory <= 8000
SUBMIT_REQUIREMENT_Memory_REASON = "No job may ask for over 8000 MB"
DAGMAN_USE_STRICT = 0
DAGMAN_USER_LOG_SCAN_INTERVAL = 1
"""
# A job that is marked big holds 80 MB, and waits for its removal if it has asked for less.
SCRIPT = r"""#!/bin/sh
if [ "$1" = big ] && grep -q '^RequestMemory = 64$' "$_CONDOR_JOB_AD"; then
    perl -e '$x = "x" x 80e6; sleep 600'
fi
echo ran
{ printf '[%s]' "$@" "$NOTE" "$API_TOKEN"; cat input.txt; } > result.txt
"""
# As a submit file writes them, and as the job must get them.
ARGUMENTS = {
    "small plain": "[small][plain]",
    "big 'two words'": "[big][two words]",
    """big 'it''s' ""quoted"" a\\b c\\""": """[big][it's]["quoted"][a\\b][c\\]""",
    "big $(DOLLAR)ENV(HOME) $(DOLLAR)(Process) #é;`id`": "[big][$ENV(HOME)][$(Process)][#é;`id`]",
    "small last": "[small][last]",
}
BIG = (1, 2, 3)
TOKEN = "hunter2hunter2"


def campaign(lab, name):
    lines = [f'arguments_{proc} = "{text}"' for proc, text in enumerate(ARGUMENTS)]
    description = "\n".join(
        [
            *lines,
            "executable = run.sh\narguments = $(arguments_$(Process))\ntransfer_input_files = input.txt",
            f"environment = \"NOTE='job $(Process)' API_TOKEN={TOKEN}\"\nbatch_name = {name}",
            "should_transfer_files = yes\nrequest_memory = 64\nrequest_disk = 10MB",
            'transfer_output_files = result.txt\ntransfer_output_remaps = "result.txt = result $(Process).txt"',
            "output = all.out\nerror = $(Process).err\nlog = job.log",
            '+Note = "a \\"b\\" c"\nrequirements = regexp("^local\\w+", TARGET.Machine)',
            f"queue {len(ARGUMENTS)}\n",
        ]
    )
    folder = lab.workdir(files={"run.sh": SCRIPT, "input.txt": "input", "job.sub": description})
    return lab.run("condor_submit", "-terse", "job.sub", user="alice", cwd=folder).split(".")[0], folder


def hollow_campaign(lab):
    """All exit with 0, and two leave an empty output for want of their input."""
    description = "executable = run.sh\narguments = $(Process)\noutput = $(Process).out\nshould_transfer_files = no\n"
    description += "request_memory = 64\n"
    files = {"run.sh": "#!/bin/sh\ncat $1.in\nexit 0\n", "job.sub": f"{description}queue {len(ARGUMENTS)}\n"}
    folder = lab.workdir(files=files | {f"{proc}.in": "data" for proc in (0, 2, 4)})
    return lab.run("condor_submit", "-terse", "job.sub", user="alice", cwd=folder).split(".")[0], folder


def failing_dag(lab):
    node = "executable = run.sh\narguments = {}\nrequest_memory = 64\nshould_transfer_files = yes\n"
    node += 'transfer_input_files = input.txt\ntransfer_output_remaps = "result.txt = $(JOB).txt"\nqueue\n'
    dag = "JOB first small.sub\nJOB fit big.sub\nJOB plot small.sub\nPARENT first CHILD fit\nPARENT fit CHILD plot\n"
    files = {"small.sub": node.format("small"), "big.sub": node.format("big"), "my.dag": dag}
    folder = lab.workdir(files={"run.sh": SCRIPT, "input.txt": "input", **files})
    said = lab.run("condor_submit_dag", "-maxjobs", "2", "my.dag", user="alice", cwd=folder)
    return said.partition("submitted to cluster ")[2].partition(".")[0], folder


@pytest.fixture(scope="module")
def runs(lab):
    """They all fail side by side."""
    made = {"dag": failing_dag(lab)} | {name: campaign(lab, name) for name in ("pasted", "chat", "shell", "old")}
    made["hollow"] = hollow_campaign(lab)
    made["snakemake"] = lab.submit("arguments = --target-jobs a:", script="exit 1"), None
    made["oauth"] = lab.submit('+OAuthServicesNeeded = "box"\nhold = true'), None
    lab.run("condor_rm", made["oauth"][0])
    for name in ("pasted", "chat", "shell", "old"):
        ended(lab, made[name][0])
    return made


def ended(lab, cluster):
    wait_until(lambda: len(lab.ads(cluster, tool="condor_history")) == len(ARGUMENTS), f"{cluster} to end")


def paste(lab, answer):
    for command in answer.reply.findings[0].fixes[0].commands:
        lab.run("sh", "-c", command, user="alice")


def assert_all_results(lab, folder):
    wanted = {f"result {n}.txt": f"{own}[job {n}][{TOKEN}]input" for n, own in enumerate(ARGUMENTS.values())}
    wait_until(lambda: len(list(folder.glob("result *"))) == len(wanted), "the results")
    wait_until(lambda: not lab.run("condor_q", "-all", "-const", f'Iwd == "{folder}"', "-af", "ProcId"), "the end")
    assert {path.name: path.read_text() for path in folder.glob("result *")} == wanted


def successes(folder):
    return [(folder / name).stat().st_mtime_ns for name in ("result 0.txt", "result 4.txt", "all.out", "0.err")]


def test_the_pasted_commands_run_just_the_removed_jobs(lab, runs, start_bot):
    (cluster, folder), bot = runs["pasted"], start_bot(lab)
    before = successes(folder)
    answer = bot.ask(f"rerun {cluster} with memory 256MB")
    assert "Rerun 3 jobs of pasted" in answer.text and "RequestMemory 64 MB → 256 MB" in answer.text
    assert "1 of 1 machine fits" in answer.text and "Confirm" not in answer.text and TOKEN not in answer.text
    [script] = [part for part in answer.all[0].message.all_parts if part.kind == "file"]
    lab.run("sh", user="alice", input=script.content.decode())
    assert_all_results(lab, folder)
    assert successes(folder) == before
    assert (folder / f"all.rerun-{cluster}.1.out").read_text() == "ran\n"
    assert "since succeeded" in bot.ask("rerun pasted").text
    ctx = bot.services.context(bot.chat.person("slack:alice"))
    [whole] = campaigns_meant(ctx, Invocation("progress", JobSelector(name="pasted"))).all
    assert [state_of(job) for job in jobs_of(ctx, whole).jobs] == ["completed"] * len(ARGUMENTS)


def test_a_doubtful_success_is_rerun_only_if_it_is_named(lab, runs, start_bot):
    (cluster, folder), settings = runs["hollow"], {"pools": [{"readable_paths": [str(lab.folder / "home")]}]}
    ended(lab, cluster)
    bot, before = start_bot(lab, actions={"submit_as_owner": True}, **settings), (folder / "0.out").stat().st_mtime_ns
    told = bot.ask(f"progress {cluster}")
    assert "2 in doubt" in told.text
    for words in ("rerun them", f"rerun {cluster}", f"rerun {cluster}.0"):
        assert "nothing to run again" in bot.ask(words).text
    one, both = bot.ask(f"rerun {cluster}.0 {cluster}.1"), bot.press(told.button("Rerun"))
    assert f"Warning: {cluster}.1 exited with 0. Its outputs will be overwritten." in one.text
    assert f"Left out: {cluster}.0: succeeded" in one.text
    assert "Their outputs will be overwritten" in both.text
    (folder / "1.in").write_text("mended")
    submitted = [bot.press(each.button("Confirm")) for each in (one, both)]
    assert all("Submitted 1 job" in each.text for each in submitted)
    new = [each.reply.jobs[0].id.cluster for each in submitted]
    wait_until(lambda: all(lab.ads(str(each), tool="condor_history") for each in new), "the reruns to end")
    assert ((folder / "1.out").read_text(), (folder / "0.out").stat().st_mtime_ns) == ("mended", before)
    told = bot.ask(f"progress {cluster}").text
    assert "5 of 5 done, 1 in doubt" in told and f"{new[1]}.0 exited with 0" in told


def test_details_give_the_owner_the_arguments_of_what_failed(lab, runs, start_bot):
    cluster, bot = runs["chat"][0], start_bot(lab)
    told = bot.press(bot.ask(f"why {cluster}").button("Details")).text
    assert f"{cluster}.1  big 'two words'" in told and "small" not in told
    assert "two words" not in bot.ask(f"details {cluster}", by="bob").text


def test_confirm_submits_once_as_the_owner(lab, runs, start_bot):
    (cluster, folder), bot = runs["chat"], start_bot(lab, actions={"submit_as_owner": True})
    first, second = bot.press(bot.ask(f"why {cluster}").button("Rerun")), bot.ask(f"rerun {cluster}")
    assert "RequestMemory 64 MB → 512 MB" in first.text
    assert "Submitted" not in bot.press(first.button("Confirm"), by="bob").text
    done = bot.press(first.button("Confirm"))
    assert "Submitted 3 jobs" in done.text
    assert "nothing left to run again" in bot.press(second.button("Confirm")).text
    assert_all_results(lab, folder)
    new = done.reply.jobs[0].id.cluster
    old, again = lab.ad(f"{cluster}.2"), lab.ad(f"{new}.1")
    assert (again["RerunOfCluster"], again["RerunOfProc"], again["RequestMemory"]) == (int(cluster), 2, 512)
    same = ("User", "Cmd", "Iwd", "Arguments", "Environment", "Requirements", "Note", "UserLog", "JobBatchName")
    assert {name: again[name] for name in same} == {name: old[name] for name in same}
    assert (folder / "result 2.txt").owner() == "alice"
    assert [watch.cluster for watch in bot.services.store.alerts.watches.read("slack:alice").values()] == [new]
    assert "rerun of alice@lab.test" in bot.ask("audit", by="sam").text


def test_what_is_refused(lab, runs, start_bot):
    cluster, bot = runs["shell"][0], start_bot(lab, actions={"submit_as_owner": True, "max_memory": "12GB"})
    assert "belongs to alice" in bot.ask(f"rerun {cluster}", by="bob").text
    assert "12,288 MB at most" in bot.ask(f"rerun {cluster} with memory 16GB").text
    assert "No job may ask for over 8000 MB" in bot.ask(f"rerun {cluster} with memory 10GB").text
    assert "too little memory for 3 jobs" in bot.ask(f"rerun {cluster} with memory 70MB").text
    assert "No machine would match" in bot.ask(f"rerun {cluster}.1 on another machine").text
    assert f"{cluster}.0: succeeded" in bot.ask(f"rerun {cluster}.0").text
    for answer, words in (
        (bot.ask(f"rerun {cluster}", by="sam"), "only for their owner"),
        (bot.ask(f"rerun {runs['oauth'][0]}"), "credentials that condor_submit fetches"),
        (bot.ask(f"rerun {runs['snakemake'][0]}"), "--rerun-incomplete"),
    ):
        assert words in answer.text and "Confirm" not in answer.text
    in_channel = bot.ask(f"rerun {cluster}", via="mention")
    assert "ENV(HOME)" in in_channel.private[0].text and "ENV(HOME)" not in in_channel.public[0].text
    assert "Which shall I rerun?" in bot.ask("rerun my failed jobs").text


def test_the_terminal_submits_with_the_callers_credentials(lab, runs):
    cluster, folder = runs["shell"]
    token = lab.run("condor_token_create", "-identity", "alice@lab.test", "-authz", "READ", "-authz", "WRITE")
    (tokens := lab.folder / "alice-tokens").mkdir()
    (tokens / "alice").touch(mode=0o600)
    (tokens / "alice").write_text(token)
    env = lab.bot_env | {"_CONDOR_SEC_TOKEN_DIRECTORY": str(tokens)}
    answer = condorbot_json("ask", "--user", "alice", "--yes", f"rerun {cluster} with memory 256MB", env=env)
    assert "Submitted 3 jobs" in answer["text"]
    [finding] = answer["findings"]
    assert finding["jobs"] == [f"{cluster}.{proc}" for proc in BIG] and finding["cause"] == "memory-exceeded"
    assert f"condor_submit -name {SCHEDD1} -terse -" in finding["fixes"][0]["commands"][0]
    assert_all_results(lab, folder)


def test_a_failed_dag_is_brought_to_its_end(lab, runs, start_bot):
    (cluster, folder), bot = (
        runs["dag"],
        start_bot(lab, pools=[{"name": "default", "readable_paths": [str(lab.folder / "home")]}]),
    )
    lab.wait_for(cluster, 4)
    first = (folder / "first.txt").stat().st_mtime_ns
    answer = bot.ask(f"rerun {cluster}")
    for words in ("1 of 3 nodes done", "Failed: fit.", "1 node: plot", "my.dag.rescue001", "big.sub", "-maxjobs 2"):
        assert words in answer.text
    paste(lab, answer)
    assert "still in the queue" in bot.ask(f"rerun {cluster}").text
    wait_until(lambda: "has run to its end" in bot.ask(f"rerun {cluster}").text, "the DAG's end")
    assert (folder / "plot.txt").exists() and (folder / "first.txt").stat().st_mtime_ns == first


def test_jobs_whose_ads_have_rotated_away_come_from_their_submit_file(lab, runs, start_bot):
    (cluster, folder), bot = runs["old"], start_bot(lab)
    bot.services.pool.follow_history()
    (lab.folder / "spool/history").write_text("")
    before = successes(folder)
    answer = bot.ask(f"rerun {cluster} with memory 256MB")
    assert "I go by job.sub" in answer.text
    paste(lab, answer)
    assert_all_results(lab, folder)
    assert successes(folder) == before
    assert "nothing to run again" in bot.ask("rerun old").text
