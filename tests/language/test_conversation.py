"""Requests in people's own words, and the messages that amend them."""

import pytest

from handlers.core.request import Place
from tests.language.talk import Talk, bot, talk  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("kill 8847 they all crash", "8847.0 remove; 8847.1 remove"),
        ("stop 8847, theyre all failing", "8847.0 hold; 8847.1 hold"),
        ("5002 is garbage, please get rid of it", "5002.0 5002.1 remove"),
        ("remove 5001.0, 5001.1 is fine", "5001.0 remove"),
        ("5001.1 is fine, but kill 5001.0", "5001.0 remove"),
        ("kill the idle ones in 8847", "8847.1 remove"),
        ("remove my held jobs except 5001.0", "5001.1 5002.0 5002.1 5003.0 remove"),
        ("kill 5001 but keep 5001.1", "5001.0 remove"),
        ("remove all but 5001.1", "5001.0 remove"),
        ("remove 5001.0 but not 5002.0", "5001.0 remove"),
        ("set 5001 memory 4GB except 5001.0 and release", "5001.1 RequestMemory=4096 release"),
        ("get rid of it and 5002.0 too", "5002.0 5003.0 remove"),
        ("I don't want to lose my place or resubmit, so can you just pause 8847.1 for now?", "8847.1 hold"),
        ("5001.0 needs 8GB", "5001.0 RequestMemory=8192"),
        ("kill that one and release 5001", "5003.0 remove"),
        ("relase 5001.0", "5001.0 release"),
        ("I made the folder, so take 5001 off hold", "5001.0 5001.1 release"),
        ("give 5001.0 four gigabytes and let it go", "5001.0 RequestMemory=4096 release"),
        ("release 5001.0 with 6GB", "5001.0 RequestMemory=6144 release"),
        ("raise the memory of 5001.0 to 3000", "5001.0 RequestMemory=3000"),
        ("bump 5001.0 from 1GB to 2GB", "5001.0 RequestMemory=2048"),
        ("give 5001.0 20 gigs of disk and 2 cores", "5001.0 RequestDisk=20971520 RequestCpus=2"),
        ("double the memory on 5002", "5002.0 RequestMemory=2048; 5002.1 RequestMemory=6000"),
        ("give 5001.0 2GB more", "5001.0 RequestMemory=3072"),
        ("increase the memory of 5001.0 by 50%", "5001.0 RequestMemory=1536"),
        ("It peaked at 7GB and I only asked for 1GB. Could you raise 5001.0 to 8GB?", "5001.0 RequestMemory=8192"),
    ],
)
def test_a_clear_request_opens_its_preview_whatever_the_topic(talk, text, plan):
    assert talk.plan(talk.say("why 5003.0", text)) == plan


@pytest.mark.parametrize(
    "text",
    [
        *("should I kill 5001?", "what happens if I delete it", "who killed 5001.0", "how do I remove 5001.0"),
        *("would 8GB help", "is it safe to release it", "don't kill 5001", "I killed 5001 yesterday", "hold on"),
        *("bob said to remove 5001", "hold on, why is 5001.0 held", "release 24.0 is out", "help remove 5001"),
        *("do not release it yet", "it used 8GB", "5002", "its only at epoch 5001 of 5002", "removed 5001.0?"),
        *("remove my held jobs except the old ones", "kill 5001 but keep 5001.7", "get rid of half of 5001"),
        *("get rid of the old ones", "kill my jobs from yesterday", "kill my jobs that are not held"),
        *("kill 5001, 5001.1 is fine", "delete bob's jobs", "kill 5001 if it fails again", "release it at 5pm"),
        *("raised the memory to 4GB and 5001 is held again", "5001 already has 4GB", "gave it 8GB, no luck"),
        *("remove 5001 from my watch list", "kill the notifications for 5001", "restart the schedd"),
        *("remove 5001 except 1", "rerun all but 5001.0", "will I lose my progress if I hold 8847"),
        *("Release 5001 didn't help, held again", "remove didnt work, 5001 is still there", "rerun failed too"),
        *("restart of 8847.0 made no difference", "kill 5001? or wait?", "resubmit count for 5001"),
        *("set to 4GB it still crashes", "increase in memory on 8847.0 looks weird", "pause in output from 8847.0"),
        *("please check whether 5001 needs more memory", "memory 4GB, 2 cpus, and 8847 wont start"),
        *("kill the nosuch jobs", "remove my failed jobs", "get rid of the broken jobs in 8847"),
    ],
)
def test_no_preview_opens_for_what_was_not_asked(talk, text):
    assert talk.plan(talk.say("why 5003.0", text)) == ""


