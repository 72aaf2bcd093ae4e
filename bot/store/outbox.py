"""Messages that are to be sent or updated, and those that have been."""

import threading

import sqlalchemy as sa

from bot.store.database import Database, metadata
from handlers.alerts.records import Letter
from handlers.request import Posted, platform_of

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("recipient", sa.Text, nullable=False),
    sa.Column("message", sa.Text, nullable=False),
    sa.Column("direct", sa.Boolean, nullable=False),
    sa.Column("thread", sa.Text, nullable=False),
    sa.Column("thread_of", sa.Text, nullable=False),
    sa.Column("due", sa.Double, index=True),
    sa.Column("posted_channel", sa.Text),
    sa.Column("posted_id", sa.Text),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("person", sa.Text, nullable=False, server_default=""),
    info={"retention": "messages", "forget": "person"},
)
pauses = sa.Table(
    "outbox_pauses",
    metadata,
    sa.Column("platform", sa.Text, primary_key=True),
    sa.Column("until", sa.Double, nullable=False),
)
_GIVEN = ("key", "message", "direct", "thread", "thread_of", "due", "person")


class StoredOutbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unrecorded: list[sa.Update] = []  # of what was sent while the database could not be written
        self._recording = threading.Lock()

    def add(self, letter: Letter, now: float) -> bool:
        with self._database.transaction() as connection:
            return self._insert(connection, letter, now)

    def put(self, connection: sa.Connection, letter: Letter, now: float) -> None:
        """Adds or rewrites, within the caller's transaction."""
        if not self._insert(connection, letter, now):
            connection.execute(_rewriting(letter.key, letter.message, now).values(due=letter.due))

    def _insert(self, connection: sa.Connection, letter: Letter, now: float) -> bool:
        insert = self._database.insert(outbox).on_conflict_do_nothing().returning(outbox.c.key)
        row = {name: getattr(letter, name) for name in _GIVEN}
        row |= {"recipient": letter.to, "version": 0, "failures": 0, "at": now}
        return connection.execute(insert, row).first() is not None

    def rewrite(self, key: str, message: str, now: float) -> None:
        update = _rewriting(key, message, now).where(outbox.c.message != message)
        self._database.run(update.values(due=sa.func.coalesce(outbox.c.due, now)))

    def letter(self, key: str) -> Letter | None:
        self._record()
        with self._database.transaction() as connection:
            row = connection.execute(outbox.select().where(outbox.c.key == key)).first()
        if row is None:
            return None
        posted = Posted(row.posted_channel, row.posted_id) if row.posted_id else None
        own = {name: getattr(row, name) for name in (*_GIVEN, "version", "failures")}
        return Letter(to=row.recipient, posted=posted, **own)

    def due(self, now: float) -> list[str]:
        # News goes before updates, which matters when a platform lets only so many through.
        order = (outbox.c.posted_id.is_not(None), outbox.c.at, outbox.c.key)
        query = sa.select(outbox.c.key, outbox.c.recipient).where(outbox.c.due <= now).order_by(*order)
        with self._database.transaction() as connection:
            paused = set(connection.scalars(sa.select(pauses.c.platform).where(pauses.c.until > now)))
            return [key for key, recipient in connection.execute(query) if platform_of(recipient) not in paused]

    def unposted(self) -> dict[str, float]:
        self._record()
        query = sa.select(outbox.c.key, outbox.c.due).where(outbox.c.due.is_not(None), outbox.c.posted_id.is_(None))
        return {row.key: row.due for row in self._database.rows(query)}

    def settle(self, letter: Letter, posted: Posted | None) -> None:
        rewritten = outbox.c.version != letter.version
        update = outbox.update().where(outbox.c.key == letter.key)
        update = update.values(due=sa.case((rewritten, outbox.c.due), else_=sa.null()), failures=0)
        self._record(update.values(posted_channel=posted.channel, posted_id=posted.id) if posted else update)

    def _record(self, *new: sa.Update) -> None:
        """Until this succeeds, no message can be read as unsent."""
        with self._recording:
            self._unrecorded += new
            if self._unrecorded:
                self._database.run(*self._unrecorded)
                self._unrecorded.clear()

    def postpone(self, key: str, until: float, failures: int) -> None:
        self._database.run(outbox.update().where(outbox.c.key == key).values(due=until, failures=failures))

    def pause(self, platform: str, until: float) -> None:
        insert = self._database.insert(pauses).values(platform=platform, until=until)
        self._database.run(insert.on_conflict_do_update(index_elements=["platform"], set_={"until": until}))


def _rewriting(key: str, message: str, now: float) -> sa.Update:
    return outbox.update().where(outbox.c.key == key).values(message=message, version=outbox.c.version + 1, at=now)
