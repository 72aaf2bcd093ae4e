"""Routes, logs and batch ids as text."""

import pytest

from handlers.lookup.routed import without_copies
from rules.bindings.route_matching import fits, read_routes
from rules.ce.batch import batch_job
from rules.ce.router_logs import grid_record, read_router_log, routings
from rules.ce.routes import Router, Use
from rules.model.job import Ad, Job, JobId, Schedd
from tests.kit.recording import CAPTURES

ENTRIES = {
    "JOB_ROUTER_DEFAULTS": "[ MaxJobs = 500; MaxIdleJobs = 20; Requirements = true; ]",
    "JOB_ROUTER_ENTRIES": """
        /* [ Name = "Retired"; ] */
        [ Name = "Big [new]"; GridResource = "batch pbs"; MaxJobs = 2 * 40; Requirements = target.Cores > 8; ]
        [ GridResource = "batch lsf"; set_Queues = {"a", "b"}[0]; ]""",
}


def made(cluster, owner="alice", schedd="one", **values):
    return Job(Schedd("pool", schedd), JobId(cluster, 0), Ad({"Owner": owner, **values}))


def test_entries_take_the_defaults_and_keep_their_order():
    routes, complete = read_routes(ENTRIES, "$CondorVersion: 8.8.15 $")
    assert complete
    assert [(route.name, route.max_jobs, route.max_idle) for route in routes] == [
        ("Big [new]", 80, 20),
        ("batch lsf", 500, 20),
    ]
    found = fits(Router("r", made(1).schedd, "running", routes), [made(1, Cores=16), made(2)])
    assert [fit.routes for fit in found.values()] == [("Big [new]", "batch lsf"), ("batch lsf",)]


@pytest.mark.parametrize(
    ("version", "more"), [("25.0.1", {}), ("23.9.6", {"JOB_ROUTER_USE_DEPRECATED_ROUTER_ENTRIES": "False"})]
)
def test_entries_are_ignored_where_the_router_ignores_them(version, more):
    assert read_routes(ENTRIES | more, version) == ((), True)


def test_a_broken_entry_makes_the_list_incomplete():
    routes, complete = read_routes({"JOB_ROUTER_ENTRIES": '[ Name = "A" ] [ Name = = ] [ Name = "C"'}, "9.0.1")
    assert ([route.name for route in routes], complete) == (["A"], False)


def test_named_routes_in_either_syntax():
    config = {
        "JOB_ROUTER_ROUTE_NAMES": "new, Absent old mapped",
        "JOB_ROUTER_DEFAULT_MAX_JOBS_PER_ROUTE": "10000",
        "JOB_ROUTER_ROUTE_NEW": "  requirements Cores > 8 && \\\n Cores < 99\n SET Requirements false\n maxidlejobs=-1",
        "JOB_ROUTER_ROUTE_OLD": "/* the old way */ [ MaxJobs = 3; Requirements = TARGET.Cores == 1 ]",
        "JOB_ROUTER_ROUTE_MAPPED": 'REQUIREMENTS userMap("Groups", Owner) == "hep" && Cores < 4',
        "JOB_ROUTER_ROUTE_UNLISTED": "REQUIREMENTS true",
    }
    routes, _ = read_routes(config, "23.0.4")
    assert [(route.name, route.max_jobs, route.max_idle) for route in routes[:2]] == [
        ("new", 10000, -1),
        ("old", 3, 50),
    ]
    found = fits(Router("r", made(1).schedd, "running", routes), [made(cores, Cores=cores) for cores in (16, 1, 200)])
    assert [(fit.routes, fit.undecided) for fit in found.values()] == [
        (("new",), ()),
        (("old",), ("mapped",)),
        ((), ()),
    ]
    assert found[JobId(200, 0)].misses["new"] == "Cores < 99"


def test_a_real_log_gives_its_table_and_its_failure():
    log = read_router_log((CAPTURES / "router-submit-fails/JobRouterLog").read_text())
    [failure] = log.failures
    assert (str(failure.job), failure.route) == ("33.0", "Local_Condor")
    assert "SetEffectiveOwner" in failure.lines
    full = read_router_log((CAPTURES / "router-route-full/JobRouterLog").read_text())
    assert full.table[full.row_of("Local_Condor")] == Use(1, 0)
    assert not full.row_of("Local")


def test_route_names_with_spaces_and_brackets():
    rows = "Slurm (big) entries:001  9/ 9  0/ 5 none\nSlurm   entries:002  1/ 9  0/ 5 none\n"
    failure = "1798198180 JobRouter failure (src=3.0,route=Slurm (big)): failed to submit job\n"
    log = read_router_log(f"1798198180 JobRouter: routing table is:\n{rows}{failure}")
    assert [log.table[log.row_of(name)].jobs for name in ("Slurm", "Slurm (big)")] == [1, 9]
    assert log.attempts == {"Slurm (big)": 1}


@pytest.mark.parametrize(
    "stamp", ["12/25/26 11:29:40", "12/25/26 11:29:40.123 (D_ALWAYS)", "2026-12-25T11:29:40", "1798198180"]
)
def test_time_stamps_in_each_format(stamp):
    table = f"{stamp} JobRouter: routing table is:\nSlurm   7/  100   2/  50 0.03 jobs/sec   18  0  18\n"
    log = read_router_log(f"cut line\n{table}{stamp} JobRouter failure (src=3.10,route=Slurm): failed to submit job\n")
    assert (log.attempts, log.throttled, log.failures[0].job) == ({"Slurm": 1}, {"Slurm"}, (3, 10))


def test_log_searches_mind_the_whole_id():
    text = "JobRouter (src=8.10,dest=18.1,route=A): claimed job\nJobRouter (src=8.1,dest=20.0,route=B): claimed job\n"
    assert [routing.route for routing in routings(text, JobId(8, 1))] == ["B"]
    grid = '[1] Updating classad values for 18.1:\n[1]    GridJobId = "batch sge x sge/20261225101500/42"\n'
    assert grid_record(grid, JobId(18, 1)).batch.id == "42"
    assert grid_record(grid, JobId(8, 1)).batch is None


@pytest.mark.parametrize(
    ("grid_job_id", "queued", "gone"),
    [
        ("batch slurm ce_9619_ce#5.0#17 slurm/20261225/4821", "squeue -j 4821", "sacct -j 4821"),
        ("batch slurm x slurm/20261225/4821@hpc", "squeue -j 4821 -M hpc", "sacct -j 4821 -M hpc"),
        (
            "batch pbs x pbs/20261225/77.head.example.org",
            "qstat -f 77.head.example.org",
            "tracejob 77.head.example.org",
        ),
        ("lsf/20261225/9; rm -rf ~", "bjobs -l 9", "bhist -l 9"),
        ("batch sge x sge/20261225101500/42", "qstat -j 42", "qacct -j 42"),
    ],
)
def test_batch_ids(grid_job_id, queued, gone):
    batch = batch_job(grid_job_id)
    assert (batch.command(queued=True), batch.command(queued=False)) == (queued, gone)


def test_only_a_copy_whose_source_is_there_is_dropped():
    source, copy = made(1, RoutedToJobId="5.0"), made(5, schedd="two", RoutedFromJobId="1.0")
    others = [made(5), made(6, RoutedFromJobId="2.0"), made(5, "bob", "three", RoutedFromJobId="1.0")]
    assert without_copies([source, copy, *others]) == [source, *others]
