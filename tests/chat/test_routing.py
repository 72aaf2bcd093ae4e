"""Where private answers go, when a platform cannot show them in place."""

import pytest

from bot.mattermost.responders import ANSWER_WILL_FOLLOW, ANSWERED_BY_DM, ClickAnswer, MattermostResponder
from bot.slack.responders import SlackResponder
from handlers.core.reply import Button, Message, Part, Reply, text
from handlers.core.request import Person, Place
from handlers.send.delivery import deliver, tell

only_slack = pytest.mark.parametrize("service", ["slack"], indirect=True)
only_mattermost = pytest.mark.parametrize("service", ["mattermost"], indirect=True)

PREVIEW = Message([text("Release 1.0?")], [Button("Confirm", "confirm", once=True, token="a" * 32)])


@pytest.fixture
def responder_for(service, front_end_for):
    """For a command of alice's, or with `click` for a click of hers."""

    def make(channel="general", click=None):
        chat, url = front_end_for(service).chat, service.command_body("alice", channel, "")["response_url"]
        person = f"{service.platform}:{service.user_id('alice')}"
        place = Place(f"{service.platform}:{service.channel_id(channel)}")
        if service.platform == "slack":
            return SlackResponder(chat, person, place, True, url)
        return MattermostResponder(chat, person, place, "" if click else url, click)

    return make


def where(service):
    return [(seen.channel, seen.to) for seen in service.seen]


def test_a_private_chart_goes_by_direct_message(service, responder_for):
    responder_for().privately(Message([text("Memory"), Part("chart", "rising", content=b"\x89PNG")]))
    assert where(service) == [("general", "alice"), ("dm-alice", "alice")]
    assert "direct message" in service.seen[0].text
    assert service.seen[1].files == {"chart.png": b"\x89PNG"}


def test_an_answer_that_is_too_late_for_its_command_goes_by_direct_message(service, responder_for):
    service.fail(404, 9, on="/response/" if service.platform == "slack" else "/hooks/")
    responder_for().privately(Message([text("Held.")], [Button("Share", "share", token="a" * 32)]))
    assert [(seen.channel, seen.buttons) for seen in service.seen] == [("dm-alice", [])]


@only_slack
def test_slack_shares_in_a_channel_that_the_bot_is_not_in(service, responder_for):
    responder_for("lobby").publicly(Message([text("Held.")]))
    assert where(service) == [("lobby", "")]


@only_mattermost
def test_mattermost_asks_for_an_invitation(service, responder_for, start_bot):
    responder = responder_for("lobby")
    ctx = start_bot().services.context(Person(responder.person_id), responder.place)
    deliver(ctx, Reply([text("Held.")], route="public"), responder)
    assert where(service) == [("lobby", "alice")]
    assert "invite me" in service.seen[0].text


@only_mattermost
def test_a_confirmation_goes_by_direct_message_and_the_command_says_so(service, responder_for):
    responder_for().privately(PREVIEW)
    assert (where(service), service.notices) == ([("dm-alice", "alice")], [("alice", ANSWERED_BY_DM)])


@only_mattermost
def test_buttons_in_answer_to_a_click_go_by_direct_message_and_the_click_says_so(service, responder_for):
    responder_for(click=(click := ClickAnswer())).privately(PREVIEW)
    assert where(service) == [("dm-alice", "alice")]
    assert ANSWERED_BY_DM in click.take(0)


@only_mattermost
def test_a_slow_answer_to_a_click_goes_by_direct_message(service, responder_for):
    click = ClickAnswer()
    assert click.take(0) == ANSWER_WILL_FOLLOW
    responder_for(click=click).privately(Message([text("Held.")]))
    assert where(service) == [("dm-alice", "alice")]


def test_a_direct_channel_is_opened_once_and_again_only_if_it_has_gone(service, front_end_for, start_bot):
    services, alice = start_bot().services, f"{service.platform}:{service.user_id('alice')}"

    def opened_after_a_restart():
        services.chats = {service.platform: front_end_for(service).chat}
        tell(services, alice, Message([text("Held.")]))
        return sum(path.endswith(("conversations.open", "/direct")) for path in service.calls)

    assert [opened_after_a_restart(), opened_after_a_restart()] == [1, 1]
    services.store.conversations.keep_direct_channel(alice, f"{service.platform}:Dgone", 0)
    assert [opened_after_a_restart(), opened_after_a_restart()] == [2, 2]
    assert where(service) == [("dm-alice", "alice")] * 4
