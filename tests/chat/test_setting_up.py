"""Wrong variables, and what doctor says."""

import pytest

from bot.doctor.chat import chat_checks
from bot.slack.checks import SCOPES
from handlers.core.settings import Settings
from rules.text.documents import BadDocument
from tests.chat.slack import MANIFEST

only_slack = pytest.mark.parametrize("service", ["slack"], indirect=True)


def troubles(front_end, service, *channels):
    checks = front_end.checks([f"{service.platform}:{service.channel_id(name)}" for name in channels])
    return [f"{check.finding}. {check.mend}" for check in checks if check.state == "failed"]


@pytest.mark.parametrize(
    ("service", "name", "value"),
    [
        ("slack", "SLACK_BOT_TOKEN", ""),
        ("slack", "SLACK_BOT_TOKEN", "xapp-1"),
        ("slack", "SLACK_BOT_TOKEN", "“xoxb-1”"),
        ("slack", "SLACK_BOT_TOKEN", "xoxb-revoked"),
        ("slack", "SLACK_APP_TOKEN", ""),
        ("slack", "SLACK_APP_TOKEN", "xapp-revoked"),
        ("mattermost", "MATTERMOST_URL", ""),
        ("mattermost", "MATTERMOST_URL", "127.0.0.1:8065"),
        ("mattermost", "MATTERMOST_TOKEN", ""),
        ("mattermost", "MATTERMOST_TOKEN", "revoked"),
        ("mattermost", "CONDORBOT_PUBLIC_URL", "http://127.0.0.1:port"),
    ],
    indirect=["service"],
)
def test_a_wrong_variable_is_named(service, front_end_for, name, value):
    with pytest.raises(BadDocument, match=name):
        front_end_for(service, **{name: value}).start(None, None)


def test_doctor_passes_a_right_set_up(service, front_end_for):
    assert troubles(front_end_for(service), service, "support", "staff") == []


@pytest.mark.parametrize("channel", ["lobby", "elsewhere"])
def test_doctor_finds_a_channel_without_the_bot(service, front_end_for, channel):
    [trouble] = troubles(front_end_for(service), service, channel)
    assert "/invite @condorbot" in trouble


def test_doctor_finds_a_name_in_place_of_an_id_and_a_guest(service, front_end_for):
    front_end_for(service)
    sam, gina, name = (f"{service.platform}:{each}" for each in (*map(service.user_id, ("sam", "gina")), "bob"))
    checks = chat_checks(Settings(staff=[sam, gina], accounts={name: "bob"}))
    states = {check.subject: check.state for check in checks}
    assert [states.get(person) for person in (sam, gina, name)] == [None, "warning", "failed"]
    assert gina not in [check.subject for check in chat_checks(Settings(staff=[gina], accounts={gina: "gina"}))]


@pytest.mark.parametrize(("channel", "state"), [("staff", "ok"), ("visitors", "failed"), ("shared", "failed")])
def test_doctor_fails_a_staff_channel_that_guests_or_outsiders_read(service, front_end_for, channel, state):
    front_end_for(service)
    checks = chat_checks(Settings(staff_channel=f"{service.platform}:{service.channel_id(channel)}"))
    assert [check.state for check in checks if check.subject == "staff_channel"] == [state]


@only_slack
def test_doctor_waits_for_the_list_of_people_to_judge_a_large_staff_channel(service, front_end_for):
    service.channels["staff"] += [*service.add_crowd(200), "gina"]
    front_end_for(service)
    [check] = [check for check in chat_checks(Settings(staff_channel="slack:CSTAFF")) if check.state == "failed"]
    assert "guests or outsiders" in check.finding


@pytest.mark.parametrize("service", ["mattermost"], indirect=True)
def test_doctor_warns_of_a_team_that_anyone_can_join(service, front_end_for):
    service.is_team_open = True
    assert [check.state for check in front_end_for(service).checks([]) if check.subject == "Team lab"] == ["warning"]


def test_doctor_tells_a_wrong_token_from_an_outage(service, front_end_for):
    name = "SLACK_BOT_TOKEN" if service.platform == "slack" else "MATTERMOST_TOKEN"
    front_end = front_end_for(service, **{name: "revoked"})
    assert name in troubles(front_end, service)[0]
    with service.outage():
        assert name not in troubles(front_end, service)[0]


@only_slack
def test_doctor_names_a_missing_scope(service, front_end_for):
    service.scopes.remove("files:read")
    [trouble] = troubles(front_end_for(service), service)
    assert trouble.startswith("missing: files:read.")


def test_the_manifest_asks_for_exactly_the_scopes_that_are_needed():
    assert set(MANIFEST["oauth_config"]["scopes"]["bot"]) == SCOPES | {"users:read.email"}  # for a directory


@only_slack
def test_doctor_says_what_each_event_and_shortcut_adds_that_an_app_can_do_without(service, front_end_for):
    first = {"app_mention", "app_home_opened", "message.im", "message.channels", "message.groups"}
    extras = (service.events - first) | {shortcut["name"] for shortcut in MANIFEST["features"]["shortcuts"]}
    said = " ".join(check.finding for check in front_end_for(service).checks([]))
    assert extras and all(extra in said for extra in extras)
