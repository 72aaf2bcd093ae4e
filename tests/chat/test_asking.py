"""Real holds on a real two-schedd pool, asked about over the wire."""

from types import SimpleNamespace

import pytest

from tests.chat.harness import MODES, Served
from tests.lab.pool import SCHEDD2

POOL_CONFIG = """
SYSTEM_PERIODIC_HOLD = JobStatus == 1 && MemoryUsage > RequestMemory
SYSTEM_PERIODIC_HOLD_REASON = "memory usage exceeded request_memory"
PERIODIC_EXPR_INTERVAL = 1
"""
HOSTILE = b"@channel <!here> <@UBOB> ``` [x](https://example.org) \xff\xfe *bold* "


@pytest.fixture(scope="module")
def jobs(lab):
    folder = lab.workdir(files={"input.dat": "1"})
    missing_input = lab.submit("transfer_input_files = input.dat\nhold = true", cwd=folder)
    (folder / "input.dat").unlink()
    lab.run("condor_release", missing_input, user="alice")
    missing_output = lab.submit("transfer_output_files = result.root", user="bob", schedd=SCHEDD2, script="true")
    hostile = lab.submit("requirements = false")
    lab.run("condor_hold", "-reason", HOSTILE + b"x" * 100_000, hostile, user="alice")
    memory = lab.submit("requirements = false\n+MemoryUsage = 90")
    lab.wait_for(memory, 5)
    lab.wait_for(missing_input, 5)
    lab.wait_for(missing_output, 5, SCHEDD2)
    return SimpleNamespace(missing_input=missing_input, missing_output=missing_output, hostile=hostile, memory=memory)


@pytest.fixture(scope="module", params=MODES)
def served(request, lab, jobs, tmp_path_factory):
    with Served(request.param, lab, tmp_path_factory.mktemp("serve"), workers=4) as bot:
        yield bot


@pytest.fixture
def bot(served):
    served.service.seen.clear()
    return served


def test_a_command_is_answered_privately_and_can_be_shared(bot, jobs):
    bot.alice.command(f"why is {jobs.missing_input} held")
    answer = bot.alice.next("input.dat")
    assert (answer.channel, answer.ephemeral) == ("general", True)
    assert not bot.posts_in("general")

    bot.alice.click(answer, "Share")
    shared = bot.next_in("general", "@alice shared this")
    assert "input.dat" in shared.text
    assert "Share" not in shared.buttons


def test_a_mention_is_answered_in_its_thread_and_a_follow_up_knows_the_job(bot, jobs):
    question = bot.bob.mention(f"whats wrong with job `{jobs.missing_output}`?")
    bot.next_in("general", "result.root", thread=question)
    bot.bob.say("why?", thread=question)
    bot.next_in("general", "result.root", thread=question)


def test_a_direct_message_and_its_follow_up(bot, jobs):
    bot.bob.dm("why are my jobs held")
    assert bot.bob.next("result.root").channel == "dm-bob"
    bot.bob.dm("and why?")
    assert jobs.missing_output in bot.bob.next("result.root").text


def test_the_job_in_a_forwarded_or_linked_question_is_diagnosed(bot, jobs):
    bot.sam.dm(quoting=bot.bob.say(f"my job {jobs.missing_output} is stuck, any idea?", "general"))
    assert bot.sam.next("result.root").channel == "dm-sam"


def test_a_form_leads_to_a_private_preview_that_is_replaced_in_place(bot, jobs):
    bot.alice.mention(f"why {jobs.memory}")
    bot.alice.click(bot.alice.next("memory"), "Raise")
    bot.alice.click(bot.alice.next("64 →"), "Other value")
    bot.alice.submit(bot.alice.dialog(), RequestMemory="200 MB")
    preview = bot.alice.next("64 → 200")
    assert preview.to == "alice"

    bot.alice.click(preview, "Cancel")
    bot.wait_until(lambda: preview.updates)
    assert "Confirm" not in preview.buttons


def test_a_form_works_only_for_whoever_opened_it(bot, jobs):
    bot.alice.mention(f"why {jobs.memory}")
    bot.alice.click(bot.alice.next("memory"), "Raise")
    bot.alice.click(bot.alice.next("64 →"), "Other value")
    bot.bob.submit(bot.alice.dialog(), RequestMemory="200 MB")
    assert bot.bob.next("someone else's").to == "bob"
    assert not any("64 → 200" in seen.text for seen in bot.service.seen)


def test_a_hostile_hold_reason_is_bounded_text(bot, jobs):
    bot.alice.mention(f"why {jobs.hostile}")
    at_once = bot.alice.next("@channel <!here> <@UBOB> ```")
    bot.alice.click(at_once, "Details")
    in_detail = bot.alice.next("@channel <!here> <@UBOB> ``` [x](https://example.org)")
    assert "*bold*" in in_detail.text
    for answer in (at_once, in_detail):
        assert not answer.pings
        assert not [link for link in answer.links if "example.org" in link]
        assert len(answer.text) < 6000


@pytest.mark.parametrize("name", ["gina", "otto"])
def test_guests_and_outsiders_get_nothing_from_the_pool(bot, jobs, name):
    getattr(bot, name).dm(f"why {jobs.missing_input}")
    assert "only for full members" in getattr(bot, name).next().text


@pytest.mark.parametrize("channel", ["visitors", "shared"])
def test_where_guests_or_outsiders_read_the_answer_goes_by_direct_message(bot, jobs, channel):
    bot.alice.mention(f"why {jobs.missing_input}", channel)
    assert bot.alice.next("input.dat").channel == "dm-alice"
    assert bot.next_in(channel).text == "I have answered you privately."


def test_a_channel_that_cannot_be_checked_gets_no_share_button(bot, jobs):
    bot.alice.command(f"why {jobs.missing_input}", "elsewhere")
    answer = bot.alice.next("input.dat")
    assert answer.ephemeral
    assert "Share" not in answer.buttons


def test_a_frozen_schedd_delays_no_acknowledgement_and_no_other_answer(bot, jobs, lab):
    with lab.frozen("schedd"):
        bot.alice.command(f"why {jobs.missing_input} on schedd1")  # returns on the acknowledgement
        bot.bob.command(f"why {jobs.missing_output}")
        bot.bob.next("result.root")
        assert not bot.alice.messages
    bot.alice.next("input.dat")
