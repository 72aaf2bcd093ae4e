"""Adds this schema, with rows in every table, to the upgrade test's fixtures: python -m tests.store.make_dump

Run it for each release that has a new migration. The dumps of earlier releases never change.
"""

import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from bot.store.database import Database, metadata
from bot.wiring import open_services
from handlers.app.registry import PERIODIC_TASKS
from handlers.core.alert_records import Renewal
from handlers.core.invocation import runs
from handlers.core.ports.ce import Trouble
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message, text
from handlers.core.settings import Settings
from handlers.send import outbox
from rules.model.job import JobKey
from rules.policy.deadlines import Sample
from tests.kit.bot import Bot
from tests.lab.install import postgres_programs
from tests.lab.pool import SCHEDD1, Lab
from tests.lab.postgres import Postgres

RELEASES = Path(__file__).with_name("releases")
SETTINGS = {
    "accounts": {"slack:alice": "alice", "slack:bob": "bob"},
    "staff": "slack:sam",
    "staff_channel": "slack:staff",
    "support_channels": "slack:C1",
    "deadlines": {"lookup": 60},
}


def use(lab, bot):
    store, now = bot.services.store, time.time()
    full = {user: disk_full(lab, user) for user in ("alice", "bob")}
    held, other = lab.submit("hold = true\nrequirements = false"), lab.submit("hold = true")
    for task in PERIODIC_TASKS:
        task.run(bot.services)
    bot.ask("link slack:carol carol", "sam")
    bot.ask(f"why {held}", "dave", via="command")
    bot.ask(f"link then release {held}", "erin")
    bot.press(bot.ask(f"why is {full['bob']} held", "bob", via="overheard").button("I need a person"), "bob")
    bot.press(bot.ask(f"set {held} memory 200 and release").button("Confirm"))
    for command in (f"set {other} memory 4GB", f"watch {other}", "alerts quiet 22:00-07:00", "forget me", "status"):
        bot.ask(command)
    store.samples.record({JobKey("default", SCHEDD1, 9, 0): Sample(now, 2440, 1000)})
    store.alerts.renewals.keep(Renewal(now + 3600, now, claimed=True), now, "/tmp/x509up_u1")
    store.ce.keep(Trouble("default", "job router", now, told=True))
    bot.chat.post = refuse
    outbox.send(bot.services, "slack:bob", Message([text("Not yet sent.")], [runs("Help", "help")]), key="unsent")
    outbox.flush(bot.services)


def refuse(*arguments, **options):
    raise ChatError("too many requests", retry_after=1)


def disk_full(lab, user):
    folder = lab.workdir(user, {"run.sh": "#!/bin/sh\necho result > out.txt\n"})
    (folder / "out.txt").symlink_to("/dev/full")
    job = lab.submit("executable = run.sh\ntransfer_output_files = out.txt", user=user, cwd=folder)
    lab.wait_for(job, 5)
    return job


def fill(url):
    """Returns the schema's revision."""
    with Lab() as lab, closing(Database(url)) as database:
        settings = Settings.model_validate(SETTINGS | {"pools": {"trusted_schedds": "all"}})
        with open_services(settings, database, environment=lab.bot_env) as services:
            use(lab, Bot(services))
        with database.transaction() as connection:
            empty = [table.name for table in metadata.sorted_tables if not connection.execute(table.select()).first()]
            assert not empty, empty
            return connection.scalar(sa.text("SELECT version_num FROM alembic_version"))


def main():
    scratch = RELEASES / "scratch.db"
    revision = fill(f"sqlite:///{scratch}")
    with closing(sqlite3.connect(scratch)) as connection:
        (RELEASES / f"{revision}.sqlite.sql").write_text("\n".join([*connection.iterdump(), ""]))
    scratch.unlink()
    with Postgres() as server:
        fill(url := server.new_database())
        command = [postgres_programs() / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    statements = [line for line in lines if line and not line.startswith(("--", "\\", "SET "))]
    (RELEASES / f"{revision}.postgresql.sql").write_text("\n".join([*statements, ""]))


if __name__ == "__main__":
    main()
