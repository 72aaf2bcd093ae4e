"""Messages that are to be sent or updated, and those that have been."""

import threading

import sqlalchemy as sa

from bot.store.database import Database, metadata
from handlers.core.alert_records import QueuedMessage, Rank
from handlers.core.ports.owners import MAIL
from handlers.core.request import Posted, platform_of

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
    sa.Column("rank", sa.Integer, nullable=False, server_default="1"),
    sa.Column("deadline", sa.Double),
    info={"retention": "messages", "forget": "person"},
)
pauses = sa.Table(
    "outbox_pauses",
    metadata,
    sa.Column("platform", sa.Text, primary_key=True),
    sa.Column("until", sa.Double, nullable=False),
)
_FIELDS = ("key", "message", "direct", "thread_of", "due", "person", "version", "failures", "rank", "deadline")


class StoredOutbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unrecorded: list[sa.Update] = []  # of what was sent while the database could not be written
        self._recording = threading.Lock()

    def add(self, queued: QueuedMessage, now: float, *, rewrite: bool = False) -> None:
        self._database.run(put(self._database, queued, now, (outbox.c.message != queued.message) & rewrite))

    def get(self, key: str) -> QueuedMessage | None:
        self._record()
        for row in self._database.rows(outbox.select().filter_by(key=key)):
            posted = Posted(row.posted_channel, row.posted_id) if row.posted_id else None
            return QueuedMessage(to=row.recipient, posted=posted, **{name: getattr(row, name) for name in _FIELDS})
        return None

    def due(self, now: float, down_to: Rank = Rank.NEWS) -> list[tuple[str, str]]:
        # News goes before updates, which matters when a platform lets only so many through.
        is_posted = outbox.c.posted_id.is_not(None)
        order = (is_posted, outbox.c.rank, outbox.c.deadline.asc().nulls_last(), outbox.c.at, outbox.c.key)
        query = sa.select(*outbox.c["key", "recipient", "direct"], is_posted).where(
            outbox.c.due <= now, outbox.c.rank <= down_to.value
        )
        with self._database.transaction() as connection:
            connection.execute(pauses.delete().where(pauses.c.until <= now))  # a clock that is set back would revive it
            paused = set(connection.scalars(sa.select(pauses.c.platform)))
            rows = connection.execute(query.order_by(*order)).all()
        return [(key, to) for key, to, *how in rows if paused.isdisjoint((platform_of(to), _traffic(to, *how)))]

    def is_stuck(self, tries: int) -> bool:
        failing = outbox.c.due.is_not(None) & outbox.c.direct & outbox.c.posted_id.is_(None)
        failing &= ~outbox.c.recipient.startswith(f"{MAIL}:")  # a mail server may put one address off for hours
        [[since]] = self._database.rows(sa.select(sa.func.max(outbox.c.at)).where(failing, outbox.c.failures >= tries))
        sent = sa.select(outbox.c.key).where(outbox.c.posted_id.is_not(None), outbox.c.due.is_(None))
        return since is not None and not self._database.rows(sent.where(outbox.c.at >= since).limit(1))

    def unposted(self) -> dict[str, float]:
        self._record()
        query = sa.select(outbox.c.key, outbox.c.due).where(outbox.c.due.is_not(None), outbox.c.posted_id.is_(None))
        return {row.key: row.due for row in self._database.rows(query)}

    def settle(self, queued: QueuedMessage, posted: Posted | None) -> None:
        rewritten = outbox.c.version != queued.version
        update = outbox.update().where(outbox.c.key == queued.key)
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

    def pause(self, queued: QueuedMessage, until: float) -> None:
        traffic = _traffic(queued.to, queued.direct, queued.posted is not None)
        self._database.run(self._database.upsert(pauses, platform=traffic, until=until))


def _traffic(recipient: str, is_direct: bool, is_posted: bool) -> str:
    return platform_of(recipient) + (" updates" if is_posted else "" if is_direct else " channels")


def put(database: Database, queued: QueuedMessage, now: float, rewrite: sa.ColumnElement[bool]) -> sa.Insert:
    """Adds it, for the caller's transaction. One with the same key is rewritten if the condition holds."""
    row = {name: getattr(queued, name) for name in _FIELDS} | {"recipient": queued.to, "thread": "", "at": now}
    later = {"message": queued.message, "version": outbox.c.version + 1, "due": queued.due, "at": now}
    later |= {"rank": queued.rank, "deadline": queued.deadline}
    return database.insert(outbox).values(row).on_conflict_do_update(index_elements=["key"], set_=later, where=rewrite)
