"""The troubles of CEs that are still going on."""

from dataclasses import asdict

import sqlalchemy as sa

from bot.store.database import Repository, metadata
from handlers.core.ports.ce import Trouble

ce_troubles = sa.Table(
    "ce_troubles",
    metadata,
    sa.Column("pool", sa.Text, primary_key=True),
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("since", sa.Double, nullable=False),
    sa.Column("told", sa.Boolean, nullable=False),
)


class StoredCe(Repository):
    def troubles(self) -> list[Trouble]:
        return [Trouble(*row) for row in self._database.rows(sa.select(ce_troubles).order_by(ce_troubles.c.since))]

    def keep(self, trouble: Trouble) -> None:
        self._database.run(self._database.upsert(ce_troubles, **asdict(trouble)))

    def drop(self, trouble: Trouble) -> None:
        self._database.run(sa.delete(ce_troubles).filter_by(pool=trouble.pool, subject=trouble.subject))