@pytest.mark.parametrize(
    "text", ["should I get rid of 5001", "what happens if I delete it", "would releasing it help?"]
)
def test_a_question_is_offered_no_change(talk, text):
    assert not {"remove", "release", "hold", "set"} & {*talk.say("why 5003.0", text).reply.understood.choices}


SET = "set 5001.0 memory 4GB and release"


@pytest.mark.parametrize(
    ("texts", "plan", "replaces"),
    [
        ((SET, "make it 6GB instead"), "5001.0 RequestMemory=6144 release", True),
        ((SET, "no, 8"), "5001.0 RequestMemory=8192 release", True),
        ((SET, "actually give it 6 gigs"), "5001.0 RequestMemory=6144 release", True),
        ((SET, "and 2 cores"), "5001.0 RequestMemory=4096 RequestCpus=2 release", True),
        ((SET, "sorry I meant disk"), "5001.0 RequestDisk=4194304 release", True),
        ((SET, "but dont release it"), "5001.0 RequestMemory=4096", True),
        ((SET, "no I meant 5002.0"), "5002.0 RequestMemory=4096 release", True),
        ((SET, "5002.0, not 5001.0"), "5002.0 RequestMemory=4096 release", True),
        ((SET, "same for 5003"), "5003.0 RequestMemory=4096 release", False),
        ((SET, "same for 5003 but 8GB"), "5003.0 RequestMemory=8192 release", False),
        ((SET, "5003.0 too"), "5001.0 5003.0 RequestMemory=4096 release", True),
        ((SET, "do that for all of them"), "5001.0 5001.1 RequestMemory=4096 release", True),
        ((SET, "actually just kill it"), "5001.0 remove", True),
        (("set 5001.0 disk 5GB", "make it 6GB"), "5001.0 RequestDisk=6291456", True),
        (("set 5001.0 memory 4GB", "and release it"), "5001.0 RequestMemory=4096 release", True),
        (
            ("condor_qedit 5001.0 RequestMemory 4096\ncondor_release 5001.0", "make it 6GB"),
            "5001.0 RequestMemory=6144 release",
            True,
        ),
        (("why 5001, 5003", "release 5001", "for all of them"), "5001.0 5001.1 5003.0 release", True),
        (("why 5001.0 and 5003.0", "remove 5001.0", "no the other one"), "5003.0 remove", True),
        (("remove 5001.0", "and 5003.0"), "5001.0 5003.0 remove", True),
        (("release 5001.0", "and the others in that cluster too"), "5001.0 5001.1 release", True),
        (("remove 8847", "only the idle ones"), "8847.1 remove", True),
        (("remove 5001", "all but 5001.1"), "5001.0 remove", True),
        (("remove 5001", "except 5001.0"), "5001.1 remove", True),
        (("remove 5001 except 5001.0", "5003.0 too"), "5001.1 5003.0 remove", True),
        (("remove 5001", "only the first job"), "5001.0 remove", True),
        (("remove 5001", "actually release them instead"), "5001.0 5001.1 release", True),
        ((SET, "and its siblings"), "5001.0 5001.1 RequestMemory=4096 release", True),
        ((SET, "twice that"), "5001.0 RequestMemory=8192 release", True),
        ((SET, "keep it held though"), "5001.0 RequestMemory=4096", True),
        ((SET, "my mistake, the job is 5003.0"), "5003.0 RequestMemory=4096 release", True),
        (("release 5001.0", "*5001.1"), "5001.1 release", True),
        (("remove 5001", "keep 5001.0 though"), "5001.1 remove", True),
        (("remove 5001.0", "kill 5003.0 too"), "5001.0 5003.0 remove", True),
        ((SET, "6144"), "5001.0 RequestMemory=6144 release", True),
        ((SET, "actually 4 wont be enough, do 10GB"), "5001.0 RequestMemory=10240 release", True),
        (("release 5001", "sorry, meant to say 5003"), "5003.0 release", True),
        (("release 5001", "make that 5003"), "5003.0 release", True),
        (("release 5001.0", "with double the memory"), "5001.0 RequestMemory=2048 release", True),
        (("release 5001", "on second thought just delete them"), "5001.0 5001.1 remove", True),
        (("remove 5001.0", "and the one after it"), "5001.0 5001.1 remove", True),
        (("remove 5001.0", "oops, 5001.1 is the one I want gone"), "5001.1 remove", True),
        (("remove 5001", "just job 0"), "5001.0 remove", True),
        (("release 5001.0", "the other ones in that cluster as well"), "5001.0 5001.1 release", True),
        ((SET, "not enough I think. Please 12500"), "5001.0 RequestMemory=12500 release", True),
        (("remove 5001", "ugh, copied the old id. should be 5003"), "5003.0 remove", True),
        (("restart 8847.0", "its writing output again, forget it"), "", True),
        ((SET, "cancel it"), "", True),
        (("remove 5001.0", "never mind"), "", True),
        (("remove 5001.0", "no, don't"), "", True),
        (("remove 5001.0", "5003.0"), "", False),
        (("remove 5001.0", "remove 5003.0"), "5003.0 remove", False),
    ],
    ids=lambda value: value[-1] if isinstance(value, tuple) else "",
)
def test_an_amended_preview_replaces_the_old_one(talk, texts, plan, replaces):
    old = talk.say(*texts[:-1]).button("Confirm")
    assert talk.plan(talk.say(texts[-1])) == plan
    assert ("has replaced it" in talk.press(old).text) == replaces


