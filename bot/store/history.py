"""Finished jobs: a narrow row for each, which points to the traits that it shares with others."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from bot.store.database import Database, Repository, metadata
from bot.store.history_tables import (
    MOST_IDS,
    TABLES,
    bucket_of,
    column_of,
    conditions,
    finished_jobs,
    followed_schedds,
    forgotten_jobs,
    job_traits,
    one_of,
    owned_by,
)
from handlers.core.ports.history import Mark, Position
from handlers.core.ports.pool import Selection, Tally
from rules.model.job import Account, Ad, Job, JobId, Schedd, Value
from rules.runs.records import OWN, SHARED, Record, Records, Traits

_ROWS_AT_ONCE = 1000  # for one transaction, since SQLite has one writer at a time
_JOB_COLUMNS = ("cluster", "proc", "at", "traits", *OWN)
_ALWAYS_READ = {"jobstatus", "enteredcurrentstatus", "jobfinishedhookdone", "totalsubmitprocs"}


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
        rows = self._newest(schedd, selection, ["traits", "cluster", "proc", *names], since, limit)
        shared = {key: _as_ad(traits) for key, traits in self._traits({row[0] for row in rows}).items()}
        keys, found = ("ClusterId", "ProcId", *names), []
        for traits, *values in rows:
            if ad := shared.get(traits):  # unless it has just been purged
                own = {name: value for name, value in zip(keys, values, strict=True) if value is not None}
                own.update(ad.values)
                found.append(Job(schedd, JobId(values[0], values[1]), Ad(own, ad.expressions), False, True))
        return found

    def records(self, schedd: Schedd, selection: Selection, since: float, limit: int | None) -> Records:
        rows = self._newest(schedd, selection, _JOB_COLUMNS, since, limit)
        shared = self._traits({row.traits for row in rows})
        return Records([Record._make((*row[:4], row[4:])) for row in rows if row.traits in shared], shared)

    def _newest(
        self, schedd: Schedd, selection: Selection, columns: Sequence[str], since: float, limit: int | None
    ) -> Sequence[Any]:
        jobs = finished_jobs.c
        where, left_at = conditions(self._number(schedd), schedd, selection, since)
        query = sa.select(*(jobs[name] for name in columns)).where(*where)
        return self._database.read(query.order_by(left_at.desc(), jobs.cluster.desc(), jobs.proc.desc()).limit(limit))

    def _traits(self, keys: set[int]) -> dict[int, Traits]:
        query = sa.select(job_traits.c.id, job_traits.c.rest, *(job_traits.c[name] for name in SHARED))
        rows = self._database.read(query.where(one_of(job_traits.c.id, keys))) if keys else ()
        return {key: Traits(tuple(values), rest) for key, rest, *values in rows}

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

    def has_all(self, schedd: Schedd, ids: Sequence[JobId]) -> bool:
        return bool(ids) and sum(each.count for each in self.tally(schedd, Selection(ids=ids), (), 0)) == len(set(ids))

    def forget(self, accounts: Sequence[Account]) -> None:
        jobs = finished_jobs.c
        for schedd, position in self.positions().items():
            number, its_own = self._number(schedd), [each for each in accounts if each.pool == schedd.pool]
            theirs = [job_traits.c.schedd == number, *owned_by(its_own, replace(schedd, domain=position.domain))]
            their_jobs = jobs.traits.in_(sa.select(job_traits.c.id).where(*theirs))
            latest = sa.select(jobs.cluster, sa.func.max(jobs.at)).where(their_jobs).group_by(jobs.cluster)
            if holes := {row[0]: row[1] for row in self._database.read(latest)}:
                holes |= dict.fromkeys(map(bucket_of, its_own), max(holes.values()))
                rows = [{"schedd": number, "key": key, "at": at} for key, at in holes.items()]
                with self._database.transaction() as connection:
                    connection.execute(self._unless_older(forgotten_jobs, ["at"]), rows)
                self._delete(finished_jobs, their_jobs)
            self._delete(job_traits, *theirs)

    def has_forgotten(self, schedd: Schedd, selection: Selection, since: float) -> bool:
        clusters = {each for each in (*selection.clusters, *(job.cluster for job in selection.ids)) if each < MOST_IDS}
        if not (keys := clusters or set(map(bucket_of, selection.accounts))):
            return False
        holes = forgotten_jobs.c
        named = holes.schedd == self._number(schedd), one_of(holes.key, keys), holes.at >= since
        return bool(self._database.read(sa.select(holes.key).where(*named).limit(1)))

    def purge(self, before: float) -> None:
        for number in [row.id for row in self._database.read(sa.select(followed_schedds.c.id))]:
            for table in (finished_jobs, job_traits, forgotten_jobs):
                self._delete(table, table.c.schedd == number, table.c.at < before)

    def _delete(self, table: sa.Table, *where: sa.ColumnElement[bool]) -> None:
        keys = sa.select(*table.primary_key).where(*where).correlate(None)
        while self._database.read(keys.limit(1)):
            self._database.run(table.delete().where(sa.tuple_(*table.primary_key).in_(keys.limit(_ROWS_AT_ONCE))))


@contextmanager
def scratch_history() -> Iterator[StoredHistory]:
    with closing(Database(None)) as database:
        metadata.create_all(database.engine, TABLES, checkfirst=False)
        yield StoredHistory(database)


def _as_ad(traits: Traits) -> Ad:
    others, expressions = _rest(traits.rest)
    named = {name: value for name, value in zip(SHARED, traits.values, strict=True) if value is not None}
    return Ad(named | others, expressions)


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
