"""Which messages were seen, what each conversation is about, and where people's DMs are."""

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.database import Repository, metadata
from handlers.core.invocation import JobSelector
from handlers.core.ports.store import Topic
from handlers.core.turn import Turn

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
turns = sa.Table(
    "turns",
    metadata,
    sa.Column("conversation", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, primary_key=True),
    sa.Column("turn", sa.Text, nullable=False),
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

_JOBS = TypeAdapter(JobSelector)
_TURN = TypeAdapter(Turn)


class StoredConversations(Repository):
    def first_delivery(self, request_id: str, now: float) -> bool:
        return self._database.add_new(deliveries, id=request_id, at=now)

    def remember(self, conversation: str, topic: Topic, now: float) -> None:
        jobs = _JOBS.dump_json(topic.jobs, exclude_defaults=True).decode()
        self._database.run(
            self._database.upsert(topics, conversation=conversation, person=topic.person, jobs=jobs, at=now)
        )

    def recall(self, conversation: str, since: float) -> Topic | None:
        query = sa.select(topics).where(topics.c.conversation == conversation, topics.c.at >= since)
        return next((Topic(row.person, _JOBS.validate_json(row.jobs)) for row in self._database.rows(query)), None)

    def keep_turn(self, conversation: str, person: str, turn: Turn, now: float) -> None:
        stored = _TURN.dump_json(turn, exclude_defaults=True).decode()
        self._database.run(self._database.upsert(turns, conversation=conversation, person=person, turn=stored, at=now))

    def last_turn(self, conversation: str, person: str, since: float) -> Turn | None:
        query = sa.select(turns).filter_by(conversation=conversation, person=person).where(turns.c.at >= since)
        return next((_TURN.validate_json(row.turn) for row in self._database.rows(query)), None)

    def direct_channel(self, person: str) -> str:
        query = sa.select(direct_channels).where(direct_channels.c.person == person)
        return next((row.channel for row in self._database.rows(query)), "")

    def keep_direct_channel(self, person: str, channel: str, now: float) -> None:
        self._database.run(self._database.upsert(direct_channels, person=person, channel=channel, at=now))
