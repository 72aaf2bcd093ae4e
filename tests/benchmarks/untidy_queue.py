"""A queue and a history like a busy site's. They are written to the schedd's files, which takes only seconds.

Four fifths of the jobs are in small clusters of 500 owners, and alice has a quarter of those. The rest are bob's batch
`bigskim`, of which as many again have finished. Three jobs in five are held, and no two reasons are alike.
"""

import os
import random
import re
import signal
import time
from dataclasses import dataclass, field
from itertools import count

from rules.model.job import literal
from rules.text.units import DAY, HOUR
from tests.kit.recording import Expr, ad
from tests.kit.waiting import wait_until
from tests.lab import history
from tests.lab.pool import SCHEDD1

BIG = 90_000
_FIRST, _FIRST_FINISHED = 100, 100_000
_JOB = """
transfer_executable = false
log =
request_cpus = 4
request_disk = 10GB
hold = true
My.MaxRuntime = 86400
requirements = OpSysMajorVer >= 8 && HasSingularity =?= true && Microarch >= "x86_64-v3" && \\
    stringListMember(GLIDEIN_Site, "site0,site1,site2,site3,site4,site5,site6")
"""
HOLD_POLICY = "ResidentSetSize > RequestMemory * 1000 || (JobStatus == 1 && NumJobStarts > 5)"
_NO_OUTPUT = (
    "Transfer output files failure at execution point slot1_{}@node{}.lab.test while sending files to access point "
    "localhost. Details: reading from file /srv/execute/dir_{}/{}.root: (errno 2) No such file or directory"
)


