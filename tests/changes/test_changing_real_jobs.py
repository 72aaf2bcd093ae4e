"""Changes on a real pool. What a test says about a job, it has read with HTCondor's own tools."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from handlers.accounts.proof import poll
from handlers.changes.confirm import recover
from handlers.changes.follow import follow_through
from handlers.core.ports.pool import Selection
from handlers.present.buttons import change_button
from handlers.send import outbox
from rules.model.finding import Change
from rules.model.job import JobId
from tests.kit.bot import FakeClock, condorbot
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1, SCHEDD2

POOL_CONFIG = """
GLIDEIN_Site = "Lab-North"
STARTD_ATTRS = GLIDEIN_Site
SCHEDD2.PROTECTED_JOB_ATTRS = RequestCpus
SYSTEM_PERIODIC_HOLD = Needs > RequestMemory && JobStatus == 2
SYSTEM_PERIODIC_HOLD_REASON = "memory usage exceeded request_memory"
SYSTEM_PERIODIC_REMOVE = JobStatus == 1 && RequestMemory == 77
"""
HELD = "hold = true\n"
NEVER = 'requirements = TARGET.Arch == "none"\n'
TRUSTING = {"pools": [{"trusted_schedds": [SCHEDD1]}]}


def cluster(job):
    return job.partition(".")[0]


def states(lab, job):
    return [(ad["JobStatus"], ad["RequestMemory"]) for ad in lab.ads(cluster(job))]


def has_begun(ad):
    return ad.get("JobCurrentStartExecutingDate", 0) >= ad["JobCurrentStartDate"]


def requirements(lab, job):
    return lab.run("condor_q", "-name", SCHEDD1, job, "-af:r", "Requirements").strip()


def confirmed(bot, text, by="alice"):
    preview = bot.ask(text, by)
    assert "] Confirm" in preview.text, preview.text
    return bot.press(preview.button("Confirm"), by)


def news(bot, words):
    def sent():
        poll(bot.services)
        recover(bot.services)
        follow_through(bot.services)
        outbox.flush(bot.services)
        return next((each for each in bot.chat.sent if words in each.text), None)

    return wait_until(sent, words)


def test_a_job_held_again_is_diagnosed_anew_and_then_runs(lab, start_bot):
    job, bot = lab.submit("MY.Needs = 200"), start_bot(lab)
    lab.wait_for(job, 5)
    assert "RequestMemory 64 → 128 and released" in confirmed(bot, f"set {job} memory 128 and release").text
    again = news(bot, "held again")
    assert "ran out of memory" in again.text
    preview = bot.press(bot.press(again.button("Raise")).button("Other value"), RequestMemory="1 gb")
    assert "RequestMemory 128 → 1,024, then release" in preview.text
    assert "1 of 1 machine fits" in preview.text
    assert "proxy" not in preview.text
    assert "released once and held again for the same reason" in preview.text
    bot.chat.sent.clear()
    bot.press(preview.button("Confirm"))
    news(bot, f"{job} is running now")
    assert states(lab, job) == [(2, 1024)]
    assert "alice (slack:alice)" in lab.ad(job)["ReleaseReason"]


def test_a_trial_goes_first_and_its_outcome_is_kept_by_rule(lab, start_bot):
    job = lab.submit("MY.Needs = 200", count=10)
    lab.wait_for(cluster(job), 5)
    clock = FakeClock(time.time())
    bot = start_bot(lab, clock=clock)
    why = bot.ask(f"why is {cluster(job)} held")
    trial = bot.press(bot.press(why.button("Raise")).button("Try 3 first"))
    bot.press(trial.button("Confirm"))
    assert [status == 5 for status, _ in states(lab, job)] == [False] * 3 + [True] * 7
    wait_until(lambda: [status for status, _ in states(lab, job)][:3] == [2] * 3)
    wait_until(lambda: all(map(has_begun, lab.ads(cluster(job))[:3])))
    clock.now += 3600
    rest = bot.press(news(bot, "The trial worked").button("Fix the other 7"))
    assert "7 held jobs" in rest.text
    assert bot.services.store.changes.outcomes(0) == {why.reply.findings[0].rule: {"worked": 3}}
    lab.run("condor_rm", "-name", SCHEDD1, cluster(job))


def test_a_confirmation_covers_exactly_the_previewed_jobs(lab, start_bot):
    job, bot = lab.submit(NEVER, count=4), start_bot(lab)
    first, moved, edited, later = (f"{cluster(job)}.{proc}" for proc in range(4))
    lab.run("condor_hold", "-name", SCHEDD1, first, moved, edited, user="alice")
    preview = bot.ask(f"set {cluster(job)} memory 2G and release held only")
    lab.run("condor_hold", "-name", SCHEDD1, later)
    lab.run("condor_release", "-name", SCHEDD1, moved)
    lab.run("condor_qedit", "-name", SCHEDD1, edited, "RequestMemory", "99")
    outcome = start_bot(lab).press(preview.button("Confirm"))  # after a restart
    assert f"Skipped {moved} and {edited}" in outcome.text
    assert states(lab, job) == [(1, 2048), (1, 64), (5, 99), (5, 64)]


def test_twenty_simultaneous_clicks_act_once(lab, start_bot):
    job, bot = lab.submit(HELD + NEVER), start_bot(lab)
    button = bot.ask(f"release {job}").button("Confirm")
    with ThreadPoolExecutor(20) as threads:
        answers = [each.text for each in threads.map(lambda _: bot.press(button), range(20))]
    assert sum("Done." in each for each in answers) == 1
    assert sum("answered already" in each for each in answers) == 19
    assert Path(lab.ad(job)["UserLog"]).read_text().count("Job was released") == 1


def test_refusals_leave_the_queue_as_it_was(lab, start_bot):
    job, guarded = lab.submit(HELD), lab.submit(HELD, schedd=SCHEDD2)
    clock = FakeClock(time.time())
    bot = start_bot(lab, clock=clock, actions={"max_memory": "8GB", "disabled": "remove"})

    def queue():
        schedds_own = dict.fromkeys(("ServerTime", "AutoClusterId", "AutoClusterAttrs"))
        return [ad | schedds_own for ad in (lab.ad(job), lab.ad(guarded, SCHEDD2))]

    before = queue()
    refusals = {
        f"set {job} Cmd /bin/sh": "I edit only",
        f"condor_qedit {job} Cmd '\"/bin/sh\"'": "I do not edit Cmd",
        f"condor_qedit {job} x509UserProxyExpiration 2000000000": "I do not edit",
        f"set {guarded} cpus 2": "protects RequestCpus",
        f'set {job} requirements add eval("true")': "it calls eval",
        f"set {job} requirements true) || (true": "I cannot use that expression",
        f"set {job} requirements {'Memory > 1 && ' * 300}true": "too long",
        "condor_release -constraint 'true'": "only equalities",
        f"set {job} memory 0": "more than zero",
        f"set {job} disk -4GB": "more than zero",
        f"set {job} memory 999999GB": "more than any machine has",
        f"set {job} memory 9GB": "8,192 MB at most",
        f"remove {job}": "turned off remove",
        f"exclude site Lab-Nort for {job}": "Did you mean Lab-North?",
    }
    for text, reason in refusals.items():
        answer = bot.ask(text)
        assert reason in answer.text
        assert not answer.all[0].message.all_buttons
    assert "belongs to alice" in bot.ask(f"release {job}", by="bob").text
    button = bot.ask(f"release {job}").button("Confirm")
    assert "someone else's" in bot.press(button, by="bob").text
    assert "belongs to alice" in start_bot(lab, accounts={"slack:alice": "carol"}).press(button).text
    assert "answered already" in bot.press(button).text
    assert (
        "read-only"
        in start_bot(lab, actions={"read_only": True}).press(bot.ask(f"release {job}").button("Confirm")).text
    )
    late = bot.ask(f"release {job}").button("Confirm")
    clock.now += 16 * 60
    assert "expired" in bot.press(late).text
    assert queue() == before
    assert len(bot.services.store.changes.audit(["refused"], 100)) == len(refusals) + 6


def test_a_site_is_excluded_once_in_each_jobs_own_expression_and_undone(lab, start_bot):
    job = lab.submit(HELD + r'requirements = regexp("^\d+\.x", TARGET.Name) || TARGET.Mips > 1.5', count=2)
    other, bot = f"{cluster(job)}.1", start_bot(lab)
    lab.run("condor_qedit", "-name", SCHEDD1, other, "Requirements", "TARGET.Cpus > 0")
    before = requirements(lab, job)
    assert "Done." in confirmed(bot, f"exclude site lab-north for {cluster(job)}").text
    assert requirements(lab, other) == '(TARGET.Cpus > 0) && (TARGET.GLIDEIN_Site =!= "Lab-North")'
    assert r'"^\d+\.x"' in requirements(lab, job)
    assert "nothing to change" in bot.ask(f"exclude site Lab-North for {cluster(job)}").text
    assert "Done." in confirmed(bot, "undo").text
    assert requirements(lab, job) == before
    assert "no change to undo" in bot.ask("undo").text


def test_the_preview_tries_the_edit_first(lab, start_bot):
    job, bot = lab.submit(HELD), start_bot(lab)
    assert "No machine would match" in bot.ask(f"exclude machine localhost for {job}").text
    assert "drops the memory, disk, file-transfer" in bot.ask(f"set {job} requirements TARGET.Cpus > 0").text
    fatal = bot.ask(f"set {job} memory 77 and release")
    assert f"The site would remove {job} at once" in fatal.text
    assert "] Confirm" not in fatal.text
    assert "] Confirm" in bot.press(fatal.button("Go ahead anyway")).text


def test_a_running_job_is_held_edited_and_released(lab, start_bot):
    job, bot = lab.submit(), start_bot(lab)
    lab.wait_for(job, 2)
    preview = bot.ask(f"stream {job}")
    assert "affects only the next attempt" in preview.text
    restart = bot.press(preview.button("Hold, edit and release"))
    assert "of running time" in restart.text
    assert "and released" in bot.press(restart.button("Confirm")).text
    ad = wait_until(lambda: ((ad := lab.ad(job))["JobRunCount"] > 1 or ad["JobStatus"] == 5) and ad)
    assert ad["JobStatus"] != 5, ad["HoldReason"]
    assert (ad["StreamOut"], ad["StreamErr"]) == (True, True)


def test_a_job_is_not_released_while_its_old_attempt_lives(lab, start_bot):
    job, bot = lab.run_a_job_that_will_not_stop(), start_bot(lab)
    restart = bot.press(bot.ask(f"set {job} memory 200").button("Hold, edit and release"))
    outcome = bot.press(restart.button("Confirm")).text
    assert f"{job}: held, but not released" in outcome
    assert "still stopping the old attempt" in outcome
    assert (lab.ad(job)["JobStatus"], lab.ad(job)["RequestMemory"]) == (5, 200)


def test_pasted_lines_make_one_preview(lab, start_bot):
    job, bot = lab.submit(HELD + NEVER, count=2), start_bot(lab)
    which = f"-constraint 'ClusterId == {cluster(job)} && JobStatus == 5'"
    confirmed(bot, f"```\n$ condor_qedit {which} \\\n  RequestMemory 4GB\n$ condor_release {job}\n```")
    assert states(lab, job) == [(1, 4096), (5, 4096)]


def test_staff_hold_and_remove_and_the_owner_is_told(lab, start_bot):
    job, bot = lab.submit(NEVER), start_bot(lab)
    confirmed(bot, f"hold {job}", by="sam")
    assert "Asked by sam (slack:sam)" in lab.ad(job)["HoldReason"]
    told = news(bot, "of the staff changed your jobs")
    assert told.channel == "slack:alice-dm"
    confirmed(bot, "undo", by="sam")
    assert states(lab, job) == [(1, 64)]
    confirmed(bot, f"set {job} memory 99", by="sam")
    bot.press(bot.press(news(bot, "RequestMemory 64 → 99").button("Undo")).button("Confirm"))
    assert states(lab, job) == [(1, 64)]
    assert "removed" in confirmed(bot, f"remove {job}", by="sam").text
    lab.wait_for(job, 3)
    assert f"{job} on default/{SCHEDD1}: remove" in bot.ask(f"audit {job}", by="sam").text


def prove(lab, answer, user="alice", schedd=SCHEDD1):
    [command] = [part.text for part in answer.all[0].message.all_parts if part.kind == "code"]
    lab.run("sh", "-c", f"{command} -name {schedd}", user=user, cwd=lab.workdir(user))


def test_an_unlinked_person_is_led_through_a_link_to_what_they_asked_for(lab, start_bot):
    job, bot = lab.submit(HELD + NEVER), start_bot(lab, **TRUSTING)
    steps = bot.press(bot.ask(f"release {job}", by="ana").button("Link"), by="ana")
    prove(lab, steps, schedd=SCHEDD2)
    assert "not trusted" in bot.press(steps.button("I have run it"), by="ana").text
    prove(lab, steps)
    assert news(bot, "Linked: you are alice@lab.test").channel == "slack:ana-dm"
    assert news(bot, "ana (slack:ana) is now linked").channel == "slack:alice-dm"
    bot.press(news(bot, f"{job} (held)").button("Confirm"), by="ana")
    assert states(lab, job) == [(1, 64)]
    wait_until(
        lambda: not lab.run("condor_q", "-all", "-name", SCHEDD1, "-const", "ChatLink =!= undefined", "-af", "Owner")
    )
    prove(lab, steps, user="bob")
    poll(bot.services)
    assert "bob" not in bot.ask("whoami", by="ana").text


def test_a_code_that_two_accounts_show_links_neither(lab, start_bot):
    bot = start_bot(lab, **TRUSTING)
    steps = bot.ask("link", by="ana")
    prove(lab, steps)
    prove(lab, steps, user="bob")
    news(bot, "I linked neither")
    assert bot.services.store.links.everyone() == []


def test_the_terminal_changes_only_the_named_users_jobs_and_only_with_the_right_to(lab, tmp_path):
    job = lab.submit(HELD + NEVER)
    token = tmp_path / "read-only"
    token.touch(mode=0o600)
    token.write_text(lab.run("condor_token_create", "-identity", "alice@lab.test", "-authz", "READ"))

    def ask(user, **env):
        return condorbot("ask", "--yes", "--user", user, f"set {job} memory 512 and release", env=lab.bot_env | env)

    assert "belongs to alice" in ask("bob").stdout
    why, _, commands = ask("alice", _CONDOR_SEC_TOKEN_DIRECTORY=str(tmp_path)).stdout.partition("At a shell")
    assert "seem unable to change these jobs" in why
    assert f"condor_qedit -name {SCHEDD1} {job} RequestMemory 512" in commands
    assert states(lab, job) == [(5, 64)]
    assert "Done." in ask("alice").stdout
    assert states(lab, job) == [(1, 512)]


def test_after_a_timeout_the_jobs_are_read_and_the_truth_is_told(lab, start_bot):
    job = lab.submit(HELD + NEVER)
    button = start_bot(lab).ask(f"set {job} memory 512 and release").button("Confirm")
    with lab.frozen("schedd"):
        assert "I do not know yet" in start_bot(lab, deadlines={"change": 1}).press(button).text
    report = news(start_bot(lab), "was interrupted")
    assert "I changed nothing" in report.text
    assert states(lab, job) == [(5, 64)]


def test_a_renewed_expiry_is_copied_from_the_owners_other_job_alone(lab, start_bot):
    held, renewed, strangers = lab.submit(HELD + NEVER), lab.submit(HELD), lab.submit(HELD, user="bob")
    now = int(time.time())
    for job, expiry in ((held, now - 60), (renewed, now + 3600), (strangers, now + 7200)):
        edits = ["x509userproxy", '"/home/alice/proxy"', "x509UserProxyExpiration", str(expiry)]
        lab.run("condor_qedit", "-name", SCHEDD1, job, *edits)

    def press(bot):
        jobs = bot.services.pool.queue(Selection(ids=[JobId.parse(held)])).jobs
        button = change_button("Copy", jobs, Change({"x509UserProxyExpiration": 2**31}, then="release"))
        return bot.press(bot.services.store.buttons.issue([button], now)[0])

    assert "turned off" in press(start_bot(lab)).text
    bot = start_bot(lab, actions={"copy_proxy_expiry": True})
    bot.press(press(bot).button("Confirm"))
    assert (lab.ad(held)["JobStatus"], lab.ad(held)["x509UserProxyExpiration"]) == (1, now + 3600)


def test_undoing_one_job_leaves_the_others_to_undo(lab, start_bot):
    job, bot = lab.submit(HELD, count=2), start_bot(lab)
    confirmed(bot, f"set {cluster(job)} memory 128")
    confirmed(bot, f"undo {job}")
    assert states(lab, job) == [(5, 64), (5, 128)]
    confirmed(bot, "undo my last change")
    assert states(lab, job) == [(5, 64), (5, 64)]


def test_undo_reaches_the_earlier_change_of_a_job_whose_later_one_was_undone(lab, start_bot):
    job, bot = lab.submit(HELD, count=2), start_bot(lab)
    confirmed(bot, f"set {cluster(job)} memory 128")
    confirmed(bot, f"set {cluster(job)} memory 256")
    confirmed(bot, f"undo {job}")
    confirmed(bot, f"undo {job}")
    assert states(lab, job) == [(5, 64), (5, 256)]
    confirmed(bot, "undo")
    confirmed(bot, "undo")
    assert states(lab, job) == [(5, 64), (5, 64)]
    assert "no change to undo" in bot.ask("undo").text


def test_a_restart_starts_a_running_job_anew_without_a_hold(lab, start_bot):
    job, waiting, bot = lab.submit(), lab.submit(NEVER), start_bot(lab)
    wait_until(lambda: lab.ad(job).get("NumJobStarts") == 1)
    preview = bot.ask(f"restart {job} {waiting}")
    assert f"{waiting}: idle, not running" in preview.text
    assert "of running time" in preview.text
    assert "told to restart" in bot.press(preview.button("Confirm")).text
    wait_until(lambda: lab.ad(job).get("NumJobStarts") == 2)
    assert not lab.ad(job).get("NumHolds")

    elsewhere = bot.press(bot.ask(f"restart {job}").button("On another machine"))
    assert "No machine would match" in elsewhere.text
    bot.press(elsewhere.button("Confirm"))
    lab.wait_for(job, 1)
    assert "TARGET.Machine =!=" in requirements(lab, job)
    assert "turned off hold" in start_bot(lab, actions={"disabled": ["hold"]}).ask(f"restart {running(lab)}").text


def running(lab):
    job = lab.submit()
    lab.wait_for(job, 2)
    return job


def test_a_priority_is_set_by_the_bot_or_its_command_and_undone(lab, start_bot):
    job, bot = lab.submit(NEVER), start_bot(lab)
    assert "JobPrio 0 → 10" in confirmed(bot, f"set {job} priority 10").text
    assert lab.ad(job)["JobPrio"] == 10
    confirmed(bot, "undo")
    assert lab.ad(job)["JobPrio"] == 0
    [command] = [part.text for part in bot.ask(f"set {job} priority -5").reply.parts if part.kind == "code"]
    lab.run(*command.split(), user="alice")
    assert lab.ad(job)["JobPrio"] == -5
    assert "whole number" in bot.ask(f"set {job} priority high").text


def test_a_job_that_crashes_and_starts_again_can_be_held(lab, start_bot):
    job, bot = lab.submit("on_exit_remove = false", script="exit 1"), start_bot(lab)
    wait_until(lambda: lab.ad(job).get("NumJobCompletions", 0) >= 2)
    preview, starts = bot.ask(f"hold {job}"), lab.ad(job)["NumJobStarts"]
    wait_until(lambda: lab.ad(job)["NumJobStarts"] > starts + 1)
    assert "Done." in bot.press(preview.button("Confirm")).text
    assert lab.ad(job)["JobStatus"] == 5


def test_a_job_whose_input_is_still_missing_is_never_said_to_run(lab, start_bot):
    folder = lab.workdir(files={"calib.json": "{}"})
    job, bot = lab.submit(f"{HELD}transfer_input_files = calib.json", cwd=folder), start_bot(lab)
    (folder / "calib.json").unlink()
    confirmed(bot, f"release {job}")

    def told():
        follow_through(bot.services)
        outbox.flush(bot.services)
        return bot.chat.sent

    [sent] = wait_until(told)
    assert f"{job} is held again" in sent.text
