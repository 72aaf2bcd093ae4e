"""Many scattered jobs, on a real schedd. tests/benchmarks/bench_changes.py measures what that costs it."""

import re

import classad2
from hypothesis import given
from hypothesis import strategies as st

from bot.pool import constraints
from handlers.core.ports.pool import Selection
from rules.model.job import Account, JobId, Schedd
from tests.lab.pool import SCHEDD1

POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR SCHEDD
SCHEDD_AUDIT_LOG = $(LOG)/AuditLog
MAX_SCHEDD_AUDIT_LOG = 1000000000
PERIODIC_EXPR_INTERVAL = 300
"""
JOBS = 9000


def test_scattered_jobs_are_changed_by_id_and_so_are_they_by_the_printed_commands(lab, start_bot):
    cluster = lab.submit("log =\nrequest_memory = 100 + $(Process) % 3", count=JOBS).partition(".")[0]

    def hold_every_other():
        lab.run("condor_hold", "-name", SCHEDD1, "-constraint", "ProcId % 2 == 0", user="alice")

    def states():
        return lab.run("condor_q", "-name", SCHEDD1, cluster, "-af", "JobStatus", "RequestMemory > 200").splitlines()

    hold_every_other()
    bot = start_bot(lab)
    preview = bot.ask(f"set {cluster} memory 512 and release held only")
    audit = lab.folder / "log/AuditLog"
    before = audit.stat().st_size
    assert f"Done. {JOBS // 2:,} jobs" in bot.press(preview.button("Confirm")).text
    assert states() == ["1 true", "1 false"] * (JOBS // 2)
    assert set(re.findall(r"Release (jobs|by constraint)", audit.read_text()[before:])) == {"jobs"}

    lab.run("condor_qedit", "-name", SCHEDD1, cluster, "RequestMemory", "100")
    hold_every_other()
    [script] = [part.content.decode() for part in preview.all[0].message.all_parts if part.kind == "file"]
    assert "-constraint" not in script
    lab.run("sh", "-e", input=script, user="alice")
    assert states() == ["1 true", "1 false"] * (JOBS // 2)


IDS = st.sets(st.builds(JobId, st.integers(1, 6), st.integers(0, 9)), min_size=1)


@given(IDS, st.sets(st.integers(1, 6), max_size=2), st.sampled_from([1, 2, 5, 100]))
def test_a_constraint_selects_its_jobs_and_no_others_while_it_has_room(ids, clusters, room):
    constraint = classad2.ExprTree(constraints.among(list(ids), list(clusters), room))
    every = [JobId(cluster, proc) for cluster in range(8) for proc in range(11)]
    wanted = {job for job in every if job in ids or job.cluster in clusters}
    selected = {job for job in every if constraint.eval(classad2.ClassAd({"ClusterId": job[0], "ProcId": job[1]}))}
    assert selected == wanted if room == 100 else selected >= wanted


def test_a_constraint_is_short_whatever_is_selected():
    many = range(0, 100_000, 2)
    selection = Selection(
        ids=[JobId(number % 999, number) for number in many],
        clusters=[10**6 + number for number in many],
        accounts=[Account("default", f"user{number}") for number in many],
        where={"DAGManJobId": list(many)},
    )
    assert len(constraints.constraint_for(selection, Schedd("default", "schedd1"))) < 25_000
