"""Each job that a site's policy stops was warned of beforehand, with the right limit, and no other job was."""

import os
import signal
import time
from contextlib import ExitStack, closing, suppress

import pytest

from bot.scheduler import Scheduler
from bot.store.database import Database
from bot.wiring import open_services
from handlers.alerts.feature import ALERTS
from handlers.alerts.sweep import sweep
from handlers.core.alert_records import Preferences
from handlers.core.settings import Settings
from tests.alerts.sites import CASES, POOL_CONFIG, SHORT  # noqa: F401
from tests.alerts.world import FlakyChat
from tests.conftest import PATIENT
from tests.kit.bot import Bot
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1


def stops(lab):
    """When each job was first held by a policy, removed or evicted, by the events in its log."""
    found = {}
    for log in lab.folder.glob("home/*/job.log"):
        for event in log.read_text().split("...\n"):
            if event[:3] in ("004", "009", "012", "022") and "submitted on hold" not in event:
                _, job, day, hour = event.split()[:4]
                found.setdefault(
                    f"{int(job[1:].split('.')[0])}.0", time.mktime(time.strptime(day + hour, "%Y-%m-%d%X"))
                )
    return found


@pytest.fixture(scope="module")
def run(lab, tmp_path_factory):
    """All the jobs run side by side. Each has a reader of its own, who has muted the others."""
    wait_until(lambda: len(lab.run("condor_status", "-af", "Name").split()) == 5, "all the startds")
    settings = {
        "accounts": {f"slack:{name}": "alice" for name in CASES},
        "alerts": {"every": "2s", "own_policies_every": "2s"},
    }
    with (
        closing(Database(f"sqlite:///{tmp_path_factory.mktemp('sites')}/bot.db")) as database,
        open_services(Settings.model_validate(settings | PATIENT), database, environment=lab.bot_env) as services,
    ):
        bot, chat = Bot(services), FlakyChat(time.time)
        services.chats = {"slack": chat}
        sweep(services)  # which starts the workers
        with lab.config.open("a") as config:
            config.write(f"glidein.GLIDEIN_ToDie = {int(time.time()) + SHORT + 12}\n")
        os.kill(lab.pid_of("glidein"), signal.SIGHUP)
        jobs = {
            name: lab.submit(f'+Site = "{case.site}"\n{case.submit}', script=case.script)
            for name, case in CASES.items()
        }
        for name in CASES:
            others = tuple(f"default/{SCHEDD1}/{job.split('.')[0]}" for each, job in jobs.items() if each != name)
            services.store.alerts.preferences.keep(Preferences(muted_clusters=others), time.time(), f"slack:{name}")

        def all_are_stopped():
            sweep(services)
            time.sleep(1)
            return {jobs[name] for name, case in CASES.items() if case.warning} <= stops(lab).keys()

        sender = Scheduler(services, [task for task in ALERTS.tasks if task.name == "outbox"], lambda: True)
        sender.start()
        with suppress(AssertionError), ExitStack() as stack:  # each case says for itself whether its job was stopped
            stack.callback(sender.stop)
            wait_until(all_are_stopped)
        yield jobs, chat.sent, bot


@pytest.mark.parametrize("name", CASES)
def test_a_job_is_warned_of_just_if_it_is_stopped(lab, run, name):
    jobs, sent, _ = run
    own, stopped = [each for each in sent if each.channel == f"slack:{name}-dm"], stops(lab).get(jobs[name])
    if not CASES[name].warning:
        assert [each.first_text for each in own] == []
        assert (stopped is None) == (name != "ligo-bayeswave")
        return
    assert stopped, "HTCondor did not stop it"
    assert own and own[0].at < stopped + 1
    assert all(words in own[0].first_text for words in (jobs[name], *CASES[name].warning)), own[0].first_text


def test_a_job_that_pauses_itself_has_not_failed(run):
    jobs, _, bot = run
    assert "releases itself" in bot.ask(f"why {jobs['ligo-bayeswave']}", "chtc").text


def test_a_job_that_was_removed_while_held_did_not_run_too_long(run):
    jobs, _, bot = run
    assert bot.ask(f"why {jobs['cern-held']}", "chtc").causes == ["held-too-long"]
