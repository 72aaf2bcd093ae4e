"""Finished jobs: a narrow row for each, which points to the traits that it shares with others."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from bot.store.database import Database, Repository, metadata
from bot.store.history_tables import TABLES, column_of, conditions, finished_jobs, followed_schedds, job_traits
from handlers.core.ports.history import Mark, Position
from handlers.core.ports.pool import Selection, Tally
from rules.model.job import Ad, Job, JobId, Schedd, Value
from rules.runs.records import OWN, SHARED, Records

_ROWS_AT_ONCE = 1000  # for one transaction, since SQLite has one writer at a time
_JOB_COLUMNS = ("cluster", "proc", "at", "traits", *OWN)
_ALWAYS_READ = {"jobstatus", "enteredcurrentstatus", "jobfinishedhookdone"}


@dataclass
class StoredHistory(Repository):
    _numbers: dict[Schedd, int] = field(default_factory=dict)

    def positions(self) -> dict[Schedd, Position]:
        rows = self._database.read(followed_schedds.select())
        return {Schedd(row.pool, row.name): _position(row.position) for row in rows}

    def move(self, schedd: Schedd, position: Position) -> None:
        its_row = followed_schedds.c.id == self._number(schedd)
        self._database.run(followed_schedds.update().where(its_row).values(position=asdict(position)))

    def _number(self, schedd: Schedd) -> int:
        if schedd not in self._numbers:
            query = sa.select(followed_schedds.c.id).filter_by(pool=schedd.pool, name=schedd.name)
            if not self._database.read(query):
                self._database.add_new(followed_schedds, pool=schedd.pool, name=schedd.name, position={})
            self._numbers[schedd] = self._database.read(query)[0].id
        return self._numbers[schedd]

    def add(self, schedd: Schedd, records: Records, latest: float) -> None:
        number = self._number(schedd)
        newest = list({job[:2]: job for job in sorted(records.jobs, key=lambda job: job.left_at)}.values())
        for start in range(0, len(newest), _ROWS_AT_ONCE):
            some = newest[start : start + _ROWS_AT_ONCE]
            jobs = [
                dict(zip(_JOB_COLUMNS, (cluster, proc, min(at, latest), traits, *values), strict=True), schedd=number)
                for cluster, proc, at, traits, values in some
            ]
            traits_rows = [
                dict(zip(SHARED, each.values, strict=True), id=key, schedd=number, at=min(at, latest), rest=each.rest)
                for key, at in {job.traits: job.left_at for job in some}.items()
                for each in [records.traits[key]]
            ]
            with self._database.transaction() as connection:
                connection.execute(self._unless_older(job_traits, ["at"]), traits_rows)
                connection.execute(self._unless_older(finished_jobs, _JOB_COLUMNS[2:]), jobs)

    def _unless_older(self, table: sa.Table, replaced: Sequence[str]) -> sa.Insert:
        insert = self._database.insert(table)
        return insert.on_conflict_do_update(
            index_elements=table.primary_key,
            set_={name: insert.excluded[name] for name in replaced},
            where=insert.excluded.at > table.c.at,
        )

    def find(
        self, schedd: Schedd, selection: Selection, attributes: Sequence[str], since: float, limit: int | None
    ) -> list[Job]:
        asked = _ALWAYS_READ | {name.lower() for name in (*attributes, *selection.where)}
        names = [name for name in OWN if name.lower() in asked]
        jobs = finished_jobs.c
        where, left_at = conditions(self._number(schedd), schedd, selection, since)
        query = sa.select(jobs.traits, jobs.cluster, jobs.proc, *(jobs[name] for name in names)).where(*where)
        query = query.order_by(left_at.desc(), jobs.cluster.desc(), jobs.proc.desc()).limit(limit)
        rows = self._database.read(query)
        shared = self._traits({row[0] for row in rows})
        keys, found = ("ClusterId", "ProcId", *names), []
        for traits, *values in rows:
            if ad := shared.get(traits):  # unless it has just been purged
                own = {name: value for name, value in zip(keys, values, strict=True) if value is not None}
                own.update(ad.values)
                found.append(Job(schedd, JobId(values[0], values[1]), Ad(own, ad.expressions), False, True))
        return found

    def _traits(self, keys: set[int]) -> dict[int, Ad]:
        query = sa.select(job_traits.c.id, job_traits.c.rest, *(job_traits.c[name] for name in SHARED))
        query = query.where(job_traits.c.id.in_(sa.bindparam("keys", sorted(keys), literal_execute=True)))
        found = {}
        for key, rest, *values in self._database.read(query) if keys else ():
            others, expressions = _rest(rest)
            named = {name: value for name, value in zip(SHARED, values, strict=True) if value is not None}
            found[key] = Ad(named | others, expressions)
        return found

    def tally(self, schedd: Schedd, selection: Selection, by: Sequence[str], since: float) -> list[Tally]:
        jobs, columns = finished_jobs.c, [column_of(name) for name in by]
        where, _ = conditions(self._number(schedd), schedd, selection, since)
        if any(column.table is job_traits for column in columns):
            where.append(job_traits.c.id == jobs.traits + 0)  # so that the jobs lead the join
        query = sa.select(sa.func.count(), sa.func.min(jobs.at + 0), sa.func.max(jobs.at + 0), *columns)
        return [
            Tally(schedd, dict(zip(by, values, strict=True)), count, first, last)
            for count, first, last, *values in self._database.read(query.where(*where).group_by(*columns))
            if count
        ]

    def purge(self, before: float) -> None:
        for number in [row.id for row in self._database.read(sa.select(followed_schedds.c.id))]:
            for table in (finished_jobs, job_traits):
                old = sa.select(*table.primary_key).where(table.c.schedd == number, table.c.at < before)
                while self._database.read(old.limit(1)):
                    some = sa.tuple_(*table.primary_key).in_(old.limit(_ROWS_AT_ONCE))
                    self._database.run(table.delete().where(some))


@contextmanager
def scratch_history() -> Iterator[StoredHistory]:
    with closing(Database(None)) as database:
        metadata.create_all(database.engine, TABLES, checkfirst=False)
        yield StoredHistory(database)


@lru_cache(maxsize=256)
def _rest(text: str) -> tuple[dict[str, Value], dict[str, str]]:
    values, expressions = json.loads(text)
    return values, expressions


def _position(stored: dict[str, Any]) -> Position:
    if not stored:
        return Position()
    head, complete = (tuple(Mark(*mark) for mark in stored[name] or ()) for name in ("head", "complete"))
    missed = tuple((start, end) for start, end in stored["missed"])
    return Position(stored["domain"], head, None if stored["complete"] is None else complete, missed)
