"""Jobs that run, fail, loop and leave, on a real pool."""

import pytest

from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1

POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD
DAGMAN_USER_LOG_SCAN_INTERVAL = 1
DAGMAN_USE_STRICT = 0
DELEGATE_JOB_GSI_CREDENTIALS = true
"""
PROXY = (
    "umask 077; openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=alice -keyout key > cred; cat key >> cred"
)
LEAK = "exec perl -e 'for (1..400) { push @kept, \"x\" x 2_000_000; sleep 1 }'"
NODE = "executable = {}\nshould_transfer_files = yes\nrequest_memory = 64\n{}\nqueue\n"
DAG = {
    "my.dag": "JOB A a.sub\nRETRY A 1\nJOB B b.sub\nJOB C a.sub\nPARENT A B CHILD C\n",
    "a.sub": NODE.format("/bin/false", ""),
    "b.sub": NODE.format("/bin/true", "transfer_input_files = nope.txt"),
}


@pytest.fixture(scope="module")
def jobs(lab):
    folder = lab.workdir()
    lab.run("sh", "-c", PROXY, user="alice", cwd=folder)
    loop = lab.submit("x509userproxy = cred\nhold = true", cwd=folder)
    (folder / "cred").unlink()
    lab.run("condor_release", loop)

    def submit_dag(files):
        submitted = lab.run("condor_submit_dag", "my.dag", user="alice", cwd=lab.workdir(files=files))
        return submitted.partition("submitted to cluster ")[2].partition(".")[0]

    return {
        "dag": submit_dag(DAG),
        "bad dag": submit_dag(DAG | {"my.dag": "JOB A a.sub\nPARENT A CHILD Nobody\n"}),
        "loop": loop,
        "leak": lab.submit("request_memory = 1024", script=LEAK),
        "talker": lab.submit(script="echo step one; echo a warning >&2; sleep 600"),
        "mixed": lab.submit(
            "arguments = $(Process)\nerror = job.$(Process).err",
            script="case $1 in 0) sleep 600;; 1|3) no_such_program;; 2) kill -SEGV $$;; esac",
            count=5,
        ).partition(".")[0],
        "factory": lab.submit("max_materialize = 2\nhold = true", count=9).partition(".")[0],
        "removed": lab.submit("requirements = false"),
        "argued": lab.submit("arguments = \"$(Process) 'a b' $(DOLLAR)(HOME)\"", script='printf "<%s>" "$@"', count=2),
    }


@pytest.fixture
def bot(lab, start_bot):
    return start_bot(lab, pools=[{"readable_paths": [str(lab.folder)]}])


def test_a_running_job_and_its_live_output(lab, bot, jobs):
    job = jobs["talker"]
    wait_until(lambda: "step one" in bot.ask(f"tail {job}").text, "its output")
    assert "a warning" in bot.ask("and its stderr?").text
    assert "started on slot1" in bot.ask("show me the log").text
    answer = bot.ask(f"why is {job} held")
    assert answer.text.startswith(f"{job} is not held: it is running.")
    assert answer.causes == []
    assert "step one" not in bot.ask(f"tail {job}", by="bob").text


def test_a_cluster_includes_its_finished_jobs(lab, bot, jobs):
    wait_until(lambda: len(lab.ads(jobs["mixed"], tool="condor_history")) == 4, "four of its jobs to end")
    answer = bot.ask(f"why {jobs['mixed']}")
    assert [(each.cause, len(each.jobs)) for each in answer.reply.findings] == [
        ("command-not-found", 2),
        ("job-crashed", 1),
    ]


def test_jobs_that_are_not_materialized_are_counted(lab, bot, jobs):
    wait_until(lambda: len(lab.ads(jobs["factory"])) == 2, "the factory")
    assert "7 of the 9 jobs" in bot.ask(f"why {jobs['factory']}").text


def test_a_removed_job_names_who_removed_it(lab, bot, jobs):
    lab.run("condor_rm", "-name", SCHEDD1, jobs["removed"], user="alice")
    lab.wait_for(jobs["removed"], 3)
    assert "alice" in bot.ask(f"why {jobs['removed']}").reply.findings[0].summary


def test_the_debug_lines_run_one_job_with_its_own_arguments(lab, bot, jobs):
    job = jobs["argued"].replace(".0", ".1")
    lines = next(part.text for part in bot.ask(f"debug {job}").reply.all_parts if part.kind == "code")
    folder = lab.workdir(files={"run.sh": '#!/bin/sh\nprintf "<%s>" "$@"\n'})
    description = f"executable = run.sh\nshould_transfer_files = yes\nrequest_memory = 64\n{lines}\n"
    copy = lab.run("condor_submit", "-terse", "-", user="alice", cwd=folder, input=description).split()[0]
    lab.wait_for(copy, 4)
    assert (folder / "debug.out").read_text().startswith("<1><a b><$")


def test_a_dag_names_its_held_and_failed_nodes(lab, bot, jobs):
    wait_until(lambda: {*bot.ask(f"why {jobs['dag']}").causes} == {"input-missing", "job-failed"}, "both nodes")
    wait_until(lambda: "1 failed (A)" in bot.ask(f"why {jobs['dag']}").text, "the retry")
    assert "1 held (B)" in bot.ask(f"why {jobs['dag']}").text


def test_a_dag_that_fails_by_itself_gives_dagmans_error(lab, bot, jobs):
    lab.wait_for(jobs["bad dag"], 4)
    answer = bot.ask(f"why {jobs['bad dag']}")
    assert (answer.causes, "Nobody" in answer.text) == (["dag-failed"], True), answer.text


def test_growing_memory_is_seen_in_the_event_log(bot, jobs):
    def growth():
        answer = bot.ask(f"why {jobs['leak']}")
        return answer.causes == ["memory-growing"] and answer

    answer = wait_until(growth, "the growth")
    [chart] = [part for part in answer.reply.all_parts if part.kind == "chart"]
    assert chart.content.startswith(b"\x89PNG")


def test_a_start_loop_is_told_from_waiting_and_from_running(bot, jobs):
    def loop():
        answer = bot.ask(f"why is {jobs['loop']} idle")
        return "start-loop" in answer.causes and answer

    assert wait_until(loop, "three failed starts").causes == ["proxy-missing", "start-loop"]
