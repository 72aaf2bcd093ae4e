"""Following the history of real schedds."""

import time

import pytest

from handlers.alerts.history import follow_history
from handlers.alerts.sweep import sweep
from handlers.core.ports.pool import Selection
from handlers.send import outbox
from rules.model.job import Account, JobId, Schedd
from rules.text.units import DAY, HOUR
from tests.kit.bot import condorbot
from tests.kit.recording import job
from tests.kit.waiting import wait_until
from tests.lab.history import append, ended
from tests.lab.pool import PREFIX, SCHEDD1, SCHEDD2

POOL_CONFIG = """
HISTORY_HELPER = $(LOCAL_DIR)/history-reader
SYSTEM_PERIODIC_REMOVE = JobStatus == 5 && Doomed =?= true
SCHEDD2.MAX_HISTORY_LOG = 7500
SCHEDD2.MAX_HISTORY_ROTATIONS = 2
"""
FIRST, SECOND = Schedd("default", SCHEDD1), Schedd("default", SCHEDD2)
DOOMED = "hold = true\n+Doomed = true"


@pytest.fixture(scope="module", autouse=True)
def scans(lab):
    """A file with the arguments of each scan. While the file `slow` exists, those that go back by time hang."""
    reader, log = lab.folder / "history-reader", lab.folder / "scans"
    reader.write_text(
        f'#!/bin/sh\necho "$*" >> {log}\n'
        f'case "$*" in *StageInStart*) while [ -e {lab.folder}/slow ]; do /bin/sleep 0.2; done;; esac\n'
        f'exec {PREFIX}/usr/bin/condor_history "$@"\n'
    )
    reader.chmod(0o755)
    log.touch()
    log.chmod(0o666)
    return log


def remove(lab, schedd=SCHEDD1, count=1, user="alice"):
    """A cluster that has just left the queue."""
    cluster = lab.submit("hold = true", schedd=schedd, count=count, user=user).split(".")[0]
    lab.run("condor_rm", "-name", schedd, cluster, user=user)
    wait_until(lambda: not lab.ads(cluster, schedd), "the jobs to leave")
    return int(cluster)


def recorded(bot, schedd=FIRST, **selection):
    return bot.services.pool.history(Selection(**selection), ["JobOutcome"], on=[schedd], since=time.time() - HOUR)


def test_a_job_that_has_just_left_shows_and_a_mistyped_id_scans_nothing(lab, start_bot, scans):
    bot = start_bot(lab)
    bot.services.pool.follow_history()
    cluster = remove(lab)
    scans.write_text("")
    assert [(each.id, each.ad.text("JobOutcome")) for each in recorded(bot, clusters=[cluster]).jobs] == [
        ((cluster, 0), "cancelled")
    ]
    assert "I found no 987654.0" in bot.ask("why 987654.0").text
    assert "987654" not in scans.read_text()
    assert f"-since ClusterId == {cluster - 1} && ProcId == 0" in scans.read_text()


def test_a_slow_scan_costs_only_its_own_answer(lab, start_bot):
    gone, held = remove(lab), lab.submit("hold = true")
    bot = start_bot(lab, deadlines={"lookup": 60, "listing": 4})
    wait_until(lambda: recorded(bot, clusters=[gone]).jobs, "a read within the deadline")
    (lab.folder / "slow").touch()
    try:
        whole = bot.services.pool.history(Selection(clusters=[gone]), None, on=[FIRST], since=0)
        assert [gap.reason for gap in whole.gaps] == ["did not answer within 4 s"]
        assert [each.partial for each in whole.jobs] == [True]
        assert bot.ask(f"why {held}").causes == ["submitted-on-hold"]
        later = recorded(bot, clusters=[remove(lab)])
        assert (len(later.jobs), later.gaps) == (1, [])
    finally:
        (lab.folder / "slow").unlink()


def test_a_spooled_job_that_leaves_late_hides_nothing(lab, start_bot, scans, tmp_path):
    spooled = lab.submit(script="true", options=["-spool"])
    wait_until(lambda: "JobFinishedHookDone" in lab.ad(spooled), "the spooled job to end")
    for attribute in ("JobFinishedHookDone", "EnteredCurrentStatus"):  # as if it had waited for its owner
        lab.run("condor_qedit", "-name", SCHEDD1, spooled, attribute, str(int(time.time() - 8 * DAY)))
    following = start_bot(lab, database_url=f"sqlite:///{tmp_path}/following.db")
    following.services.pool.follow_history()
    doomed = lab.submit(DOOMED)
    lab.wait_for(doomed, 3)
    lab.run("condor_transfer_data", "-name", SCHEDD1, spooled, user="alice")
    lab.run("condor_qedit", "-name", SCHEDD1, spooled, "LeaveJobInQueue", "false", check=False)
    wait_until(lambda: not lab.ads(spooled), "the spooled job to leave")
    [last] = lab.run("condor_history", "-name", SCHEDD1, "-limit", "1", "-af", "JobFinishedHookDone").split()
    assert int(last) < time.time() - 7 * DAY
    for bot in (following, start_bot(lab)):
        assert "removed" in bot.ask(f"why {doomed}").text
        sweep(bot.services)
        assert any(doomed in sent.text and "removed" in sent.text for sent in bot.chat.sent)
    assert "removed" in condorbot("ask", f"why {doomed}", env=lab.env).stdout
    scans.write_text("")
    assert "was removed because" in following.ask(f"why {doomed}").text
    [clause] = following.services.pool.fired_clauses(recorded(following, ids=[JobId.parse(doomed)]).jobs).values()
    assert (clause.policy, clause.values["Doomed"]) == ("SYSTEM_PERIODIC_REMOVE", True)
    assert "StageInStart" not in scans.read_text()


