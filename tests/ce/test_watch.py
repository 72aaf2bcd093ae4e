"""What the staff are told of a CE, and when."""

import pytest

from handlers.ce.feature import CE
from handlers.send.outbox import flush
from tests.ce.recorded_ce import NOT_ROUTED, list_daemons, log_line, pair, record_ce, settings
from tests.kit.bot import FakeClock
from tests.kit.recording import NOW, job

ALL = ("master", "schedd", "router")


@pytest.fixture
def ce(tmp_path):
    return record_ce(tmp_path / "ce")


def minutes_pass(bot, *steps):
    """Looks now, and again after each step. Returns what was sent."""
    before = len(bot.chat.sent)
    for minutes in (0, *steps):
        bot.services.clock.now += 60 * minutes
        for task in CE.tasks:
            task.run(bot.services)
        flush(bot.services)
    return [sent.text for sent in bot.chat.sent[before:]]


def test_a_vanished_daemon_is_told_once_across_a_restart(start_bot, ce, database_url, snapshot):
    options = {"clock": FakeClock(NOW), "staff_channel": "slack:STAFF", "database_url": database_url, **settings()}
    bot = start_bot(ce, **options)
    assert minutes_pass(bot, 10) == []
    list_daemons(ce, "master", "schedd")
    told = minutes_pass(bot, 5, 5)
    bot = start_bot(ce, **options)
    assert minutes_pass(bot, 10) == []
    list_daemons(ce, *ALL)
    assert "\n\n".join([*told, *minutes_pass(bot, 1)]) == snapshot
    list_daemons(ce, "master", "schedd")
    assert len(minutes_pass(bot, 5)) == 1


def test_a_collector_that_restarts_is_no_vanished_daemon(start_bot, ce):
    bot = start_bot(ce, **settings())
    for listed in (ALL, (), ("schedd",), ALL):
        list_daemons(ce, *listed)
        assert minutes_pass(bot, 4) == []


def test_a_collector_that_stays_empty_neither_starts_nor_ends_a_daemons_trouble(start_bot, ce):
    bot = start_bot(ce, **settings())
    list_daemons(ce, "master", "schedd")
    assert len(minutes_pass(bot, 5)) == 1
    list_daemons(ce)
    [told] = minutes_pass(bot, 10, 10)
    assert "so I cannot tell whether the CE works" in told


def test_a_router_that_is_listed_but_long_dead_has_vanished(start_bot, ce):
    (ce / "router/config.yaml").unlink()
    [told] = minutes_pass(start_bot(ce, **settings()), 5)
    assert "job router of the CE is listed, but does not answer" in told


@pytest.mark.parametrize("channel", ["slack:STAFF", None])
def test_a_failing_route_is_told_with_the_log_only_in_private(start_bot, ce, tmp_path, channel):
    log = tmp_path / "JobRouterLog"
    failure = "JobRouter failure (src=7.0,route=Cms): failed to submit job"
    log.write_text(log_line(failure, 10))
    bot = start_bot(ce, staff_channel=channel, **settings(tmp_path))
    assert minutes_pass(bot, 1) == []
    log.write_text(log_line(failure, 10) + log_line(failure))
    [told] = minutes_pass(bot, 1, 1)
    assert told.startswith("Route Cms of the CE fails")
    assert ("src=7.0" in told) == (channel is None)
    log.write_text(log.read_text() + log_line("JobRouter: Checking for candidate jobs.", -1000))
    [over] = minutes_pass(bot, 1)
    assert "no more failures on route Cms" in over


def test_a_log_that_becomes_unreadable_is_no_all_clear(start_bot, ce, tmp_path):
    log = tmp_path / "JobRouterLog"
    log.write_text(2 * log_line("JobRouter failure (src=7.0,route=Cms): failed to submit job"))
    bot = start_bot(ce, **settings(tmp_path))
    assert len(minutes_pass(bot, 1)) == 1
    log.unlink()
    assert minutes_pass(bot, 1) == []


REFUSED = {"HoldReason": "submission command failed (exit code = 1)", "EnteredCurrentStatus": NOW}


@pytest.mark.parametrize("queue", [[job("7.0", 1, VO="atlas", Managed="Schedd")], pair("1.0", "2.0", 5, **REFUSED)])
def test_a_failing_route_shows_in_the_queue_without_any_log(start_bot, tmp_path, queue):
    [told] = minutes_pass(start_bot(record_ce(tmp_path / "ce", queue), **settings()), 1, 1)
    assert told.startswith("Route Atlas of the CE fails")


def test_a_full_route_is_told_once_it_holds_jobs(start_bot, ce):
    running = [*pair("1.0", "11.0", 2), *pair("2.0", "12.0", 2)]
    waiting = job("3.0", 1, VO="atlas")
    held = job("3.0", 5, VO="atlas", HoldReason=NOT_ROUTED, HoldReasonCode=26)
    bot = start_bot(record_ce(ce, [*running, waiting]), **settings())
    assert minutes_pass(bot, 5) == []
    record_ce(ce, [*running, held])
    [told] = minutes_pass(bot, 5, 5)
    assert "Route Atlas" in told and "is full, and jobs are being held" in told and "MaxJobs" in told
    record_ce(ce, running)
    [ended] = minutes_pass(bot, 5)
    assert "no longer held for the full route Atlas" in ended
