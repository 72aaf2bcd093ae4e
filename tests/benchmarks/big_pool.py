"""A real pool with a large queue and many slots. It has no negotiator, so only the benchmark changes it."""

import subprocess
import sys
from contextlib import contextmanager

from tests.benchmarks.untidy_queue import HOLD_POLICY
from tests.kit.bot import ROOT
from tests.lab.pool import Lab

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
MAX_HISTORY_LOG = 4000000000
MAX_JOBS_RUNNING = 1000000
MAX_JOBS_PER_OWNER = 1000000
MAX_JOBS_PER_SUBMISSION = 1000000
SYSTEM_PERIODIC_REMOVE = (JobUniverse == 5 && JobStatus == 2 && time() - EnteredCurrentStatus > 86400*2) \\
    || JobRunCount > 10 || (JobStatus == 5 && time() - EnteredCurrentStatus > 86400*7) || DiskUsage > 40000000 \\
    || (JobStatus == 1 && time() - EnteredCurrentStatus > 86400*30)
"""


@contextmanager
def big_pool(queue, slots):
    """The jobs are all on one of its two schedds."""
    with Lab(f"{CONFIG}SYSTEM_PERIODIC_HOLD = {HOLD_POLICY}") as lab:
        queue.load(lab)
        subprocess.run([sys.executable, "-m", "tests.benchmarks.slots", str(slots)], env=lab.env, cwd=ROOT, check=True)
        yield lab
