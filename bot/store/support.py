"""The support channel's threads, what was answered, and who waits for a person."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal, get_args

import sqlalchemy as sa

from bot.store.database import Database, Repository, metadata
from bot.store.incidents import StoredIncidents
from handlers.core.ports.support import AnswerRow, HelpRequest, SupportStore, Tally, ThreadState, Unexplained

threads = sa.Table(
    "support_threads",
    metadata,
    sa.Column("thread", sa.Text, primary_key=True),
    sa.Column("turn", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "messages"},
)
answers = sa.Table(
    "support_answers",
    metadata,
    sa.Column("answer", sa.Text, primary_key=True),
    sa.Column("rule", sa.Text, primary_key=True),
    sa.Column("shape", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("outcome", sa.Text),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("private", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("seconds", sa.Double),
    info={"retention": "messages", "forget": "person"},
)
requests = sa.Table(
    "support_requests",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("job", sa.Text, nullable=False, server_default=""),
    info={"retention": "messages", "forget": "person"},
)


def stored_support(database: Database) -> SupportStore:
    return SupportStore(
        StoredThreads(database), StoredAnswers(database), StoredRequests(database), StoredIncidents(database)
    )


class StoredThreads(Repository):
    def state(self, thread: str) -> ThreadState | None:
        return next((row.turn for row in self._database.rows(threads.select().filter_by(thread=thread))), None)

    def advance(self, thread: str, state: ThreadState, now: float) -> bool:
        states = get_args(ThreadState)
        insert = self._database.insert(threads).values(thread=thread, turn=state, at=now)
        is_earlier = threads.c.turn.in_(states[: states.index(state)])
        upsert = insert.on_conflict_do_update(
            index_elements=["thread"], set_={"turn": state, "at": now}, where=is_earlier
        )
        return bool(self._database.rows(upsert.returning(threads.c.thread)))


class StoredAnswers(Repository):
    def record(self, answer: str, person: str, said: Sequence[AnswerRow], now: float) -> None:
        rows = [{"answer": answer, "person": person, "at": now, **asdict(each)} for each in dict.fromkeys(said)]
        upsert = self._database.insert(answers).on_conflict_do_update(
            index_elements=["answer", "rule", "shape"], set_={"at": now}
        )
        with self._database.transaction() as connection:
            connection.execute(upsert, rows)

    def mark(self, answer: str, outcome: Literal["solved", "escalated"]) -> None:
        self._database.run(answers.update().where(answers.c.answer == answer).values(outcome=outcome))

    def tallies(self, since: float) -> list[Tally]:
        outcomes = (sa.func.count().filter(answers.c.outcome == outcome) for outcome in ("solved", "escalated"))
        query = sa.select(answers.c.rule, sa.func.count(), *outcomes).where(answers.c.at >= since, answers.c.rule != "")
        return [Tally(*row) for row in self._database.rows(query.group_by(answers.c.rule))]

    def unexplained(self, since: float, most: int) -> list[Unexplained]:
        users, times = sa.func.count(answers.c.person.distinct()), sa.func.count()
        query = (
            sa.select(answers.c.shape, users, times)
            .where(answers.c.at >= since, answers.c.shape != "")
            .group_by(answers.c.shape)
            .having((users > 1) | (sa.func.count().filter(~answers.c.private) > 0))
            .order_by(users.desc(), times.desc(), answers.c.shape)
            .limit(most)
        )
        return [Unexplained(*row) for row in self._database.rows(query)]


class StoredRequests(Repository):
    def open(self, request: HelpRequest) -> bool:
        return self._database.add_new(requests, **asdict(request))

    def close(self, request_id: str) -> HelpRequest | None:
        rows = self._database.rows(requests.delete().filter_by(id=request_id).returning(requests))
        return HelpRequest(*rows[0]) if rows else None

    def waiting(self) -> list[HelpRequest]:
        return [HelpRequest(*row) for row in self._database.rows(requests.select().order_by(requests.c.at))]
