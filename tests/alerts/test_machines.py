"""Limits that are not the schedd's plain ones: on machines, on CPU time, and those that cannot be forecast."""

import pytest

from rules.engine.rulebook import load_rulebook
from rules.text.units import DAY, HOUR, MINUTE
from tests.kit.recording import NOW, Expr

IDLE, RUNNING, HELD = 1, 2, 5
DAY_LONG = "time() - JobStart > 86400"


def run(world, job="1.0", hours=23, host="node1", **attributes):
    start = int(world.clock.now - hours * HOUR)
    started = {"JobCurrentStartDate": start, "ShadowBday": start, "RemoteHost": f"slot1_{job[0]}@{host}"}
    world.put(job, RUNNING, since=hours * HOUR, **started | attributes)


@pytest.fixture(autouse=True)
def _no_site_policy(world):
    world.pool.policy = {}


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"PREEMPT": DAY_LONG}, "evicted"),
        ({"PREEMPT": DAY_LONG, "WANT_HOLD": "true"}, "held"),
        ({"PREEMPT": DAY_LONG, "WANT_HOLD": 'TARGET.Owner == "alice"'}, "held"),
        ({"PREEMPT": DAY_LONG, "WANT_HOLD": 'TARGET.Owner == "bob"'}, "evicted"),
        ({"PREEMPT": "false", "PREEMPT_VANILLA": "TotalJobRunTime > 86400"}, "evicted"),
        ({"PREEMPT": "time() - EnteredCurrentActivity > 60", "MAXJOBRETIREMENTTIME": "24 * 3600"}, "evicted"),
        ({"PREEMPT": "true", "MAXJOBRETIREMENTTIME": 'Owner == "alice" ? 86400 : 60'}, "evicted"),
        ({"PREEMPT": "time() - JobStart > MaxHours * 3600", "STARTD_ATTRS": "MaxHours"}, "evicted"),
    ],
)
def test_a_machines_day_is_found_however_it_is_written(world, config, words):
    world.add_machine("node1", config, MaxHours=24)
    world.add_machine("other", {})
    run(world)
    run(world, "2.0", host="other")
    [sent] = world.sweep()
    assert f"1.0 will be {words}" in sent.text and "(in 1 h)" in sent.text and "Its machine allows 1 d." in sent.text
    assert "No time limit applies" in world.bot.ask("limits 2.0").text


def test_a_retirement_that_a_limit_has_set_off_is_told_as_that_limit(world):
    world.add_machine("node1", {"PREEMPT": "true", "MAXJOBRETIREMENTTIME": "86400"})
    retiring = {"Activity": "Retiring", "JobId": "1.0", "MyCurrentTime": NOW, "RetirementTimeRemaining": HOUR - 2}
    world.add_machine("node1", world.pool.startds["node1"], Name="slot1_1@node1", DynamicSlot=True, **retiring)
    run(world)
    assert "Its machine allows 1 d." in world.sweep()[0].text


def test_the_signal_to_stop_comes_before_the_retirement_ends(world):
    world.add_machine("node1", {"PREEMPT": "true", "MAXJOBRETIREMENTTIME": "86400"}, MachineMaxVacateTime=600)
    run(world)
    run(world, "2.0", JobMaxVacateTime=1800)
    assert "(in 50 min)" in world.bot.ask("limits 1.0").text and "(in 30 min)" in world.bot.ask("limits 2.0").text


def test_want_hold_does_nothing_without_preempt(world):
    world.add_machine("node1", {"WANT_HOLD": DAY_LONG, "PREEMPT": "false"})
    run(world)
    assert not world.sweep()


def test_a_large_pool_is_asked_once_for_each_kind_of_machine(world, monkeypatch):
    asked, config = [], world.pool.config
    monkeypatch.setattr(
        world.pool, "config", lambda address, pattern: asked.append(address) or config(address, pattern)
    )
    for number in range(20):
        world.add_machine(f"node{number}", {"PREEMPT": DAY_LONG})
        world.add_machine(f"gpu{number}", {}, TotalGPUs=4)
    run(world)
    assert world.sweep() and not world.sweep(MINUTE)
    assert "Limits on 20 of 40 slots\nA job is evicted:\n• after 1 d running" in world.bot.ask("limits").text
    assert len([each for each in asked if each in world.pool.startds]) == 2


def test_a_job_that_is_being_retired_is_warned(world):
    world.add_machine("node1", {})
    retiring = {"Activity": "Retiring", "JobId": "1.0", "MyCurrentTime": NOW - 60, "RetirementTimeRemaining": 1860}
    world.add_machine("node1", {}, Name="slot1_1@node1", DynamicSlot=True, **retiring)
    run(world)
    run(world, "2.0")
    [sent] = world.sweep()
    assert "1.0 will be evicted" in sent.text and "(in 30 min)" in sent.text


