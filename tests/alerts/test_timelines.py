"""What is sent, and what is not, as time passes."""

import threading
from contextlib import closing
from unittest.mock import Mock

import pytest
import sqlalchemy as sa

from handlers.alerts.overview import send_digests
from handlers.core.ports.chat import ChatError
from handlers.core.ports.pool import FEWEST_KEPT, Selection
from handlers.core.ports.store import StoreError
from handlers.core.reply import Message, text
from handlers.core.request import Person
from handlers.diagnosis.enrich import first_deadline
from handlers.send import outbox
from rules.model.job import JobKey
from rules.text.units import DAY, HOUR, MINUTE
from tests.alerts.world import OUT_OF_MEMORY, World, lpc_policy
from tests.kit.bot import condorbot
from tests.kit.phone import ONE_SCREEN, assert_fits
from tests.kit.recording import NOW, Expr

IDLE, RUNNING, HELD = 1, 2, 5
TOO_LONG = "LPC job removed by SYSTEM_PERIODIC_REMOVE due to job running for more than 2 days."


def test_each_stage_is_sent_once_across_restarts(database_url):
    with closing(World(database_url)) as world:
        world.put("1.0", RUNNING, since=41 * HOUR, MemoryUsage=10, RequestMemory=2000)
        assert not world.sweep()
        [first] = world.sweep(HOUR)
        assert "(in 6 h)" in first.text
        world.restart()
        assert not world.sweep(HOUR)
        [last] = world.sweep(4 * HOUR)
        assert "(in 1 h)" in last.text
        world.clock.now += HOUR
        world.end("1.0", 3, RemoveReason=TOO_LONG)
        [removal] = world.sweep(MINUTE)
        assert "removed by policy" in removal.text
        assert first.text == last.text == "Ended in a removal: 1.0 near the limit on time running."
        assert not world.sweep(MINUTE)


@pytest.mark.parametrize(
    ("status", "attributes"),
    [
        (RUNNING, {"since": 43 * HOUR}),
        (RUNNING, {"since": 3000, "AllowedJobDuration": 3600, "ShadowBday": NOW - 3000}),
        (IDLE, {"since": 28 * DAY}),
        (IDLE, {"JobRunCount": 9}),
        (RUNNING, {"RequestMemory": 2100, "ResidentSetSize": 2000000, "ResidentSetSize_RAW": 1950000}),
        (RUNNING, {"RequestDisk": 1000, "DiskUsage": 37000000}),
        (IDLE, {"x509userproxy": "/home/alice/x509up", "x509UserProxyExpiration": NOW + 20 * HOUR}),
    ],
    ids=["runtime", "own-runtime", "idle", "restarts", "memory", "disk", "proxy"],
)
def test_wording(world, snapshot, status, attributes):
    for proc in range(5):
        world.put(f"12.{proc}", status, **attributes)
    [sent] = world.sweep()
    assert sent.channel == "slack:alice-dm"
    assert sent.text == snapshot
    assert not world.sweep(MINUTE)
    assert sent.updates == 0


@pytest.mark.parametrize(
    ("since", "lead"),
    [
        (0, "1.0 was put on hold: out of memory."),
        (6 * DAY, "1.0 will be removed on Sat 12:00 UTC (in 1 d) if still on hold: out of memory."),
    ],
)
def test_held_jobs_come_with_their_cause_and_its_fix(world, since, lead):
    world.put("1.0", HELD, since=since, **OUT_OF_MEMORY)
    [sent] = world.sweep()
    assert sent.text.startswith(lead) and "ran out of memory" in sent.text
    assert sent.button("Raise to").action == "preview"


def test_a_healthy_queue_costs_one_scan_that_fetches_nothing(world):
    world.put("1.0", RUNNING, since=HOUR, MemoryUsage=900, RequestMemory=Expr("MemoryUsage"), MemoryProvisioned=2048)
    world.put("2.0", IDLE, since=DAY, PeriodicRemove=False)
    world.put("3.0", HELD, since=DAY, **OUT_OF_MEMORY)
    world.put("4.0", HELD, HoldReasonCode=15)
    assert not world.sweep()
    assert [fetched for _, fetched in world.pool.scans] == [0]


@pytest.mark.parametrize(
    "attributes",
    [
        {"HoldReasonCode": 1, "HoldReason": "via condor_hold (by user alice)"},
        {"HoldReasonCode": 16, "since": 6 * DAY},
        {"HoldReasonCode": 15, "ChatLink": "abc", "since": 6 * DAY},
    ],
)
def test_holds_that_are_no_news(world, attributes):
    world.put("1.0", HELD, **attributes)
    assert not world.sweep()


