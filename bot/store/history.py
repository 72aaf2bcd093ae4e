"""Finished jobs: a narrow row for each, which points to the traits that it shares with others."""

import json
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

import sqlalchemy as sa
from cachetools import TTLCache
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import BaseDDLElement, CreateIndex, CreateTable

from bot.store.database import Database, Repository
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
from handlers.core.ports.pool import FEWEST_KEPT, Selection, Tally
from rules.model.job import Account, Ad, Job, JobId, Schedd, Value
from rules.model.packed_jobs import AdTable, PackedJobs
from rules.model.sorting import positions
from rules.runs.records import OWN, SHARED, Record, Records, Traits
from rules.text.units import HOUR

_ROWS_AT_ONCE = 1000  # for one transaction, since SQLite has one writer at a time
_MOST_JOBS_KEPT, _KEPT_SECONDS = 50_000, HOUR
_KEY = ("cluster", "proc", "at")  # an id can be used again
_JOB_COLUMNS = (*_KEY, "traits", *OWN)
_ALWAYS_READ = {"jobstatus", "enteredcurrentstatus", "jobfinishedhookdone", "totalsubmitprocs"}

_Row = tuple[Any, ...]  # its _KEY


@dataclass
class StoredHistory(Repository):
    _numbers: dict[Schedd, int] = field(default_factory=dict)
    _kept: TTLCache[Hashable, dict[_Row, Job]] = field(
        default_factory=lambda: TTLCache(_MOST_JOBS_KEPT, _KEPT_SECONDS, getsizeof=len)
    )
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def positions(self) -> dict[Schedd, Position]:
        rows = self._database.rows(followed_schedds.select())
        return {Schedd(row.pool, row.name): _position(row.position) for row in rows}

    def move(self, schedd: Schedd, position: Position) -> None:
        its_row = followed_schedds.c.id == self._number(schedd)
        self._database.run(followed_schedds.update().where(its_row).values(position=asdict(position)))

    def _number(self, schedd: Schedd) -> int:
        if schedd not in self._numbers:
            query = sa.select(followed_schedds.c.id).filter_by(pool=schedd.pool, name=schedd.name)
            if not self._database.rows(query):
                self._database.add_new(followed_schedds, pool=schedd.pool, name=schedd.name, position={})
            self._numbers[schedd] = self._database.rows(query)[0].id
        return self._numbers[schedd]

    def add(self, schedd: Schedd, records: Records, latest: float) -> None:
        number = self._number(schedd)
        newest = list({job[:2]: job for job in sorted(records.jobs, key=lambda job: job.left_at)}.values())
        for start in range(0, len(newest), _ROWS_AT_ONCE):
            some = newest[start : start + _ROWS_AT_ONCE]
            clusters, procs, times, traits, values = zip(*some, strict=True)
            given = clusters, procs, [min(at, latest) for at in times], traits, *zip(*values, strict=True)
            columns = _not_empty(_JOB_COLUMNS, given) | {"schedd": [number] * len(some)}
            jobs = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
            traits_rows = [
                dict(zip(SHARED, each.values, strict=True), id=key, schedd=number, at=min(at, latest), rest=each.rest)
                for key, at in {job.traits: job.left_at for job in some}.items()
                for each in [records.traits[key]]
            ]
            with self._database.transaction() as connection:
                connection.execute(_unless_older(self._database, job_traits, ("at",)), traits_rows)
                connection.execute(_unless_older(self._database, finished_jobs, _JOB_COLUMNS[2:]), jobs)

    def find(
        self, schedd: Schedd, selection: Selection, attributes: Sequence[str], since: float, limit: int | None
    ) -> list[Job]:
        """Making many jobs takes far longer than listing their rows, so those of a long answer are kept."""
        asked = _ALWAYS_READ | {name.lower() for name in (*attributes, *selection.where)}
        names = tuple(name for name in OWN if name.lower() in asked)
        question = schedd, schedd.domain, repr(selection), names
        with self._lock:
            known = self._kept.get(question)
        if known:
            rows = self._rows_again(list(known), schedd, selection, since, limit)
            new = Selection(ids=[JobId(*row[:2]) for row in rows if row not in known])
            known = known | self._jobs(schedd, new, names, since, None) if new.ids else known
            found = {row: known[row] for row in rows if row in known}
        else:
            found = self._jobs(schedd, selection, names, since, limit)
        if FEWEST_KEPT <= len(found) <= _MOST_JOBS_KEPT:
            with self._lock:
                self._kept[question] = found
        return list(found.values())

    def _rows_again(
        self, known: list[_Row], schedd: Schedd, selection: Selection, since: float, limit: int | None
    ) -> list[_Row]:
        """All the rows, newest first. If the older ones are as many as are known, only the newest are listed."""
        latest = max(int(since), int(known[0][2]))
        rows = list(map(tuple, self._newest(schedd, selection, _KEY, latest, limit)))
        rows += [row for row in known if int(since) <= row[2] < latest]
        where, _ = conditions(self._number(schedd), schedd, selection, since)
        [(stored,)] = self._database.rows(sa.select(sa.func.count()).select_from(finished_jobs).where(*where))
        if len(rows) == stored:
            return rows[:limit]
        return list(map(tuple, self._newest(schedd, selection, _KEY, since, limit)))

    def _jobs(
        self, schedd: Schedd, selection: Selection, names: Sequence[str], since: float, limit: int | None
    ) -> dict[_Row, Job]:
        if not (found := self._newest(schedd, selection, [*_KEY, "traits", *names], since, limit)):
            return {}
        clusters, procs, times, traits, *values = zip(*found, strict=True)
        shared = {key: _as_ad(each) for key, each in self._traits(set(traits)).items()}
        columns = _not_empty(("ClusterId", "ProcId", *names), (clusters, procs, *values))
        gaps = ([value is None for value in column] for column in columns.values() if None in column)
        tables = []
        for (key, *_), rows in positions(list(zip(traits, *gaps, strict=True))).items():
            if ad := shared.get(key):  # unless it has just been purged
                own = {name: [each[row] for row in rows] for name, each in columns.items() if each[rows[0]] is not None}
                tables.append(AdTable(Ad({**dict.fromkeys(own), **ad.values}, ad.expressions), own, rows))
        left_at = dict(zip(zip(clusters, procs, strict=True), times, strict=True))
        return {(*job.id, left_at[job.id]): job for job in PackedJobs(schedd, tables, False, True).jobs}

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
        return self._database.rows(query.order_by(left_at.desc(), jobs.cluster.desc(), jobs.proc.desc()).limit(limit))

    def _traits(self, keys: set[int]) -> dict[int, Traits]:
        query = sa.select(job_traits.c.id, job_traits.c.rest, *(job_traits.c[name] for name in SHARED))
        rows = self._database.rows(query.where(one_of(job_traits.c.id, keys))) if keys else ()
        return {key: Traits(tuple(values), rest) for key, rest, *values in rows}

    def tally(self, schedd: Schedd, selection: Selection, by: Sequence[str], since: float) -> list[Tally]:
        jobs, columns = finished_jobs.c, [column_of(name) for name in by]
        where, _ = conditions(self._number(schedd), schedd, selection, since)
        # The jobs are counted by their traits first, so that few rows are left to join.
        own = [(jobs.traits + 0).label("traits"), *{each: None for each in columns if each.table is finished_jobs}]
        times = sa.func.min(jobs.at + 0).label("first"), sa.func.max(jobs.at + 0).label("last")
        counted = sa.select(sa.func.count().label("jobs"), *times, *own).where(*where).group_by(*own).subquery()
        keys = [counted.c[each.name] if each.table is finished_jobs else each for each in columns]
        query = sa.select(sa.func.sum(counted.c.jobs), sa.func.min(counted.c.first), sa.func.max(counted.c.last), *keys)
        query = query.join_from(counted, job_traits, job_traits.c.id == counted.c.traits).group_by(*keys)
        return [
            Tally(schedd, dict(zip(by, values, strict=True)), int(count), first, last)
            for count, first, last, *values in self._database.rows(query)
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
            if holes := {row[0]: row[1] for row in self._database.rows(latest)}:
                holes |= dict.fromkeys(map(bucket_of, its_own), max(holes.values()))
                rows = [{"schedd": number, "key": key, "at": at} for key, at in holes.items()]
                with self._database.transaction() as connection:
                    connection.execute(_unless_older(self._database, forgotten_jobs, ("at",)), rows)
                self._delete(finished_jobs, their_jobs)
            self._delete(job_traits, *theirs)
        with self._lock:
            self._kept.clear()

    def has_forgotten(self, schedd: Schedd, selection: Selection, since: float) -> bool:
        clusters = {each for each in (*selection.clusters, *(job.cluster for job in selection.ids)) if each < MOST_IDS}
        if not (keys := clusters or set(map(bucket_of, selection.accounts))):
            return False
        holes = forgotten_jobs.c
        named = holes.schedd == self._number(schedd), one_of(holes.key, keys), holes.at >= since
        return bool(self._database.rows(sa.select(holes.key).where(*named).limit(1)))

    def purge(self, before: float) -> None:
        for number in [row.id for row in self._database.rows(sa.select(followed_schedds.c.id))]:
            for table in (finished_jobs, job_traits, forgotten_jobs):
                self._delete(table, table.c.schedd == number, table.c.at < before)

    def _delete(self, table: sa.Table, *where: sa.ColumnElement[bool]) -> None:
        keys = sa.select(*table.primary_key).where(*where).correlate(None)
        while self._database.rows(keys.limit(1)):
            self._database.run(table.delete().where(sa.tuple_(*table.primary_key).in_(keys.limit(_ROWS_AT_ONCE))))


@lru_cache(maxsize=64)  # building it takes longer than adding a few rows
def _unless_older(database: Database, table: sa.Table, replaced: tuple[str, ...]) -> sa.Insert:
    insert = database.insert(table)
    return insert.on_conflict_do_update(
        index_elements=table.primary_key,
        set_={name: insert.excluded[name] for name in replaced},
        where=insert.excluded.at > table.c.at,
    )


@contextmanager
def scratch_history() -> Iterator[StoredHistory]:
    with closing(_in_memory(threading.get_ident())) as database:
        with database.transaction() as connection:
            for statement in _table_definitions():
                connection.exec_driver_sql(statement)
        yield StoredHistory(database)


@lru_cache(maxsize=16)
def _in_memory(thread: int) -> Database:
    """Closing it drops its tables, and keeps the statements that it has compiled."""
    return Database(None)


@cache
def _table_definitions() -> list[str]:
    definitions: list[BaseDDLElement] = [CreateTable(table) for table in TABLES]
    definitions += [CreateIndex(index) for table in TABLES for index in table.indexes]
    return [str(each.compile(dialect=sqlite.dialect())) for each in definitions]


def _not_empty(names: Sequence[str], columns: Sequence[Sequence[Value]]) -> dict[str, Sequence[Value]]:
    """Half of them usually are, and each costs time in every row."""
    return {name: column for name, column in zip(names, columns, strict=True) if column.count(None) < len(column)}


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
