"""The order of edit, read-back and release, on a queue that misbehaves as a schedd can."""

import classad2
import pytest

from bot.pool.tasks import changing
from handlers.core.plan import Batch, Result
from handlers.core.ports.pool import PoolError
from rules.model.job import Schedd, Status

SCHEDD = Schedd("default", "schedd1")
BOTH, FIRST, SECOND = [(7, 0, 1)], [(7, 0, 0)], [(7, 1, 1)]
FIX = Batch(SCHEDD, "al@x", Status.HELD, 21, BOTH, 100, {"RequestMemory": "64"}, {"RequestMemory": "512"}, "release")


class Queue:
    def __init__(self, deaf=(), refuses=False, protected=""):
        held = {"JobStatus": 5, "HoldReasonCode": 21, "EnteredCurrentStatus": 100, "RequestMemory": 64, "User": "al@x"}
        self.ads = [classad2.ClassAd({"ClusterId": 7, "ProcId": proc, **held}) for proc in (0, 1)]
        self.deaf, self.refuses, self.protected = deaf, refuses, protected

    def config(self, address, pattern):
        return {"PROTECTED_JOB_ATTRS": self.protected}

    def users(self, schedd, constraint, projection):
        return []

    def queue(self, schedd, constraint, projection, limit):
        return [ad for ad in self.ads if classad2.ExprTree(constraint).eval(ad) is True]

    def edit(self, schedd, jobs, attribute, expression):
        for job in jobs:
            if job.proc not in self.deaf:
                self.ads[job.proc][attribute] = int(expression)

    def act(self, schedd, action, jobs, reason):
        if self.refuses:
            raise PoolError("refused to release")
        for job in jobs:
            self.ads[job.proc]["JobStatus"] = 1
        return len(jobs)


def test_a_job_whose_edit_did_not_take_stays_held():
    queue = Queue(deaf=[1])
    [result] = changing.apply(queue, SCHEDD, [FIX], "", False)
    assert (result.done, result.untouched) == (FIRST, SECOND)
    assert [ad["JobStatus"] for ad in queue.ads] == [1, 5]


def test_an_edit_without_its_release_is_reported_as_half():
    assert changing.apply(Queue(refuses=True), SCHEDD, [FIX], "", False) == [
        Result([], BOTH, [], [], "refused to release")
    ]


def test_a_job_that_was_held_anew_is_skipped():
    queue = Queue()
    queue.ads[0]["EnteredCurrentStatus"] = 101
    assert changing.apply(queue, SCHEDD, [FIX], "", False) == [Result(SECOND, [], [], FIRST)]


def test_protection_is_checked_again_at_the_edit():
    with pytest.raises(PoolError, match="lets no user edit RequestMemory"):
        changing.apply(Queue(protected="Cmd, requestmemory"), SCHEDD, [FIX], "", False)
