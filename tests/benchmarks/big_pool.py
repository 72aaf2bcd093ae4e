"""A real pool with a large queue and many slots. It has no negotiator, so nothing in it changes."""

import subprocess
import sys
import time
from contextlib import contextmanager

from rules.text.units import DAY
from tests.kit.bot import ROOT
from tests.lab.pool import SCHEDD1, Lab

CLUSTERS = 20
FIRST_CLUSTER = 2
CONFIG = """
DAEMON_LIST = MASTER COLLECTOR STARTD SCHEDD SCHEDD2
SCHEDD_DEBUG = D_COMMAND
MAX_SCHEDD_LOG = 1000000000
SCHEDD_INTERVAL = 300
SCHEDD_MIN_INTERVAL = 5
UPDATE_INTERVAL = 300
POLLING_INTERVAL = 60
PID_SNAPSHOT_INTERVAL = 60
PERIODIC_EXPR_INTERVAL = 86400
CLASSAD_LIFETIME = 86400
MAX_JOBS_PER_OWNER = 1000000
MAX_JOBS_PER_SUBMISSION = 1000000
SYSTEM_PERIODIC_REMOVE = (JobUniverse == 5 && JobStatus == 2 && time() - EnteredCurrentStatus > 86400*2) \\
    || JobRunCount > 10 || (JobStatus == 5 && time() - EnteredCurrentStatus > 86400*7) || DiskUsage > 40000000 \\
    || ResidentSetSize > RequestMemory * 1000 || (JobStatus == 1 && time() - EnteredCurrentStatus > 86400*30)
"""
JOB = """
transfer_executable = false
arguments = $(Process)
log =
request_cpus = 4
request_memory = $INT(megabytes)
request_disk = 10GB
My.MaxRuntime = 86400
requirements = OpSysMajorVer >= 8 && HasSingularity =?= true && Microarch >= "x86_64-v3" && \\
    stringListMember(GLIDEIN_Site, "site0,site1,site2,site3,site4,site5,site6")
"""
_SLOT = "slot1_$(Process)@node$(Cluster).lab.test"
HOLDS = [
    (21, 102, f"Error from {_SLOT}: memory usage exceeded request_memory"),
    (
        13,
        2,
        f"Transfer input files failure at access point localhost while sending files to execution point {_SLOT}. "
        "Details: reading from file /home/data/part$(Process).root: (errno 2) No such file or directory",
    ),
]


def is_held(cluster):
    return cluster % 2 == 0


def owner_of(cluster):
    """bob has a fifth of the jobs, all held."""
    return "bob" if cluster % 10 in (0, 4) else "alice"


@contextmanager
def big_pool(jobs, slots):
    """Half the jobs are held and half idle, all on one schedd. One in a hundred has 10 h left before its removal."""
    with Lab(CONFIG) as lab:
        for cluster in range(FIRST_CLUSTER, FIRST_CLUSTER + CLUSTERS):
            lines = [JOB, f"megabytes = 4096 + {cluster} * 256 + $(Process)"]  # so that no two jobs are alike
            if is_held(cluster):
                code, subcode, reason = HOLDS[cluster // 2 % len(HOLDS)]
                lines += [
                    "hold = true",
                    f'My.HoldReason = "{reason}"',
                    f"My.HoldReasonCode = {code}",
                    f"My.HoldReasonSubCode = {subcode}",
                ]
            lab.submit("\n".join(lines), user=owner_of(cluster), count=jobs // CLUSTERS)
        for constraint, age in (("true", DAY), ("JobStatus == 5 && ProcId % 50 == 0", 7 * DAY - 36_000)):
            since = str(int(time.time() - age))
            lab.run("condor_qedit", "-name", SCHEDD1, "-constraint", constraint, "EnteredCurrentStatus", since)
        subprocess.run([sys.executable, "-m", "tests.benchmarks.slots", str(slots)], env=lab.env, cwd=ROOT, check=True)
        yield lab
