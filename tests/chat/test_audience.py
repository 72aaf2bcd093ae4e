"""Who counts as a member, and which channels get answers about the pool."""

import pytest

from tests.chat.harness import PLATFORMS, Served
from tests.chat.workspace import BOT, CHANNELS, GUEST, MEMBERS
from tests.kit.waiting import wait_until

only_slack = pytest.mark.parametrize("served", ["slack-socket"], indirect=True)
only_mattermost = pytest.mark.parametrize("served", ["mattermost"], indirect=True)
NEW_EVENTS = {"member_joined_channel", "member_left_channel", "user_change", "team_join"}


@pytest.fixture(scope="module", params=PLATFORMS)
def served(request, tmp_path_factory):
    with Served(request.param, None, tmp_path_factory.mktemp("serve")) as bot:
        yield bot


@pytest.fixture
def bot(served):
    service, events = served.service, set(getattr(served.service, "events", ()))
    service.seen.clear()
    yield served
    service.events, service.guests, service.next_door, service.spanning = events, {GUEST}, set(), set()
    service.channels = {name: list(members) for name, members in CHANNELS.items()}
    service.changed("bob")
    service.changed("sam")
    served.settle()


def is_public(bot, channel="general"):
    """Whether an answer about the pool goes into the channel."""
    asked = bot.alice.mention("status", channel)
    return bot.next_in(channel, thread=asked).text != "I have answered you privately."


def is_member(bot, name):
    getattr(bot, name).dm("status")
    return "only for full members" not in getattr(bot, name).next().text


def test_someone_outside_the_bots_team_or_workspace_is_no_member(tmp_path, served):
    with Served(served.mode, None, tmp_path) as bot:
        bot.service.next_door.add("carol")
        assert is_member(bot, "bob")
        assert not is_member(bot, "carol")


def test_the_operator_admits_a_guest_and_nobody_else_by_listing_them(tmp_path, served):
    accounts = {f"chat:{name}": name for name in ("gina", "otto", "bob")}
    with Served(served.mode, None, tmp_path, accounts=accounts) as bot:
        bot.service.guests |= {"carol", "otto", "bob"}
        bot.service.next_door.add("bob")
        assert [name for name in ("gina", "otto", "bob", "carol") if is_member(bot, name)] == ["gina"]
        assert not is_public(bot, "visitors")


@pytest.mark.parametrize("change", ["guests", "next_door"])
def test_a_member_loses_their_rights_at_once(bot, change):
    wait_until(lambda: is_member(bot, "sam"), "sam to be a member")
    getattr(bot.service, change).add("sam")
    bot.service.changed("sam")
    bot.settle()
    assert not is_member(bot, "sam")


def test_a_guest_who_has_just_joined_is_noticed(bot):
    assert is_public(bot)
    bot.service.join("gina", "general")
    assert not is_public(bot)


def test_a_guest_is_noticed_when_no_event_tells_of_them(bot):
    assert is_public(bot)
    bot.service.channels["general"] = [BOT, "alice", "bob", "sam", "gina"]  # as many as before
    assert not is_public(bot)


def test_a_member_who_is_made_a_guest_is_noticed(bot):
    assert is_public(bot)
    bot.service.guests.add("bob")
    bot.service.changed("bob")
    bot.settle()
    assert not is_public(bot)


def test_share_posts_nothing_once_a_guest_has_joined(bot):
    bot.alice.command("status")
    answer = bot.alice.next()
    bot.service.join("gina", "general")
    bot.alice.click(answer, "Share")
    bot.alice.next("shared this")
    assert not [seen for seen in bot.posts_in("general") if "shared this" in seen.text]


@only_slack
def test_a_channel_that_is_shared_across_the_organisation_gets_private_answers(bot):
    assert is_public(bot)
    bot.service.spanning.add("general")
    assert not is_public(bot)


@only_slack
def test_an_app_without_the_new_events_notices_a_guest_whose_account_is_new(bot):
    bot.service.events -= NEW_EVENTS
    assert is_public(bot)
    bot.service.crowd["UNEW"] = "new"
    bot.service.guests.add("new")
    bot.service.join("new", "general")
    assert not is_public(bot)


@only_slack
def test_an_app_without_the_new_events_notices_a_member_who_comes_back_as_a_guest(bot):
    assert is_public(bot)
    bot.service.guests.add("bob")
    bot.service.channels["staff"] += ["alice", "bob"]
    bot.service.events = {"message"}
    bot.service.notify("message", subtype="channel_join", user="UBOB", channel="CSTAFF", ts="1.1", text="joined")
    bot.settle()
    assert not is_public(bot, "staff")


@only_slack
def test_an_app_without_the_new_events_still_answers_in_public(tmp_path, served):
    bot = Served(served.mode, None, tmp_path)
    bot.service.events -= NEW_EVENTS
    bot.service.channels["general"] += bot.service.add_crowd(200)
    with bot:
        bot.wait_until(lambda: is_public(bot))


@only_mattermost
def test_a_group_message_is_judged_by_its_people(bot):
    bot.service.spanning.add("general")
    assert is_public(bot)
    bot.service.next_door.add("sam")
    assert not is_public(bot)


def test_a_large_slack_channel_is_followed_by_events_and_private_while_in_doubt(tmp_path):
    bot = Served("slack-socket", None, tmp_path)
    service = bot.service
    service.channels["general"] = [BOT, *MEMBERS, *service.add_crowd(1500)]
    with bot:
        assert not is_public(bot)  # nothing shows yet that this app hears of joins
        service.join("bob", "staff")
        bot.wait_until(lambda: is_public(bot))
        listings = service.calls.count("/api/conversations.members")

        service.leave("sam", "general")
        service.join("gina", "general")
        bot.settle()
        assert not is_public(bot)
        service.leave("gina", "general")
        bot.settle()
        assert is_public(bot)
        assert service.calls.count("/api/conversations.members") == listings

        service.channels["general"].append("gina")  # its event is lost
        assert not is_public(bot)
