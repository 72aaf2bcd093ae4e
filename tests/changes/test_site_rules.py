"""The bot is a queue super user, and still does for nobody what the site would refuse them. On a real pool."""

import pytest

from handlers.send import outbox
from rules.model.edits import EDITABLE
from rules.policy.site_rules import SiteRules
from tests.kit.bot import condorbot
from tests.lab.pool import SCHEDD1, SCHEDD2

POOL_CONFIG = """
SYSTEM_MAX_RELEASES = 2
SYSTEM_PERIODIC_HOLD = JobStatus == 2 && Needs > RequestMemory
SYSTEM_PERIODIC_HOLD_REASON = "memory usage exceeded request_memory"
SUBMIT_REQUIREMENT_NAMES = Memory, Disk
SUBMIT_REQUIREMENT_Memory = JOB.RequestMemory <= 300 || Large =?= true
SUBMIT_REQUIREMENT_Memory_REASON = strcat("Jobs of ", RequestMemory, " MB belong in the large queue.")
SUBMIT_REQUIREMENT_Disk = RequestDisk < 1000000
SUBMIT_REQUIREMENT_Disk_IS_WARNING = true
SUBMIT_REQUIREMENT_Disk_REASON = "Few machines have that much disk."
JOB_TRANSFORM_NAMES = Limit, Cores, Fence
JOB_TRANSFORM_Limit @=end
    REQUIREMENTS Brief =?= true
    SET AllowedExecuteDuration 2
@end
JOB_TRANSFORM_Cores @=end
    EVALSET RequestCpus min({RequestCpus, 4})
@end
JOB_TRANSFORM_Fence @=end
    REQUIREMENTS Fenced =?= true
    SET Requirements ($(MY.Requirements)) && TARGET.Cpus > 0
@end
"""
HELD = 'hold = true\nrequirements = TARGET.Arch == "none"\n'


@pytest.fixture
def bot(lab, start_bot):
    return start_bot(lab, staff_channel="slack:CSTAFF")


def labels(answer):
    return [button.label for sent in answer.all for button in sent.message.all_buttons]


def offers_release(answer):
    return any("elease" in label or label == "Confirm" for label in labels(answer)) or "condor_release" in answer.text


def test_a_user_under_deny_write_is_offered_nothing_and_an_open_preview_stops_working(lab, start_bot):
    job = lab.submit(HELD, user="bob", schedd=SCHEDD2)
    confirm = start_bot(lab).ask(f"release {job}", by="bob").button("Confirm")
    lab.reconfigure("SCHEDD2.DENY_WRITE", "bob@lab.test, +batch-abusers", SCHEDD2)
    bot = start_bot(lab)
    assert "does not let bob@lab.test change jobs" in bot.press(confirm, by="bob").text
    for question in (f"why {job}", f"release {job}", f"set {job} memory 100", "status"):
        assert not offers_release(bot.ask(question, by="bob"))
    assert "does not let bob@lab.test" in bot.ask(f"remove {job}", by="bob").text
    assert lab.ad(job, SCHEDD2)["JobStatus"] == 5
    assert "Confirm" in labels(bot.ask(f"remove {job}", by="sam"))
    assert "DENY_WRITE names +batch-abusers" in condorbot("doctor", env=lab.bot_env).stdout


def test_a_disabled_user_changes_nothing(lab, bot):
    job = lab.submit(HELD, user="bob")
    lab.run("condor_qusers", "-name", SCHEDD1, "-disable", "-reason", "filled the spool", "bob@lab.test")
    answer = bot.ask(f"release {job}", by="bob")
    assert "disabled the account bob@lab.test (filled the spool)" in answer.text
    assert labels(answer) == ["Ask the staff"]


def test_the_sites_limit_on_releases_binds(lab, bot):
    job = lab.submit(HELD)
    lab.run("condor_qedit", "-name", SCHEDD1, job, "NumHolds", "3")
    assert "released 2 times at most" in bot.ask(f"release {job}").text


def test_an_administrators_hold_stays(lab, bot):
    job, own = lab.submit(HELD.replace("true", "false")), lab.submit(HELD.replace("true", "false"))
    lab.run("condor_hold", "-name", SCHEDD1, "-reason", "over its memory limit, and floods the server", job)
    lab.run("condor_hold", "-name", SCHEDD1, own, user="alice")
    for question in (f"why {job}", f"release {job}", f"set {job} memory 100 and release", f"condor_release {job}"):
        answer = bot.ask(question)
        assert "floods the server" in answer.text
        assert "Ask the staff" in labels(answer)
        assert not offers_release(answer)
    bot.press(bot.ask(f"release {job} {own}").button("Confirm"))
    assert [lab.ad(each)["JobStatus"] for each in (job, own)] == [5, 1]
    assert offers_release(bot.ask(f"why {job}", by="sam"))
    assert job in bot.press(answer.button("Ask the staff")).text


