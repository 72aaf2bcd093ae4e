import csv
import io
import re
from datetime import UTC, datetime

import pytest

from handlers.core.ports.pool import Found, Gap
from handlers.core.reply import Refusal
from handlers.incidents.detection import look_for_incidents
from handlers.language.moments import read_moment
from handlers.staff.report import post_weekly
from rules.text.units import DAY, HOUR
from tests.kit.recording import NOW, Expr, ad, job
from tests.support.scenes import DISK_FULL, MEMORY, STRANGE, ended, held, sent_to

SLOTS = [ad(MyType="Machine", Name=f"slot1@{name}", Machine=name, State="Claimed") for name in ("node7", "wn1.lab")]
QUEUE = [
    held("1.0", "alice", MEMORY),
    held("2.0", "alice", STRANGE),
    job("3.0", 2, "bob", RemoteHost="slot1_1@wn1.lab"),
    job("4.0", 2, "=carol", RemoteHost="slot1_2@wn1.lab"),
]
DOWNTIME = {"words": "New {{ disks }}.", "starts": "2d", "ends": "3h", "hits": "machine wn1"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3h", "01 13:00"),
        ("9:00", "02 09:00"),
        ("Tomorrow 08:30", "02 08:30"),
        ("friday 08:00", "08 08:00"),
        ("mon 14:00", "04 14:00"),
        ("2027-01-20 08:00", "20 08:00"),
        *((typed, None) for typed in ("", "soon", "5 Jan 8:00", "25:00", "8", "2027-01-20", "999d", "08:00+02")),
    ],
)
def test_a_time_is_understood_whole_or_refused(typed, meant):
    now = datetime(2027, 1, 1, 10, tzinfo=UTC).timestamp()
    if meant:
        assert f"{datetime.fromtimestamp(read_moment(typed, now, UTC), UTC):%d %H:%M}" == meant
    else:
        with pytest.raises(Refusal):
            read_moment(typed, now, UTC)


def test_a_downtime_is_told_shown_while_it_matters_and_withdrawn(start_with):
    bot = start_with(QUEUE, slots=SLOTS)
    for command in ("announce", "users", "machine wn1", "report", "teach", "open incident", "update incident 1"):
        assert "staff only" in bot.ask(command).text
    bot.chat.audiences["slack:C1"] = "outsiders"
    form = bot.ask("announce new disks, if they come", "sam").button("Write it")
    assert form.form.fields[0].default == "new disks, if they come"
    assert "no machine called wn9" in bot.press(form, "sam", **DOWNTIME | {"hits": "machine wn9"}).text
    assert "before its start" in bot.press(form, "sam", **DOWNTIME | {"ends": "now"}).text
    shown = bot.press(form, "sam", **DOWNTIME)
    assert "1 support channel and 1 owner. I cannot reach =carol" in shown.text and not sent_to(bot, "slack:C1")
    done = bot.press(shown.button("Announce it"), "sam")
    for channel in ("slack:C1", "slack:bob-dm"):
        [sent] = sent_to(bot, channel)
        assert "Downtime of machine wn1.lab from" in sent.text and "New {{ disks }}." in sent.text
    assert not sent_to(bot, "slack:alice-dm")
    assert "disks" in bot.ask("known problems").text and "disks" in bot.ask("audit", "sam").text
    assert "disks" not in bot.ask("why 3.0", "bob").text
    bot.services.clock.now += 1.5 * DAY
    assert "disks" in bot.ask("why 3.0", "bob").text and "disks" not in bot.ask("why 1.0").text
    assert not bot.services.store.staff.notices.current(NOW + 2 * DAY + 3 * HOUR)
    bot.press(bot.press(done.button("Withdraw"), "sam").button("Withdraw it"), "sam")
    assert all("withdrawn" in sent_to(bot, channel)[1].text for channel in ("slack:C1", "slack:bob-dm"))
    assert "disks" not in bot.ask("known problems").text


