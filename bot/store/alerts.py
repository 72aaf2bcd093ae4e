"""What each person has been told and has asked for, and how far the sweeps have come."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.database import Database, metadata
from bot.store.outbox import put
from handlers.core.alert_records import BlindSpot, Checkpoint, Preferences, QueuedMessage, Renewal, SentAlert, Watch
from handlers.core.ports.alerts import AlertStore
from rules.campaigns.runs import CpuReading

T = TypeVar("T")


def _table(name: str, *keys: str, **info: str) -> sa.Table:
    columns = [sa.Column(key, sa.Text, primary_key=True) for key in keys]
    record, at = sa.Column("record", sa.Text, nullable=False), sa.Column("at", sa.Double, nullable=False)
    return sa.Table(name, metadata, *columns, record, at, info=info)


sent_alerts = _table("alert_notices", "person", "mode", retention="messages", forget="person")
preferences = _table("alert_preferences", "person", forget="person")
watches = _table("watches", "person", "jobs", retention="messages", forget="person")
renewals = _table("proxy_renewals", "file", retention="messages")
checkpoints = _table("sweeps", "schedd", retention="messages")
blind_spots = _table("blind_spots", "subject", retention="messages")
cpu_readings = _table("cpu_readings", "schedd", retention="messages")


class _Records(Generic[T]):
    """A table of JSON records. Each sweep reads them all, so one that has not changed is not parsed again."""

    def __init__(self, database: Database, table: sa.Table, kind: type[T], **fixed: str) -> None:
        self._database, self._table, self._json, self._fixed = database, table, TypeAdapter(kind), fixed
        self._names = [column.name for column in table.primary_key if column.name not in fixed]
        self._parsed: dict[str, T] = {}

    def _columns(self, key: Sequence[str]) -> dict[str, str]:
        return self._fixed | dict(zip(self._names, key, strict=False))

    def read(self, *key: str) -> dict[str, T]:
        query = sa.select(*self._table.c["record", *self._names]).filter_by(**self._columns(key))
        rows = self._database.rows(query.order_by(*self._table.primary_key))
        self._parsed = parsed = {text: self._parsed.get(text) or self._json.validate_json(text) for text, *_ in rows}
        return {" ".join(whole_key): parsed[text] for text, *whole_key in rows}

    def keep(self, record: T | None, now: float, *key: str, messages: Sequence[QueuedMessage] = ()) -> None:
        write: sa.Executable = self._table.delete().filter_by(**self._columns(key))
        if record is not None:
            stored = self._json.dump_json(record).decode()
            write = self._database.upsert(self._table, record=stored, at=now, **self._columns(key))
        self._database.run(write, *(put(self._database, each, now, sa.true()) for each in messages))


def stored_alerts(database: Database) -> AlertStore:
    return AlertStore(
        _Records(database, sent_alerts, list[SentAlert], mode="live"),
        _Records(database, sent_alerts, list[SentAlert], mode="rehearsal"),
        _Records(database, preferences, Preferences),
        _Records(database, watches, Watch),
        _Records(database, renewals, Renewal),
        _Records(database, checkpoints, Checkpoint),
        _Records(database, blind_spots, BlindSpot),
        _Records(database, cpu_readings, dict[str, CpuReading]),
    )
