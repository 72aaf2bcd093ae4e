"""Follow-ups that come with remarks, point at other jobs, or ask for nothing."""

from contextlib import closing

import pytest

from bot.store.conversations import StoredConversations, turns
from bot.store.database import Database
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.turn import Turn
from tests.language.talk import Talk, bot, talk  # noqa: F401

# ruff: noqa: F811
SET = "set 5001.0 memory 4GB"


@pytest.mark.parametrize(
    ("first", "then", "command", "jobs"),
    [
        ("why 5001.0", "my supervisor keeps asking, what did it print?", "tail", "5001.0"),
        ("why 5001.0", "sorry for all the questions, can you show me its log?", "log", "5001.0"),
        ("show 5001.0", "5003.0", "show", "5003.0"),
        ("show 5001.0", "5003.0*", "show", "5003.0"),
        ("show 5001.0", "hw abt 5003.0", "show", "5003.0"),
        ("show 5001.0", "and its sibling", "show", "5001.1"),
        ("show 5001.0", "ok and the second job in the cluster", "show", "5001.1"),
        ("show 5001.0", "next proc pls", "show", "5001.1"),
        ("show 5001.0", "other one", "show", "5001.1"),
        ("why 5001.0", "should I just kill it?", "why", "5001.0"),
        ("why 5001.0", "is it held because of my script?", "why", "5001.0"),
        (SET, "why would 4 be too little?", "why", "5001.0"),
        ("why 8847.0", "how many are running", "status", "8847.0 8847.1"),
        ("show 5001.0", "and its neighbour?", "show", "5001.1"),
        ("show 5001.0", "thx, other 1 now", "show", "5001.1"),
        ("why 5002.1", "but this exact job ran fine on tuesday?? what changed", "compare", "5002.1"),
        ("show 5001.0", "refresh", "show", "5001.0"),
        ("why 5001", "just for job 1", "why", "5001.1"),
        ("why 5001.0", "release that and 5001.1", "release", "5001.0 5001.1"),
        ("why 5001.0", "theres a second job in that cluster, is it held for the same thing", "why", "5001.1"),
        ("why 5001.0", "my boss is standing behind me, why is nothing running", "why", "5001.0"),
        ("why 5001.0", "5003.0 ran fine with the same input. whats wrong with this one", "why", "5001.0"),
    ],
)
def test_a_question_follows_on(talk, first, then, command, jobs):
    reply = talk.say(first, then).reply
    assert (reply.understood.command, " ".join(sorted(str(each.id) for each in reply.jobs))) == (command, jobs)