def test_staff_give_a_reason_with_a_hold_and_its_owner_cannot_undo_it(lab, bot):
    job = lab.submit(HELD.replace("true", "false"))
    bot.press(bot.ask(f'hold {job} because it "floods" the server\\', by="sam").button("Confirm"), by="sam")
    assert lab.ad(job)["HoldReason"].startswith("it 'floods' the server/. Asked by sam")
    outbox.flush(bot.services)
    [told] = bot.chat.sent
    assert "floods" in told.text
    assert [button.label for button in told.message.all_buttons] == ["Ask the staff"]
    for question in (f"why {job}", f"release {job}", f"undo {job}"):
        answer = bot.ask(question)
        assert "by sam" in answer.text
        assert not offers_release(answer)
    bot.press(bot.ask("undo", by="sam").button("Confirm"), by="sam")
    bot.press(bot.ask(f"hold {job}").button("Confirm"))
    assert offers_release(bot.ask(f"why {job}"))


def test_an_edit_that_breaks_a_submit_requirement_is_refused_and_never_advised(lab, bot):
    job, large = lab.submit("MY.Needs = 200"), lab.submit(HELD + "MY.Large = true")
    lab.wait_for(job, 5)
    refused = bot.ask(f"set {job} memory 301")
    assert "Jobs of 301 MB belong in the large queue" in refused.text
    assert "Confirm" not in labels(refused)
    why = bot.ask(f"why {job}")
    assert "Jobs of 512 MB belong in the large queue" in why.text
    assert "condor_qedit" not in why.text
    assert "request_memory = " not in why.text
    assert not any(label.startswith("Raise") for label in labels(why))
    assert "Confirm" in labels(bot.ask(f"set {job} memory 300"))
    assert "Confirm" in labels(bot.ask(f"set {large} memory 1000"))
    warned = bot.ask(f"set {job} disk 2GB")
    assert "Few machines have that much disk" in warned.text
    assert "Confirm" in labels(warned)


def test_a_limit_that_a_transform_set_is_the_sites(lab, bot):
    job, own = lab.submit("MY.Brief = true"), lab.submit("allowed_execute_duration = 3")
    for each in (job, own):
        lab.wait_for(each, 5)
    answer = bot.ask(f"why {job}").text
    assert "The site set it" in answer
    assert "condor_qedit" not in answer
    assert "AllowedExecuteDuration 6" in bot.ask(f"why {own}").text


def test_an_edit_does_not_undo_a_transform(lab, bot):
    job = lab.submit(HELD + "MY.Fenced = true")
    assert "The site limits RequestCpus to 4 CPUs" in bot.ask(f"set {job} cpus 8").text
    assert "Confirm" in labels(bot.ask(f"set {job} cpus 4"))
    assert "The site adds TARGET.Cpus > 0" in bot.ask(f"set {job} requirements drop TARGET.Cpus > 0").text
    assert "Confirm" in labels(bot.ask(f'set {job} requirements drop TARGET.Arch == "none"'))


@pytest.mark.parametrize(
    ("config", "barred", "judged"),
    [
        ({"DENY_WRITE": "Al@lab.test"}, True, True),
        ({"DENY_WRITE": "x@y al@*/*"}, True, True),
        ({"DENY_WRITE": "al@lab.test/192.0.2.0/24"}, True, True),
        ({"DENY_WRITE": "*@lab.test"}, True, True),
        ({"DENY_WRITE_SCHEDD": "al@lab.test", "DENY_WRITE": "bo@lab.test"}, True, True),
        ({"DENY_WRITE_SCHEDD": "bo@lab.test", "DENY_WRITE": "al@lab.test"}, False, True),
        ({"DENY_WRITE": "al@other.test, alf@lab.test, anonymous@*, *@unmapped"}, False, True),
        ({"DENY_WRITE": "bad.lab.test"}, False, False),
        ({"DENY_WRITE": "192.0.2.0/24"}, False, False),
        ({"DENY_WRITE": "*@lab.test/bad.lab.test"}, False, False),
        ({"DENY_WRITE": "+abusers"}, False, False),
        ({"ALLOW_WRITE": "bo@lab.test, condorbot@lab.test"}, True, True),
        ({"ALLOW_WRITE": "bo@lab.test", "ALLOW_ADMINISTRATOR": "al@lab.test"}, False, True),
        ({"ALLOW_WRITE": "*@users.example.org"}, False, True),
        ({"ALLOW_WRITE": "submit.lab.test"}, False, True),
        ({"ALLOW_WRITE": "+batch"}, False, False),
        ({"SUBMIT_REQUIREMENT_NAMES": "a", "SUBMIT_REQUIREMENT_A": "RequestCpus < MY.Most"}, False, False),
        ({"JOB_TRANSFORM_NAMES": "a", "JOB_TRANSFORM_A": "if true\nSET RequestCpus 1\nendif"}, False, False),
    ],
)
def test_who_is_barred_and_what_cannot_be_judged(config, barred, judged):
    site = SiteRules(config, {})
    assert (bool(site.ban("al@lab.test")), not list(site.beyond_judgement(EDITABLE))) == (barred, judged)
