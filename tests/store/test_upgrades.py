"""What a release stored opens, whole, in this version."""

import sqlite3
from contextlib import closing

import psycopg
import pytest
import sqlalchemy as sa

from bot.store.buttons import buttons
from bot.store.database import Database, metadata
from handlers.core.invocation import JobRef
from handlers.core.reply import Button
from handlers.send import outbox
from rules.model.job import Account, JobKey
from rules.text.hashing import hashed
from tests.kit.bot import FakeClock
from tests.store.make_dump import RELEASES, SETTINGS

REVISIONS = sorted({path.name.partition(".")[0] for path in RELEASES.glob("*.sql")})


@pytest.fixture(params=REVISIONS)
def released(request, database_url):
    if database_url.startswith("sqlite"):
        with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((RELEASES / f"{request.param}.sqlite.sql").read_text())
    else:
        with psycopg.connect(database_url) as connection:
            connection.execute((RELEASES / f"{request.param}.postgresql.sql").read_text())
    with closing(Database(database_url)) as database:
        yield database


def row_counts(database):
    with database.transaction() as connection:
        names = set(sa.inspect(connection).get_table_names()) - {"alembic_version"}
        return {name: connection.scalar(sa.select(sa.func.count()).select_from(sa.table(name))) for name in names}


def test_migrating_loses_no_row(released):
    before = row_counts(released)
    released.migrate()
    assert all(before.values())
    assert before.items() <= row_counts(released).items()


@pytest.fixture
def bot(released, database_url, start_bot):
    with released.transaction() as connection:
        then = connection.scalar(sa.text("SELECT max(at) FROM deliveries"))
    return start_bot(database_url=database_url, clock=FakeClock(then + 60), **SETTINGS)


def test_what_was_promised_is_still_known(bot):
    store = bot.services.store
    assert store.links.accounts_of("slack:carol")[0].user.startswith("carol")
    assert bot.services.accounts_of("slack:alice") == [Account("default", "alice")]
    assert [claim.person for claim in store.links.claims()] == ["slack:erin"]
    assert [watch.person for watch in store.alerts.watches.read().values()] == ["slack:alice"]
    assert "22:00" in bot.ask("alerts").text
    assert "RequestMemory" in bot.ask("audit", "sam").text
    assert len(store.changes.made_by("slack:alice")) == len(store.changes.follows(float("inf"))) == 1
    assert store.alerts.live.read()["slack:bob"]
    assert store.alerts.checkpoints.read() and store.alerts.renewals.read() and store.ce.troubles()
    assert store.samples.of(JobKey("default", "schedd1@lab", 9, 0))[0].memory == 2440
    assert len(store.support.incidents.affected(store.support.incidents.current()[0].id)) == 2
    assert [(request.person, request.job) for request in store.support.requests.waiting()] == [("slack:bob", "3.0")]
    outbox.flush(bot.services)
    assert "Not yet sent.\n[1] Help" in [sent.text for sent in bot.chat.sent]


def test_a_conversation_is_still_about_its_jobs(bot):
    topic = bot.services.store.conversations.recall("slack:alice-dm/slack:alice", 0)
    assert topic.jobs.refs == tuple(JobRef(cluster, 0, "default/schedd1@lab") for cluster in (2, 4, 5))


def test_every_stored_button_can_still_be_pressed(released, bot):
    with released.transaction() as connection:
        rows = connection.execute(sa.select(buttons).order_by(buttons.c.button.contains('"forget"'))).all()
        for number, row in enumerate(rows):  # the real tokens are not kept
            connection.execute(
                buttons.update().where(buttons.c.token_hash == row.token_hash).values(token_hash=hashed(str(number)))
            )
    assert len(rows) > 20
    for number, row in enumerate(rows):
        answer = bot.press(
            Button("", "", token=str(number)), row.person.partition(":")[2] or "sam", RequestMemory="1GB"
        )
        assert answer.text
        assert "went wrong" not in answer.text and "not know that button" not in answer.text, row.button


def test_forget_me_reaches_what_a_release_stored_in_channels(released, bot):
    def stored():
        return str([tuple(row) for table in metadata.sorted_tables for row in released.rows(table.select())])

    assert "needs a person" in stored()
    bot.press(bot.ask("forget me", "bob").button("Confirm"), "bob")
    assert "needs a person" not in stored() and "3.0 of bob" not in stored()
    assert "2.0 of alice" in stored()