def test_a_fix_buttons_preview_can_be_amended(talk):
    talk.press(talk.say("why 5001.0").button("Raise"))
    assert talk.plan(talk.say("make it 6GB instead")) == "5001.0 RequestMemory=6144 release"


def test_a_confirmed_change_can_be_repeated_but_not_dropped(talk):
    talk.press(talk.say(SET).button("Confirm"))
    assert "say undo" in talk.say("never mind").text
    assert talk.plan(talk.say("thanks", "same for 5003.0")) == "5003.0 RequestMemory=4096 release"


def test_a_value_goes_to_the_jobs_that_the_talk_has_moved_to(talk):
    assert talk.plan(talk.say(SET, "why 5003.0", "give it 8GB")) == "5003.0 RequestMemory=8192"


def test_nobody_amends_another_persons_preview(bot):
    talk = Talk(bot)
    talk.place = Place("slack:C1", "thread")
    confirm = bot.ask(SET, via="mention", place=talk.place).button("Confirm")
    for text in ("never mind", "make it 6GB instead"):
        bot.ask(text, "sam", via="mention", place=talk.place)
    assert "4,096" in talk.press(confirm).text


@pytest.mark.parametrize(
    ("texts", "command", "jobs"),
    [
        (("why is 5001.0 held", "no I meant 5002.0"), "why", "5002.0"),
        (("show 5001.0 RequestMemory", "and 5002.1?"), "show", "5002.1"),
        (("details 5001.0", "what about 5003"), "details", "5003.0"),
        (("why 5001.0", "why 5003.0", "the other one"), "why", "5001.0"),
        (("why 5001.0", "and the whole cluster?"), "why", "5001.0 5001.1"),
        (("show 5001.0", "same for .1"), "show", "5001.1"),
        (("why 5003.0 and 5001.0", "release the second one"), "release", "5001.0"),
        (("hold 5001.0", "why is it held"), "why", "5001.0"),
        (("show 5001.0", "and job 1 in that cluster"), "show", "5001.1"),
        (("why 5001.0", "release the whole cluster"), "release", "5001.0 5001.1"),
        (("why 5003.0 and 5001.0", "remove the latter"), "remove", "5001.0"),
        (("show 5001.0", "and the next one"), "show", "5001.1"),
        (("why 5001.0", "make it 6GB instead"), "set", "5001.0"),
        (("show 5001.0 RequestCpus", "change that to 2"), "set", "5001.0"),
        (("show 5001.0 RequestCpus", "make that 5003.0"), "show", "5003.0"),
        (("show 5001.0", "i ment 5001.1"), "show", "5001.1"),
        (("show", "5003.0"), "show", "5003.0"),
        (("why 5001.0", "how much memory did it ask for"), "show", "5001.0"),
    ],
)
def test_a_question_is_repeated_for_other_jobs(talk, texts, command, jobs):
    reply = talk.say(*texts).reply
    assert (reply.understood.command, " ".join(sorted(str(each.id) for each in reply.jobs))) == (command, jobs)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("let me know if more than 10% of 8847 fail", 'I cannot keep to "if more than 10% of 8847 fail"'),
        ("ping me about 8847 every 2 hours", 'I cannot keep to "every 2 hours"'),
        ("pause 8847 until tomorrow", 'I cannot keep to "until tomorrow"'),
        ("kill 8847 if it goes over 4GB", 'I cannot wait for "if it goes over 4GB"'),
        ("remove 5001.0 and release 5003.0", 'ask me again for "release 5003.0"'),
        ("grep FileOpenError in the logs of 5001", "I cannot search"),
        ("how long would a 20 core job have to wait", "I cannot tell how long"),
        ("how long is my scitoken valid", "I cannot see your tokens"),
        ("how much of my quota is left", "quota -s"),
        ("is there a python module for querying the schedd", "apis/python-bindings"),
    ],
)
def test_what_it_cannot_do_is_said(talk, text, said):
    assert said in talk.say(text).text