@pytest.mark.parametrize(
    ("first", "then", "plan"),
    [
        ("why 5001.0", "I have had enough of this, kill it", "5001.0 remove"),
        ("why 5001.0", "ok, release please", "5001.0 release"),
        ("release 5001", "only for job 1, the other is fine", "5001.1 release"),
        ("remove 5001", "hmm wait only the .1, the other is still useful", "5001.1 remove"),
        ("set 5001.0 cpus 2", "RequestCpus is 1?? should be 8, change it pls", "5001.0 RequestCpus=8"),
        ("why 5001.0", "condor_rm it", "5001.0 remove"),
        ("why 5001.0", "give it 8GB, next time I'll check first", "5001.0 RequestMemory=8192"),
        ("why 5001.0", "8GB then", "5001.0 RequestMemory=8192"),
        ("why 5001.0", "remove the second job of that cluster", "5001.1 remove"),
        ("remove 5001.0", "oops thats the good one, I meant the other", "5001.1 remove"),
        ("release 5001.0, 5003.0 is fine", "no, the other one", "5003.0 release"),
        ("remove 5001.0", "no wait, other one", "5001.1 remove"),
        ("remove 5001", "STOP wrong cluster, its 5003.0 that has to go", "5003.0 remove"),
        ("restart 8847.0", "just put it on hold instead", "8847.0 hold"),
        ("remove 5001.0", "hm no, take it off hold", "5001.0 release"),
        ("set 5001.0 cpus 4", "no 2 is enough", "5001.0 RequestCpus=2"),
        ("remove 5001.0", "throw in 5003.0, it has the wrong tag too", "5001.0 5003.0 remove"),
        ("release 5001.0", "dont forget 5003.0", "5001.0 5003.0 release"),
        ("remove 5001.0", "leave 5001.0 alone, I wanted 5003.0", "5003.0 remove"),
        ("remove 5001.0", "sorry, it should be 5003.0 rather than 5002.0", "5003.0 remove"),
        ("remove 5001.0", "5003.0* damn keyboard", "5003.0 remove"),
        ("remove 5001.0", "the .1 not the .0 sry", "5001.1 remove"),
        ("why 5001", "I give up on this scan, cancel all the jobs in it", "5001.0 5001.1 remove"),
        ("why 5001.0", "give every job in that cluster 6GB, they are all the same", "5001.0 5001.1 RequestMemory=6144"),
        (SET, "I checked locally and it peaks at 8.2 so better 9GB", "5001.0 RequestMemory=9216"),
        ("remove 5001.0", ".1 sorry not .0", "5001.1 remove"),
        ("why 5001.0", "oh no its reading the 2016 files. get rid of it", "5001.0 remove"),
        ("why 5001.0", "I killed 5003 yesterday. this one I want to keep, so give it 8GB", ""),
        ("remove 5001.0", "not .0, .1", "5001.1 remove"),
        ("remove 5001", "without the 5001.1 please, I want to look at it", "5001.0 remove"),
        ("remove 5001", "try it on 5001.1 alone first", "5001.1 remove"),
        ("release 5001.0", "sorry, I am doing 3 things at once, the cluster I wanted is 5003", "5003.0 release"),
        ("why 5001.0", "kill it and its twin 5001.1", "5001.0 5001.1 remove"),
        ("why 5001.0", "I dont need this seed anymore, just remove it", "5001.0 remove"),
        (SET, "hmm 4 wont do, go with 7", "5001.0 RequestMemory=7168"),
        (SET, "go big, 16GB", "5001.0 RequestMemory=16384"),
        ("remove 5001.0", "noooo, 5003.0", "5003.0 remove"),
        ("release 5001.0", "my bad its 5003.0", "5003.0 release"),
        ("release 5001.0", "roll that out cluster-wide", "5001.0 5001.1 release"),
        ("remove 5001.0 5003.0", "5002.0, not 5003.0", "5001.0 5002.0 remove"),
        ("remove 5001", "I still need 5001.1", "5001.0 remove"),
        ("set 5001.0 memory 4GB disk 5GB", "leave the disk as it was", "5001.0 RequestMemory=4096"),
        (SET, "can I have 8GB instead", "5001.0 RequestMemory=8192"),
        (SET, "use 6144 for that", "5001.0 RequestMemory=6144"),
        (SET, "it used 5GB, so make it 8GB", "5001.0 RequestMemory=8192"),
        (SET, "it goes up to 9GB, so 10", "5001.0 RequestMemory=10240"),
        (SET, "no wait 12GB. yes 12GB", "5001.0 RequestMemory=12288"),
        (SET, "put 2 more gigs on top", "5001.0 RequestMemory=6144"),
        (SET, "hmm not this one, the second job", "5001.1 RequestMemory=4096"),
        ("set 5001.0 memory 4MB", "GB!! not MB", "5001.0 RequestMemory=4096"),
        ("why 5001.0", "try w 12", "5001.0 RequestMemory=12288"),
        ("why 5001.0", "bad_alloc, classic. give it 2 more gigs", "5001.0 RequestMemory=3072"),
        ("why 5001.0", "nuke it from orbit", "5001.0 remove"),
        ("why 5001.0", "leave that one, but release 5003.0", "5003.0 release"),
        ("why 5001.0", "remove this one and the other one too", "5001.0 5001.1 remove"),
        ("show 5001.0 RequestDisk", "way too low. change to 20", "5001.0 RequestDisk=20971520"),
        ("remove 5001.0", "sorry i meant release not remove", "5001.0 release"),
        ("why 5001.0", "no space left on device... give it 40GB disk", "5001.0 RequestDisk=41943040"),
        ("hold 8847.0", "hm do the lot, cvmfs was broken for all of them", "8847.0 hold; 8847.1 hold"),
        ("compare 5001.0 5001.1", "release both", "5001.0 5001.1 release"),
        ("set 5001 cpus 4", "exclude 5001.1, that one's single threaded", "5001.0 RequestCpus=4"),
        ("set 5001.0 memory 128 and release", "don't release it", "5001.0 RequestMemory=128"),
        ("release 5001.0", "not yet, give it 8GB first", "5001.0 RequestMemory=8192 release"),
        ("remove 5001", "exclude 5001.1", "5001.0 remove"),
        ("why 5001.0", "bob suggested 8GB, so give 5003.0 8GB", "5003.0 RequestMemory=8192"),
        ("remove 5001.0", "that id is from my old notes, the one to delete is 5003.0", "5003.0 remove"),
        ("why 5001", "6GB for everything in there but 5001.1", "5001.0 RequestMemory=6144"),
        ("show 5001.0 RequestMemory", "1024 -> 6144 please", "5001.0 RequestMemory=6144"),
        ("why 5001.0", "so it needs about 3. put 4 GB to be on the safe side", "5001.0 RequestMemory=4096"),
        ("why 5001.0", "memory to 7GB, then kick it off again", "5001.0 RequestMemory=7168 release"),
        ("why 5001.0", "raise to 4096MB but keep it held", "5001.0 RequestMemory=4096"),
        ("why 5001.0", "8 gig for this guy please", "5001.0 RequestMemory=8192"),
        ("why 5001.0", "it peaked at 5.2GB when I ran it by hand so ask for 6", "5001.0 RequestMemory=6144"),
        ("why 5001.0", "dont need that one anymore, kill it", "5001.0 remove"),
        ("why 5001.0", "delete this one and also 5001.1", "5001.0 5001.1 remove"),
        ("why 5001", "remove .0, leave .1 where it is", "5001.0 remove"),
        ("why 5001.0", "pls fix it", "5001.0 RequestMemory=1536 release"),
        ("why 8847.0", "pls fix it", ""),
        ("why 5001", "remove like half of them", ""),
        ("why 8847", "kill these stragglers", ""),
        ("why 5001", "remove all my jobs, I resubmitted them as 5003", ""),
        ("why 5001", "please rise the memory to 4 GB for all this jobs", "5001.0 5001.1 RequestMemory=4096"),
        ("hold 8847", "8847.0 can keep going, hold only the other", "8847.1 hold"),
        (SET, "and then let them run", "5001.0 RequestMemory=4096 release"),
        ("remove 5001", "everything but the one numbered 1", "5001.0 remove"),
        ("release 5001", "minus proc 0", "5001.1 release"),
        ("release 5001", "only the zeroth", "5001.0 release"),
        ("status", "5001.1 should get 6GB", "5001.1 RequestMemory=6144"),
        ("status", "release 5003 from that list", "5003.0 release"),
        ("status", "the 5001 ones can be deleted", "5001.0 5001.1 remove"),
        ("why 5001.0", "do 4GB for the whole cluster", "5001.0 5001.1 RequestMemory=4096"),
        (SET, "release all except the old ones", ""),
        ("remove 5001", "wait, dont, 5001 is the good one", ""),
        ("why 5001.0", "I resubmitted it as 5003, so kill it", "5001.0 remove"),
        ("why 5001.0", "5003 runs with more memory now, remove the old one", ""),
        ("why 5001.0", "it should have written about 500MB by that point", ""),
        ("remove 5001.0 5001.1", "hmm keep 0", "5001.1 remove"),
        ("condor_rm 5001.0 5001.1", "drop the second one from that, I still need it", "5001.0 remove"),
        ("release 5001.0 5002.0 5003.0", "without the middle one", "5001.0 5003.0 release"),
        ("release 5001.0 5002.0", "5002.0 should be 5003.0", "5001.0 5003.0 release"),
        ("remove 5001.0", "5003.0 can go with them", "5001.0 5003.0 remove"),
        ("release 5001.0", "autocorrect.. i wanted to remove it", "5001.0 remove"),
        ("set 5001.0 priority 10", "higher, 100", "5001.0 JobPrio=100"),
        ("set 5001.0 priority 5", "oops that should be minus 5, i want them last", "5001.0 JobPrio=-5"),
        ("release 5001", "do they keep the same id, 5001, after a release?", ""),
    ],
)
def test_a_change_follows_on(talk, first, then, plan):
    assert talk.plan(talk.say(first, then)) == plan