def test_it_follows_across_rotation_and_restarts_and_says_what_it_has_missed(lab, start_bot):
    def rotate(times):
        """Each file takes three jobs. Its name has the time in seconds, so a quicker rotation would replace it."""
        clusters = []
        for _ in range(times):
            time.sleep(1.1)
            clusters.append(remove(lab, SCHEDD2, 3))
        return clusters

    bot, clusters = start_bot(lab), []
    for _ in range(4):
        assert not bot.services.pool.follow_history()
        clusters += rotate(1)
    assert not lab.ads(clusters[0], SCHEDD2, "condor_history")
    bot = start_bot(lab, staff_channel="slack:staff")
    found = recorded(bot, SECOND, clusters=clusters)
    assert (len(found.jobs), found.gaps) == (12, [])
    assert "removed" in bot.ask(f"why {clusters[0]}.0").text

    began, unseen = time.time(), rotate(4)
    assert len(recorded(bot, SECOND, clusters=[clusters[0], unseen[-1]]).jobs) == 6
    for _ in range(2):
        follow_history(bot.services)
        outbox.flush(bot.services)
    [told] = bot.chat.sent
    assert told.channel == "slack:staff" and f"I missed jobs that finished on {SCHEDD2}" in told.text
    [gap] = recorded(bot, SECOND, clusters=unseen).gaps
    assert gap.kind == "missed" and gap.period[0] <= began < gap.period[1]
    assert "could not read all of" in bot.ask(f"why {unseen[0]}.0").text
    assert "could not read all of" not in bot.ask(f"why {unseen[-1]}.0").text


def test_what_was_read_is_answered_while_the_schedd_is_frozen(lab, start_bot):
    bot, cluster = start_bot(lab), remove(lab)
    bot.services.pool.follow_history()
    with lab.frozen("schedd"):
        found = recorded(bot, ids=[JobId(cluster, 0)])
    assert (len(found.jobs), found.gaps) == (1, [])


def test_forget_me_deletes_the_records_and_answers_stay_true(lab, start_bot, tmp_path):
    own, others = remove(lab, count=2, user="bob"), remove(lab)
    bot = start_bot(lab)
    bot.services.pool.follow_history()
    folder = lab.ad(f"{own}.0")["Iwd"].encode()

    def is_stored():
        return any(folder in file.read_bytes() for file in tmp_path.glob("bot.db*"))

    assert is_stored()
    bot.press(bot.ask("forget me", by="bob").button("Confirm"), by="bob")
    assert len(recorded(bot, clusters=[own, others]).jobs) == 3
    assert own in {each.id.cluster for each in recorded(bot, accounts=[Account("default", "bob")]).jobs}
    assert not is_stored()


def test_every_removal_of_a_burst_is_told(lab, start_bot, scans):
    bot, now = start_bot(lab), time.time()
    sweep(bot.services)
    reason = "The system macro SYSTEM_PERIODIC_REMOVE expression 'JobRunCount > 10' evaluated to TRUE"
    base = job("1.0", 3, RemoveReason=reason, JobRunCount=11, LastJobStatus=1)
    append(lab, base, [ended((70_000, 0), now) | {"Owner": "bob", "User": "bob@lab.test"}])
    append(lab, base, (ended((70_001, proc), now) for proc in range(10_050)))
    bot.chat.sent.clear()
    sweep(bot.services)
    assert any(sent.channel == "slack:bob-dm" and "70000.0" in sent.text for sent in bot.chat.sent)
    assert any(sent.channel == "slack:alice-dm" and "10,050" in sent.text for sent in bot.chat.sent)

    assert not bot.services.pool.follow_history()
    scans.write_text("")
    tallied = bot.services.pool.tally_history(Selection(clusters=[70_000, 70_001]), ["Owner"], since=now - HOUR)
    assert {each.values["Owner"]: each.count for each in tallied.tallies} == {"bob": 1, "alice": 10_050}
    assert "70000" not in scans.read_text()
