"""Taught answers, announcements, and the figures for the staff's report."""

from dataclasses import replace

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.database import Database, Repository, metadata
from bot.store.outbox import outbox
from bot.store.support import answers
from handlers.core.ports.staff import Answered, Notice, StaffStore
from rules.engine.rule import Lesson
from rules.model.sorting import grouped

lessons = sa.Table(
    "lessons",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("words", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sqlite_autoincrement=True,  # buttons and exported rules name an id
)
notices = sa.Table(
    "notices",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("notice", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),  # its end
    info={"retention": "messages"},
    sqlite_autoincrement=True,
)
_NOTICE = TypeAdapter(Notice)


def stored_staff(database: Database) -> StaffStore:
    return StaffStore(StoredLessons(database), StoredNotices(database), StoredActivity(database))


class StoredLessons(Repository):
    def add(self, words: str, answer: str, now: float) -> Lesson:
        [row] = self._database.rows(lessons.insert().values(words=words, answer=answer, at=now).returning(lessons.c.id))
        return Lesson(row.id, words, answer)

    def remove(self, lesson_id: int) -> None:
        self._database.run(lessons.delete().filter_by(id=lesson_id))

    def all(self) -> list[Lesson]:
        rows = self._database.rows(lessons.select().order_by(lessons.c.id))
        return [Lesson(row.id, row.words, row.answer) for row in rows]


class StoredNotices(Repository):
    def add(self, notice: Notice) -> Notice:
        insert = notices.insert().values(notice=_NOTICE.dump_json(notice).decode(), at=notice.ends)
        [row] = self._database.rows(insert.returning(notices.c.id))
        return replace(notice, id=row.id)

    def remove(self, notice_id: int) -> None:
        self._database.run(notices.delete().filter_by(id=notice_id))

    def current(self, now: float) -> list[Notice]:
        rows = self._database.rows(notices.select().where(notices.c.at > now).order_by(notices.c.id))
        found = (replace(_NOTICE.validate_json(row.notice), id=row.id) for row in rows)
        return sorted(found, key=lambda notice: notice.starts)


class StoredActivity(Repository):
    def answered(self, since: float) -> list[Answered]:
        rows = self._database.rows(answers.select().where(answers.c.at >= since, answers.c.rule != ""))
        return [
            Answered(own[0].person, tuple(sorted({row.rule for row in own})), own[0].outcome, own[0].at, own[0].seconds)
            for own in grouped(rows, lambda row: row.answer).values()
        ]

    def askers(self, since: float) -> list[tuple[str, str]]:
        query = sa.select(answers.c.shape, answers.c.person).where(answers.c.at >= since, answers.c.shape != "")
        return [(shape, person) for shape, person in self._database.rows(query.distinct())]

    def recipients(self, prefix: str) -> dict[str, str]:
        query = sa.select(outbox.c.key, outbox.c.recipient).where(outbox.c.key.startswith(prefix))
        return {row.key: row.recipient for row in self._database.rows(query)}

    def delivered(self, prefix: str, since: float) -> int:
        arrived = outbox.c.key.startswith(prefix), outbox.c.posted_id.is_not(None), outbox.c.at >= since
        return int(self._database.rows(sa.select(sa.func.count()).where(*arrived))[0][0])
