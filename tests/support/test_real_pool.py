"""Incidents provoked on a real pool that has a second, sick machine."""

import re

import pytest

from handlers.changes.feature import CHANGES
from handlers.incidents.detection import look_for_incidents
from tests.kit.waiting import wait_until
from tests.support.scenes import CHANNELS, sent_to

POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD STARTD2 SCHEDD
CLAIM_WORKLIFE = 0
DC_DAEMON_LIST = + STARTD2
STARTD2 = $(STARTD)
STARTD2_ARGS = -local-name STARTD2
STARTD2.STARTD_LOG = $(LOG)/StartLog2
STARTD2.NETWORK_HOSTNAME = node7.lab.test
STARTD2.EXECUTE = $(LOCAL_DIR)/spool2
STARTD2.START = TARGET.Anywhere =?= true
STARTD2.PREEMPT = true
STARTD2.WANT_HOLD = true
STARTD2.WANT_HOLD_REASON = "the health check of this node failed"
STARTD.START = TARGET.Anywhere =!= true || TARGET.ProcId > 1 || TARGET.NumShadowStarts > 0
"""
USERS = ("alice", "bob")


@pytest.fixture(scope="module")
def jobs(lab):
    """Of each sweep, the first two jobs go to the sick machine, and would choose it again."""
    sweep = """
        +Anywhere = true
        requirements = ProcId < 2 || TARGET.Machine == "localhost"
        rank = Machine == "node7.lab.test"
    """
    script = 'grep -q \'^Machine = "localhost"\' "$_CONDOR_MACHINE_AD" || sleep 600'
    found = {}
    for user in USERS:
        found[user, "sweep"] = lab.submit(sweep, user=user, script=script, count=4).partition(".")[0]
        found[user, "input"] = lab.submit("transfer_input_files = absent.txt", user=user, options=["-disable"])
        folder = found[user, "folder"] = lab.workdir(user, {"run.sh": "#!/bin/sh\necho result > out.txt\n"})
        (folder / "out.txt").symlink_to("/dev/full")
        found[user, "full"] = lab.submit("executable = run.sh\ntransfer_output_files = out.txt", user=user, cwd=folder)
    for user in USERS:
        for job in (found[user, "input"], found[user, "full"], *(f"{found[user, 'sweep']}.{n}" for n in (0, 1))):
            lab.wait_for(job, 5)
        for proc in (2, 3):
            lab.wait_for(f"{found[user, 'sweep']}.{proc}", 4)
    return found


@pytest.fixture
def bot(lab, jobs, start_bot):
    bot = start_bot(lab, requests_per_minute=10_000, **CHANNELS)
    look_for_incidents(bot.services)
    return bot


def apply(bot, button):
    return bot.press(bot.press(button).button("Confirm"))


def test_two_incidents_and_the_way_out_of_each(lab, jobs, bot):
    machine, schedd = sorted(sent_to(bot), key=lambda sent: "on schedd" in sent.message.all_parts[0].text)
    assert "on machine node7.lab.test" in machine.text
    assert "4 jobs of 2 users" in machine.text
    assert "on schedd schedd1@lab" in schedd.text
    assert "2 jobs of 2 users" in schedd.text
    assert "fault" not in bot.ask(f"why {jobs['alice', 'input']}").text

    sick = f"{jobs['alice', 'sweep']}.0"
    answer = bot.ask(f"why {sick}")
    assert "not your job's fault" in answer.text
    apply(bot, answer.button("Avoid node7.lab.test"))
    bot.press(bot.press(answer.button("I need a person")).button("Send to staff"))
    assert re.search(r"Tried .*[Rr]equirements, then release", sent_to(bot)[-1].text)

    (jobs["alice", "folder"] / "out.txt").unlink(missing_ok=True)
    bot.press(schedd.button("Close"), by="sam")
    [offer] = sent_to(bot, "slack:alice-dm")
    assert len(sent_to(bot, "slack:bob-dm")) == 1
    apply(bot, offer.button("Release 1 job"))

    lab.wait_for(sick, 4)
    lab.wait_for(jobs["alice", "full"], 4)
    assert (jobs["alice", "folder"] / "out.txt").read_text() == "result\n"
    assert lab.ad(jobs["bob", "full"])["JobStatus"] == 5

    def both_count_as_run():
        for task in CHANGES.tasks:
            task.run(bot.services)
        return re.search(r"incident .* 2/2", bot.ask("stats", by="sam").text)

    wait_until(both_count_as_run, "the fixes to count in stats")


def test_a_job_that_worked_before_the_machines_changed(lab, start_bot):
    folder = lab.workdir("alice", {"same.sh": "#!/bin/sh\n"})
    description = "executable = same.sh\nrequest_memory = 2048"
    good = lab.submit(description, cwd=folder)
    lab.wait_for(good, 4)
    lab.config.write_text(lab.config.read_text() + "STARTD.START = TARGET.RequestMemory < 2048\n")
    lab.run("condor_reconfig", "-all")
    wait_until(lambda: "2048" in lab.run("condor_status", "-af:r", "Start"), "the new policy")
    same, larger = lab.submit(description, cwd=folder), lab.submit(f"{description}\nrequest_cpus = 2", cwd=folder)
    bot = start_bot(lab)
    answer = bot.ask(f"why is {same} idle? It worked yesterday").text
    assert f"was submitted just like {good}" in answer
    assert "the change is on the pool's side" in answer
    assert "RequestMemory < 2048" in answer
    answer = bot.ask(f"compare {larger}").text
    assert "request_cpus was 1 and is now 2" in answer
    assert "the pool has changed too" in answer
