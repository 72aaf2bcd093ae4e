"""What reaches the staff, and what the bot keeps, through the real `serve` on each platform's wire protocol."""

import resource
import subprocess

import pytest

from tests.chat.harness import PLATFORMS, Served
from tests.lab.install import postgres_programs

REMARK = "between us, Zebedee is a hopeless supervisor"
UNKNOWN = f"Hold reason: Error from slot1_1@node7: the frobnicator gave 17 and {REMARK}"


def served(mode, folder, staff_channel="chat:staff", **options):
    return Served(mode, None, folder, staff_channel=staff_channel, support_channels=["chat:support"], **options)


def call_staff(bot, words=f"I need a person, {REMARK}"):
    bot.alice.dm(words)
    bot.alice.click(bot.alice.next("Shall I send this"), "Send to staff")


@pytest.mark.parametrize("mode", PLATFORMS)
def test_nothing_private_reaches_staff_before_its_writer_has_seen_it_and_agreed(mode, tmp_path):
    with served(mode, tmp_path) as bot:
        for ask in (bot.alice.dm, bot.alice.command):
            ask(UNKNOWN)
            answer = bot.alice.next("no rule")
            assert "passed this" not in answer.text
            ask("that solved it")
            bot.alice.next("Good.")
            bot.alice.click(answer, "I need a person")
            bot.alice.click(bot.alice.next("Shall I send this"), "Cancel")
            bot.alice.next("sent the staff nothing")
            ask(f"I need a person, {REMARK}")
            bot.alice.next("Shall I send this")
        bot.alice.dm(f"set 12.0 memory to whatever, {REMARK}")
        bot.carol.dm(f"release 12.0, {REMARK}")
        bot.carol.next("Link your")
        for command, words in (("triage", "No open requests"), ("audit", "release 12.0")):
            bot.sam.dm(command)
            assert "zebedee" not in bot.sam.next(words).text.lower()
        assert not bot.posts_in("staff")

        bot.alice.click(answer, "I need a person")
        preview = bot.alice.next("Shall I send this")
        shown = preview.text
        bot.alice.click(preview, "Send to staff")
        bot.alice.next("passed this to the staff")
        [case] = bot.posts_in("staff")
        assert REMARK in case.text and case.text in shown


@pytest.mark.parametrize(
    ("mode", "channel"),
    [("slack-socket", "visitors"), ("mattermost", "shared"), ("slack-socket", "lobby"), ("mattermost", "elsewhere")],
)
def test_a_case_that_cannot_go_to_staff_alone_is_withheld_and_the_asker_is_told(mode, channel, tmp_path):
    with served(mode, tmp_path, f"chat:{channel}") as bot:
        thread = None
        for _ in range(2):
            thread = bot.alice.mention("I need a person", "support", thread=thread)
            assert "could not reach the staff" in bot.alice.next("taff").text
        assert not bot.posts_in(channel)
        bot.sam.dm("triage")
        bot.sam.next("1 open request")


def test_a_case_that_was_held_up_arrives_later(tmp_path):
    with served("slack-socket", tmp_path) as bot:
        fault = bot.service.fail(500, times=1000, on="conversations.info")
        call_staff(bot)
        bot.alice.next("could not reach the staff")
        assert not bot.posts_in("staff")
        fault.times = 0
        bot.next_in("staff", REMARK)


def test_forget_me_leaves_none_of_a_persons_words_in_the_database(database_url, tmp_path):
    def dump():
        if database_url.startswith("sqlite"):
            return b"".join(path.read_bytes() for path in tmp_path.glob("bot.db*")).lower()
        return subprocess.check_output([postgres_programs() / "pg_dump", database_url]).lower()

    options = {"environment": {"CONDORBOT_DATABASE": database_url}, "visibility": "linked"}
    with served("slack-socket", tmp_path, **options) as bot:
        carol = bot.carol
        carol.mention(UNKNOWN, "general")
        carol.next("no rule")
        carol.command(UNKNOWN)
        carol.next("no rule")
        thread = carol.mention(f"I need a person, {REMARK}", "support")
        bot.next_in("staff", REMARK)
        carol.mention(f"I need a person, truly, {REMARK}", thread=thread)
        bot.next_in("staff", "truly")
        for words in (f"why is 12.0 held, {REMARK}", f"release 12.0, {REMARK}", f"triage, {REMARK}"):
            before = len(carol.messages)
            carol.mention(words)
            bot.wait_until(lambda: len(carol.messages) > before)  # noqa: B023
        bot.bob.mention("I need a person, Yolanda is away", "support")
        bot.next_in("staff", "Yolanda")
        assert b"zebedee" in dump()
        carol.dm("forget me")
        carol.click(carol.next("I will delete"), "Confirm")
        carol.next("forgotten")
        assert b"zebedee" not in dump()
        assert b"yolanda" in dump()


def test_a_full_disk_repeats_no_message(tmp_path):
    with served("slack-socket", tmp_path) as bot:
        fault = bot.service.fail(500, times=1000, on="conversations.open")
        bot.sam.command(f"link {bot.carol.id} carol")
        bot.wait_until(lambda: fault.times < 1000, "a try to tell carol")
        _, most = room = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, most))
        fault.times, runs = 0, set()
        bot.wait_until(lambda: runs.add(last_outbox_run(bot)) or len(runs) > 4, "four rounds of the outbox")
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, room)
        bot.carol.next("has linked you")
        assert len(bot.carol.messages) == 1


def last_outbox_run(bot):
    """Its duration, which is never the same twice."""
    return next(line for line in bot.get("/metrics").text.splitlines() if 'duty_seconds{duty="outbox"}' in line)