def test_a_hold_of_ones_own_is_told_once_its_deadline_nears(world):
    world.put("1.0", HELD, HoldReasonCode=1, HoldReason="via condor_hold (by user alice)")
    assert not world.sweep(4 * DAY)
    assert "1.0 will be removed" in world.sweep(DAY)[0].text


def test_a_job_that_the_policy_exempts_gets_no_warning(world):
    world.pool.policy = {"SYSTEM_PERIODIC_REMOVE": f'Owner != "alice" && ({lpc_policy()})'}
    heavy = {"since": 47 * HOUR, "JobRunCount": 10, "RequestMemory": 100, "MemoryUsage": 95, "ResidentSetSize": 97000}
    world.put("1.0", RUNNING, MemoryProvisioned=2048, **heavy)
    world.put("2.0", RUNNING, "bob", MemoryProvisioned=2048, **heavy)
    assert [sent.channel for sent in world.sweep()] == ["slack:bob-dm"]


def test_a_named_policy_on_wall_clock_time_needs_no_configuration(world):
    world.pool.policy = {
        "SYSTEM_PERIODIC_HOLD_NAMES": "Wall",
        "SYSTEM_PERIODIC_HOLD_WALL": "RemoteWallClockTime > 72000",
    }
    world.put("1.0", RUNNING, since=10 * HOUR, RemoteWallClockTime=8 * HOUR)
    said = world.sweep()[0].text
    assert "will be held" in said and "(in 2 h)" in said


def test_an_unreadable_policy_gives_way_to_the_profile(world):
    world.pool.policy = None
    world.put("1.0", RUNNING, since=43 * HOUR)
    assert "by the site's profile" in world.sweep()[0].text
    assert "from the site's profile" in world.bot.ask("limits").text


def test_a_jobs_own_policy_is_followed_between_thorough_sweeps_and_never_sent_to_the_schedd(world):
    world.put("1.0", IDLE, since=2 * HOUR - 10 * MINUTE, Age=Expr("time() - QDate"), PeriodicRemove=Expr("Age > 10800"))
    assert not world.sweep()
    assert "Its own periodic_remove allows 3 h" in world.sweep(10 * MINUTE)[0].text
    assert not any("10800" in constraint for constraint, _ in world.pool.scans)


def test_a_trickle_of_holds_updates_one_message_until_it_is_resolved(world):
    world.put("1.0", HELD, **OUT_OF_MEMORY)
    [sent] = world.sweep()
    for proc in range(1, 6):
        world.put(f"1.{proc}", HELD, **OUT_OF_MEMORY)
        assert not world.sweep(20 * MINUTE)
    assert "6 jobs of cluster 1 were put on hold" in sent.text
    world.put("2.0", HELD, HoldReasonCode=6, HoldReasonSubCode=8, HoldReason="Exec format error")
    assert len(world.sweep(MINUTE)) == 1
    for proc in range(6):
        world.put(f"1.{proc}", IDLE)
    assert not world.sweep(MINUTE)
    assert sent.text == "Resolved: 6 jobs of cluster 1 held."


def test_only_the_latest_stage_follows_a_chat_outage(world):
    world.put("1.0", RUNNING, since=42 * HOUR)
    world.put("2.0", HELD, **OUT_OF_MEMORY)
    world.chat.error = ChatError("503")
    world.sweep()
    world.put("2.0", IDLE)
    world.sweep(5 * HOUR)
    world.chat.error = None
    [sent] = world.sweep(10 * MINUTE)
    assert "(in 50 min)" in sent.text and "2.0" not in sent.text
    assert not world.sweep(10 * MINUTE)


@pytest.mark.parametrize("fault", [{"is_down": True}, {"is_listed": False}])
def test_a_silent_pool_resolves_nothing(world, fault):
    world.put("1.0", RUNNING, since=43 * HOUR)
    [sent] = world.sweep()
    vars(world.pool).update(fault)
    world.restart()
    assert not world.sweep(HOUR)
    world.pool.is_down, world.pool.is_listed = False, True
    world.restart()
    assert not world.sweep(HOUR)
    assert sent.updates == 0


