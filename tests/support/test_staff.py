from bot.wiring import store_in
from handlers.core.ports.pool import Found, Gap
from handlers.core.ports.support import AffectedJob, AnswerRow, HelpRequest, Incident, Tally, Unexplained
from handlers.core.request import Place
from handlers.incidents.detection import look_for_incidents
from handlers.lookup.locate import gap_notes
from rules.incidents.failures import FaultDomain
from rules.model.job import Account, JobKey
from rules.text.fingerprints import fingerprint
from tests.kit.recording import NOW
from tests.support.scenes import DISK_FULL, MEMORY, STRANGE, held

QUEUE = [
    *(held(f"1.{proc}", "alice", MEMORY) for proc in range(40)),
    held("2.0", "alice", DISK_FULL),
    held("3.0", "bob", DISK_FULL),
    held("4.0", "bob", STRANGE, "node1"),
    held("5.0", "carol", STRANGE, "node2.example.org"),
]


def test_triage(start_with, snapshot):
    bot = start_with(QUEUE)
    look_for_incidents(bot.services)
    bot.ask("why 4.0", "bob", via="mention")
    bot.services.clock.now += 1200
    assert bot.ask("triage", "sam").text == snapshot


def test_the_staffs_views_are_for_staff_and_private_outside_their_channel(start_with):
    bot = start_with(QUEUE)
    for command in ("triage", "stats"):
        assert "staff only" in bot.ask(command).text
        assert bot.ask(command, "sam", via="mention").private
        assert not bot.ask(command, "sam", via="mention", place=Place("slack:STAFF", "1")).private


def test_triage_without_a_pool_does_not_read_as_fine(start_bot):
    assert "could not look at any queue" in start_bot().ask("triage", "sam").text


def test_stats(start_with, snapshot):
    bot = start_with(QUEUE, support_channels=["slack:C1"])
    solved = bot.ask("why 1.0", via="mention").button("That solved it")
    bot.press(solved)
    bot.press(solved)
    bot.press(bot.ask("why 1.1").button("I need a person"))
    bot.ask("why 2.0")
    assert bot.ask("stats", "sam").text == snapshot
    bot.services.clock.now += 3 * 86400
    assert "no diagnosis in chat in the last 2 d" in bot.ask("stats for the last 2 days", "sam").text
    assert "For how long" in bot.ask("stats banana", "sam").text


def test_masking():
    assert (
        fingerprint(
            "slot1_2@wn3.example.org at <192.0.2.1:9618?x=1> gave 17 for '/home/ana/a b' from root://h//f on node7"
        )
        == "HOST at HOST gave N for 'PATH b' from URL on HOST"
    )
    assert fingerprint("Input/output error in run/2/x.root (0x7f3a)") == "Input/output error in PATH (N)"


def test_the_store_on_each_database(database):
    store = store_in(database)
    support = store.support
    turns = ["asked", "asked", "answered", "answered", "staff", "answered"]
    assert [support.threads.advance("t", turn, NOW) for turn in turns] == [True, False, True, False, True, False]

    for answer, person in (("a", "ana"), ("b", "ana"), ("c", "ben")):
        support.answers.record(answer, person, [AnswerRow("unknown", "odd N"), AnswerRow("unknown", "odd N")], NOW)
    support.answers.mark("a", "solved")
    assert support.answers.tallies(NOW) == [Tally("unknown", 3, 1, 0)]
    assert support.answers.unexplained(NOW, 5) == [Unexplained("odd N", 2, 3)]

    request = HelpRequest("r", "ana", "stuck", NOW)
    assert [support.requests.open(request), support.requests.open(request)] == [True, False]
    assert [support.requests.close("r"), support.requests.close("r")] == [request, None]

    affected = AffectedJob(JobKey("p", "s", 2**31, 0), Account("p", "ana"), "lab.test", NOW, held=True)
    new = Incident(0, FaultDomain("p", "machine", "m"), "disk-full", "full", "", "error", NOW)
    incident = support.incidents.open(new, [affected], NOW)
    support.incidents.add(incident.id, [affected], NOW)
    assert support.incidents.current() == [incident]
    assert support.incidents.affected(incident.id, [2**31]) == {affected.job: affected}
    store.housekeeping.purge(dict.fromkeys(("messages", "samples", "audit"), NOW + 1))
    assert support.incidents.get(incident.id) is None


def test_questions_about_the_whole_pool_are_triage(start_with):
    bot = start_with()
    for words in ("anything broken for our users today?", "any open requests?", "what is going wrong across all users"):
        assert "No open requests" in bot.ask(words, "sam").text, words


def test_a_batch_is_found_by_its_name_in_the_support_channel(start_with):
    bot = start_with([*QUEUE, held("6.0", "alice", DISK_FULL, JobBatchName="dy_nlo")])
    answer = bot.ask("why are my dy_nlo jobs held?", via="overheard")
    assert [str(job.id) for job in answer.reply.jobs] == ["6.0"]


def test_a_choice_keeps_the_jobs_that_were_meant_when_it_was_offered(start_with):
    bot = start_with(QUEUE)
    bot.ask("why 2.0")
    offer = bot.ask("release it once the disk is mended").button("Release now")
    bot.ask("why 1.3")
    assert [str(job.id) for job in bot.press(offer).reply.jobs] == ["2.0"]


def test_staff_are_not_offered_a_person(start_with):
    bot = start_with(QUEUE)
    assert "I need a person" in bot.ask("why 2.0").text and "I need a person" not in bot.ask("why 2.0", "sam").text


def test_a_schedd_that_is_down_is_named_once():
    gaps = [Gap("lab", "schedd", reason, "schedd2") for reason in ("could not be reached", "did not give its history")]
    assert [part.text for part in gap_notes(gaps)] == ["schedd2 could not be reached, so I could not check its jobs."]


def test_an_id_that_cannot_be_checked_gets_an_answer_in_the_support_channel(start_with, monkeypatch):
    bot = start_with(QUEUE)
    assert not bot.ask("why is my job 2500.0 stuck?", via="overheard").all
    down = Found(gaps=[Gap("default", "schedd", "could not be reached", "schedd1@lab")])
    monkeypatch.setattr(bot.services.pool, "queue", lambda *_, **__: down)
    assert "could not be reached" in bot.ask("why is my job 2500.0 stuck?", via="overheard").text
