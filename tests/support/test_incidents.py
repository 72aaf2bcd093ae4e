import classad2
import pytest

from handlers.alerts.sweep import sweep
from handlers.core.ports.pool import Found, Gap
from handlers.core.request import Person
from handlers.incidents.detection import look_for_incidents
from rules.bindings.tables import to_jobs
from rules.engine.rulebook import load_rulebook
from rules.incidents.failures import failures_among, succeeded
from rules.incidents.outbreaks import outbreaks
from rules.model.job import Schedd
from tests.kit.recording import NOW, record
from tests.support.scenes import (
    DISK_FULL,
    HOME_FULL,
    INPUT_MISSING,
    MEMORY,
    NO_SHEBANG,
    STRANGE,
    ended,
    held,
    sent_to,
)

ABSOLVED = "not your job's fault"
FULL_NODE = [held("1.0", "alice", DISK_FULL), held("2.0", "bob", DISK_FULL)]


def both(reason, machines=("node7", "node7"), **attributes):
    owners = enumerate(zip(("alice", "bob"), machines, strict=True), 1)
    return [held(f"{n}.{proc}", owner, reason, host, **attributes) for n, (owner, host) in owners for proc in (0, 1)]


def said(reason, code):
    owners = enumerate(("alice", "bob"), 1)
    common = {"HoldReasonCode": code, "HoldReasonSubCode": None}
    return [held(f"{n}.0", owner, STRANGE, HoldReason=reason.format(owner=owner), **common) for n, owner in owners]


def good_on(machine, **attributes):
    owners = enumerate(("alice", "bob"), 1)
    return [ended(f"{n}.{proc}", owner, machine, **attributes) for n, owner in owners for proc in (8, 9)]


def incidents_of(bot):
    look_for_incidents(bot.services)
    return [(str(each.scope), each.proof) for each in bot.services.store.support.incidents.current()]


SCENES = {
    "a full worker": (FULL_NODE, [], [("machine node7", "error")]),
    "full homes, whatever the machine": (both(HOME_FULL), [], [("file system /home", "error")]),
    "full workers at one site": (
        both(DISK_FULL, ("a1", "a2"), MATCH_GLIDEIN_Site="Purdue"),
        [],
        [("site Purdue", "error")],
    ),
    "one full worker of a site": (both(DISK_FULL, MATCH_GLIDEIN_Site="Purdue"), [], [("machine node7", "error")]),
    "full workers with nothing in common": (both(DISK_FULL, ("a1", "a2")), [], []),
    "one user's 5,000 jobs": ([held(f"1.{proc}", "alice", DISK_FULL) for proc in range(5000)], [], []),
    "missing inputs": (both(INPUT_MISSING), [], []),
    "missing inputs, though siblings ran elsewhere": (both(INPUT_MISSING), good_on("node8"), []),
    "too little memory, though siblings ran elsewhere": (both(MEMORY), good_on("node8"), []),
    "broken scripts on the only machine": (both(NO_SHEBANG), [], []),
    "scripts that start anywhere else": (both(NO_SHEBANG), good_on("node8"), [("machine node7", "contrast")]),
    "a machine that has run them since": (
        both(NO_SHEBANG),
        good_on("node8") + good_on("node7", EnteredCurrentStatus=NOW - 60),
        [],
    ),
    "scripts that fail elsewhere too": (
        [*both(NO_SHEBANG), held("1.5", "alice", NO_SHEBANG, "node9"), held("2.5", "bob", NO_SHEBANG, "node6")],
        good_on("node8"),
        [],
    ),
    "a reason that the owners wrote": (both(DISK_FULL, HoldReasonCode=3), [], []),
    "jobs that filled the disk themselves": (
        both(DISK_FULL, DiskUsage=9_000_000, RequestDisk=1000),
        [],
        [("machine node7", "likeness")],
    ),
    "one unexplained message": (both(STRANGE), [], [("machine node7", "likeness")]),
    "a stale mount on the schedd": (
        said("Cannot access initial working directory /nfs/{owner}/w: Stale file handle", 14),
        [],
        [("file system /nfs", "error")],
    ),
    "deleted working folders": (
        said("Cannot access initial working directory /nfs/{owner}/w: No such file or directory", 14),
        [],
        [],
    ),
    "misspelt images": (said("Error from slot1@node7: Unable to find image '{owner}/x': manifest unknown", 35), [], []),
    "programs that fail on the only machine": ([], good_on("node7", code=1), []),
}


@pytest.fixture(scope="module")
def rulebook():
    return load_rulebook()


