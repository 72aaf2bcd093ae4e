"""How time and memory grow with each kind of input: python -m tests.benchmarks.growth [KIND…]

Each job has a hold reason of its own, which no rule knows. Four times the input should cost about four times as much.
"""

import pickle
import random
import resource
import string
import subprocess
import sys
import time

from rules.engine.grouping import group_holds
from rules.engine.rulebook import load_rulebook
from rules.model.job import JobId
from rules.paste.messages import pasted_job
from rules.paste.ranking import root_cause_first
from rules.paste.report import report_on

MEGABYTES = (0.5, 2, 20)
STAMP = "03/14/26 09:26:53"


def word(number):
    return "".join(random.Random(number).choices(string.ascii_lowercase, k=9))


def reason(number):
    return f"Policy {word(number)} of this site applies to the job, whose sample is {word(-number - 1)}"


KINDS = {
    "event log": lambda n: (
        f"012 ({n}.000.000) 2026-03-14 09:26:53 Job was held.\n\t{reason(n)}\n\tCode 26 Subcode 0\n...\n"
    ),
    "hold table": lambda n: f" {n}.0   ana   3/14 09:26 {reason(n)}\n",
    "dagman.out": lambda n: (
        f"{STAMP} Event: ULOG_JOB_HELD for HTCondor Node n{n} ({n + 1}.0.0)\n{STAMP}   Hold reason: {reason(n)}\n"
    ),
    "tracebacks": lambda n: f'Traceback (most recent call last):\n  File "a.py", line {n}\nKeyError: {word(n)}\n',
    "one traceback": lambda n: f'  File "{word(n)}.py", line {n}, in fit\n    return fit(x)\n',
    "unended errors": lambda n: f"Error in {word(n)}\nERROR: {word(n)}\nusage: a.c:1:1: error: {n}\n",
    "live queue": lambda n: reason(n) + " " * 400,  # 20 MB are 44,000 jobs
}


def measure(kind, megabytes):
    rulebook, piece = load_rulebook(), KINDS[kind]
    report_on(rulebook, piece(1) + piece(2), asked=True)
    pieces = [piece(number) for number in range(int(megabytes * 1024**2 / len(piece(10_000))))]
    start = time.process_time()
    if kind == "live queue":
        jobs = [pasted_job(JobId(1, n), HoldReason=each.strip(), HoldReasonCode=26) for n, each in enumerate(pieces)]
        result = len(group_holds(rulebook, jobs, {}))
    else:
        result = report_on(rulebook, "", ["".join(pieces).encode()], asked=True)
        root_cause_first(rulebook, result.findings)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{kind:15} {megabytes:4} MB {seconds:6.1f} s {peak:5} MB   result {len(pickle.dumps(result)) >> 10:6} kB")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        measure(sys.argv[2], float(sys.argv[3]))
    else:
        for kind in sys.argv[1:] or KINDS:
            for size in MEGABYTES:
                subprocess.run([sys.executable, "-m", __spec__.name, "--one", kind, str(size)], check=True)