@pytest.mark.parametrize(
    ("site", "hours", "attributes", "remedy"),
    [
        ("ospool", 19, {}, '+JobDurationCategory = "Long"'),
        ("ospool", 39, {"JobDurationCategory": "Long"}, "checkpoint"),
        ("chtc", 71, {}, "72 hours"),
        ("chtc", 11, {"RequestGPUs": 1, "GPUJobLength": "short"}, "+GPUJobLength"),
        ("cern", 7, {"MaxRuntime": 8 * HOUR}, "+JobFlavour"),
        ("desy-naf", 2, {}, "+RequestRuntime"),
        ("jobsub", 7, {"JOB_EXPECTED_MAX_LIFETIME": 8.0 * HOUR}, "--expected-lifetime"),
    ],
)
def test_the_profile_stands_in_for_a_machine_that_does_not_answer(world, site, hours, attributes, remedy):
    world.services.rulebook = load_rulebook(site)
    world.add_machine("node1", None)
    run(world, hours=hours, **attributes)
    [sent] = world.sweep()
    assert all(words in sent.text for words in ("(in 1 h)", "by the site's profile", remedy))


def test_a_machine_that_does_not_answer_is_not_said_to_have_no_limit(world):
    world.services.rulebook = load_rulebook("generic")
    world.add_machine("node1", None)
    run(world)
    assert world.bot.ask("limits 1.0").text.startswith("1.0: I could not read the limits of its machine.")


@pytest.mark.parametrize(
    "clause", ["CpusUsage > 4", "ImageSize > 9000000", "time() % 86400 > 80000", 'formatTime(time(), "%H") == "03"']
)
def test_a_clause_that_cannot_be_forecast_is_said_first(world, clause):
    world.pool.policy = {
        "SYSTEM_PERIODIC_REMOVE": f'JobStatus == 2 && (time() - QDate > {DAY} || Owner == "alice" && {clause})'
    }
    run(world, hours=1)
    world.put("2.0", RUNNING, "bob")
    said = world.bot.ask("limits 1.0").text
    assert said.startswith("1.0: The site may remove it at a time that I cannot forecast") and "Apart from that" in said
    assert world.bot.ask("limits 2.0").text.startswith("2.0: The site removes it")
    assert not world.sweep()


def test_cpu_time_is_projected_from_the_age_of_the_reading(world):
    world.pool.policy = {
        "SYSTEM_PERIODIC_REMOVE": "RemoteWallClockTime > 80*3600 || RemoteSysCpu + RemoteUserCpu > 80*3600"
    }
    run(world, hours=9.25, RemoteUserCpu=70.0 * HOUR, RemoteSysCpu=2.0 * HOUR, StatsLifetimeStarter=9 * HOUR)
    said = world.sweep()[0].text
    assert "(in 45 min) at this pace" in said and "allows 3 d 8 h of CPU time" in said


def test_a_periodic_vacate_is_warned_of(world):
    run(world, PeriodicVacate=Expr("time() - JobCurrentStartDate > 86400"))
    said = world.sweep()[0].text
    assert "will be evicted" in said and "Its own periodic_vacate allows 1 d" in said


@pytest.mark.parametrize(
    ("asked", "slot", "is_warned"),
    [(2000, 2000, True), (Expr("MemoryUsage * 3 / 2"), 2000, True), (8000, 2000, True), (2000, 16000, False)],
)
def test_memory_is_measured_against_the_slot(world, asked, slot, is_warned):
    world.pool.policy = {"SYSTEM_PERIODIC_HOLD": 'Owner == "nobody" && MemoryUsage > 100'}
    run(world, MemoryUsage=1900, RequestMemory=asked, MemoryProvisioned=slot)
    assert ["95% of the 2,000 MB" in sent.text for sent in world.sweep()] == [True] * is_warned


@pytest.mark.parametrize(("policy", "code", "pauses"), [("ExitCode == 77", 77, True), ("ExitCode != 0", 1, False)])
def test_a_chosen_exit_code_is_a_pause_and_a_retry_is_not(world, policy, code, pauses):
    reason = f"The job attribute OnExitHold expression '{policy}' evaluated to TRUE"
    own = {"OnExitHold": Expr(policy), "PeriodicRelease": Expr("time() - EnteredCurrentStatus > 600")}
    world.put("1.0", HELD, HoldReasonCode=3, HoldReason=reason, ExitCode=code, ExitBySignal=False, **own)
    assert bool(world.sweep()) != pauses
    assert (world.bot.ask("why 1.0").causes == ["paused"]) == pauses


def test_a_proxy_that_was_replaced_by_a_shorter_one(world):
    proxy = {"x509userproxy": "/home/alice/x509up"}
    world.put("1.0", IDLE, since=10 * MINUTE, x509UserProxyExpiration=NOW + 8 * DAY, **proxy)
    assert "I cannot see if it has been replaced since" in world.bot.ask("proxy").text
    world.put("2.0", IDLE, since=MINUTE, x509UserProxyExpiration=NOW + HOUR, **proxy)
    assert "(in 1 h)" in world.bot.ask("proxy").text
