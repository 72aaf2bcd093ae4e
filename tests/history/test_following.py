"""The follower, against a history that grows, rotates and fails in any order."""

import classad2
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot.pool import follower
from bot.pool.schedds import Schedds
from bot.store.history import scratch_history
from handlers.core.ports.pool import Selection
from handlers.core.settings import Settings
from rules.model.job import Schedd
from rules.text.units import DAY
from tests.alerts.world import Daemons
from tests.kit.bot import FakeClock
from tests.kit.recording import NOW

SCHEDD = Schedd("default", "schedd1")


@pytest.fixture(autouse=True)
def _small_reads(monkeypatch):
    for name, size in (("NEWEST", 5), ("PAGE", 7), ("BACKLOG", 40)):
        monkeypatch.setattr(follower, name, size)


class Site:
    def __init__(self, store):
        self.pool, self.clock, self.store, self.written, self.missed = Daemons(), FakeClock(NOW), store, {}, []
        self.restart()

    def restart(self):
        self.follower = follower.Follower(Schedds(Settings(), self.pool), self.store, self.clock, lambda: ["JobStatus"])

    def write(self, number, waited=0):
        """All within one second, and in no order of their ids."""
        self.clock.now += 1
        for _ in range(number):
            cluster, left_at = 1 + len(self.written) * 37 % 1009, self.clock.now - waited
            self.written[cluster] = left_at
            ad = {"ClusterId": cluster, "ProcId": 0, "JobStatus": 4, "Owner": "alice", "JobFinishedHookDone": left_at}
            spooled = {"StageInStart": left_at} if waited else {}
            self.pool.past.append((self.clock.now, classad2.ClassAd(ad | spooled)))

    def rotate(self, kept):
        self.pool.past = self.pool.past[len(self.pool.past) - kept :] if kept < len(self.pool.past) else self.pool.past

    def follow(self):
        self.missed += self.follower.follow()

    def ask(self):
        self.follower.catch_up([SCHEDD])

    def fail(self):
        self.pool.is_down = True
        self.follow()
        self.pool.is_down = False

    @property
    def unread(self):
        return self.written.keys() - {job.id.cluster for job in self.store.find(SCHEDD, Selection(), [], 0, None)}


@pytest.fixture
def site():
    with scratch_history() as store:
        yield Site(store)


STEPS = st.one_of(
    st.tuples(st.just("write"), st.integers(1, 25), st.sampled_from([0, 0, DAY])),
    st.tuples(st.just("rotate"), st.integers(1, 30)),
    st.tuples(st.sampled_from(["follow", "ask", "fail", "restart"])),
)


@settings(max_examples=25, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEPS, min_size=4, max_size=12))
def test_every_job_is_recorded_or_said_to_be_missed(steps):
    with scratch_history() as store:
        site = Site(store)
        for name, *arguments in [("write", 1), ("follow",), *steps, ("follow",)]:
            getattr(site, name)(*arguments)
        assert not store.positions()[SCHEDD].is_behind
        assert site.missed or not site.unread
        if len(site.written) == len(site.pool.past) < follower.BACKLOG:
            assert not site.missed
        for left_at in (site.written[cluster] for cluster in site.unread):
            assert left_at < NOW or any(each.start <= left_at <= each.end for each in site.missed)


def test_a_first_start_reads_what_is_there_and_says_where_it_gave_up(site):
    for _ in range(6):
        site.write(10)
    site.follow()
    assert len(site.unread) == 60 - follower.BACKLOG
    assert [(each.start, each.end) for each in site.missed] == [(site.clock.now - 7 * DAY, NOW + 3)]


def test_the_schedds_own_limit_on_a_scan_is_not_taken_for_the_end_of_its_history(site):
    site.pool.policy = {"HISTORY_HELPER_MAX_HISTORY": "20"}
    site.pool.advertised = lambda *_: [classad2.ClassAd({"Name": "schedd1", "MyAddress": "limited"})]
    site.write(30)
    site.rotate(20)
    site.follow()
    assert site.missed


def test_records_and_misses_are_dropped_once_they_are_older_than_history(site):
    site.write(50)
    site.follow()
    site.clock.now += 7 * DAY
    site.write(8)
    site.follow()
    assert len(site.unread) == 50
    assert site.store.positions()[SCHEDD].missed == ()
