"""A change covers the jobs that were meant, or none."""

import pytest

from bot.terminal.conversation import Conversation
from handlers.alerts.holds_told import holds_told
from handlers.alerts.sweep import sweep
from handlers.changes.follow import follow_through
from handlers.core.plan import ids_of
from handlers.core.ports.chat import ChatError
from handlers.core.ports.pool import Selection
from handlers.core.reply import Message, headline
from handlers.core.request import Person
from handlers.present.buttons import fix_buttons
from handlers.send import outbox
from handlers.send.delivery import tell
from rules.model.finding import Change, Finding, Fix
from rules.model.job import Ad, Job, JobId
from tests.kit.bot import Exchange, pretend_to_apply
from tests.kit.recording import NOW, job, record

HELD = {"HoldReasonCode": 21, "HoldReason": "memory usage exceeded request_memory", "RequestMemory": 64}


@pytest.fixture
def bot(start_bot, tmp_path):
    queue = [
        *(job(f"7.{proc}", **HELD) for proc in range(25)),
        job("7.25", 2, RequestMemory=64),
        *(job(name, **HELD) for name in ("2.0", "2.1", "3.0", "40.0")),
    ]
    return start_bot(record(tmp_path / "pool", queue))


def planned(bot, words):
    """The jobs that Confirm would change."""
    buttons = [button for button in bot.ask(words).reply.all_buttons if button.action == "confirm"]
    plans = [bot.services.store.changes.proposed(button.data["change"]) for button in buttons]
    return " ".join(map(str, sorted(each for plan in plans for batch in plan.batches for each in ids_of(batch.jobs))))


def test_ways_of_naming_jobs(bot):
    meanings = {
        **dict.fromkeys(("release 7.0-2", "release 7.0 to 7.2", "release 7.0-7.2", "release 7.0 ... 2"), "7.0 7.1 7.2"),
        "release 7.0, 40": "7.0 40.0",
        "release 7.0 and cluster 2": "2.0 2.1 7.0",
        "release 2.0 on schedd1 and 3.0 on schedd1 for me": "2.0 3.0",
        'set 2.0 memory "4 gb" and release 2.0 please': "2.0",
        "set my jobs held for memory memory 1GB": " ".join(["2.0 2.1 3.0", *(f"7.{n}" for n in range(25)), "40.0"]),
        "set memory 1GB for 2 that ran out of memory": "2.0 2.1",
        **dict.fromkeys(("pause 7.25", "stop job 7.25", "stop my running jobs", "cancel 7.25"), "7.25"),
        "resume 2": "2.0 2.1",
        "release alice's job 3.0": "3.0",
        "condor_hold 2.0\ncondor_release 2.0 7.25": "2.0",
    }
    assert {words: planned(bot, words) for words in meanings} == meanings


def test_what_could_mean_other_jobs_means_none(bot):
    bot.ask("why 3.0")
    for words in [
        *("remove 3 of them", "remove 7.0, 2", "remove 7. 2", "remove 2 to 7", "remove 7.5-2", "remove 7.5-3000"),
        *("remove me", "set 3 cpus 2.0", "set 2.0 memory 1G and release 3.0"),
        *("undo all but 7.0", "hold on, why is 7.25 slow?"),
        *("remove bob's jobs in 7", "cancel", "pause 2 days", "stop 7.25 from failing", "stop watching jobs"),
    ]:
        assert not planned(bot, words), words


def test_the_bots_own_commands_can_be_pasted_back(bot):
    words = "set 7.1-12, 7.20, 2.1 memory 1GB and release"
    [commands] = [part.text for part in bot.ask(words).reply.all_parts if part.kind == "code"]
    assert "ProcId >= 1" in commands
    assert planned(bot, commands) == planned(bot, words) != ""


def test_each_pasted_line_finds_the_jobs_as_the_lines_before_leave_them(bot):
    held = "-constraint 'ClusterId == 7 && ProcId == 25 && JobStatus == 5'"
    for release in (held, "-all"):
        answer = bot.ask(f"condor_hold 7.25\ncondor_qedit {held} RequestMemory 128\ncondor_release {release}")
        assert "7.25 (running) on schedd1@lab: hold, then RequestMemory 64 → 128, then release" in answer.text
    assert "2.0 (held) on schedd1@lab: release" in bot.ask("condor_release 2.0\ncondor_rm -c JobStatus==5").text


def test_a_named_schedd_outweighs_the_conversation(start_bot, tmp_path):
    record(tmp_path / "two", [job("1.0", **HELD)])
    bot = start_bot(record(tmp_path / "two", [job("2.0", **HELD), job("3.0", **HELD)], schedd="schedd2@lab"))
    for earlier, words, jobs in [
        ("why 1.0", "remove held jobs on schedd2", "2.0 3.0"),
        ("why 1.0", "remove it on schedd2", ""),
        ("why 1.0, 2.0", "remove the held jobs on schedd2", "2.0"),
    ]:
        bot.ask(earlier)
        assert planned(bot, words) == jobs, words