def test_a_rate_limit_pauses_the_platform_and_a_deactivated_person_blocks_nobody(world):
    for person in ("alice", "bob"):
        outbox.send(world.services, f"slack:{person}", Message([text("hello")]), key=person)
    outbox.send(world.services, "slack:bob", Message([text("again")]), key="bob")
    world.chat.error = ChatError("429", retry_after=30)
    world.sweep()
    world.chat.error, world.chat.errors = None, {"slack:alice-dm": ChatError("deactivated", permanent=True)}
    assert not world.sweep(29)
    assert world.chat.tries == 1
    assert [sent.channel for sent in world.sweep(1)] == ["slack:bob-dm"]
    world.sweep(HOUR)
    assert world.chat.tries == 3


def test_quiet_hours_hold_back_all_but_a_deadline_that_would_pass_first(world):
    world.chat.people["slack:alice"] = Person("slack:alice", timezone="Asia/Tokyo")  # where it is 21:00
    world.bot.ask("alerts quiet 8pm to 7am")
    world.put("1.0", HELD, **OUT_OF_MEMORY)
    assert not world.sweep() and not world.sweep(10 * HOUR - MINUTE)
    assert "1.0 was put on hold" in world.sweep(MINUTE)[0].text
    world.clock.now += 14 * HOUR
    world.put("2.0", RUNNING, since=43 * HOUR)
    assert "2.0 will be removed" in world.sweep()[0].text


def test_a_snooze_lets_only_a_last_warning_through(world):
    world.put("1.0", HELD, **OUT_OF_MEMORY)
    world.bot.press(world.sweep()[0].button("Snooze"))
    world.put("2.0", RUNNING, since=43 * HOUR)
    assert not world.sweep(MINUTE)
    assert "(in 59 min)" in world.sweep(4 * HOUR)[0].text


def test_muted_jobs_are_neither_told_nor_called_resolved(world):
    world.put("1.0", RUNNING, since=43 * HOUR)
    [sent] = world.sweep()
    world.bot.press(sent.button("Mute"))
    assert not world.sweep(4 * HOUR) and sent.updates == 0
    world.bot.ask("unmute 1")
    assert len(world.sweep(MINUTE)) == 1


def test_steady_growth_is_told_before_ninety_percent_and_a_plateau_is_not(world):
    for owner, cluster in (("alice", "1.0"), ("bob", "2.0")):
        world.put(cluster, RUNNING, owner, RequestMemory=1000)
    sent = []
    for growing, level in ((720_000, 720_000), (750_000, 800_000), (780_000, 801_000)):
        for job_id, used in (("1.0", growing), ("2.0", level)):
            world.set(job_id, ResidentSetSize=used, ResidentSetSize_RAW=used)
        sent += world.sweep(5 * MINUTE)
    assert [each.channel for each in sent] == ["slack:alice-dm"]
    assert "1.0 is on course for the memory limit" in sent[0].text


def test_a_watched_cluster_gets_a_start_a_failure_and_one_summary(world, snapshot):
    for proc in range(4):
        world.put(f"7.{proc}", IDLE, TotalSubmitProcs=4)
    said = [world.bot.ask("watch 7").text]
    assert not world.sweep(MINUTE)
    world.set("7.0", JobStatus=RUNNING)
    for job_id, code in (("7.3", None), ("7.0", 0), ("7.1", 3), ("7.2", 3), ("7.3", 0)):
        if code is not None:
            world.end(job_id, ExitCode=code)
        said += [sent.text for sent in world.sweep(20 * MINUTE)]
    assert "\n\n".join(said) == snapshot
    assert not world.sweep(MINUTE) and not world.services.store.alerts.watches.read()


def test_a_failure_that_a_rerun_has_made_good_is_told_so(world):
    for job_id in ("7.0", "7.1"):
        world.put(job_id, 2, JobBatchName="skim")
    assert "watching skim (7 on" in world.bot.ask("watch 7").text
    world.end("7.0", ExitCode=84)
    world.put("8.0", 2, JobBatchName="skim", RerunOfCluster=7, RerunOfProc=0)
    world.sweep(60)
    world.end("8.0", ExitCode=0)
    world.end("7.1", ExitCode=0)
    [summary] = world.sweep(300)
    assert "1 succeeded in a rerun and 1 succeeded" in summary.text and "Not successful" not in summary.text
    answer = world.bot.ask("why 7.0").text
    assert "has since succeeded as 8.0" in answer and "Rerun…" not in answer


