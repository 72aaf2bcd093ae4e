"""Deletes old rows, and a person's rows. Each table says in its `info` which of its rows these are."""

from collections.abc import Mapping

from bot.store.database import Repository, metadata


class StoredHousekeeping(Repository):
    def purge(self, before: Mapping[str, float]) -> None:
        for table in reversed(metadata.sorted_tables):
            if kind := table.info.get("retention"):
                with self._database.transaction() as connection:
                    connection.execute(table.delete().where(table.c.at < before[kind]))

    def forget(self, person: str) -> None:
        with self._database.transaction() as connection:
            for table in reversed(metadata.sorted_tables):
                if column := table.info.get("forget"):
                    connection.execute(table.delete().where(table.c[column] == person))
        self._database.erase_deleted()
