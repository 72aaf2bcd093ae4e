"""Sockets that drop or die silently, services that are down, and wrong tokens."""

from contextlib import closing

import pytest

from tests.chat.harness import MODES, PLATFORMS, Served


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    slack, mattermost = (Served(mode, None, tmp_path_factory.mktemp("serve")) for mode in PLATFORMS)
    with slack, mattermost:
        yield slack, mattermost


def test_a_dropped_socket_is_opened_again(bots):
    for bot in bots:
        bot.service.drop_sockets()
    for bot in bots:
        bot.alice.dm("help")
        bot.alice.next("HTCondor")


def test_a_silently_dead_socket_is_noticed(bots):
    for bot in bots:
        bot.service.silence_sockets()
    for bot in bots:
        bot.alice.dm("help")
        bot.alice.next("HTCondor")


def test_an_outage_shows_in_readyz_and_ends_unaided(bots):
    slack, mattermost = bots
    with slack.service.outage(), mattermost.service.outage():
        for bot in bots:
            bot.wait_until(lambda bot=bot: "socket" in bot.get("/readyz").text)
            assert bot.get("/healthz").is_success
    for bot in bots:
        bot.wait_until(bot.is_ready)
        bot.settle()


def test_on_a_refresh_slacks_old_socket_is_heard_until_the_new_one_is_open(bots):
    slack, _ = bots
    service, [old] = slack.service, slack.service.sockets
    with service.stalled("/api/apps.connections.open"):
        old.send({"type": "disconnect", "reason": "refresh_requested"})
        slack.settle()
        assert slack.is_ready()
    slack.wait_until(lambda: service.sockets and old not in service.sockets)
    assert service.greeted[-1][1] == 2
    slack.settle()


def test_a_server_that_says_hello_and_hangs_up_does_not_reset_the_backoff(tmp_path):
    with closing(Served("slack-socket", None, tmp_path)) as bot:
        bot.service.hangs_up = True
        bot.start(wait=False)
        bot.wait_until(lambda: len(bot.service.greeted) >= 5)
        (fourth, _), (fifth, _) = bot.service.greeted[3:5]
        assert fifth - fourth >= 2  # a slow machine only lengthens it


@pytest.mark.parametrize("resumable", [True, False])
def test_what_was_posted_while_mattermost_was_out_of_reach_is_answered_once(bots, resumable):
    _, bot = bots
    bot.settle()
    before, resumed = len(bot.service.seen), bot.service.resumed
    with bot.service.outage():
        if not resumable:
            bot.service.forget_connections()
        bot.bob.mention("help")
    bot.bob.next("HTCondor")
    bot.settle()
    assert len(bot.service.seen) == before + 2
    assert (bot.service.resumed > resumed) == resumable


def test_after_a_restart_mattermost_gets_answers_to_recent_questions_only(bots):
    _, bot = bots
    assert bot.stop() == 0
    before, old = len(bot.service.seen), bot.sam.dm("help")
    bot.service.posts[old.id]["create_at"] -= 3600_000
    bot.alice.dm("help")
    bot.start()
    bot.alice.next("HTCondor")
    bot.settle()
    assert len(bot.service.seen) == before + 2


@pytest.mark.parametrize("mode", MODES)
def test_it_starts_while_the_service_is_down(mode, tmp_path):
    with closing(Served(mode, None, tmp_path)) as bot:
        with bot.service.outage():
            bot.start(wait=False)
            bot.wait_until(lambda: "in service" in bot.log)
        bot.wait_until(bot.is_ready)
        bot.settle()
        assert bot.stop() == 0


def test_slacks_home_tab_shows_the_overview_and_its_buttons_work(bots):
    slack, _ = bots
    home = slack.sam.home()
    assert "Your alerts" in home.text
    slack.sam.click(home, home.buttons[-1])
    assert slack.sam.next().channel == "dm-sam"
    slack.take(lambda seen: seen.channel == "home" and "Messages tab" in seen.text, "the Home tab to say so")