def test_a_watched_job_that_exits_with_its_own_success_code_has_succeeded(world):
    world.put("7.0", RUNNING, JobSuccessExitCode=3)
    world.bot.ask("watch 7.0")
    world.end("7.0", ExitCode=3)
    [sent] = world.sweep(MINUTE)
    assert "it succeeded" in sent.text


def test_a_rehearsal_tells_only_the_staff_and_uses_up_no_stage(world):
    world.restart(alerts={"rehearsal": True}, staff_channel="slack:staff")
    world.put("1.0", RUNNING, since=43 * HOUR)
    [sent] = world.sweep()
    assert (
        sent.channel == "slack:staff" and "this would go to slack:alice" in sent.text and not sent.message.all_buttons
    )
    world.restart(alerts={})
    assert [sent.channel for sent in world.sweep(MINUTE)] == ["slack:alice-dm"]


def test_unlinked_owners_are_listed_for_staff_once_a_day(world):
    world.restart(staff_channel="slack:staff")
    world.put("1.0", RUNNING, "carol", since=43 * HOUR)
    [sent] = world.sweep()
    world.put("2.0", IDLE, "dave", since=29 * DAY)
    assert not world.sweep(HOUR)
    assert sent.channel == "slack:staff" and "carol" in sent.text and "dave" in sent.text
    assert "dave" in world.bot.ask("unlinked", by="sam").text


def test_the_digest_is_opt_in_and_daily(world):
    for owner, job_id in (("alice", "1.0"), ("bob", "2.0")):
        world.put(job_id, IDLE, owner)
    world.bot.ask("alerts digest 14:00")
    for _ in range(48):
        send_digests(world.services)
        world.sweep(HOUR)
    assert [(sent.channel, "You have 1 job" in sent.text) for sent in world.chat.sent] == [("slack:alice-dm", True)] * 2


