"""Each verdict on an idle job, provoked on a real pool, and each suggested change applied for real."""

import re
import shlex

import pytest

from rules.expr.expressions import branches
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1, SCHEDD2

POOL_CONFIG = """
MEMORY = 20480
NUM_CPUS = 48
SLOT_TYPE_1 = cpus=40, memory=12288, disk=40%
SLOT_TYPE_2 = cpus=4, memory=4096, disk=20%
SLOT_TYPE_3 = cpus=4, memory=4096, disk=20%
SLOT_TYPE_2_PARTITIONABLE = true
SLOT_TYPE_3_PARTITIONABLE = true
NUM_SLOTS_TYPE_2 = 1
NUM_SLOTS_TYPE_3 = 1
SLOT1_Rack = "big"
SLOT2_Rack = "picky"
SLOT3_Rack = "full"
SLOT1_HasSingularity = true
STARTD_ATTRS = Rack HasSingularity
SLOT_TYPE_2_START = (TARGET.OriginSchedd =?= "submit.lab.test") || (TARGET.RequestMemory < 2048)
LICENCE_LIMIT = 0
SCHEDD2.MAX_JOBS_RUNNING = 1
"""

NEVER = "job-requirements-unmatched"
# The submit lines, the cause, and what the answer must say.
MENDABLE = {
    "disk": ("request_disk = 900000GB", NEVER, "of disk, and the largest machine has"),
    "arch": ('requirements = Arch == "intel"', NEVER, 'machines say Arch = "X86_64"'),
    "case": ('requirements = Arch =?= "x86_64"', NEVER, "Case matters"),
    "quotes": ("requirements = Rack == big", NEVER, "Text needs quotes"),
    "spelling": ("requirements = HasSingularty", NEVER, "they do have HasSingularity"),
    "false": ("requirements = false", NEVER, "literally false"),
    "together": ('requirements = HasSingularity && Rack == "picky"', NEVER, "none meets them all"),
    "two": ('requirements = Arch == "intel" && Nowhere', NEVER, "no machine has Nowhere"),
    "start": ('requirements = Rack == "picky"\nrequest_memory = 2048', "slot-rejects-job", "ask for 2,047 MB"),
    "full": ('requirements = Rack == "full"\nrequest_memory = 3000', "pool-busy", "has no room now"),
    "memory": ("request_memory = 210000", NEVER, "the largest machine has 12,288 MB"),
}
OTHERS = {
    "deferred": ("deferral_time = time() + 86400", "deferred-start", "is set to start on"),
    "licence": ("concurrency_limits = licence", "concurrency-limit", "concurrency limit licence"),
}
CASES = MENDABLE | OTHERS


@pytest.fixture(scope="module")
def jobs(lab):
    filler = lab.submit('requirements = Rack == "full"\nrequest_memory = 2048', user="bob", schedd=SCHEDD2)
    lab.wait_for(lab.submit('arguments = 0\nrequirements = Rack == "big"'), 4)  # only use gives a user a priority
    lab.wait_for(filler, 2, SCHEDD2)
    wait_until(lambda: "2048" in lab.run("condor_status", "slot3@localhost", "-af", "Memory"), "the slot to fill")
    ids = {name: lab.submit(f"arguments = 0\n{lines}") for name, (lines, *_) in CASES.items()}
    ids["second"] = lab.submit(user="bob", schedd=SCHEDD2)
    wait_until(lambda: "concurrency" in lab.ad(ids["licence"]).get("LastRejMatchReason", ""), "a negotiation")
    return ids


@pytest.fixture
def bot(lab, start_bot):
    return start_bot(lab)


def test_each_verdict(bot, jobs):
    for name, (_, cause, words) in CASES.items():
        answer = bot.ask(f"why isn't {jobs[name]} running")
        assert (answer.causes, words in answer.text) == ([cause], True), f"{name}: {answer.text}"


def test_a_waiting_job_is_told_its_owners_priority(bot, jobs):
    wait_until(lambda: "The priority of alice is" in bot.ask(f"why {jobs['full']}").text, "the priorities")
    assert re.search(r"bob +[\d,]+ +\d", bot.ask("priority").text)


def test_a_schedd_at_its_limit(bot, jobs):
    wait_until(lambda: bot.ask(f"why {jobs['second']}", by="bob").causes == ["schedd-limit"], "the schedd's count")


def test_a_user_at_their_ceiling(lab, bot, jobs):
    lab.run("condor_userprio", "-setceil", "bob@lab.test", "1")
    job = lab.submit(user="bob")
    wait_until(lambda: bot.ask(f"why {job}", by="bob").causes == ["submitter-limit"], "the ceiling", 30)
    lab.run("condor_rm", job)


def test_a_job_that_the_negotiator_has_not_seen(lab, bot, jobs):
    with lab.frozen("negotiator"):
        job = lab.submit()
        answer = bot.ask(f"why {job}")
        lab.run("condor_rm", job)
    assert (answer.causes, "not yet considered" in answer.text) == ([], True)


def test_clause_counts_equal_those_of_better_analyze(lab, bot, jobs):
    for name in MENDABLE.keys() - {"false"}:
        native = lab.run(
            "condor_q", "-name", SCHEDD1, "-better-analyze", jobs[name], "-mconstraint", "DynamicSlot =!= true"
        )
        rows = re.findall(r"(?m)^\[\d+\] +(\d+) +(?:\d+ +)?([^\[\s\d].*?)\s*$", native)  # 25 adds a count if drained
        theirs = {text: int(number) for number, text in rows}
        table = bot.ask(f"details {jobs[name]}").text
        ours = {text: int(number) for text, number in re.findall(r"(?m)^ +(\S.*?) +(\d+) +\d+$", table)}
        # Of a choice whose first branch every slot meets, HTCondor lists that branch alone.
        ours |= {branches(text)[0]: number for text, number in ours.items() if branches(text)[0] not in ours}
        assert theirs and theirs.items() <= ours.items(), f"{name}: {native}\n{table}"


def test_the_pool_and_its_sites(bot, jobs):
    assert "12,288 MB" in bot.ask("pool").text
    assert re.search(r"\(no site\) +1 +yes", bot.ask("sites with singularity").text)


def test_each_suggested_change_makes_the_job_run(lab, bot, jobs):
    fixes = {name: bot.ask(f"why {jobs[name]}").reply.findings[0].fixes[0] for name in MENDABLE}
    for fix in fixes.values():
        for command in fix.commands:
            lab.run(*shlex.split(command), user="alice")
    lab.run("condor_reschedule", "-name", SCHEDD1)
    for name in fixes:
        lab.wait_for(jobs[name], 4)
