"""What pings, what leaves first, and what the staff hear when the bot cannot see."""

import pytest

from handlers.alerts.sweep import sweep
from handlers.core.ports.chat import ChatError, NoDirectChannel
from handlers.core.settings import Settings
from handlers.send import outbox
from rules.text.documents import BadDocument, validated
from rules.text.units import DAY, HOUR, MINUTE
from tests.alerts.world import OUT_OF_MEMORY

IDLE, RUNNING, HELD = 1, 2, 5
BY_SITE = {"HoldReasonCode": 26, "HoldReasonSubCode": 0, "LastJobStatus": RUNNING}
POLICY = "MemoryUsage > RequestMemory || DiskUsage > 1000"


@pytest.mark.parametrize("is_resolved", [False, True])
@pytest.mark.parametrize(
    "reasons",
    [
        ("Job exceeded its memory request", "Job exceeded the disk limit"),
        ("No project name given", "Your allocation has run out"),
        (f"The system macro SYSTEM_PERIODIC_HOLD expression '{POLICY}' evaluated to TRUE",) * 2,
    ],
)
def test_a_new_cause_pings_though_its_code_is_the_same(world, reasons, is_resolved):
    world.pool.policy = {"SYSTEM_PERIODIC_HOLD": POLICY}
    world.put("1.0", HELD, HoldReason=reasons[0], MemoryUsage=200, RequestMemory=100, DiskUsage=1, **BY_SITE)
    [first] = world.sweep()
    if is_resolved:
        world.end("1.0")
        world.sweep(5 * MINUTE)
    world.put("2.0", HELD, HoldReason=reasons[1], MemoryUsage=1, RequestMemory=100, DiskUsage=2000, **BY_SITE)
    [second] = world.sweep(5 * MINUTE)
    assert "2.0" in second.text and "2.0" not in first.text
    assert ("Resolved" in first.text) == is_resolved


def test_other_jobs_do_not_overwrite_a_message_that_is_resolved(world):
    world.put("1.0", HELD, **OUT_OF_MEMORY)
    [first] = world.sweep()
    world.end("1.0")
    world.sweep(5 * MINUTE)
    world.put("2.0", HELD, **OUT_OF_MEMORY)
    assert len(world.sweep(5 * MINUTE)) == 1 and "Resolved" in first.text


def crowd(world, size):
    world.restart(accounts={f"slack:u{number:03}": f"u{number:03}" for number in range(size)})
    for number in range(size):
        world.put(f"{number + 1}.0", HELD, f"u{number:03}", **OUT_OF_MEMORY)


def test_last_warnings_overtake_a_backlog_and_say_the_time_left_when_they_leave(world):
    crowd(world, 80)
    world.chat.error = ChatError("slow down", retry_after=20 * MINUTE)
    world.sweep()
    for owner, left in (("u070", 50), ("u075", 40), ("u060", 200)):
        world.put(f"{left}0.0", RUNNING, owner, since=2 * DAY - left * MINUTE)
    world.sweep(5 * MINUTE)
    assert [to for _, to in world.services.store.outbox.due(world.clock.now + HOUR)][:3] == [
        *("slack:u075", "slack:u070", "slack:u060")
    ]
    world.chat.error, world.clock.now = None, world.clock.now + 15 * MINUTE
    outbox.flush(world.services)
    said = {sent.channel: sent.text for sent in world.chat.sent}
    assert len(said) == len(world.chat.sent) == 80
    assert "(in 20 min)" in said["slack:u075-dm"]


def test_a_limit_on_updates_holds_back_no_warning(world, monkeypatch):
    def refuse(*_):
        raise ChatError("slow down", retry_after=HOUR)

    world.put("1.0", HELD, **OUT_OF_MEMORY)
    world.sweep()
    world.end("1.0")
    monkeypatch.setattr(world.chat, "update", refuse)
    world.sweep(MINUTE)
    world.put("2.0", RUNNING, since=2 * DAY - HOUR)
    assert len(world.sweep(MINUTE)) == 1


def test_a_dm_that_cannot_be_opened_is_posted_to_the_person(world, monkeypatch):
    def refuse(person):
        raise NoDirectChannel("too many", retry_after=60)

    monkeypatch.setattr(world.chat, "direct_channel", refuse)
    world.put("1.0", HELD, **OUT_OF_MEMORY)
    assert [sent.channel for sent in world.sweep()] == ["slack:alice"]


def test_more_holds_than_one_call_brings_are_all_told_without_asking_about_each(world, monkeypatch):
    monkeypatch.setattr("bot.pool.tasks.sweeping._MOST_AT_ONCE", 3)
    monkeypatch.setattr("handlers.alerts.sweep._UNHURRIED", [-1] * 3)
    crowd(world, 30)
    sent = world.sweep()
    assert len({each.channel for each in sent}) == 30 and all(each.button("Raise to") for each in sent)
    assert all("JobStatus == 1 ?" in constraint for constraint, _ in world.pool.scans)


@pytest.mark.parametrize("channel", [None, "slack:staff"])
def test_the_staff_hear_once_of_a_schedd_that_cannot_be_swept_and_again_when_it_is_back(world, channel):
    world.restart(staff_channel=channel)
    world.sweep()
    world.pool.is_down = True
    assert [len(world.sweep(5 * MINUTE)) for _ in range(3)] == [0, 0, 1]
    assert "I cannot read schedd1" in world.chat.sent[0].text and "could not be reached" in world.chat.sent[0].text
    assert world.chat.sent[0].channel == (channel or "slack:sam-dm")
    world.restart()
    assert not world.sweep(5 * MINUTE) and sweep(world.services) == "no schedd can be swept"
    world.pool.is_down = False
    [back] = world.sweep(5 * MINUTE)
    assert "schedd1 can be read again, after 20 min" in back.text
    assert not world.sweep(5 * MINUTE)


def test_the_staff_hear_of_a_pool_that_was_never_seen(world):
    world.pool.is_listed = False
    [told] = [sent for _ in range(5) for sent in world.sweep(5 * MINUTE)]
    assert "pool default has a collector that lists no schedd" in told.text


def test_the_outbox_says_when_nothing_can_be_sent(world):
    world.put("1.0", HELD, **OUT_OF_MEMORY)
    world.chat.error = ChatError("invalid_auth")
    world.sweep()
    assert outbox.flush(world.services) is None
    for _ in range(2):
        world.sweep(MINUTE)
    assert outbox.flush(world.services) == "no message can be sent"
    world.chat.error, world.clock.now = None, world.clock.now + MINUTE
    assert outbox.flush(world.services) is None


@pytest.mark.parametrize("leads", [[6, 1], ["48", "12h"], 0.5])
def test_a_lead_without_a_unit_is_refused(leads):
    with pytest.raises(BadDocument, match="has no unit"):
        validated(Settings, {"alerts": {"running": leads}}, "condorbot.yaml")
