"""The support channel through the real `serve`, on each platform's wire protocol, with a real pool behind it."""

import re

import pytest

from tests.chat.harness import PLATFORMS, Served

POOL_CONFIG = "DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD"
PASTE = "Error from slot1_1@node7: memory usage exceeded request_memory"
TOKEN = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbGljZSJ9.c2lnbmF0dXJlLWJ5dGVz"


@pytest.fixture(scope="module")
def jobs(lab):
    found = {"input": lab.submit("transfer_input_files = absent.txt", options=["-disable"])}
    for user in ("alice", "bob"):
        folder = lab.workdir(user, {"run.sh": "#!/bin/sh\necho result > out.txt\n"})
        (folder / "out.txt").symlink_to("/dev/full")
        found[user] = lab.submit("executable = run.sh\ntransfer_output_files = out.txt", user=user, cwd=folder)
    for job in found.values():
        lab.wait_for(job, 5)
    return found


@pytest.fixture(scope="module", params=PLATFORMS)
def bot(request, lab, jobs, tmp_path_factory):
    channels = {"support_channels": ["chat:support", "chat:visitors"], "staff_channel": "chat:staff"}
    channels["support"] = {"weekly_report": True}
    with Served(request.param, lab, tmp_path_factory.mktemp("serve"), **channels) as served:
        yield served


def test_silence(bot, jobs):
    job = jobs["input"]
    unanswered = [
        bot.alice.say(f"Coffee was {job} each"),
        bot.alice.say(f"Does Python {job} work here?"),
        bot.alice.say("a.cxx:2:3: fatal error: TH1.h: No such file or directory"),
        bot.alice.say("a plot", files={"plot.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"}),
        bot.alice.say(f"my job {job} is stuck", "general"),
        bot.gina.say(f"my job {job} is stuck", "visitors"),
    ]
    bot.settle()
    bot.next_in("support", "absent.txt", bot.alice.say(f"my job {job} is stuck"))
    assert not [post for said in unanswered for post in bot.posts_in(said.channel, said)]


def test_staff_take_over_a_thread(bot):
    opening = bot.bob.say("has anyone a minute?")
    bot.sam.say("Sure, what is it?", thread=opening)
    bot.settle()
    bot.bob.say(PASTE, thread=opening)
    bot.settle()
    assert not bot.posts_in("support", opening)
    bot.bob.mention(PASTE, thread=opening)
    bot.next_in("support", "memory", opening)


def test_an_answer_and_its_hand_off(bot, jobs):
    said = bot.alice.say(f"why is {jobs['input']} held?")
    said.repeat()
    answer = bot.next_in("support", "absent.txt", said)
    bot.alice.click(answer, "I need a person")
    bot.alice.next("passed this to the staff")
    case = bot.next_in("staff", "needs a person")
    assert f"{jobs['input']} of alice on schedd1@lab: submitted" in case.text
    assert case.links
    assert bot.posts_in("support", said) == [answer]
    bot.sam.click(case, "Mark as handled")
    bot.next_in("staff", "has handled this", case)


def test_an_upload_with_a_secret_in_it(bot):
    said = bot.carol.say("any idea?", files={"job.log": f"{PASTE}\r\nBEARER_TOKEN={TOKEN}\r\n".encode("utf-16")})
    assert bot.carol.next("revoke").to == "carol"
    bot.carol.next("memory")
    assert bot.wait_until(lambda: bot.posts_in("support", said))
    assert TOKEN[:30] not in bot.log + str([seen.raw for seen in bot.service.seen])


def test_an_incident(bot, jobs):
    opening = bot.next_in("staff", "2 jobs of 2 users")
    bot.next_in("support", "not your job's fault", bot.bob.say(f"job {jobs['bob']} went on hold"))
    bot.sam.click(opening, "Close")
    bot.next_in("staff", "has closed it", opening)
    bot.bob.click(bot.bob.next("closed the incident"), "Release")
    assert "Confirm" in bot.wait_until(lambda: [s for s in bot.bob.messages if "Confirm" in s.buttons])[0].buttons


def test_a_taught_answer_reaches_the_next_asker(bot, lab):
    job = lab.submit("hold = true")
    reason = '"Error from slot1@wn1: the frobnicator gave 17"'
    lab.run("condor_qedit", job, "HoldReason", reason, "HoldReasonCode", "999")
    bot.sam.dm("teach")
    bot.sam.click(bot.sam.next("words to recognise"), "Teach an answer")
    bot.sam.submit(bot.sam.dialog(), words="frobnicator gave", answer="Load <!here> {{ frob }} first.")
    bot.sam.click(bot.sam.next("held job"), "Teach it")
    bot.wait_until(lambda: [seen for seen in bot.sam.messages if "have learnt" in seen.text])
    bot.alice.dm(f"why {job}")
    assert not bot.alice.next("Load <!here> {{ frob }} first.").pings


def test_an_announcement_and_the_staffs_views(bot, lab):
    bot.sam.dm("announce New disks.")
    bot.sam.click(bot.sam.next("its times"), "Write it")
    bot.sam.submit(bot.sam.dialog(), words="New disks.", starts="3d", ends="2h", hits="schedd schedd1")
    bot.sam.click(bot.sam.next("Shall I announce"), "Announce it")
    assert "Downtime of schedd schedd1@lab" in bot.alice.next("New disks").text
    bot.next_in("visitors", "New disks")
    bot.sam.dm("users")
    assert "alice" in bot.sam.next("with the most").text
    bot.sam.dm("machine localhost")
    drain = re.search(r"condor_drain -graceful [\w.@-]+", bot.sam.next("localhost runs").text)[0]
    for command in (drain, drain.replace("-graceful", "-cancel")):
        lab.run(*command.split())
    bot.sam.dm("report 7d")
    bot.sam.next("I helped")
    bot.sam.file("report.csv")
    bot.next_in("staff", "I helped")
