"""GPUs, group quotas, flocking and epoch history on a real pool. Its GPUs are only described: no job uses one."""

import pytest

from tests.kit.waiting import free_port, wait_until
from tests.lab.pool import SCHEDD2

GPUS = """
'DetectedGPUs=""GPU-aaaa1111, GPU-bbbb2222""'
'Common=[ Capability=7.5; DeviceName=""Tesla T4""; GlobalMemoryMb=15110; ]'
'GPU_aaaa1111=[ id=""GPU-aaaa1111""; ]'
'GPU_bbbb2222=[ id=""GPU-bbbb2222""; ]'
""".replace("\n", " ")
OTHER_POOL = f"127.0.0.1:{free_port()}"
POOL_CONFIG = f"""
MACHINE_RESOURCE_INVENTORY_GPUs = "/usr/bin/printf '%s\\n' {GPUS}"
GROUP_NAMES = cms
GROUP_QUOTA_cms = 2
JOB_EPOCH_HISTORY = $(SPOOL)/epoch_history
SCHEDD2.FLOCK_TO = {OTHER_POOL}
"""
BETTER_GPU = "request_gpus = 1\ngpus_minimum_capability = 8.0"


@pytest.fixture
def bot(lab, start_bot):
    return start_bot(lab, requests_per_minute=10_000)


def test_a_gpu_that_the_pool_lacks_is_named_whether_the_others_are_free_or_busy(lab, bot):
    job = lab.submit(BETTER_GPU)
    said = "it asks for 1 GPU with Capability >= 8.0, but machines have 2 × Tesla T4 (Capability 7.5)."
    assert said in bot.ask(f"why {job}").text
    lab.wait_for(lab.submit("request_gpus = 2"), 2)
    modest = lab.submit("request_gpus = 1\ngpus_minimum_capability = 7.0")
    wait_until(lambda: bot.ask(f"why {modest}").causes == ["pool-busy"], "the collector to hear of the busy GPUs")
    wait_until(lambda: said in bot.ask(f"why {job}").text, "the collector to list the dynamic slot")


def test_a_group_at_its_quota_is_told_so(lab, bot):
    lab.wait_for(lab.submit("accounting_group = cms\nrequest_cpus = 2", user="bob"), 2)
    job = lab.submit("accounting_group = cms")
    said = "its group cms may use at most 2 cores at once, and has 2."
    wait_until(lambda: said in bot.ask(f"why {job}").text, "the negotiator's figures")
    assert lab.ad(job)["JobStatus"] == 1


def test_flocking_is_mentioned_before_a_clause_is_dropped(lab, bot):
    local, flocking = (lab.submit("requirements = Elsewhere", **where) for where in ({}, {"schedd": SCHEDD2}))
    said = bot.ask(f"why {flocking}").text
    assert said.index(f"also flocks to {OTHER_POOL}") < said.index("drop Elsewhere")
    assert "flocks" not in bot.ask(f"why {local}").text


def test_an_earlier_attempt_is_told_from_epoch_history(lab, bot):
    job = lab.submit("log = /dev/null")
    wait_until(lambda: lab.ad(job).get("NumJobStarts") == 1, "its first start")
    lab.run("condor_vacate_job", job)
    wait_until(lambda: lab.ad(job).get("NumJobStarts") == 2, "its second start")
    ended = "on localhost, and " + ("ended: Job vacated by schedd" if lab.version >= (25,) else "was evicted")
    assert all(ended in bot.ask(f"{command} {job}").text for command in ("why", "log"))