@pytest.mark.parametrize("scene", SCENES)
def test_who_is_blamed(rulebook, scene):
    queue, history, expected = SCENES[scene]
    jobs = to_jobs([classad2.parseOne(text, classad2.ParserType.Old) for text in queue + history], Schedd("p", "ap1"))
    found = outbreaks(failures_among(rulebook, jobs), list(filter(succeeded, jobs)), least_users=2)
    assert [(str(each.scope), each.proof) for each in found] == expected


def test_a_machine_that_eats_jobs_is_found_in_history(start_with, snapshot):
    eaten = [ended(f"{n}.{proc}", owner, "node7", 127) for n, owner in ((1, "alice"), (2, "bob")) for proc in (0, 1)]
    bot = start_with([], eaten + good_on("node8"))
    assert incidents_of(bot) == [("machine node7", "contrast")]
    answer = bot.ask("why 1.0").text
    assert ABSOLVED in answer
    assert 'TARGET.Machine != "node7"' in answer
    assert "telling 2 owners" in bot.ask("close incident 1", by="sam").text
    assert sent_to(bot, "slack:alice-dm")[0].text == snapshot


def test_one_thread_from_opening_to_release(start_with, tmp_path, snapshot):
    bot = start_with([*FULL_NODE, held("3.0", "carol", DISK_FULL), held("4.0", "alice", MEMORY)])
    bot.chat.audiences["slack:STAFF"] = "outsiders"
    incidents_of(bot)
    assert not sent_to(bot)
    assert "Staff have been told" not in bot.ask("why 1.0").text
    bot = start_with([*FULL_NODE, held("3.0", "carol", DISK_FULL), held("4.0", "alice", MEMORY)])
    bot.services.clock.now += 2
    assert len(incidents_of(bot)) == 1
    [opening] = sent_to(bot)
    assert opening.text == snapshot(name="opening")
    answer = bot.ask("why 1.0")
    assert [part.text for part in answer.reply.all_parts[:3]] == snapshot(name="note")
    assert answer.reply.all_buttons[0].label == "Avoid node7 and release…"
    assert ABSOLVED not in bot.ask("why 4.0").text
    assert bot.ask("why are my jobs held").reply.cards[0].parts[0].text.startswith("1.0: this is not")

    assert "staff only" in bot.press(opening.button("Close"), by="alice").text
    record(
        tmp_path / "pool",
        [FULL_NODE[0], held("2.0", "bob", MEMORY, EnteredCurrentStatus=NOW), held("3.0", "carol", DISK_FULL)],
    )
    assert bot.press(opening.button("Close"), by="sam").text == snapshot(name="closed")
    [offer] = sent_to(bot, "slack:alice-dm")
    assert offer.text == snapshot(name="offer")
    assert not sent_to(bot, "slack:bob-dm"), "his job is now held for another reason"
    assert sent_to(bot)[1].thread == "0"
    assert "was closed" in bot.press(opening.button("Close"), by="sam").text
    assert incidents_of(bot) == []
    assert ABSOLVED not in bot.ask("why 1.0").text


def test_closing_while_the_schedd_is_away_still_offers_the_release(start_with, monkeypatch):
    bot = start_with(FULL_NODE)
    incidents_of(bot)
    monkeypatch.setattr(bot.services.pool, "queue", lambda *_: Found(gaps=[Gap("default", "schedd")]))
    bot.ask("close incident 1", by="sam")
    assert sent_to(bot, "slack:bob-dm")[0].button("Release 1 job")


def test_an_alert_says_whose_fault_it_is(start_with, tmp_path):
    bot = start_with()
    sweep(bot.services)
    record(tmp_path / "pool", both(DISK_FULL, EnteredCurrentStatus=NOW + 10))
    for _ in range(3):
        bot.services.clock.now += 600
        incidents_of(bot)
        sweep(bot.services)
    [alert] = sent_to(bot, "slack:bob-dm")
    assert "not your jobs' fault" in alert.text
    assert alert.button("Avoid node7")


def test_failures_count_only_within_the_window(start_with):
    bot = start_with([held("1.0", "alice", DISK_FULL, EnteredCurrentStatus=NOW - 7200), FULL_NODE[1]])
    assert incidents_of(bot) == []


def test_trouble_after_the_close_is_a_new_incident(start_with, tmp_path):
    bot = start_with(FULL_NODE)
    incidents_of(bot)
    bot.ask("close incident 1", by="sam")
    bot.services.clock.now += 300
    record(tmp_path / "pool", both(DISK_FULL, EnteredCurrentStatus=NOW + 200))
    assert incidents_of(bot) == [("machine node7", "error")]
    assert "Incident 2" in sent_to(bot)[-1].text


