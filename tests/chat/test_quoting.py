"""Forwarded messages and the shortcut on Slack, and permalinks on Mattermost."""

import pytest

from tests.chat.harness import PLATFORMS, Served
from tests.chat.test_conversing import ERROR

only_slack = pytest.mark.parametrize("served", ["slack-socket"], indirect=True)
only_mattermost = pytest.mark.parametrize("served", ["mattermost"], indirect=True)
REFUSED = "you and I must both be able to read its channel"


@pytest.fixture(scope="module", params=PLATFORMS)
def served(request, tmp_path_factory):
    with Served(request.param, None, tmp_path_factory.mktemp("serve"), support_channels=["chat:support"]) as bot:
        yield bot


@pytest.fixture
def bot(served):
    served.service.seen.clear()
    return served


@pytest.mark.parametrize("words", ["", "what is this?", "why", "help"])
def test_a_quoted_error_is_explained(bot, words):
    bot.alice.dm(words, quoting=bot.bob.say(ERROR.decode(), "general"))
    bot.alice.next("libfoo.so.3")


def test_a_quoted_file_is_read(bot):
    asked = bot.alice.mention("", quoting=bot.bob.say("any idea?", "general", files={"job.err": ERROR}))
    bot.next_in("general", "libfoo.so.3", thread=asked)


def test_an_error_that_is_quoted_in_the_support_channel_is_explained(bot):
    said = bot.alice.say("", quoting=bot.bob.say(ERROR.decode(), "general"))
    bot.next_in("support", "libfoo.so.3", thread=said)


@pytest.mark.parametrize("words", ["snooze 8h", "forget me", "no more alerts until monday please", "lunch, anyone?"])
def test_quoted_words_are_no_command(bot, words):
    bot.alice.dm(quoting=bot.bob.say(words, "general"))
    assert "I recognise no batch problem" in bot.alice.next().text


def test_a_command_beside_a_quoted_message_is_carried_out(bot):
    bot.alice.dm("whoami", quoting=bot.bob.say(ERROR.decode(), "general"))
    assert bot.alice.id in bot.alice.next().text


@only_slack
@pytest.mark.parametrize("content", [{"text": ERROR.decode()}, {"text": "see", "files": {"job.err": ERROR}}])
def test_the_shortcut_answers_in_place_and_in_private(bot, content):
    bot.service.diagnose("alice", bot.bob.say(channel="general", **content))
    answer = bot.alice.next("libfoo.so.3")
    assert (answer.channel, answer.ephemeral, "Share" in answer.buttons) == ("general", True, True)


@only_mattermost
def test_a_command_can_hold_a_permalink(bot):
    bot.alice.command(bot.service.permalink(bot.bob.say(ERROR.decode(), "lobby", files={"job.err": ERROR})))
    answer = bot.alice.next("libfoo.so.3")
    assert answer.ephemeral
    assert "job.err: I could not fetch it (I must be in its channel)" in answer.text


@only_mattermost
@pytest.mark.parametrize(
    ("asker", "author", "channel"),
    [("alice", "sam", "staff"), ("alice", "bob", "dm-bob"), ("gina", "bob", "general"), ("alice", "bob", "elsewhere")],
)
def test_a_post_is_not_read_unless_both_the_asker_and_the_bot_may_see_it(bot, asker, author, channel):
    post = getattr(bot, author).say(ERROR.decode(), channel, files={"job.err": ERROR})
    getattr(bot, asker).dm(quoting=post)
    answer = getattr(bot, asker).next(REFUSED)
    assert "libfoo" not in answer.text and "job.err" not in answer.text


@only_mattermost
@pytest.mark.parametrize(("source", "channel"), [("staff", "general"), ("general", "visitors")])
def test_a_post_that_the_channel_may_not_see_is_explained_by_direct_message(bot, source, channel):
    bot.sam.mention("", channel, quoting=bot.sam.say(ERROR.decode(), source))
    assert bot.sam.next("libfoo.so.3").channel == "dm-sam"
    assert not bot.posts_in(channel)


@only_mattermost
def test_a_private_post_that_is_linked_in_the_support_channel_is_left_alone(bot):
    bot.sam.say("", quoting=bot.sam.say(ERROR.decode(), "staff"))
    bot.settle()
    assert [seen.to for seen in bot.service.seen] == ["carol"]
