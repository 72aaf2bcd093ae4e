"""Who sees what, and that everyone gets one answer."""

import re
from dataclasses import replace

import pytest

from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message, Part, Reply, code, owner_only, text
from handlers.core.request import Person, Place
from handlers.send.delivery import deliver, from_json, to_json
from tests.kit.bot import Exchange
from tests.kit.recording import capture, job, record

CHANNEL = Place("slack:C1", "1")
SHARED = Place("slack:C2", "1", "outsiders")
MIXED = Reply([text("the cause"), *owner_only([code("the log")])])


@pytest.fixture
def pool(tmp_path):
    hostile = "@channel <!here> \x1b[31m\u202e token=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbGljZSJ9.c2ln " + "x" * 100_000
    return record(
        tmp_path / "pool", [capture("proxy-missing/job.ad"), job("7.0", HoldReasonCode=1, HoldReason=hostile)]
    )


def delivered(bot, reply, place, in_the_open, **how):
    exchange = Exchange()
    ctx = replace(bot.services.context(Person("slack:alice"), place), in_the_open=in_the_open)
    deliver(ctx, reply, exchange, **how)
    return exchange


def test_a_mention_is_answered_in_the_open_and_a_command_in_private(start_bot, pool):
    bot = start_bot(pool)
    mention, command = (bot.ask("why 41.0", "bob", via=via) for via in ("mention", "command"))
    assert "proxy" in mention.public[0].text
    assert "proxy" in command.private[0].text
    assert (mention.private, command.public) == ([], [])


def test_owner_only_parts_go_privately(start_bot):
    exchange = delivered(start_bot(), MIXED, CHANNEL, in_the_open=True)
    assert exchange.public[0].text == "the cause\nI sent you more in private."
    assert "the log" in exchange.private[0].text


@pytest.mark.parametrize("reply", [Reply([text("the cause")]), MIXED, Reply([text("the cause")], route="private")])
def test_where_the_bot_may_not_post_the_asker_still_gets_one_answer(start_bot, monkeypatch, reply):
    def refuse(*_):
        raise ChatError("restricted_action_read_only_channel", permanent=True)

    monkeypatch.setattr(Exchange, "publicly", refuse)
    [sent] = delivered(start_bot(), reply, CHANNEL, in_the_open=True).all
    assert "the cause" in sent.text


def test_a_public_file_is_held_to_the_same_rules_as_text(start_bot):
    file = Part("file", "reasons.txt", content=b"Failed to execute 'run.sh' with arguments hush")
    [sent] = delivered(start_bot(), Reply([file, text("\x1b[0m")]), CHANNEL, in_the_open=True).public
    assert [part.content.decode() for part in sent.message.all_parts] == ["Failed to execute 'run.sh' with arguments …"]


def test_share_posts_the_public_parts_for_the_asker_alone(start_bot):
    bot = start_bot()
    share = delivered(bot, MIXED, CHANNEL, in_the_open=False, shareable=True).button("Share")
    assert "someone else's" in bot.press(share, "bob", place=CHANNEL).private[0].text
    assert [sent.text for sent in bot.press(share, place=CHANNEL).public] == ["slack:alice shared this:\nthe cause"]


def test_share_pressed_twice_posts_once(start_bot):
    bot = start_bot()
    share = delivered(bot, MIXED, CHANNEL, in_the_open=False, shareable=True).button("Share")
    first, second = bot.press(share, place=CHANNEL), bot.press(share, place=CHANNEL)
    assert (len(first.public), second.public) == (1, [])
    assert "pressed Share on that already" in second.private[0].text


def test_an_outcome_with_private_parts_does_not_replace_a_channels_message(start_bot):
    exchange = delivered(start_bot(), Reply(MIXED.parts, route="replace"), CHANNEL, in_the_open=False)
    assert (len(exchange.private), exchange.replaced) == (1, [])


@pytest.mark.parametrize(("place", "visibility"), [(SHARED, "members"), (CHANNEL, "linked"), (CHANNEL, "owner")])
def test_a_wider_audience_than_allowed_hears_nothing_of_the_pool(start_bot, pool, place, visibility):
    bot = start_bot(pool, visibility=visibility)
    mention = bot.ask("why 41.0", via="mention", place=place)
    assert [sent.text for sent in mention.public] == ["I have answered you privately."]
    assert "proxy" in mention.private[0].text
    assert "Share" not in bot.ask("why 41.0", via="command", place=place).text


