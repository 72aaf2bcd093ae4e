"""Of many jobs only a few are forecast, and the first to be hit must be among them."""

from bot.pool.constraints import newly_limited
from handlers.core.ports.pool import Selection
from rules.bindings.ads import is_true, to_classad
from rules.model.job import Ad, Job, JobId, Schedd
from rules.policy.deadlines import has_own_limit
from rules.policy.foremost import kinds_of, to_read

SCHEDD = Schedd("default", "schedd1")


def running(cluster, since, expressions=(), **values):
    ad = Ad({"ClusterId": cluster, "JobStatus": 2, "EnteredCurrentStatus": since, **values}, dict(expressions))
    return Job(SCHEDD, JobId(cluster, 0), ad, partial=True)


def picked(jobs, *names):
    kinds = kinds_of(jobs)
    return [job.id.cluster for job in to_read(kinds, [set(names)] * len(kinds))]


def test_the_oldest_stands_for_all_under_one_limit_and_a_limit_of_its_own_makes_a_kind():
    jobs = [running(cluster, 5000 - cluster) for cluster in range(1, 100)]
    assert picked([*jobs, running(100, 9000, TimerRemove=9100)], "jobstatus") == [99, 100]


def test_one_that_is_still_fetching_its_input_does_not_hide_those_that_execute():
    jobs = [running(1, 100), *(running(each, 200, JobCurrentStartExecutingDate=900 - each) for each in (2, 3))]
    assert picked(jobs, "jobcurrentstartexecutingdate") == [1, 3]


def test_however_many_kinds_there_are_the_jobs_to_read_are_bounded():
    jobs = [running(cluster, cluster, TimerRemove=cluster % 50) for cluster in range(1, 5000)]
    assert picked(jobs, "remoteusercpu") == list(range(1, 2001))


def test_a_schedd_finds_the_same_limits_even_among_very_many_limited_clusters():
    limits = [{}, {"PeriodicRemove": "false"}, {"PeriodicVacate": "false"}, {"PeriodicVacate": "Unknown > 3"}]
    for limited in ([], [2, 4], range(2, 1000, 2)):
        constraint = newly_limited(limited, Selection(clusters=range(1, 1000, 2)))
        for job in (
            running(cluster, 0, each) for cluster in range(1, 1000, 14) for each in [*limits, {"TimerRemove": "5"}]
        ):
            assert is_true(constraint, to_classad(job.ad)) == has_own_limit(job)
