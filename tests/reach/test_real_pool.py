"""The real serve, a real pool and a real mail server, where nobody has linked."""

import json
import shlex
import time

from tests.chat.harness import Served
from tests.chat.smtp import Smtp
from tests.kit.bot import condorbot

POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR SCHEDD
SYSTEM_PERIODIC_REMOVE = JobStatus == 5 && time() - EnteredCurrentStatus > 7 * 86400
"""
SETTINGS = {
    "accounts": {},
    "directory": {"email": "{user}@example.org"},
    "mail": {"sender": "help@example.org"},
    "pools": {"trusted_schedds": "all"},
    "alerts": {"every": "2s"},
}


def held_for(lab, user, days):
    job = lab.submit("hold = true", user=user)
    lab.run("condor_qedit", job, "EnteredCurrentStatus", str(int(time.time() - days * 86400)))
    return job


def run_shown(lab, words, user):
    [line] = [line for line in words.splitlines() if "ChatLink" in line]
    return lab.run(*shlex.split(line.strip("` ")), "-terse", user=user, cwd=lab.workdir(user)).split()[0]


def test_an_owner_is_found_links_by_the_first_fix_and_another_stops_his_mail(lab, tmp_path):
    with Smtp(tmp_path) as smtp:
        bot = Served("mattermost", lab, tmp_path, environment=smtp.environment, **SETTINGS)
        bot.service.deactivated.add("bob")
        jobs = {user: held_for(lab, user, 6) for user in ("alice", "bob")}
        dry_run = condorbot("alerts", "--dry-run", "--json", env=bot.environment)
        assert [each["reach"]["text"] for each in json.loads(dry_run.stdout)["alerts"]] == [
            f"by DM to {bot.alice.id}, found in the directory",
            "by mail to bob@example.org (deactivated in chat)",
        ]
        with bot:
            bot.alice.click(bot.alice.next("I am condorbot"), "Release")
            bot.alice.click(bot.alice.next("know that they are yours"), "Link my account")
            run_shown(lab, bot.alice.next("ChatLink").text, "alice")
            bot.alice.next("Linked")
            bot.alice.click(bot.alice.next(jobs["alice"]), "Confirm")
            lab.wait_for(jobs["alice"], 1)

            [mail] = bot.wait_until(lambda: smtp.mails)
            [look] = [line for line in mail.get_content().splitlines() if "condor_q " in line]
            assert jobs["bob"] in lab.run(*shlex.split(look), user="bob")
            lab.wait_for(run_shown(lab, mail.get_content(), "bob"), 3)
            held_for(lab, "bob", 6.9)
            witness = held_for(lab, "alice", 6.9)
            bot.alice.next(witness)
            bot.settle()
            assert len(smtp.mails) == 1 and "p/ss" not in bot.log
