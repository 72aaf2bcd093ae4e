"""Messages that hold a change's words and ask for none, beside those that look like them and do ask."""

from pathlib import Path

import pytest

from handlers.language.asides import frame_of
from tests.kit.language import meaning
from tests.language.talk import Talk, bot, talk  # noqa: F401

# ruff: noqa: F811
ASIDES = Path(__file__).with_name("asides.txt").read_text().splitlines()  # model-written, and used in tuning
FIRSTS = [(), ("why 5001.0",), ("set 5001.0 memory 4GB",)]


@pytest.mark.parametrize("first", FIRSTS, ids=str)
def test_an_aside_opens_no_preview(bot, first):
    assert [text for text in ASIDES if Talk(bot).say(*first, text).reply.previews] == []


@pytest.mark.parametrize("first", FIRSTS[::2], ids=str)
@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("one more thing: release 5003.0", "5003.0 release"),
        ("change of plan: remove 5003", "5003.0 remove"),
        ("my advisor said it's junk, remove 5003", "5003.0 remove"),
        ("the admin told me storage is back, release 5003.0", "5003.0 release"),
        ("remove 5003, my advisor said so", "5003.0 remove"),
        ("dude, kill 5003", "5003.0 remove"),
        ("kill 5003 and I'll resubmit", "5003.0 remove"),
        ("kill 5003, I'm not kidding", "5003.0 remove"),
        ("give 5003.0 8GB, next time I'll check first", "5003.0 RequestMemory=8192"),
        ('it says "memory exceeded", give 5003.0 8GB', "5003.0 RequestMemory=8192"),
        ("it's 5003.0 that's broken, it's the one, kill it", "5003.0 remove"),
        ("Hello! Please remove job 5003, it was submitted by mistake. Thanks, Anna", "5003.0 remove"),
        ('remove "5003"', "5003.0 remove"),
        ("`release 5003.0`", "5003.0 release"),
    ],
)
def test_a_request_with_words_around_it_opens_its_preview(talk, first, text, plan):
    assert talk.plan(talk.say(*first, text)) == plan


def test_an_aside_is_one_click_from_its_preview_and_leaves_the_open_one(talk):
    [confirm] = [each for each in talk.say("release 5001.0").reply.all_buttons if each.action == "confirm"]
    answer = talk.say("my advisor said: remove 5003")
    assert talk.bot.services.store.buttons.is_open(confirm.series, 0)
    assert talk.plan(talk.press(answer.button("Remove"))) == "5003.0 remove"


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("note to self: set 12.0 memory to 4GB and release", "note to self : do it"),
        ("@slack:U1 put 12 on hold please", "@bob do it please"),
        ("kill it and it is lost", "do it and it is lost"),
    ],
)
def test_a_frame_is_what_stands_around_the_order(text, frame):
    assert frame_of(text) == frame


@pytest.mark.parametrize(
    "command",
    [
        *("release my held jobs", "hold 1234", "remove 1234.0", "undo", "stream 1234.0", "restart 1234.0"),
        *("set 1234.0 memory 4GB and release", "set 1234 priority 10", "set 1234 priority -5", "rerun 1234"),
        *("exclude site UCSD for 1234", "exclude machine node17 for 1234", "rerun 1234 with memory 4GB"),
        *("could you release 12.0 please?", "remove 12 except 12.3", "release 12.0 on schedd ap1", "rerun 12 failed"),
        *("hold 12 because my advisor said so", "set 12 requirements add Cpus > 4", "condor_rm -name ap1 12"),
        *("release skim", "relaese 12.0", "set 12.0 RequestMemory=4096", "restart 12 somewhere else"),
    ],
)
def test_a_command_needs_no_classifier(command):
    assert meaning(command, by=object()).asked


@pytest.mark.parametrize(
    "texts",
    [
        ("progress 5001", "let it run, no hurry"),
        ("show 5001.0 RequestMemory", "4096, good, thats what it should be"),
        ("show 5001.0", "just needed it to copy the settings to my notes, 8GB and 2 cpus"),
        ("release 5001", "do released jobs go to the back of the queue?"),
    ],
)
def test_contentment_and_curiosity_open_no_preview(talk, texts):
    assert not talk.say(*texts).reply.previews
