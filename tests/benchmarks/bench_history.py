"""What following history costs: python -m tests.benchmarks.bench_history FINISHED QUEUED SECONDS

The schedd starts with FINISHED jobs in its history and QUEUED in its queue. Then, for SECONDS, jobs finish at the rate
of a million a day. They are copies of real records, written into the real schedd's history file.
"""

import random
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path

from rules.text.units import DAY
from tests.benchmarks.big_pool import CONFIG
from tests.benchmarks.peers import Peers, cpu_seconds
from tests.chat.harness import Served
from tests.kit.recording import Expr, capture
from tests.lab.history import append, ended
from tests.lab.pool import Lab

PER_SECOND = 1_000_000 / DAY
BASE = capture("lpc-remove-memory/history.ad", RemoveReason=None, ExitSignal=None, ExitReason=None, ExitBySignal=False)
REMOVAL = "LPC job removed by SYSTEM_PERIODIC_REMOVE due to job exceeding requested memory."


def submissions(chance):
    """Of ten jobs, seven are in a cluster of 100, two are DAG nodes and one is Snakemake's, with a name of its own."""
    clusters = count(1_000_000)
    for round_ in count():
        owner = "alice" if round_ % 4 == 0 else f"user{chance.randrange(500)}"
        folder = f"/uscms_data/d3/{owner}/analysis/round{round_}"
        shared = {"Owner": owner, "User": f"{owner}@lab.test", "Iwd": folder, "Cmd": f"{folder}/run.sh"}
        for cluster in islice(clusters, 7):
            own = {"JobBatchName": f"skim_{cluster}", "TotalSubmitProcs": 100}
            yield from (((cluster, proc), shared | own) for proc in range(100))
        for node, cluster in enumerate(islice(clusters, 200)):
            dag = {"JobBatchName": f"fit.dag+{round_}", "DAGManJobId": round_, "DAGNodeName": f"fit{node}"}
            yield (cluster, 0), shared | dag
        for step, cluster in enumerate(islice(clusters, 100)):
            arguments = f"-m snakemake --target-jobs plot:n={step} --wait-for-files .snakemake/tmp.r{round_}"
            yield (cluster, 0), shared | {"JobBatchName": f"plot-{step}", "Args": arguments}


def finished(job_id, own, at, chance):
    """One in ten fails, and one in twenty is removed."""
    ran, luck, memory = chance.randrange(600, 20_000), chance.random(), chance.randrange(300_000, 2_000_000)
    removed = luck < 0.05
    name = "{}_{}".format(*job_id)
    return {
        **ended(job_id, at, ran),
        **own,
        **({"JobStatus": 3, "RemoveReason": REMOVAL} if removed else {"JobStatus": 4, "ExitCode": int(luck > 0.9)}),
        "QDate": int(at - ran - 3000),
        "RequestMemory": 200 if removed else 2100,
        "MemoryProvisioned": 2176,
        "ResidentSetSize_RAW": memory,
        "ResidentSetSize": memory // 25_000 * 25_000 + 25_000,
        "DiskUsage_RAW": chance.randrange(10**6),
        "RemoteWallClockTime": float(ran),
        "RemoteUserCpu": Expr(f"{int(ran * 0.9)}.0"),
        "LastRemoteHost": f"slot1_{chance.randrange(64)}@cmswn{chance.randrange(3000)}.example.org",
        "Out": f"logs/job_{name}.stdout",
        "Err": f"logs/job_{name}.stderr",
        "UserLog": f"{own['Iwd']}/logs/job_{job_id[0]}.log",
    }


def first_start(peers, jobs):
    start, most = time.monotonic(), peers.wait_for_history(jobs)
    seconds, cpu = time.monotonic() - start, cpu_seconds(peers.bot.process.pid)
    print(f"First start: {jobs:,} records in {seconds:.0f} s, with {cpu:.0f} s of CPU and at most {most} MB")
    rows, size = peers.stored()
    print(
        f"Database: {size / rows:.0f} bytes a job, so {7e6 * size / rows / 1e9:.1f} GB for a million a day over 7 days"
    )


def following(peers, source, seconds, chance):
    processes = {"condorbot, with all its duties": peers.bot.process.pid, "the schedd": peers.lab.pid_of("schedd")}
    before, cpu, start = peers.stored()[0], {pid: cpu_seconds(pid) for pid in processes.values()}, time.time()
    written = 0
    while (elapsed := time.time() - start) < seconds:
        due = [finished(*each, time.time(), chance) for each in islice(source, int(elapsed * PER_SECOND) - written)]
        append(peers.lab, BASE, due)
        written += len(due)
        time.sleep(1)
    for name, pid in processes.items():
        print(f"A million jobs a day: {name} used {(cpu_seconds(pid) - cpu[pid]) / elapsed:.3f} of a core")
    peers.bot.wait_until(lambda: peers.stored()[0] == before + written, f"all {written:,} to be recorded")


def main(jobs, queued, seconds):
    chance, now = random.Random(1), time.time()
    source = submissions(chance)

    def past():
        for index, each in enumerate(islice(source, jobs)):
            yield finished(*each, now - 7200 - (jobs - index) / PER_SECOND, chance)

    with Lab(CONFIG) as lab, tempfile.TemporaryDirectory() as folder:
        lab.submit("requirements = false\nlog =\ntransfer_executable = false", user="bob", count=queued)
        append(lab, BASE, past())
        with Served("slack-socket", lab, Path(folder), workers=None, deadlines=None) as bot:
            peers = Peers(lab, bot)
            first_start(peers, jobs)
            following(peers, source, seconds, chance)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
