"""Which messages were seen, what each conversation is about, and where people's DMs are."""

import sqlalchemy as sa

from bot.store.database import Database, metadata
from handlers.ports.store import Topic

deliveries = sa.Table(
    "deliveries",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "messages"},
)
topics = sa.Table(
    "topics",
    metadata,
    sa.Column("conversation", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("jobs", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "messages", "forget": "person"},
)
direct_channels = sa.Table(
    "direct_channels",
    metadata,
    sa.Column("person", sa.Text, primary_key=True),
    sa.Column("channel", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "messages", "forget": "person"},
)


class StoredConversations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def first_delivery(self, request_id: str, now: float) -> bool:
        return self._database.add_new(deliveries, id=request_id, at=now)

    def remember(self, conversation: str, topic: Topic, now: float) -> None:
        values = {"person": topic.person, "jobs": topic.jobs, "at": now}
        insert = self._database.insert(topics).values(conversation=conversation, **values)
        self._database.run(insert.on_conflict_do_update(index_elements=["conversation"], set_=values))

    def recall(self, conversation: str, since: float) -> Topic | None:
        query = sa.select(topics).where(topics.c.conversation == conversation, topics.c.at >= since)
        return next((Topic(row.person, row.jobs) for row in self._database.rows(query)), None)

    def direct_channel(self, person: str) -> str:
        query = sa.select(direct_channels).where(direct_channels.c.person == person)
        return next((row.channel for row in self._database.rows(query)), "")

    def keep_direct_channel(self, person: str, channel: str, now: float) -> None:
        values = {"channel": channel, "at": now}
        insert = self._database.insert(direct_channels).values(person=person, **values)
        self._database.run(insert.on_conflict_do_update(index_elements=["person"], set_=values))
