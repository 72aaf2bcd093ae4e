"""What the bot hears and ignores, and how it bears with a service that misbehaves. No pool is needed."""

import pytest

from tests.chat.harness import MODES, Served
from tests.chat.workspace import Seen

ERROR = b"./run.sh: error while loading shared libraries: libfoo.so.3: cannot open shared object file: No such file\n"


@pytest.fixture(scope="module", params=MODES)
def served(request, tmp_path_factory):
    with Served(request.param, None, tmp_path_factory.mktemp("serve"), support_channels=["chat:support"]) as bot:
        yield bot


@pytest.fixture
def bot(served):
    served.service.seen.clear()
    return served


@pytest.mark.parametrize("way", ["command", "mention", "dm"])
def test_a_repeat_is_answered_once(bot, way):
    said = getattr(bot.alice, way)("help")
    said.repeat()
    bot.alice.next("HTCondor")
    said.repeat()
    bot.settle()
    assert len(bot.alice.messages) == 1


def test_bots_edits_and_chatter_get_no_answer(bot):
    bot.alice.mention("help", by_bot=True)
    bot.alice.dm("help", by_bot=True)
    bot.alice.say(ERROR.decode(), by_bot=True)
    bot.alice.mention("help", edited=True)
    bot.alice.say("help", "general")
    bot.alice.say("lunch, anyone?")
    bot.settle()
    assert [seen.to for seen in bot.service.seen] == ["carol"]


def test_an_error_pasted_in_the_support_channel_is_answered_in_its_thread(bot):
    paste = bot.alice.say(ERROR.decode())
    bot.next_in("support", "libfoo.so.3", thread=paste)


@pytest.mark.parametrize("channel", ["dm-alice", "shared"])
def test_an_upload_is_read(bot, channel):
    bot.alice.mention("", channel, files={"job.err": ERROR})
    bot.alice.next("libfoo.so.3")


def test_a_public_button_answers_whoever_presses_it_privately(bot):
    bot.alice.mention("help")
    bot.bob.click(bot.alice.next("HTCondor"), "All commands")
    assert bot.bob.next("About me").to == "bob"


def test_a_private_button_is_refused_to_others(bot):
    bot.alice.command("help")
    bot.bob.click(bot.alice.next("HTCondor"), "Share")
    bot.bob.next("someone else's")
    assert not bot.posts_in("general")


@pytest.mark.parametrize("status", [429, 500, 503])
@pytest.mark.parametrize("way", ["command", "dm"])
def test_an_answer_is_sent_again_when_the_service_is_busy_or_failing(bot, status, way):
    fault = bot.service.fail(status)
    getattr(bot.alice, way)("help")
    bot.alice.next("HTCondor")
    assert fault.times == 0
    assert len(bot.alice.messages) == 1


def test_someone_who_cannot_be_looked_up_is_told_so(bot):
    bot.service.fail(403, on="users.info" if bot.platform == "slack" else "/users/sam")
    bot.sam.dm("triage")
    assert bot.sam.next().text.startswith("I could not check who you are")


def test_a_request_without_the_right_credential_gets_401_and_starts_nothing(bot):
    service, calls, logged = bot.service, len(bot.service.calls), len(bot.log)
    body = service.command_body("sam", "staff", "why 1.0")
    if bot.platform == "slack":
        forged = [service.post_to_bot("slash_commands", body, **way) for way in ({"secret": "guess"}, {"age": 600})]
    else:
        click = service.click_body("sam", Seen("staff", "post"), {"integration": {"context": {"token": "guess"}}})
        forged = [service.post_to_bot("command", data=body | {"token": token}) for token in ("guess", "", "é")]
        forged += [service.post_to_bot(route, json=click) for route in ("action", "dialog")]
        forged += [service.post_to_bot(route, content=b"\xff{") for route in ("command", "action", "dialog")]
    # In Socket Mode nothing is taken over HTTP.
    assert {response.status_code for response in forged} == {404 if bot.mode == "slack-socket" else 401}
    assert set(service.calls[calls:]) <= {"/api/users.list"}  # which is read in the background
    bot.settle()
    assert service.user_id("sam") not in bot.log[logged:]


def test_the_log_holds_no_token(bot):
    bot.settle()
    assert "answered" in bot.log
    assert not [secret for name, secret in bot.service.environment.items() if "URL" not in name and secret in bot.log]