def test_the_chat_service_is_asked_only_when_a_digest_is_due_and_a_new_time_zone_is_kept(world):
    world.put("1.0", IDLE)
    hour = int(NOW % DAY // HOUR)
    world.bot.ask(f"alerts digest {hour:02}:00")
    world.chat.person = Mock(return_value=Person("slack:alice", timezone="Europe/Zurich"))
    for _ in range(12):
        send_digests(world.services)
    assert world.chat.person.call_count == 1
    assert world.services.store.alerts.preferences.read()["slack:alice"].timezone == "Europe/Zurich"
    assert ["You have 1 job" in sent.text for sent in world.sweep()] == [True]


@pytest.mark.parametrize("question", ["limits", "overview", "alerts", "proxy", "alerts quiet 25-7", "mute nonsense"])
def test_commands(world, snapshot, question):
    world.put("1.0", RUNNING, since=HOUR, x509userproxy="/home/alice/x509up", x509UserProxyExpiration=NOW + 3 * DAY)
    world.put("2.0", HELD, since=DAY, **OUT_OF_MEMORY)
    assert world.bot.ask(question).text == snapshot


def test_a_removal_after_a_week_on_hold_is_told(world):
    world.put("1.0", HELD, since=7 * DAY, **OUT_OF_MEMORY)
    world.end("1.0", 3, RemoveReason="LPC job removed by SYSTEM_PERIODIC_REMOVE due to job held for more than 7 days.")
    world.put("2.0", IDLE)
    world.end("2.0", 3, RemoveReason="via condor_rm (by user alice)")
    [sent] = world.sweep()
    assert sent.text.startswith("1.0 was removed by policy")


def test_running_jobs_near_a_request_are_sampled(database_url):
    with closing(World(database_url)) as world:
        world.put("1.0", RUNNING, RequestMemory=1000, MemoryUsage=750, DiskUsage=10)
        world.put("2.0", RUNNING, RequestMemory=1000, MemoryUsage=500, DiskUsage=10)
        assert not world.sweep() and not world.sweep(MINUTE)
        sampled = {
            cluster: world.services.store.samples.of(JobKey("default", "schedd1", cluster, 0)) for cluster in (1, 2)
        }
        assert sampled == {1: [(NOW, 750, 10), (NOW + MINUTE, 750, 10)], 2: []}


def test_a_deadline_for_whole_ads_asks_for_no_job_again(world):
    world.put("1.0", HELD, since=DAY, **OUT_OF_MEMORY)
    ctx = world.services.own_context()
    jobs = ctx.pool.queue(Selection()).jobs
    assert first_deadline(ctx, jobs).endswith("(in 6 d).")
    assert len(world.pool.scans) == 1


def test_the_first_of_many_to_be_hit_need_not_have_waited_longest(world):
    world.pool.policy = {"SYSTEM_PERIODIC_REMOVE": "time() - QDate > 10 * 86400"}
    for proc in range(FEWEST_KEPT):
        world.put(f"1.{proc}", IDLE, QDate=NOW - DAY, EnteredCurrentStatus=NOW - DAY)
    world.put("2.0", IDLE, QDate=NOW - 9 * DAY, EnteredCurrentStatus=NOW - HOUR)
    ctx = world.services.own_context()
    assert "removes 2.0 first" in first_deadline(ctx, ctx.pool.queue(Selection()).jobs)


def test_a_crowded_message_shows_each_kind_in_full_and_every_deadline(world):
    for hours in range(1, 7):
        world.put(f"{hours}.0", IDLE, x509userproxy=f"/h/x{hours}", x509UserProxyExpiration=NOW + hours * HOUR)
    world.put("9.0", HELD, **OUT_OF_MEMORY)
    [sent] = world.sweep()
    assert "ran out of memory" in sent.text
    assert "Also: Your grid proxy expires on Fri 18:00 UTC (in 6 h)." in sent.text
    assert_fits(sent.message, ONE_SCREEN)


@pytest.mark.parametrize(
    ("arguments", "words"), [([], "add --dry-run"), (["--dry-run", "--at", "soon"], "no ISO time")]
)
def test_bad_arguments_are_named(arguments, words):
    result = condorbot("alerts", *arguments)
    assert result.returncode == 2 and words in result.stderr


def test_a_message_is_not_repeated_when_the_disk_fills_while_it_is_on_its_way(world, monkeypatch):
    post, is_full = world.chat.post, []

    def post_and_fill(*arguments, **options):
        is_full.append(True)
        return post(*arguments, **options)

    def refuse_writes(connection, cursor, statement, *_):
        if is_full and statement.startswith(("UPDATE", "INSERT")):
            raise StoreError("database or disk is full")

    monkeypatch.setattr(world.chat, "post", post_and_fill)
    outbox.send(world.services, "slack:bob", Message([text("hello")]), key="bob")
    sa.event.listen(sa.Engine, "before_cursor_execute", refuse_writes)
    try:
        with pytest.raises(StoreError):
            outbox.flush(world.services)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", refuse_writes)
    world.clock.now += 300
    outbox.flush(world.services)
    assert [sent.text for sent in world.chat.sent] == ["hello"]


def test_messages_leave_while_a_sweep_waits_for_a_schedd_and_its_news_still_pings(world, monkeypatch):
    world.put("1.0", RUNNING, since=43 * HOUR)
    world.chat.error = ChatError("down")
    world.sweep()
    world.chat.error = None
    world.put("2.0", HELD, **OUT_OF_MEMORY)
    deadlines, sent_meanwhile = world.services.forecaster.outlook, []

    def slow_deadlines(*arguments, **options):
        sender = threading.Thread(target=outbox.flush, args=[world.services], daemon=True)
        sender.start()
        sender.join(20)
        sent_meanwhile.append(len(world.chat.sent))
        return deadlines(*arguments, **options)

    monkeypatch.setattr(world.services.forecaster, "outlook", slow_deadlines)
    first, second = world.sweep(5 * MINUTE)
    assert sent_meanwhile[0] == 1
    assert "1.0" in first.text and "2.0" not in first.text
    assert "2.0 was put on hold" in second.text and "1.0" not in second.text


def test_a_warning_that_cannot_be_brought_up_to_date_names_its_deadline_and_not_the_time_left(world):
    world.put("1.0", HELD, since=6 * DAY, **OUT_OF_MEMORY)
    world.chat.error = ChatError("down")
    world.sweep()
    world.pool.is_down, world.chat.error = True, None
    [sent] = world.sweep(5 * HOUR)
    assert "The time is up on Sat 12:00 UTC" in sent.text and "(in " not in sent.text
    assert sent.button("Raise to")


def test_a_script_without_a_first_line_is_told_the_one_for_its_language(world):
    reason = "Error from slot1@n1: Failed to execute '/home/alice/hello.py': (errno=8: 'Exec format error')"
    world.put("1.0", HELD, HoldReason=reason, HoldReasonCode=6, HoldReasonSubCode=8, Cmd="/home/alice/hello.py")
    [alert] = [*world.sweep(), *world.sweep(10 * MINUTE)]
    assert "must be #!/usr/bin/env python3" in alert.text
    assert "bash" not in alert.text