def test_a_third_users_own_mistake_on_a_bad_machine_is_not_excused(start_with):
    bot = start_with([*both(NO_SHEBANG), held("3.0", "carol", NO_SHEBANG)], good_on("node8"))
    incidents_of(bot)
    incidents_of(bot)
    assert ABSOLVED in bot.ask("why 1.0").text
    assert "fault" not in bot.ask("why 3.0").text


def test_a_suspicion_excuses_nobody_until_staff_confirm_it(start_with, snapshot):
    bot = start_with(both(STRANGE))
    incidents_of(bot)
    [opening] = sent_to(bot)
    assert opening.text == snapshot
    assert ABSOLVED not in bot.ask("why 1.0").text
    bot.press(opening.button("Confirm"), by="sam")
    assert ABSOLVED in bot.ask("why 1.0").text


def test_a_dismissed_suspicion_stays_away_for_a_day_and_offers_nothing(start_with, tmp_path):
    bot = start_with(both(STRANGE))
    incidents_of(bot)
    bot.press(sent_to(bot)[0].button("Not an incident"), by="sam")
    assert incidents_of(bot) == []
    assert not sent_to(bot, "slack:alice-dm")
    for later, expected in ((300, []), (90_000, [("machine node7", "likeness")])):
        bot.services.clock.now = NOW + later
        record(tmp_path / "pool", both(STRANGE, EnteredCurrentStatus=NOW + later - 10))
        assert incidents_of(bot) == expected


def test_an_incident_that_returns_after_a_quiet_day_is_announced_again_once(start_with, tmp_path):
    bot = start_with(both(DISK_FULL))
    for later, posts in ((0, 1), (3000, 1), (100_000, 2), (100_300, 2)):
        bot.services.clock.now = NOW + later
        record(tmp_path / "pool", both(DISK_FULL, EnteredCurrentStatus=NOW + later - 10))
        assert len(incidents_of(bot)) == 1
        assert len(sent_to(bot)) == posts
    assert "It is back" in sent_to(bot)[1].text


def test_a_jobs_own_success_code_is_no_failure(rulebook):
    ads = [classad2.ClassAd({"JobStatus": 4, "ExitCode": code, "JobSuccessExitCode": 3}) for code in (3, 0)]
    good, bad = to_jobs(ads, Schedd("p", "ap1"), in_queue=False)
    assert (succeeded(good), succeeded(bad)) == (True, False)
    assert [failure.job for failure in failures_among(rulebook, [good, bad])] == [bad]


def test_closing_tells_members_alone_and_names_each_job_once(start_with):
    bot = start_with(FULL_NODE, accounts={"slack:alice": ["alice", "alice@lab.test"], "slack:bob": "bob"})
    bot.chat.people["slack:bob"] = Person("slack:bob", member=False)
    incidents_of(bot)
    closed = bot.ask("close incident 1", by="sam", via="mention")
    assert "cannot reach bob" in closed.private[0].text
    assert "bob" not in closed.public[0].text
    assert sent_to(bot, "slack:alice-dm")[0].button("Release 1 job")
    assert not sent_to(bot, "slack:bob-dm")


@pytest.mark.parametrize(("words", "answer"), [("", "No incident is open"), ("7", "I know no incident 7")])
def test_closing_what_is_not_there(start_with, words, answer):
    assert answer in start_with().ask(f"close incident {words}", by="sam").text


def test_a_failing_disk_in_a_machines_own_words_is_not_taken_for_disk_use(start_with):
    bot = start_with(said("Error from slot1@node7: scratch disk probe: Input/output error", 21))
    assert incidents_of(bot) == [("machine node7", "error")]


def test_an_incident_is_told_in_place_of_the_usual_advice(start_with):
    bot = start_with(FULL_NODE)
    bot.chat.people["slack:gus"] = Person("slack:gus", "gus", member=False)
    here, elsewhere = (DISK_FULL.format(machine=machine) for machine in ("node7", "node8"))
    assert "no open incident" in bot.ask("are there any incidents?").text
    assert "another may do" in bot.ask("why 1.0").text
    incidents_of(bot)
    answer = bot.ask("why 1.0").text
    assert ABSOLVED in answer
    assert "another may do" not in answer
    assert "] Release" not in answer
    assert ABSOLVED in bot.ask(here).text
    assert ABSOLVED in bot.ask("why is 1.0 held, is there an outage?").text
    assert "is closed" not in bot.ask("close incident 1: is that safe?", "sam").text
    assert ABSOLVED not in bot.ask(elsewhere).text + bot.ask(here, "gus").text
    assert "On machine node7 since" in bot.ask("is there a known problem with node7?").text
    assert "is closed" in bot.ask("close incident 1 please, node7 is mended", "sam").text
