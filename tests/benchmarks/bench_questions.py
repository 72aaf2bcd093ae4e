"""Times the running bot against condor_q: python -m tests.benchmarks.bench_questions JOBS SLOTS [QUESTIONS]

With QUESTIONS, it also asks that many and follows the memory.
"""

import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.big_pool import CLUSTERS, FIRST_CLUSTER, big_pool, is_held, owner_of
from tests.benchmarks.peers import Peers, compare
from tests.chat.harness import Served
from tests.lab.pool import SCHEDD1

ROUNDS = 10
SLOTS_KEPT_SECONDS = 31
CROWD = 50
HELD, IDLE = "memory|does not exist", "machines"
DEFAULTS = {"workers": None, "deadlines": None, "requests_per_minute": 10**6}


def some_jobs(jobs, *, held):
    """Never the same job twice running, and from all over the queue."""
    chance = random.Random(held)
    clusters = [cluster for cluster in range(FIRST_CLUSTER, FIRST_CLUSTER + CLUSTERS) if is_held(cluster) == held]
    while True:
        for cluster in chance.sample(clusters, len(clusters)):
            yield owner_of(cluster), f"{cluster}.{chance.randrange(jobs // CLUSTERS)}"


def questions(peers, jobs, held, idle):
    def why(source, expected):
        owner, job = next(source)
        return peers.ask(owner, f"why is {job} {'held' if source is held else 'idle'}", expected), peers.condor_q(
            "-better-analyze", job
        )

    def cold():
        time.sleep(SLOTS_KEPT_SECONDS)
        return why(idle, IDLE)

    def all_held():
        return peers.ask("bob", "why are my jobs held", HELD), peers.condor_q("-hold", "bob")

    for _ in range(3):  # starts the workers
        why(held, HELD), why(idle, IDLE)
    compare("Why held", [why(held, HELD) for _ in range(ROUNDS)])
    compare("Why idle, slots not cached", [cold() for _ in range(5)])
    compare("Why idle, slots cached", [why(idle, IDLE) for _ in range(ROUNDS)])
    compare(f"Why are my {jobs // 5:,} jobs held", [all_held() for _ in range(5)])
    print(f"That answer has {len(peers.answer):,} characters.")
    for name, (owner, job), expected in (("held", next(held), HELD), ("idle", next(idle), IDLE)):
        print(f"Requests, why {name}:", peers.requests_during(lambda: peers.ask(owner, f"why {job}", expected)))  # noqa: B023
    print(
        "Requests, why are my jobs held:", peers.requests_during(lambda: peers.ask("bob", "why are my jobs held", HELD))
    )
    print(f"Memory: {peers.megabytes()} MB")


def sweeps(peers):
    def one():
        attributes = [
            "ClusterId",
            "ProcId",
            "Owner",
            "JobStatus",
            "EnteredCurrentStatus",
            "RequestMemory",
            "MemoryUsage",
        ]
        attributes += ["DiskUsage", "JobRunCount", "x509UserProxyExpiration", "HoldReasonCode", "HoldReason"]
        native = peers.condor_q("-allusers", "-af", *attributes)
        peers.next_sweep()  # this one may have shared the schedd with condor_q
        return peers.next_sweep(), native

    compare("Alert sweep", [one() for _ in range(3)])
    print("Requests, sweep:", peers.requests_during(peers.next_sweep))


def crowd(peers, held):
    """All at once, while sweeps run and the other schedd is frozen."""

    def send(asking):
        start = time.perf_counter()
        getattr(peers.bot, asking[0]).command(f"why {asking[1]}")
        return time.perf_counter() - start

    def answered():
        return sum(seen.ephemeral and SCHEDD1 in seen.text for seen in peers.bot.service.seen)

    peers.bot.service.seen.clear()
    with peers.lab.frozen("schedd2"), ThreadPoolExecutor(CROWD) as threads:
        time.sleep(3)  # so that a sweep is under way
        start = time.perf_counter()
        slowest = max(threads.map(send, [next(held) for _ in range(CROWD)]))
        peers.bot.wait_until(lambda: answered() == CROWD, "every answer")
        seconds = time.perf_counter() - start
        print(f"{CROWD} at once: slowest acknowledgement {slowest * 1000:.0f} ms, all answered in {seconds:.1f} s")
    print(f"Memory: {peers.megabytes()} MB")


def endurance(peers, held, idle, count):
    for number in range(1, count + 1):
        (owner, job), expected = (next(held), HELD) if number % 2 else (next(idle), IDLE)
        peers.ask(owner, f"why {job}", expected)
        if number % (count // 10) == 0:
            print(f"Memory after {number:,} questions: {peers.megabytes()} MB", flush=True)


def measure(lab, jobs, count=0):
    held, idle = some_jobs(jobs, held=True), some_jobs(jobs, held=False)
    with tempfile.TemporaryDirectory() as folder, Served("slack-socket", lab, Path(folder), **DEFAULTS) as bot:
        peers = Peers(lab, bot)
        bot.wait_until(
            lambda: peers.metric("condorbot_duty_last_success_timestamp_seconds", task="sweep"), "the first sweep"
        )
        print(f"The first sweep took {peers.metric('condorbot_duty_seconds', duty='sweep'):.1f} s.")
        print("| Work | condorbot | condor_q | Speed |\n|---|---|---|---|")
        questions(peers, jobs, held, idle)
        endurance(peers, held, idle, count)
        bot.restart(alerts={"every": 3})
        sweeps(peers)
        crowd(peers, held)


def main(jobs, slots, count=0):
    with big_pool(jobs, slots) as lab:
        print(f"\n{jobs:,} jobs, {slots:,} slots, HTCondor {lab.run('condor_version').split()[1]}")
        measure(lab, jobs, count)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
