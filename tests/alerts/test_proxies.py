"""Warning of a proxy's expiry without nagging those who have renewed it."""

import pytest

from rules.text.units import DAY, HOUR, MINUTE
from tests.kit.recording import NOW, Expr

IDLE, RUNNING, HELD = 1, 2, 5
PATH = "/home/alice/x509up"
HELD_BY_POLICY = {
    "PeriodicHold": Expr("time() > x509UserProxyExpiration"),
    "HoldReasonCode": 3,
    "HoldReason": "The job attribute PeriodicHold expression 'time() > x509UserProxyExpiration' evaluated to TRUE",
}
FILE_MISSING = {"HoldReasonCode": 13, "HoldReason": f"reading from file {PATH}: (errno 2) No such file or directory"}


def proxy(left):
    return {"x509userproxy": PATH, "x509UserProxyExpiration": NOW + left}


def test_it_warns_a_day_and_four_hours_ahead_and_at_expiry(world):
    world.put("1.0", IDLE, **proxy(25 * HOUR))
    assert [hour for hour in range(1, 40) if world.sweep(HOUR)] == [1, 21, 25]


def test_a_job_that_cannot_outlive_its_proxy_is_no_reason_to_warn(world):
    world.put("1.0", RUNNING, since=38 * HOUR, **proxy(20 * HOUR))
    assert not world.sweep()


def test_another_job_shows_a_renewal_even_after_it_has_gone(world):
    world.put("1.0", IDLE, since=DAY, **proxy(20 * HOUR))
    [sent] = world.sweep()
    world.put("2.0", RUNNING, **proxy(8 * DAY))
    assert not world.sweep(HOUR)
    assert sent.text.startswith("Resolved")
    world.end("2.0")
    assert not world.sweep(DAY)
    assert "Your grid proxy expires" in world.sweep(6 * DAY)[0].text


def test_a_newer_and_shorter_proxy_counts(world):
    world.put("1.0", IDLE, since=DAY, **proxy(7 * DAY))
    world.put("2.0", IDLE, **proxy(12 * HOUR))
    assert "(in 12 h)" in world.sweep()[0].text


@pytest.mark.parametrize(("status", "warned"), [(IDLE, False), (RUNNING, True)])
def test_a_file_written_since_the_ad_took_its_expiry_is_a_renewal(world, status, warned):
    world.put("1.0", status, since=10 * HOUR, **proxy(20 * HOUR))
    world.pool.modified[PATH] = NOW - 5 * HOUR
    assert bool(world.sweep()) is warned


def test_the_button_ends_the_warnings_and_offers_exactly_the_jobs_held_for_it(world):
    world.put("1.0", HELD, since=DAY, **proxy(20 * HOUR), **FILE_MISSING)
    world.put(
        "1.1", HELD, since=DAY, **proxy(20 * HOUR), HoldReasonCode=1, HoldReason="via condor_hold (by user alice)"
    )
    answer = world.bot.press(world.sweep()[0].button("I've renewed it"))
    assert "condor_release -name schedd1 1.0\n" in answer.text and answer.button("Release 1 job")
    assert not world.sweep(DAY)


@pytest.mark.parametrize("may_copy", [False, True])
def test_no_release_is_offered_that_a_policy_would_undo(world, snapshot, may_copy):
    world.restart(actions={"copy_proxy_expiry": may_copy})
    world.put("1.0", HELD, since=2 * HOUR, **proxy(-3 * HOUR), **HELD_BY_POLICY, QDate=NOW - DAY)
    assert "expired" in world.sweep()[0].text
    world.put("2.0", IDLE, **proxy(8 * DAY))
    [sent] = world.sweep(5 * MINUTE)
    assert sent.text == snapshot
    assert not world.sweep(5 * MINUTE)


def test_no_copy_is_offered_once_the_job_that_showed_the_renewal_has_gone(world):
    world.restart(actions={"copy_proxy_expiry": True})
    world.put("1.0", HELD, since=2 * HOUR, **proxy(-3 * HOUR), **HELD_BY_POLICY, QDate=NOW - DAY)
    world.put("2.0", IDLE, **proxy(8 * DAY))
    world.sweep()
    world.end("2.0")
    answer = world.bot.ask("proxy")
    assert "Tell it the new one yourself" in answer.text and "Copy" not in answer.text


def test_a_proxy_named_from_the_jobs_folder_is_the_same_file_for_warnings_and_for_the_copy(world):
    world.restart(actions={"copy_proxy_expiry": True})
    relative = proxy(-3 * HOUR) | {"x509userproxy": "../x509up", "Iwd": "/home/alice/run"}
    world.put("1.0", HELD, since=2 * HOUR, **relative, **HELD_BY_POLICY, QDate=NOW - DAY)
    world.put("2.0", IDLE, **proxy(8 * DAY))
    assert world.bot.ask("proxy").button("Copy the expiry")