@pytest.mark.parametrize(
    ("visibility", "answered"),
    [
        ("members", {"alice", "bob", "sam", "newcomer"}),
        ("linked", {"alice", "bob", "sam"}),
        ("owner", {"alice", "sam"}),
    ],
)
def test_visibility(start_bot, pool, visibility, answered):
    bot = start_bot(pool, visibility=visibility)
    bot.chat.people["slack:guest"] = Person("slack:guest", member=False)
    people = ("alice", "bob", "sam", "newcomer", "guest")
    assert {name for name in people if "x509up" in bot.ask("why 41.0", name).text} == answered


def test_a_guest_has_no_rights_even_if_the_configuration_names_them(start_bot, pool):
    bot = start_bot(pool)
    bot.chat.people["slack:alice"] = Person("slack:alice", member=False)
    assert "only for full members" in bot.ask("why 41.0").text


def test_a_hostile_hold_reason_is_bounded_text_without_its_secret(start_bot, pool):
    answer = start_bot(pool).ask("why 7.0").text
    assert "@channel <!here>" in answer
    assert len(answer) < 2500
    assert not re.search("eyJ|\x1b|\u202e", answer)


def test_a_message_is_answered_once_even_across_a_restart(start_bot, pool):
    assert start_bot(pool).ask("why 41.0", id="C1/1.5").all
    assert not start_bot(pool).ask("why 41.0", id="C1/1.5").all


def test_a_follow_up_knows_the_job_of_its_own_thread(start_bot, pool):
    bot = start_bot(pool)
    bot.ask("why 41.0", via="mention", place=CHANNEL)
    assert "41.0" in bot.ask("and why is it held?", "bob", via="mention", place=CHANNEL).text
    assert "41.0" in bot.ask("why again?", "bob", via="overheard", place=CHANNEL).text
    assert "41.0" not in bot.ask("why is it held?", "bob", via="mention", place=Place("slack:C1", "2")).text


@pytest.mark.parametrize(
    ("words", "by"),
    [("why again?", "bob"), ("why would anyone want that, honestly", "alice"), ("help!", "bob"), ("thanks", "alice")],
)
def test_people_can_talk_in_a_thread_that_the_bot_answered_in(start_bot, pool, words, by):
    bot = start_bot(pool)
    bot.ask("why 41.0", via="mention", place=CHANNEL)
    assert not bot.ask(words, by, via="overheard", place=CHANNEL).all


def test_an_internal_error_gives_an_answer_with_the_logs_reference(start_bot, caplog):
    bot = start_bot()
    bot.services.pool = None
    answer = bot.ask("why 41.0").text
    assert re.fullmatch(r"Something went wrong on my side.* in my log as [0-9a-f]{8}\.", answer)
    assert "AttributeError" in caplog.text


def test_half_an_emoji_does_not_cost_the_answer(start_bot, pool):
    assert "proxy" in start_bot(pool).ask("why 41.0 \ud83d").text


def test_one_persons_flood_is_refused_and_others_are_answered(start_bot):
    bot = start_bot(requests_per_minute=2)
    assert ["more than I answer" in bot.ask("help").text for _ in range(3)] == [False, False, True]
    assert "HTCondor" in bot.ask("help", "bob").text


def test_forget_me_needs_one_confirmation(start_bot, pool):
    bot = start_bot(pool)
    bot.ask("why 41.0", "newcomer")
    confirm = bot.ask("forget me", "newcomer").button("Confirm")
    assert "41.0" in bot.ask("why is it held", "newcomer").text
    assert "forgotten" in bot.press(confirm, "newcomer").text
    assert "41.0" not in bot.ask("why is it held", "newcomer").text


def test_a_stored_message_keeps_its_bytes():
    message = Message([Part("chart", "▁▅█", content=b"\x89PNG\xff"), text("é")], [], cards=[], footer=[], about=[])
    assert from_json(to_json(message)) == message


@pytest.mark.parametrize("problem", ["(errno=8: 'Exec format error')", "No such file or directory"])
def test_arguments_in_a_hold_reason_are_not_repeated(start_bot, tmp_path, problem):
    reason = f"Error from slot1@n1: Failed to execute '/x/run.sh' with arguments -u a: hush: {problem}"
    bot = start_bot(record(tmp_path / "pool", [job("7.0", HoldReasonCode=6, HoldReason=reason)]))
    for words in ("why 7.0", "details 7.0", "show 7.0 HoldReason"):
        answer = bot.ask(words, "bob").text
        assert "run.sh" in answer
        assert "hush" not in answer