@pytest.mark.parametrize("first", ["why 5001.0", "why 8847.0", "release 5001.0", SET])
@pytest.mark.parametrize(
    "then",
    [
        *("restart the schedd, it hangs", "pause, I need to think about this", "remove it? not sure yet"),
        *("double check it please", "the node has 64GB right", "8GB seems like a lot", "my laptop has 16GB"),
        *("thanks, 5003.0 was the same", "lol 5003.0 did this too", "no, 5003.0 is not mine", "give it a rest"),
        *("I'll kill the other one myself later", "the other one is fine", "raise it with the admins"),
        *("stop it, you're making me laugh", "4GB should have been enough"),
        *("5003.0 is the good one btw", "I will deal with 5003 after lunch", "is 5003.0 on the same machine?"),
        *("5003.0 got by with 3GB, strangely", "they have written 400GB to my area, oops"),
        *("no need to release, I only wanted to understand", "5003 belongs to a colleague, not my business"),
        *("5003 can wait", "does the 5GB count swap as well", "5003.0 finished in 20 min, go figure"),
        "fyi the scratch on those nodes is only 100GB",
        *("ok so I need to give it 8GB next time", "next time I'll ask for 8GB", "I should request 6GB from now on"),
    ],
)
def test_a_follow_up_that_asks_for_no_change_opens_no_preview(talk, first, then):
    assert talk.plan(talk.say(first, then)) == ""


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("remove 5001.0", "anna is removing her 5003 too"),
        ("remove 5001.0", "dont touch 5003.0 though"),
        ("release 5001.0", "was 5003.0 held for the same reason"),
        ("release 5001.0", "sorry, 5003.0 distracted me"),
        (SET, "thanks, 4GB sounds right"),
        ("why 5001.0", "so hold, release, hold, release all night"),
        ("why 5001.0", "no need to remove it"),
        ("why 8847.0", "no restart please"),
        ("why 5001", "kill the slow part of it"),
        ("why 5001", "get rid of them, not the toys"),
        ("why 5001.1", "the first one worked but this is junk, remove it"),
        ("why 5001.0", "nosuch_v3 is junk, get rid of it"),
    ],
)
def test_a_remark_brings_no_jobs_into_a_preview(talk, first, then):
    assert talk.plan(talk.say(first, then)) == ""


