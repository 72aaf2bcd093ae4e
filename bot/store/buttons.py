"""Buttons, under random tokens. Only a token's hash is kept, so a copy of the database presses nothing."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.database import Repository, metadata
from handlers.core.ports.store import Issued
from handlers.core.reply import Button
from rules.text.hashing import hashed

buttons = sa.Table(
    "buttons",
    metadata,
    sa.Column("token_hash", sa.Text, primary_key=True),
    sa.Column("message", sa.Text, nullable=False, index=True),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("button", sa.Text, nullable=False),
    sa.Column("used", sa.Boolean, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "messages", "forget": "person"},
)
_JSON = TypeAdapter(Button)


class StoredButtons(Repository):
    def issue(self, new: Sequence[Button], now: float) -> list[Button]:
        issued = [replace(button, token=secrets.token_hex(16)) for button in new]
        message = next((button.series for button in new if button.series), secrets.token_hex(8))
        common = {"message": message, "used": False, "at": now}
        rows = [
            {
                "token_hash": hashed(button.token),
                "person": button.person or button.asker,
                "button": _JSON.dump_json(button, exclude={"token", "series"}).decode(),
                **common,
            }
            for button in issued
        ]
        with self._database.transaction() as connection:
            connection.execute(buttons.insert(), rows)
        return issued

    def look_up(self, token: str) -> Issued | None:
        rows = self._database.rows(buttons.select().filter_by(token_hash=hashed(token)))
        return next((Issued(_JSON.validate_json(row.button), row.at, row.used) for row in rows), None)

    def use_up(self, token: str) -> bool:
        with self._database.transaction() as connection:
            return use_up(connection, token)

    def is_open(self, series: str, since: float) -> bool:
        query = sa.select(buttons.c.at).filter_by(message=series, used=False).where(buttons.c.at >= since)
        return bool(self._database.rows(query.limit(1)))

    def withdraw(self, series: str) -> bool:
        with self._database.transaction() as connection:
            return (
                connection.execute(buttons.update().filter_by(message=series, used=False).values(used=True)).rowcount
                > 0
            )


def use_up(connection: sa.Connection, token: str) -> bool:
    message = sa.select(buttons.c.message).where(buttons.c.token_hash == hashed(token)).scalar_subquery()
    update = buttons.update().where(buttons.c.message == message, ~buttons.c.used).values(used=True)
    return connection.execute(update).rowcount > 0