def test_an_incident_by_hand_covers_only_what_the_site_could_have_caused(start_with):
    bot = start_with(QUEUE, slots=SLOTS)
    form = bot.ask("open incident", "sam").button("Open an")
    values = {"where": "machine node7", "title": "its disk is dying", "note": "none", "end": "unknown"}
    assert "covers no held job" in bot.press(form, "sam", **values | {"where": "/data"}).text
    preview = bot.press(form, "sam", **values)
    assert "it covers 1 job (unknown HTCondor error)." in preview.text
    bot.press(preview.button("Open it"), "sam")
    look_for_incidents(bot.services)
    form = bot.ask("update incident 1", "sam").button("Update")
    bot.press(bot.press(form, "sam", note="A new one is ordered.", end="3h").button("Update it"), "sam")
    assert len(sent_to(bot)) == 2
    for answer in (bot.ask("why 2.0").text, bot.ask("known problems").text):
        assert "its disk is dying" in answer and "is ordered" in answer and "is expected to end" in answer
    assert "dying" not in bot.ask("why 1.0").text
    bot.ask("close incident 1", "sam")
    assert "Still held by it: 2.0" in sent_to(bot, "slack:alice-dm")[0].text
    assert all(f"{did} Incident 1" in bot.ask("audit", "sam").text for did in ("opened", "updated", "closed"))


def test_an_incident_by_hand_takes_no_job_of_another(start_with):
    bot = start_with([held("2.0", "alice", DISK_FULL), held("3.0", "bob", DISK_FULL)], slots=SLOTS)
    look_for_incidents(bot.services)
    values = {"where": "machine node7", "title": "its licence ran out", "note": "none", "end": "unknown"}
    bot.press(bot.press(bot.ask("open incident", "sam").button("Open an"), "sam", **values).button("Open it"), "sam")
    bot.ask("close incident 1", "sam")
    assert "licence" not in bot.ask("why 2.0").text


def test_staff_release_everyones_jobs_of_one_cause(start_with):
    bot = start_with([held("2.0", "alice", DISK_FULL), held("3.0", "bob", DISK_FULL), held("4.0", "bob", STRANGE)])
    for message in ("release all jobs held for disk full", "release the jobs held for disk full"):
        bot.ask("why 2.0", "sam")
        assert [str(job.id) for job in bot.ask(message, "sam").reply.jobs] == ["2.0", "3.0"]
    assert [str(job.id) for job in bot.ask("release all jobs held for disk full", "bob").reply.jobs] == ["3.0"]


def test_the_report_counts_a_typed_call_for_a_person(start_with):
    bot = start_with(QUEUE)
    bot.ask("I need a person for 2.0")
    assert "Without staff 0%" in " ".join(bot.ask("report", "sam").text.split())


def test_a_confirmed_incident_takes_in_later_jobs_and_a_note(start_with):
    queue = [held("2.0", "alice", STRANGE), held("3.0", "bob", STRANGE)]
    bot = start_with(queue)
    look_for_incidents(bot.services)
    bot.press(sent_to(bot)[0].button("Confirm"), "sam")
    bot = start_with([*queue, held("4.0", "alice", STRANGE)])
    look_for_incidents(bot.services)
    form = bot.ask("update incident", "sam").button("Update")
    bot.press(bot.press(form, "sam", note="We are on it.", end="unknown").button("Update it"), "sam")
    answer = bot.ask("why 4.0").text
    assert "not your job's fault" in answer and "We are on it." in answer


def test_users_the_flood_and_a_machine(start_with):
    run = {"JobCurrentStartDate": NOW - 900 - 10 * HOUR, "CompletionDate": NOW - 900, "RemoteUserCpu": 10.0 * HOUR}
    run |= {"RequestCpus": 8, "RequestMemory": 4096, "MemoryUsage": 1024, "RequestGPUs": 1, "GPUsAverageUsage": 0.5}
    history = [ended("7.0", "bob", "wn1.lab", **run), ended("8.0", "alice", "gone"), ended("8.1", "alice", "node7")]
    history += [ended(f"9.{proc}", "alice", "wn1.lab", 1) for proc in range(3)]
    flood = [job(f"6.{proc}", 1, "bob") for proc in range(1000)]
    bot = start_with([*QUEUE, *flood, held("5.0", "dora", DISK_FULL, "wn1.lab")], history, slots=SLOTS)
    assert "A flood: bob has 1,000 of the 1,000" in bot.ask("triage", "sam").text
    listed = bot.ask("users", "sam")
    assert "Idle bob 1,000 Held alice 2, dora 1 Failed alice 3" in (said := " ".join(listed.text.split()))
    assert "core-hours bob 70 Unused GB-hours bob 30 Unused GPU-hours bob 5" in said
    assert "cannot reach dora" in bot.press(listed.button("Write to dora"), "sam", words="Hi").text
    shown = bot.press(listed.button("Write to bob"), "sam", words="Please ask for one core.")
    assert not sent_to(bot, "slack:bob-dm")
    assert "have sent" in bot.press(shown.button("Send it"), "sam").text
    assert "one core" in sent_to(bot, "slack:bob-dm")[0].text and "write to bob" in bot.ask("audit", "sam").text
    said = bot.ask("machine wn1", "sam").text
    assert "wn1.lab runs 2 jobs" in said and "3 of 4 jobs failed there (75%), against 0% of 2" in said
    assert "there: 5.0" in said and "condor_drain -graceful slot1@wn1.lab" in said
    assert "may be down" in bot.ask("machine gone", "sam").text