@dataclass
class Untidy:
    """`sizes` are those that a small cluster may have. With `mixed`, its jobs differ in their states."""

    jobs: int
    seed: int = 1
    sizes: tuple = (10,)
    mixed: bool = False
    ids: dict = field(default_factory=dict)  # of alice's and bob's jobs, by owner and state

    def __post_init__(self):
        self._chance, self._now = random.Random(self.seed), int(time.time())

    def load(self, lab):
        cluster = lab.submit(_JOB, count=2).partition(".")[0]
        log = lab.folder / "spool/job_queue.log"
        real = dict(re.findall(rf"^103 0{cluster}\.-1 (\w+) (.*)$", log.read_text(), re.M))
        real = {name: Expr(text) for name, text in real.items() if not re.match(r"Hold|NumHolds|\w+_RAW", name)}
        lab.run("condor_rm", "-name", SCHEDD1, cluster)
        lab.wait_for(cluster, 3)
        with lab.frozen("schedd"):
            with log.open("a") as file:
                file.writelines(self._log(real | {"QDate": self._now - 8 * DAY}))
            history.append(lab, ad(**real), self._finished())
            os.kill(lab.pid_of("schedd"), signal.SIGKILL)
        wait_until(lambda: lab.run("condor_q", "-name", SCHEDD1, f"{BIG}.0", "-af", "ProcId", check=False), "the queue")
        # A schedd makes a running job idle as it loads it. These have no shadow, and so stay as they are put.
        lab.run("condor_qedit", "-name", SCHEDD1, "-constraint", "RemoteUserCpu == 3000", "JobStatus", "2")

    def _word(self):
        return "".join(self._chance.choice("bdfgklmnprstvz") + self._chance.choice("aeiou") for _ in range(4))

    def _clusters(self):
        left = self.jobs * 4 // 5
        for index in count():
            if (size := min(left, self._chance.choice(self.sizes))) == 0:
                break
            left -= size
            owner = "alice" if index % 4 == 0 else f"u{self._chance.randrange(500):03}"
            own = {"RequestMemory": 1024 + index % 4000, "JobBatchName": self._word(), "TotalSubmitProcs": size}
            kinds = [self._chance.randrange(10) if self.mixed else index // 4 % 10 for _ in range(size)]
            yield _FIRST + index, owner, own, kinds
        own = {"RequestMemory": 2048, "JobBatchName": "bigskim", "TotalSubmitProcs": self.jobs // 5 * 2}
        yield BIG, "bob", own, [proc % 10 for proc in range(self.jobs // 5)]

    def _queued(self, cluster, proc, kind):
        """Of ten kinds, six are held, one runs and three are idle."""
        job = {"JobStatus": 1, "EnteredCurrentStatus": self._now - DAY + self._chance.randrange(HOUR)}
        if kind > 6:
            return "idle", job
        used = 200_000 + self._chance.randrange(500_000)
        job |= {"NumJobStarts": 1, "NumShadowStarts": 1, "JobRunCount": 1}
        if kind == 6:
            starts = dict.fromkeys(("JobCurrentStartDate", "EnteredCurrentStatus"), self._now - HOUR + proc % 600)
            return "running", job | starts | {"RemoteUserCpu": 3000, "ResidentSetSize": used}
        code, subcode, reason = [
            (12, 2, _NO_OUTPUT.format(proc % 64, cluster, used, self._word())),
            (26, 0, f"The system macro SYSTEM_PERIODIC_HOLD expression '{HOLD_POLICY}' evaluated to TRUE"),
            (3, 0, f"validation of sample {self._word()} failed in step {self._word()}"),
        ][kind % 3]
        job |= {"JobStatus": 5, "LastJobStatus": 2, "NumHolds": 1, "LastRemoteHost": f"slot1@node{used % 900}.lab.test"}
        job |= {"ResidentSetSize": (used := used + 9_000_000 * (code == 26)), "MemoryUsage": used // 1024}
        return "held", job | {"HoldReason": reason, "HoldReasonCode": code, "HoldReasonSubCode": subcode}

    def _log(self, real):
        def entry(key, attributes, kind="Job Machine"):
            yield f"101 {key} {kind}\n"
            for name, value in attributes.items():
                yield f"103 {key} {name} {value if isinstance(value, Expr) else literal(value)}\n"

        yield f"103 0.0 NextClusterNum {_FIRST_FINISHED + self.jobs}\n"
        for number, owner in enumerate(("bob", *(f"u{each:03}" for each in range(500))), 100):
            yield from entry(f"0.{number}", _owned(owner) | {"OsUser": owner, "Enabled": 1}, "Owner (empty)")
        for cluster, owner, own, kinds in self._clusters():
            yield from entry(f"0{cluster}.-1", real | _owned(owner) | own | {"ClusterId": cluster})
            for proc, kind in enumerate(kinds):
                state, job = self._queued(cluster, proc, kind)
                self.ids.setdefault((owner, state), []).append(key := f"{cluster}.{proc}")
                yield from entry(key, job | {"ProcId": proc, "GlobalJobId": f"{SCHEDD1}#{key}#{self._now}"})

    def _finished(self):
        for index in range(self.jobs):
            cluster, proc, name = _FIRST_FINISHED + index // 10, index % 10, f"sample{index // 10}"
            owner, total = "alice" if cluster % 4 == 0 else f"u{cluster % 500:03}", 10
            if index % 5 == 0:
                cluster, proc, name, owner = BIG, (self.jobs + index) // 5, "bigskim", "bob"
                total = self.jobs // 5 * 2
            ran, code = self._chance.randrange(2400, 4800), int(index % 7 == 0)
            self.ids.setdefault((owner, "failed" if code else "done"), []).append(f"{cluster}.{proc}")
            yield {
                **history.ended((cluster, proc), self._now - 2 * HOUR - 6 * DAY * (1 - index / self.jobs), ran),
                **_owned(owner),
                "JobStatus": 4,
                "ExitCode": code,
                "ExitBySignal": False,
                "NumJobStarts": 1,
                "JobBatchName": name,
                "RemoteWallClockTime": float(ran),
                "RemoteUserCpu": 0.9 * ran,
                "TotalSubmitProcs": total,
                "QDate": self._now - 8 * DAY,
                "RequestMemory": 2048,
                "MemoryUsage": self._chance.randrange(600, 900),
            }


def _owned(owner):
    return {"Owner": owner, "User": f"{owner}@lab.test"}