def test_the_tool_or_the_port_tells_a_ce_from_its_batch_pool(start_bot, tmp_path):
    pools = {"ce": {"collector": "localhost:9619", "ce": True}, "batch": {"collector": "localhost"}}
    accounts = {"slack:alice": ["ce/alice", "batch/alice"]}
    bot = start_bot(record(tmp_path / "both", [job("1.0", **HELD)]), pools=pools, accounts=accounts)
    on_ce, on_batch = (
        "condor_ce_rm -name schedd1@lab -pool localhost:9619 1.0",
        "condor_rm -name schedd1@lab -pool localhost 1.0",
    )
    for line in (on_ce, "condor_ce_rm 1.0", "condor_rm -pool localhost:9619 1.0"):
        assert on_ce in bot.ask(line).text, line
    for line in (on_batch, "condor_rm 1.0", "condor_rm -pool localhost:9618 1.0"):
        assert on_batch in bot.ask(line).text, line


@pytest.mark.parametrize(
    ("earlier", "words", "jobs"),
    [
        ([], "remove my job", ""),
        (["why 3.0"], "remove my job", "3.0"),
        (["why 2"], "release it", "2.0 2.1"),
        (["status"], "release it", ""),
        (["why 2.0, 3.0"], "release them", "2.0 3.0"),
        (["why are my jobs held"], "remove them", ""),
        (["why 3.0", "why 99.0"], "remove it", ""),
        (["why 3.0", "set memory 0"], "set memory 4096", "3.0"),
    ],
)
def test_a_follow_up_does_not_guess(bot, earlier, words, jobs):
    for each in earlier:
        bot.ask(each)
    assert planned(bot, words) == jobs


def test_an_alert_about_another_job_ends_the_topic(bot):
    bot.ask("why 3.0")
    for about, jobs in (("3.0", "3.0"), ("2.0", "")):
        tell(
            bot.services, "slack:alice", Message([headline(f"{about} is held again.")], about=[JobId(int(about[0]), 0)])
        )
        assert planned(bot, "remove it") == jobs


def test_at_a_terminal_a_question_has_nothing_to_confirm(bot):
    terminal = Conversation(bot.services, "alice")
    questions = ["should I remove 2.0?", "remove 2.0?", "condor_rm 2.0\nwould that help?", "set 2.0 memory 4GB?"]
    questions += ["condor_rm 2.0\nis what I was told to run", "condor_rm 2.0\nJob 2.0 marked for removal"]
    orders = ["could you remove 2.0?", "set 2.0 requirements add Site =?= 1"]
    confirmable = [words for words in questions + orders if terminal.say(words).will_be_replaced]
    assert confirmable == orders


def test_an_outcome_that_cannot_be_shown_in_place_comes_later(bot, monkeypatch):
    def down(self, message):
        raise ChatError("it is down")

    pretend_to_apply(bot.services)
    monkeypatch.setattr(Exchange, "replace", down)
    assert not bot.press(bot.ask("release 3.0").button("Confirm")).all
    outbox.flush(bot.services)
    assert "3.0 on schedd1@lab: released" in bot.chat.sent[0].text


def test_a_hold_that_the_follow_through_tells_is_left_to_it(bot):
    services = bot.services
    pretend_to_apply(services)
    services.clock.now = NOW - 4000
    bot.press(bot.ask("set 2 memory 1GB and release").button("Confirm"))
    jobs = services.pool.queue(Selection(clusters=[2, 3]), ["EnteredCurrentStatus", "HoldReasonCode"]).jobs

    def told(person, jobs):
        return sorted(f"{key.cluster}.{key.proc}" for key in holds_told(services, person, jobs))

    assert (told("slack:alice", jobs), told("slack:bob", jobs)) == (["2.0", "2.1"], [])
    services.clock.now = NOW
    follow_through(services)
    assert told("slack:alice", jobs) == ["2.0", "2.1"]
    later = Job(jobs[0].schedd, jobs[0].id, Ad({"JobStatus": 5, "EnteredCurrentStatus": NOW}))
    assert told("slack:alice", [later]) == []


@pytest.mark.parametrize("tasks", [(sweep, follow_through), (follow_through, sweep)], ids=["sweep", "follow"])
def test_a_job_held_again_is_told_once_whichever_looks_first(bot, tasks):
    services = bot.services
    pretend_to_apply(services)
    services.clock.now = NOW - 3700
    bot.press(bot.ask("set 40.0 memory 1GB and release").button("Confirm"))
    services.clock.now = NOW - 3590  # just after all the recorded holds
    for task in tasks:
        task(services)
    outbox.flush(services)
    leads = sorted(sent.text.splitlines()[0] for sent in bot.chat.sent)
    assert leads == [
        "28 jobs of clusters 2, 3 and 7 were put on hold: out of memory.",
        "After your change, 40.0 is held again.",
    ]


def test_the_buttons_of_a_private_finding_stay_out_of_channels(bot):
    jobs = tuple(bot.services.pool.queue(Selection(clusters=[3]), []).jobs)
    fix = Fix("Avoid what stderr named", change=Change({"RequestMemory": 128}))
    finding = Finding("x", "x", "", "", jobs, fixes=(fix,), owner_only=True)
    buttons = fix_buttons(bot.services.context(Person("slack:alice")), finding)
    assert [button.person for button in buttons] == ["slack:alice"]


def test_words_that_follow_a_link_change_nothing_unconfirmed(bot):
    assert "you can now say: snooze 30d" in bot.ask("link then snooze 30d").text
    assert planned(bot, "link then release 3.0") == "3.0"
