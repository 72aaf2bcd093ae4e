"""The schema and its migrations, on SQLite and on PostgreSQL."""

from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import bot.wiring  # noqa: F401  (declares every table)
from bot.store.database import Database, metadata
from handlers.core.ports.store import StoreError
from handlers.core.settings import Retention
from rules.text.documents import BadDocument


def test_the_migrations_build_the_tables_that_the_code_declares(database):
    with database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert database.is_current()


def test_a_database_from_a_newer_version_is_refused_untouched(database):
    with database.transaction() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
        connection.execute(sa.text("DROP TABLE topics"))
    with pytest.raises(StoreError, match=r"newer condorbot \(schema 9999\)"):
        database.migrate()
    with database.transaction() as connection:
        assert connection.scalar(sa.text("SELECT version_num FROM alembic_version")) == "9999"
        assert not sa.inspect(connection).has_table("topics")


@pytest.mark.parametrize("table", metadata.sorted_tables, ids=str)
def test_what_a_table_says_of_its_clean_up_can_be_done(table):
    assert set(table.info) <= {"retention", "forget"}
    if "retention" in table.info:
        assert table.info["retention"] in Retention.model_fields
        assert "at" in table.c
    if "forget" in table.info:
        assert table.info["forget"] in table.c


@pytest.mark.parametrize(
    "url", ["bot.db", "mysql://localhost/bot", "sqlite://", "sqlite:///:memory:", "postgresql://a:b:c/"]
)
def test_an_unusable_url_is_named(url):
    with pytest.raises(BadDocument, match="CONDORBOT_DATABASE: write sqlite:"):
        Database(url)


def test_a_database_that_is_created_at_once_needs_no_migration():
    with closing(Database(None)) as database:
        database.create()
        assert database.is_current()
        assert set(sa.inspect(database.engine).get_table_names()) == {*metadata.tables, "alembic_version"}
