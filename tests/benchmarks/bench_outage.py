"""An outage on a real schedd, told over Slack's protocol and under its rate limits.

python -m tests.benchmarks.bench_outage [PEOPLE [HOLDS [LAST_WARNINGS [SECONDS]]]]

Everyone's jobs have just been held, and some people also have a job that is about to be removed.
"""

import os
import re
import signal
import sys
import tempfile
import time
from pathlib import Path

from rules.text.units import DAY, HOUR
from tests.benchmarks.big_pool import CONFIG
from tests.chat.harness import Served
from tests.chat.slack_api import LIMITS
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1, Lab

CALL = 0.1  # seconds that Slack is assumed to take
HOLD = 'HoldReason "Job exceeded its memory request"', "HoldReasonCode 26", "HoldReasonSubCode 0"


def fill(lab, people, holds, urgent):
    """Writes the queue's log, since no real account stands behind the owners."""
    now, lines = int(time.time()), ["105 "]
    clusters = [(number, holds // people, now) for number in range(people)]
    clusters += [(people - 1 - number, 1, now - 7 * DAY + HOUR) for number in range(urgent)]
    for cluster, (owner, size, since) in enumerate(clusters, 10):
        shared = [f'Owner "u{owner}"', f'User "u{owner}@lab.test"', f"ClusterId {cluster}", "JobUniverse 5", *HOLD]
        shared += ['Cmd "/bin/true"', 'Iwd "/"', f"QDate {since}", "RequestMemory 2048", "Requirements true"]
        lines += [f"101 0{cluster}.-1 Job Machine", *(f"103 0{cluster}.-1 {each}" for each in shared)]
        for proc in range(size):
            own = f"ProcId {proc}", "JobStatus 5", f"EnteredCurrentStatus {since}", f"MemoryUsage {2100 + proc}"
            lines += [f"101 {cluster}.{proc} Job Machine", *(f"103 {cluster}.{proc} {each}" for each in own)]
    with lab.frozen("master"), (lab.folder / "spool/job_queue.log").open("a") as log:
        os.kill(lab.pid_of("schedd"), signal.SIGKILL)  # the master starts it again
        log.write("\n".join([*lines, f"103 0.0 NextClusterNum {len(clusters) + 10}", "106 ", ""]))
    wait_until(lambda: f"{holds + urgent} held" in count(lab, check=False), "the schedd to read its queue")


def count(lab, **options):
    return lab.run("condor_q", "-name", SCHEDD1, "-all", "-totals", **options)


def main(people=2000, holds=20_000, urgent=200, seconds=600):
    with Lab(CONFIG) as lab, tempfile.TemporaryDirectory() as folder:
        fill(lab, people, holds, urgent)
        bot = Served("slack-socket", lab, Path(folder), workers=5, deadlines={})
        service, crowd = bot.service, bot.service.add_crowd(people)
        bot.configure(accounts={f"slack:{service.user_id(name)}": f"u{number}" for number, name in enumerate(crowd)})
        service.limited, service.delay = set(LIMITS), lambda path: CALL
        with bot:
            began, arrived = time.monotonic(), {}
            while len(arrived) < people and time.monotonic() - began < seconds:
                for seen in list(service.seen):
                    arrived.setdefault(seen.to, (time.monotonic() - began, "will be removed" in seen.text))
                time.sleep(0.25)
            print(*re.findall(r".*(?:WARNING|ERROR).*", bot.log)[:5], sep="\n")
    last = [at for at, is_last in arrived.values() if is_last]
    seconds, first, latest = max(arrived.values(), default=[0])[0], min(last, default=0), max(last, default=0)
    print(f"{len(arrived):,} of {people:,} people were told of {holds:,} holds in {seconds:.0f} s.")
    print(f"{len(last)} of {urgent} last warnings left {first:.0f} to {latest:.0f} s after the sweep began.")
    print(f"Answers with 429: {dict(service.too_fast)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