def test_when_unsure_it_offers_buttons_that_do_what_they_say(talk, monkeypatch):
    chances = {"tail": 0.35, "log": 0.3, "faq:job-files": 0.3 * 5, "triage": 0.4, "pool": 0.05}
    monkeypatch.setattr(talk.bot.services.classifier, "probabilities", lambda text: chances)
    answer = talk.say("anything written about 5001.0")
    assert [button.label for button in answer.reply.buttons] == [
        "Tail 5001.0",
        "Where the output goes",
        "Log 5001.0",
        "I need a person",
    ]
    assert (answer.reply.understood.command, answer.reply.understood.choices) == (None, ("tail", "faq", "log"))
    assert talk.press(answer.button("Where")).text.startswith("The submit file's output")


def test_that_machine_is_the_one_that_the_job_ran_on(talk):
    assert 'Machine =!= "node17.example.org"' in talk.plan(talk.say("why 5001.0", "keep it off that machine"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("be quiet for two hours", "Snoozed until Fri 14:00"),
        ("no alerts until monday please", "Snoozed until Mon 09:00"),
        ("dont message me between 11pm and 7:30", "Quiet from 23:00 to 07:30"),
        ("send me a summary every day at 8am", "Daily digest at 08:00"),
    ],
)
def test_times_are_read_from_a_persons_own_words(talk, text, said):
    assert said in talk.say(text).text


@pytest.mark.parametrize(
    ("first", "then"),
    [("exclude machine node19 for 6001", "sorry, node18"), ("restart 6001.0", "on a different machine")],
)
def test_a_follow_up_changes_the_machine(talk, first, then):
    plan = talk.plan(talk.say(first, then, by="bob"))
    assert ('Machine =!= "node18.example.org"' in plan, "node19" in plan) == (True, False)


@pytest.mark.parametrize(
    ("text", "command"),
    [("when will training start", "why"), ("training status", "status"), ("cancel training", "remove")],
)
def test_an_ordinary_word_may_be_a_campaigns_name(talk, text, command):
    reply = talk.say(text, by="bob").reply
    assert (reply.understood.command, reply.asked.jobs.name) == (command, "training")


@pytest.mark.parametrize(
    ("first", "then", "plan"),
    [
        ("remove 5001.0", "5002.0 looks fine to me", ""),
        ("remove 5001.0", "no wait, the correct one is 5003.0", "5003.0 remove"),
        ("set 5003.0 memory 4GB", "a little higher, maybe 5.5", "5003.0 RequestMemory=5632"),
    ],
)
def test_a_follow_up_changes_only_what_it_corrects(talk, first, then, plan):
    assert talk.plan(talk.say(first, then)) == plan


def test_a_question_is_asked_again_of_a_corrected_id(talk):
    assert talk.say("details 5001.0", "pardon, I meant to type 5003.0").reply.understood.command == "details"
