"""Alerts against real daemons: the LPC's policy at shortened times on one schedd, and verbatim on the other."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial

import pytest

from rules.text.units import DAY, HOUR
from tests.alerts.world import lpc_policy
from tests.chat.harness import PLATFORMS, Served
from tests.kit.bot import condorbot_json
from tests.lab.pool import SCHEDD1, SCHEDD2

POOL_CONFIG = f"""
SYSTEM_PERIODIC_REMOVE = Short =?= true && ({lpc_policy(running=45, held=45, idle=45)})
SCHEDD2.SYSTEM_PERIODIC_REMOVE = {lpc_policy()}
SCHEDD2.SYSTEM_PERIODIC_HOLD = JobStatus == 1 && NumJobStarts > 77
"""
STATES = {"running": "", "on hold": "hold = true", "idle": "requirements = false"}


@pytest.fixture(scope="module")
def bots(lab, tmp_path_factory):
    served = [Served(mode, lab, tmp_path_factory.mktemp(mode), alerts={"every": "2s"}) for mode in PLATFORMS]
    with ExitStack() as stack:
        at_once(stack.enter_context, served)
        yield served


@pytest.fixture(scope="module")
def jobs(lab, bots):
    exempt = lab.submit()
    verbatim = {state: lab.submit(description, schedd=SCHEDD2) for state, description in STATES.items()}
    own = lab.submit("allowed_job_duration = 7200", schedd=SCHEDD2)
    for job in (verbatim["running"], own):
        lab.wait_for(job, 2, SCHEDD2)
    short = {state: lab.submit(f"{description}\n+Short = true", user="bob") for state, description in STATES.items()}
    return {"short": short, "exempt": exempt, "verbatim": verbatim, "own": own}


@pytest.fixture(scope="module", autouse=True)
def warnings(bots, jobs):
    """When each warning came. It is noted in the background, so that the other tests run while the limits run out."""
    warned = {}

    def all_are_warned_of():
        for state, job in jobs["short"].items():
            for bot in bots:
                if has_said(bot, f"{job} will be removed", f"if still {state}"):
                    warned.setdefault((job, bot), time.time())
        return len(warned) == len(bots) * len(STATES) and warned

    with ThreadPoolExecutor() as background:
        yield background.submit(bots[0].wait_until, all_are_warned_of, "the warnings")


def at_once(function, items):
    with ThreadPoolExecutor() as threads:
        return list(threads.map(function, items))


def has_said(bot, *words):
    return any(all(each in seen.text for each in words) for seen in bot.bob.messages)


def let_run(bot, task, times):
    def last_run():
        return re.findall(rf'last_success.*duty="{task}"}} (.*)', bot.get("/metrics").text)

    for _ in range(times):
        before = last_run()
        bot.wait_until(lambda before=before: last_run() != before, task)


def due_at(lab, when):
    at = datetime.fromtimestamp(when, UTC).isoformat()
    return condorbot_json("alerts", "--dry-run", "--at", at, env=lab.bot_env)["alerts"]


@pytest.mark.parametrize(
    ("state", "kind", "days"),
    [("running", "runtime-limit", 2), ("on hold", "hold-limit", 7), ("idle", "idle-limit", 30)],
)
def test_the_verbatim_policy_gives_its_deadlines(lab, jobs, state, kind, days):
    job = jobs["verbatim"][state]
    deadline = lab.ad(job, SCHEDD2)["EnteredCurrentStatus"] + days * DAY
    [alert] = [each for each in due_at(lab, deadline - 5 * HOUR) if job in each["jobs"]]
    assert (alert["kind"], alert["account"], alert["count"]) == (kind, "alice@lab.test", 1)
    assert datetime.fromisoformat(alert["deadline"]).timestamp() == deadline


def test_a_jobs_own_allowed_duration_is_found(lab, jobs):
    deadline = lab.ad(jobs["own"], SCHEDD2)["ShadowBday"] + 7200
    [alert] = [each for each in due_at(lab, deadline - 600) if jobs["own"] in each["jobs"]]
    assert datetime.fromisoformat(alert["deadline"]).timestamp() == deadline
    assert "will be held" in alert["text"]


def test_a_policy_that_is_set_only_for_one_schedd_is_read(bots):
    bots[0].alice.dm("limits")
    first, second = bots[0].alice.next("Limits on").text.split(f"Limits on {SCHEDD2}")
    assert "77 times" in second and "77 times" not in first


def test_a_watched_factory_is_summed_up_once(lab, bots):
    cluster = lab.submit(
        "hold = true\nmax_materialize = 1\narguments = $(Process)",
        script="exit $1",
        count=3,
        schedd=SCHEDD2,
    ).split(".")[0]
    bot = bots[0]
    bot.wait_until(lambda: lab.ads(cluster, SCHEDD2), "a job from the factory")
    bot.alice.dm(f"watch {cluster}")
    bot.alice.next("I am watching")

    def finished():
        lab.run("condor_release", "-name", SCHEDD2, cluster, check=False)
        return [seen.text for seen in bot.alice.messages if f"{cluster} on {SCHEDD2} has finished" in seen.text]

    [summary] = bot.wait_until(finished, "the summary")
    assert all(words in summary for words in ("1 succeeded", "1 exited with code 1", "1 exited with code 2"))


def test_each_warning_comes_before_the_real_removal_on_both_platforms(lab, bots, jobs, warnings):
    warned = warnings.result()
    for state, job in jobs["short"].items():
        lab.wait_for(job, 3)
        for bot in bots:
            assert warned[job, bot] < lab.ad(job)["JobFinishedHookDone"] + 1
            bot.wait_until(partial(has_said, bot, job, "removed by policy"), f"the removal of {job}")
            bot.wait_until(partial(has_said, bot, f"Ended in a removal: {job} near the limit on time {state}"))
    assert not any(
        re.search(rf"\b{re.escape(jobs['exempt'])}", seen.text) for bot in bots for seen in bot.alice.messages
    )
    assert lab.ad(jobs["exempt"], SCHEDD1)["JobStatus"] == 2


def test_a_kill_during_a_sweep_loses_and_repeats_nothing(lab, bots):
    expiry = int(time.time()) + HOUR
    with lab.frozen("schedd"):  # each sweep now hangs on this one, and the other has news
        job = lab.submit("hold = true", schedd=SCHEDD2)
        lab.run(
            "condor_qedit", "-name", SCHEDD2, job, "x509UserProxyExpiration", str(expiry), "x509userproxy", '"/x509up"'
        )
        let_run(bots[0], "outbox", 3)  # longer than the wait for the next sweep
        for bot in bots:
            bot.kill()

    def recover(bot):
        bot.start()
        bot.alice.next("Your grid proxy expires")
        let_run(bot, "sweep", 2)
        bot.restart()
        let_run(bot, "sweep", 2)
        assert sum("Your grid proxy expires" in seen.text for seen in bot.alice.messages) == 1

    at_once(recover, bots)
