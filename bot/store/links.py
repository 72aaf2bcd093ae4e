"""Who is which account, and the links that wait for their proof."""

from dataclasses import asdict

import sqlalchemy as sa

from bot.store.database import Repository, metadata
from handlers.core.ports.changes import Claim
from rules.model.job import Account

links = sa.Table(
    "links",
    metadata,
    sa.Column("person", sa.Text, primary_key=True),
    sa.Column("pool", sa.Text, primary_key=True),
    sa.Column("account", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    info={"forget": "person"},
)
link_claims = sa.Table(
    "link_claims",
    metadata,
    sa.Column("code_hash", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("then", sa.JSON, nullable=False),
    info={"retention": "messages", "forget": "person"},
)
link_invitations = sa.Table(
    "link_invitations",
    metadata,
    sa.Column("person", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    info={"forget": "person"},
)


class StoredLinks(Repository):
    def accounts_of(self, person: str) -> list[Account]:
        return [account for _, account in self._links(links.c.person == person)]

    def everyone(self) -> list[tuple[str, Account]]:
        return self._links(sa.true())

    def _links(self, condition: sa.ColumnElement[bool]) -> list[tuple[str, Account]]:
        rows = self._database.rows(links.select().where(condition).order_by(links.c.at, links.c.account))
        return [(row.person, Account(row.pool, row.account)) for row in rows]

    def add(self, person: str, account: Account, now: float) -> bool:
        return self._database.add_new(links, person=person, pool=account.pool, account=account.user, at=now)

    def remove(self, person: str, account: Account) -> None:
        self._database.run(links.delete().filter_by(person=person, pool=account.pool, account=account.user))

    def claim(self, claim: Claim) -> None:
        self._database.add_new(link_claims, **asdict(claim))

    def claims(self) -> list[Claim]:
        return [Claim(*row) for row in self._database.rows(link_claims.select().order_by(link_claims.c.at))]

    def use_up(self, claim: Claim) -> bool:
        with self._database.transaction() as connection:
            return connection.execute(link_claims.delete().filter_by(code_hash=claim.code_hash)).rowcount > 0

    def first_invitation(self, person: str, now: float) -> bool:
        return self._database.add_new(link_invitations, person=person, at=now)
