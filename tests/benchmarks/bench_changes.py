"""Edits and releases scattered held jobs in a large queue, through the bot and with HTCondor's own tools.

python -m tests.benchmarks.bench_changes [JOBS [ROUNDS]]

A fifth of the jobs are alice's cluster, and three in five of those are held.
"""

import os
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from bot.store.database import Database
from bot.wiring import open_services
from handlers.core.settings import Settings
from tests.kit.bot import Bot
from tests.lab.pool import SCHEDD1, Lab

# With no machines, released jobs stay idle. The jobs have no event log, which would slow both sides alike.
POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR SCHEDD
SCHEDD_INTERVAL = 3000
SCHEDD_MIN_INTERVAL = 3000
PERIODIC_EXPR_INTERVAL = 86400
CLASSAD_LIFETIME = 86400
MAX_JOBS_PER_OWNER = 1000000
MAX_JOBS_PER_SUBMISSION = 1000000
SYSTEM_PERIODIC_REMOVE = JobStatus == 5 && time() - EnteredCurrentStatus > 7 * 86400 \\
    || ResidentSetSize > RequestMemory * 1000
"""
SETTINGS = {"accounts": {"slack:alice": "alice"}, "deadlines": {"lookup": 300, "listing": 300, "change": 300}}


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def schedd_cpu(lab):
    """Seconds of its main thread, and of the children that it forks for queries."""
    fields = Path(f"/proc/{lab.pid_of('schedd')}/stat").read_text().rpartition(")")[2].split()
    own, system, children, their_system = (int(each) / os.sysconf("SC_CLK_TCK") for each in fields[11:15])
    return own + system, children + their_system


def measured(lab, work, *arguments):
    """Its time, the schedd's CPU time, and its result."""
    before = schedd_cpu(lab)
    seconds, result = timed(work, *arguments)
    return [seconds, *(after - start for after, start in zip(schedd_cpu(lab), before, strict=True))], result


def compare(lab, bot, jobs, rounds):
    lab.submit("log =", count=jobs * 4 // 5, user="bob")
    cluster = lab.submit("log =", count=jobs // 5).partition(".")[0]
    scattered = f"ClusterId == {cluster} && ProcId % 5 < 3"

    def condor(tool, *arguments):
        return lab.run(f"condor_{tool}", "-name", SCHEDD1, *arguments, user="alice")

    def natively(memory):
        condor("qedit", "-constraint", f"ClusterId == {cluster} && JobStatus == 5", "RequestMemory", str(memory))
        condor("release", cluster)

    def check_and_hold(memory):
        assert set(condor("q", "-constraint", scattered, "-af", "JobStatus", "RequestMemory").splitlines()) == {
            f"1 {memory}"
        }
        condor("hold", "-constraint", scattered)
        condor("q", f"{cluster}.0")  # waits until the schedd has finished with the hold

    def through_the_bot(memory):
        previewing, preview = measured(lab, bot.ask, f"set {cluster} memory {memory} and release held only")
        return previewing, measured(lab, bot.press, preview.button("Confirm"))[0]

    check_and_hold(64)
    bot.ask(f"set {cluster}.0 memory 100")  # starts the workers
    for memory in range(1000, 1000 + 2 * rounds, 2):
        native, _ = measured(lab, natively, memory)
        check_and_hold(memory)
        yield native, *through_the_bot(memory + 1)
        check_and_hold(memory + 1)
    with ThreadPoolExecutor(1) as thread:
        change, waits = thread.submit(through_the_bot, 999), []
        while not change.done():
            waits.append(timed(condor, "q", f"{cluster}.0")[0])
    print(f"Meanwhile condor_q answered {len(waits)} times, in {max(waits):.2f} s at most")


def main(jobs=100_000, rounds=3):
    with (
        Lab(POOL_CONFIG) as lab,
        closing(Database(f"sqlite:///{lab.folder}/bot.db")) as database,
        open_services(Settings.model_validate(SETTINGS), database, environment=lab.bot_env) as services,
    ):
        figures = list(compare(lab, Bot(services), jobs, rounds))
    print(f"{jobs * 3 // 25:,} of {jobs:,} jobs, medians of {rounds} interleaved rounds")
    print(f"{'':30} {'time':>8} {'schedd':>8} {'its forks':>10}")
    for what, own in zip(
        ("condor_qedit + condor_release", "preview", "Confirm"), zip(*figures, strict=True), strict=True
    ):
        print(f"{what:30}", *(f"{statistics.median(column):7.2f} s" for column in zip(*own, strict=True)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
