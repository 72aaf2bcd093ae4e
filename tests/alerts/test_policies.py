"""Policies as sites other than the LPC write them."""

import classad2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.expr.alternatives import alternatives, joined
from rules.text.units import DAY, HOUR
from tests.kit.recording import NOW, Expr

IDLE, RUNNING, HELD = 1, 2, 5
STARTED = NOW - 19 * HOUR
RAN_19_HOURS = {"since": 19 * HOUR, "JobCurrentStartDate": STARTED, "ShadowBday": STARTED, "MaxRuntime": 20 * HOUR}
RAN = "time() - JobCurrentStartDate"
BY_STATE = (
    "ifThenElse(JobStatus == 5, time() - EnteredCurrentStatus > 4*86400,"
    " ifThenElse(JobStatus == 1, time() - QDate > 14*86400, NumJobStarts > 4))"
)


def under(world, policy):
    world.pool.policy = {"SYSTEM_PERIODIC_REMOVE": policy}


@pytest.mark.parametrize(
    ("policy", "in_words"),
    [
        (f"ifThenElse(JobStatus == 2, {RAN} > 20*3600, false)", "after 20 h running"),
        (f"JobStatus == 5 ? false : JobStatus == 2 ? {RAN} > 72000 : JobRunCount > 3", "after 20 h running"),
        (f"((JobStatus == 2 && {RAN} > 72000) || MemoryUsage > RequestMemory) ?: false", "after 20 h running"),
        (f"(JobStatus == 2 && {RAN} > 72000) =?= true", "after 20 h running"),
        (
            f"JobStatus == 2 && {RAN} > ifThenElse(Long =?= true, 72*3600, 20*3600)",
            "Long =!= true is removed:\n• after 20",
        ),
        (f"JobStatus == 2 && {RAN} > (MaxWallTime ?: 72000)", "MaxWallTime =?= undefined is removed:\n• after 20 h"),
        ("MY.JobStatus == 2 && CurrentTime > MY.JobCurrentStartDate + MY.MaxRuntime", "limit that its MaxRuntime sets"),
        ("RemoteWallClockTime - (CumulativeSuspensionTime ?: 0) > MaxRuntime", "limit that its MaxRuntime sets"),
        ("RemoteWallClockTime > 72000", "after 20 h running, in all its runs together"),
        (f"{RAN} > 72000", "20 h after its latest start"),
    ],
)
def test_a_limit_of_twenty_hours_is_found_and_put_in_words(world, policy, in_words):
    under(world, policy)
    world.put("1.0", RUNNING, **RAN_19_HOURS)
    said = world.sweep()[0].text
    assert "(in 1 h) if still running" in said and ("raise MaxRuntime" in said) == ("MaxRuntime" in policy)
    assert in_words in world.bot.ask("limits").text


@pytest.mark.parametrize(
    ("policy", "advice"),
    [
        ("ResidentSetSize =!= UNDEFINED && ResidentSetSize_RAW > 3072 * RequestMemory", "request_memory = 2560"),
        ("ifThenElse(isUndefined(MemoryUsage), false, MemoryUsage > 3 * RequestMemory)", "request_memory = 2560"),
        ("DiskUsage < 100 && MemoryUsage > 2040", "a larger request will not help"),
    ],
)
def test_a_limit_on_memory_is_found_behind_its_guards(world, policy, advice):
    under(world, policy)
    used = {"ResidentSetSize": 2000000, "ResidentSetSize_RAW": 1950000, "MemoryUsage": Expr("ResidentSetSize / 1024")}
    world.put("1.0", RUNNING, RequestMemory=680, DiskUsage=10, **used)
    said = world.sweep()[0].text
    assert "93% of the 2,040 MB" in said and advice in said


def test_a_limit_on_the_starts_of_idle_jobs_is_told_during_the_last_run(world):
    under(world, "JobStatus == 1 && NumJobStarts > 5")
    world.put("1.0", RUNNING, NumJobStarts=6)
    assert "6 times of the 6 allowed. The site removes it if it has to start again." in world.sweep()[0].text


def test_a_policy_that_stops_jobs_well_before_the_proxy_expires_is_warned_of_in_time(world):
    under(world, "x509UserProxyExpiration - time() <= 2*86400")
    world.put("1.0", IDLE, x509userproxy="/home/alice/x509up", x509UserProxyExpiration=NOW + 3 * DAY + HOUR)
    assert [hour for hour in range(1, 25) if world.sweep(HOUR)] == [1, 21]


@pytest.mark.parametrize(("status", "days", "cause"), [(HELD, 4, "held-too-long"), (IDLE, 14, "idle-too-long")])
def test_the_branch_that_removed_a_waiting_job_is_named(world, status, days, cause):
    under(world, BY_STATE)
    world.put("1.0", status, since=days * DAY + 1)
    world.end(
        "1.0", 3, RemoveReason=f"The system macro SYSTEM_PERIODIC_REMOVE expression '{BY_STATE}' evaluated to TRUE"
    )
    assert world.bot.ask("why 1.0").causes == [cause]


def test_a_default_with_a_product_is_read_as_an_older_schedd_reads_it(world):
    policy = "JobStatus == 5 && time() - EnteredCurrentStatus > (HoldTime ?: 4 * 86400)"
    policy += " || time() > x509UserProxyExpiration"
    under(world, policy)
    world.put("1.0", HELD, since=HOUR + 1, HoldTime=HOUR)
    world.end("1.0", 3, RemoveReason=f"The system macro SYSTEM_PERIODIC_REMOVE expression '{policy}' evaluated to TRUE")
    assert world.bot.ask("why 1.0").text.startswith("1.0 was removed because it stayed on hold too long")
    assert "when its proxy expires" in world.bot.ask("limits").text


def test_one_jobs_limit_is_not_given_as_that_of_all(world):
    under(world, f"JobStatus == 2 && {RAN} > MaxRuntime")
    world.put("1.0", RUNNING, **RAN_19_HOURS)
    world.put("2.0", RUNNING, **RAN_19_HOURS | {"MaxRuntime": 18 * HOUR})
    said = world.sweep()[0].text
    assert "the first at any moment" in said and "The site allows 18 h for 2.0." in said


SHAPES = (
    *("({}) && ({})", "({}) || ({})", "({}) ? ({}) : {}", "ifThenElse({}, {}, {})", "({}) =?= true", "(({}) ?: false)"),
    *("A > ifThenElse({}, 0, B + 1)", "A >= (({}) ? 1 : 2)", "!({})"),
)
EXPRESSIONS = st.recursive(
    st.sampled_from(["A > 1", "B == 1", "A <= B", "isUndefined(B)", "A > (B ?: 1)", "true", "false"]),
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner, inner),
    max_leaves=9,
)


@given(EXPRESSIONS, st.dictionaries(st.sampled_from("AB"), st.integers(0, 2)))
def test_a_policy_is_true_just_when_one_of_its_ways_is(policy, values):
    def holds(text):
        return classad2.ExprTree(text).eval(classad2.ClassAd(values)) is True

    assert holds(policy) == any(holds(joined(way)) for way in alternatives(policy))