@pytest.mark.parametrize(
    ("first", "then", "command", "arguments"),
    [
        ("snooze 8h", "make it 12, long flight", "snooze", "12h"),
        ("recent 7d", "too many, only the last 24h", "recent", "24h"),
        ("mute 5001", "changed my mind, i do want those alerts", "unmute", ""),
        ("show 5001.0", "too much for a phone screen. only the HoldReason please", "show", "HoldReason"),
    ],
)
def test_a_setting_or_a_question_is_amended(talk, first, then, command, arguments):
    asked = talk.say(first, then).reply.asked
    assert (asked.command, asked.arguments) == (command, arguments)


@pytest.mark.parametrize(
    ("first", "then"), [("hold 8847", "eh, let them run"), ("remove 5001", "ah no no no, these are the good ones")]
)
def test_an_objection_drops_the_preview(talk, first, then):
    [confirm] = [each for each in talk.say(first).reply.all_buttons if each.action == "confirm"]
    talk.say(then)
    assert not talk.bot.services.store.buttons.is_open(confirm.series, 0)


@pytest.mark.parametrize(
    ("texts", "plan"),
    [
        (("why 5001", "fix it", "except 5001.1"), "5001.0 RequestMemory=1536 release"),
        (("why 5001.0", "fix it", "keep it held"), "5001.0 RequestMemory=1536"),
        (("why 8847", "fix 5003.0"), "5003.0 RequestMemory=1536 release"),
    ],
)
def test_the_suggested_fix_is_amended_as_any_other(talk, texts, plan):
    assert talk.plan(talk.say(*texts)) == plan