def test_the_report_and_its_weekly_post(start_with):
    bot = start_with(QUEUE, support={"weekly_report": True})
    bot.press(bot.ask("why 1.0", via="mention").button("That solved it"))
    bot.ask("why 2.0", "bob")
    answer = bot.ask("report 7d", "sam")
    assert "helped 1 person" in answer.text and "50%, and 1 said" in answer.text
    files = {part.kind: part.content for part in answer.all[0].message.all_parts}
    assert files["chart"].startswith(b"\x89PNG")
    rows = list(csv.reader(io.StringIO(files["file"].decode())))
    assert ["total", "questions", "2"] in rows and ["not reached", "'=carol", "not linked"] in rows
    for days, posts in ((0, 1), (0, 1), (7, 2)):
        bot.services.clock.now += days * DAY
        post_weekly(bot.services)
        assert len(sent_to(bot)) == posts


def test_a_schedds_downtime_shows_with_a_failure_to_reach_one(start_with):
    bot = start_with(QUEUE, slots=SLOTS)
    form, now = bot.ask("announce", "sam").button("Write it"), {"hits": "schedd schedd1@lab", "starts": "now"}
    bot.press(bot.press(form, "sam", **DOWNTIME | now).button("Announce it"), "sam")
    assert "Downtime of schedd" in bot.ask("CEDAR:6001:Failed to connect to <192.0.2.1:9618>").text


def test_a_downtime_reaches_the_previewed_owners_of_a_schedd_that_has_gone_down(start_with, monkeypatch):
    bot = start_with(QUEUE, slots=SLOTS)
    form = bot.ask("announce", "sam").button("Write it")
    preview = bot.press(form, "sam", **DOWNTIME | {"hits": "schedd schedd1@lab"})
    down = Found(gaps=[Gap("default", "schedd", "could not be reached", "schedd1@lab")])
    monkeypatch.setattr(bot.services.pool, "queue", lambda *_, **__: down)
    bot.press(preview.button("Announce it"), "sam")
    assert "Downtime of schedd" in sent_to(bot, "slack:bob-dm")[0].text


def test_staff_name_a_users_batch_and_ask_of_more_than_the_last_job(start_with):
    bot = start_with([job("7.0", 1, "bob", JobBatchName="flood"), job("8.0", 1, "bob"), held("9.0", "alice", MEMORY)])
    assert [str(each.id) for each in bot.ask("hold bob's flood jobs", "sam").reply.jobs] == ["7.0"]
    bot.ask("why 9.0", "sam")
    assert bot.ask("why are all those jobs held", "sam").button("Everyone's")


def test_of_very_many_idle_jobs_one_stands_for_its_kind(start_with, monkeypatch):
    never = [job(f"6.{proc}", 1, "bob", Requirements=Expr("false")) for proc in range(30)]
    late = [job(f"7.{proc}", 1, "dora", Requirements=Expr("true"), DeferralTime=NOW + HOUR) for proc in range(20)]
    bot = start_with([*never, *late, job("8.0", 1, "dora", Requirements=Expr("false"))], slots=SLOTS)
    every = bot.ask("triage", "sam").text
    monkeypatch.setattr("handlers.support.idle_causes.MOST_IDLE", 50)
    rows, some = re.findall(r"(\d+) +(bob, dora|dora)\b", every), bot.ask("triage", "sam").text
    assert rows == [("31", "bob, dora"), ("20", "dora")]
    assert re.findall(r"(\d+) +(bob|dora)\b", some) == [("30", "bob"), ("20", "dora")] and "causes of only" in some
