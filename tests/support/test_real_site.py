"""An incident on a whole site, provoked on a real pool whose two machines both belong to it."""

from handlers.alerts.sweep import sweep
from handlers.incidents.detection import look_for_incidents
from tests.support.scenes import CHANNELS, sent_to

POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD STARTD2 SCHEDD
DC_DAEMON_LIST = + STARTD2
STARTD2 = $(STARTD)
STARTD2_ARGS = -local-name STARTD2
STARTD2.STARTD_LOG = $(LOG)/StartLog2
STARTD2.NETWORK_HOSTNAME = node7.lab.test
STARTD2.EXECUTE = $(LOCAL_DIR)/spool2
GLIDEIN_Site = "North"
STARTD_ATTRS = $(STARTD_ATTRS) GLIDEIN_Site
SYSTEM_JOB_MACHINE_ATTRS = GLIDEIN_Site
PREEMPT = true
WANT_HOLD = true
WANT_HOLD_REASON = "disk check: Input/output error"
"""


def test_a_site_is_blamed_for_the_second_user_and_alerts_say_so(lab, start_bot):
    def fail_on_both_machines(user):
        jobs = [lab.submit(f'requirements = Machine {test} "node7.lab.test"', user=user) for test in ("==", "!=")]
        for job in jobs:
            lab.wait_for(job, 5)
        look_for_incidents(bot.services)
        return jobs[0]

    bot = start_bot(lab, **CHANNELS)
    job = fail_on_both_machines("alice")
    assert not sent_to(bot)
    fail_on_both_machines("bob")
    [opening] = sent_to(bot)
    assert "on site North" in opening.text
    assert "4 jobs of 2 users" in opening.text
    assert "Avoid North and release" in bot.ask(f"why {job}").text
    sweep(bot.services)
    [alert] = sent_to(bot, "slack:alice-dm")
    assert "not your jobs' fault" in alert.text
