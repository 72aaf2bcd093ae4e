"""A Slack workspace of 30,000 people, under Slack's rate limits."""

from contextlib import closing

from bot.slack.api import Api
from bot.slack.chat import SlackChat
from handlers.core.reply import Message, text
from handlers.send.delivery import tell
from tests.chat.harness import Served
from tests.chat.slack_api import LIMITS, TOKEN


def large(folder, people=30_000):
    bot = Served("slack-socket", None, folder)
    crowd = bot.service.add_crowd(people)
    bot.service.channels["support"] += crowd[-900:]
    bot.service.channels["lobby"] += crowd
    bot.service.limited = set(LIMITS)
    return bot


def can_share(bot, channel):
    bot.alice.command("status", channel)
    return "Share" in bot.alice.next().buttons


def test_no_question_waits_for_the_list_of_people(tmp_path):
    with closing(large(tmp_path)) as bot, bot.service.stalled("/api/users.list"):
        bot.start()
        for channel in ("general", "support", "lobby"):
            bot.alice.command("help", channel)
            bot.alice.next("HTCondor")
        assert can_share(bot, "general")
        assert not can_share(bot, "support")
        assert not bot.service.answered["users.list"]
        assert not bot.service.too_fast


def test_the_list_goes_on_after_a_429_where_it_was(tmp_path):
    bot = large(tmp_path)
    service = bot.service
    service.minute, service.limited = 1, {"users.list"}
    fault = service.fail(429, 0, on="users.list")
    with bot:
        bot.wait_until(lambda: service.answered["users.list"])
        fault.times = 1
        bot.wait_until(lambda: can_share(bot, "support"))
        bot.wait_until(lambda: len(service.answered["users.list"]) >= 31)
        assert (fault.times, len(service.answered["users.list"])) == (0, 31)


def test_an_organisations_token_names_the_workspace(tmp_path):
    bot = large(tmp_path, 900)
    bot.service.org_token, bot.service.limited = True, set()
    bot.service.next_door.add("carol")
    with bot:
        bot.service.channels["support"].remove("carol")
        bot.wait_until(lambda: can_share(bot, "support"))
        bot.carol.dm("status")
        bot.carol.next("only for full members")


def test_dms_go_on_once_slack_opens_no_more(tmp_path, start_bot, request):
    with closing(large(tmp_path, 60)) as bot:
        chat = SlackChat(Api(TOKEN, bot.service.environment["SLACK_API_URL"].rstrip("/")))
        request.addfinalizer(chat.people.stop)
        services = start_bot().services
        services.chats = {"slack": chat}
        people = [f"slack:{bot.service.user_id(name)}" for name in bot.service.channels["lobby"][-60:]]
        posts = [tell(services, person, Message([text("hello")])) for person in people]
        assert [post.channel for post in posts] == list(map(chat.direct_channel, people))
        assert len({seen.to for seen in bot.service.seen}) == 60
        assert bot.service.too_fast == {"conversations.open": 1}