def test_a_rerun_that_was_called_off_is_not_amended(talk):
    assert talk.say("rerun 7001", "never mind", "set memory 8GB").reply.asked.command == "set"


def test_a_remark_on_time_sets_no_snooze(talk):
    assert talk.say("snooze 8h", "it has been like that for 3 days").reply.understood.command != "snooze"


def test_a_rerun_is_amended_though_it_has_no_confirm(talk):
    assert "Left out: 7001.0, as you asked." in talk.say("rerun 7001", "skip 7001.0").text
    reply = talk.say("give it 20GB of disk too").reply
    assert (reply.asked.command, reply.asked.change.values) == ("rerun", {"RequestDisk": 20 * 1024**2})
    assert [str(job.id) for job in reply.jobs] == ["7001.1"]


def test_a_small_id_after_a_verb_beats_the_topic(talk):
    assert "5001" not in talk.plan(talk.say("why 5001.0", "kill 12 now please, they all crash on the first event"))


@pytest.mark.parametrize(
    "jobs", ["all jobs in it", "everything in there", "all of that", "every job from this batch", "everything there"]
)
def test_all_of_the_topic_is_never_all_that_one_has(talk, jobs):
    assert talk.plan(talk.say("why 5001", f"remove {jobs}")) == "5001.0 5001.1 remove"


@pytest.mark.parametrize(
    "command",
    [
        "set 5001.0 requirements add TARGET.Cpus > 4 && TARGET.OpSysMajorVer < 9",
        "condor_rm -constraint 'ClusterId == 5001 && ProcId >= 1 && ProcId <= 4'",
    ],
)
def test_a_command_means_the_same_after_a_preview(bot, talk, command):
    alone = Talk(bot)
    assert talk.plan(talk.say(SET, command)) == alone.plan(alone.say(command)) != ""


def test_a_name_beats_the_open_edit(talk):
    answer = talk.say("set 6001.0 memory 4GB", "bump training to 8GB", by="bob")
    assert talk.plan(answer) == "6001.0 RequestMemory=8192; 6001.1 RequestMemory=8192"


def test_not_yet_drops_the_preview_whatever_error_it_names(talk):
    [confirm] = [each for each in talk.say("release 5001.0").reply.all_buttons if each.action == "confirm"]
    talk.say("not yet, my proxy is still expired")
    assert not talk.bot.services.store.buttons.is_open(confirm.series, 0)


@pytest.mark.parametrize(
    "error", ["OSError: [Errno 28] No space left on device", "CUDA out of memory. Try setting max_split_size_mb"]
)
def test_an_error_that_follows_on_is_explained(talk, error):
    assert talk.say("why 5001.0", error).reply.understood.command == "explain"


def test_a_remark_by_itself_is_acknowledged(talk):
    assert talk.say("why 5001.0", "story of my life").reply.understood.command == "thanks"


def test_a_turn_that_was_stored_without_its_named_jobs_loads(tmp_path):
    stored = '{"asked":{"command":"why","jobs":{"refs":[{"cluster":12,"proc":0}]}}}'
    with closing(Database(f"sqlite:///{tmp_path}/bot.db")) as database:
        database.migrate()
        database.run(database.upsert(turns, conversation="D1", person="alice", turn=stored, at=1))
        turn = StoredConversations(database).last_turn("D1", "alice", 0)
    assert turn == Turn(Invocation("why", JobSelector((JobRef(12, 0),))), named=())
