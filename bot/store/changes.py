"""Previews, the changes made of them, how their jobs fared, and the audit trail."""

import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.buttons import use_up
from bot.store.database import Database, metadata
from bot.store.history_tables import one_of
from handlers.core.plan import AppliedChange, Plan, Result, Verdict
from handlers.core.ports.changes import AuditEntry, Follow
from rules.model.job import JobKey

previews = sa.Table(
    "previews",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("plan", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "messages", "forget": "person"},
)
changes = sa.Table(
    "changes",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),
    sa.Column("person", sa.Text, nullable=False, index=True),
    sa.Column("rule", sa.Text, nullable=False),
    sa.Column("plan", sa.Text, nullable=False),
    sa.Column("settled", sa.Boolean, nullable=False, index=True),
    sa.Column("results", sa.Text, nullable=False),
    sa.Column("verdicts", sa.JSON, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("holds_told", sa.Double),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "audit"},
)
changed_clusters = sa.Table(
    "changed_clusters",
    metadata,
    sa.Column("cluster", sa.BigInteger, primary_key=True),
    sa.Column("change", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "audit"},
)
change_follows = sa.Table(
    "change_follows",
    metadata,
    sa.Column("change", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("due", sa.Double, nullable=False),
    sa.Column("waiting", sa.JSON, nullable=False),
    sa.Column("told", sa.JSON, nullable=False),
    info={"forget": "person"},
)
audit_trail = sa.Table(
    "audit_trail",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("words", sa.Text, nullable=False),
    info={"retention": "audit"},
)
_PLAN = TypeAdapter(Plan)
_RESULTS = TypeAdapter(list[Result])
_FOLLOW = TypeAdapter(Follow)
_LATEST = 50


class StoredChanges:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Only one `serve` uses a database, so an unsettled change that is not in here was interrupted.
        self._under_way: list[str] = []
        self._lock = threading.Lock()

    def propose(self, plan: Plan, now: float) -> str:
        change = secrets.token_hex(6)
        self._database.run(
            previews.insert().values(id=change, person=plan.person, plan=_PLAN.dump_json(plan).decode(), at=now)
        )
        return change

    def proposed(self, change: str) -> Plan | None:
        rows = self._database.rows(previews.select().filter_by(id=change))
        return _PLAN.validate_json(rows[0].plan) if rows else None

    @contextmanager
    def attempt(self, change: str, plan: Plan, entry: AuditEntry, token: str) -> Iterator[bool]:
        row = {"id": change, "person": plan.person, "rule": plan.rule, "plan": _PLAN.dump_json(plan).decode()}
        fresh = {"settled": False, "results": "[]", "verdicts": {}, "undone": False, "at": entry.at}
        insert = self._database.insert(changes).values(**row, **fresh).on_conflict_do_nothing()
        self._under_way.append(change)
        try:
            with self._database.transaction() as connection:
                if first := use_up(connection, token) and bool(
                    connection.execute(insert.returning(changes.c.id)).first()
                ):
                    connection.execute(audit_trail.insert().values(**asdict(entry)))
            yield first
        finally:
            with self._lock:
                self._under_way.remove(change)

    def settle(self, made: AppliedChange, entry: AuditEntry, follow: Follow | None) -> None:
        results = _RESULTS.dump_json(list(made.results)).decode()
        clusters = {run[0] for result in made.results for run in (*result.done, *result.half)}
        with self._database.transaction() as connection:
            update = changes.update().filter_by(id=made.id, settled=False).values(settled=True, results=results)
            if not connection.execute(update).rowcount:
                return
            connection.execute(audit_trail.insert().values(**asdict(entry)))
            if clusters:
                rows = [{"cluster": cluster, "change": made.id, "at": made.at} for cluster in clusters]
                connection.execute(changed_clusters.insert(), rows)
            falls_short = any(each.half or each.untouched or each.skipped for each in made.results)
            if made.plan.undoes and not (made.plan.in_part or falls_short):
                connection.execute(changes.update().filter_by(id=made.plan.undoes).values(undone=True))
            if follow:
                connection.execute(change_follows.insert().values(**asdict(follow)))

    def unsettled(self) -> list[AppliedChange]:
        with self._lock:
            return [made for made in self._made(~changes.c.settled) if made.id not in self._under_way]

    def made(self, change: str) -> AppliedChange | None:
        return next(iter(self._made(changes.c.id == change)), None)

    def made_by(self, person: str) -> list[AppliedChange]:
        return self._made(changes.c.person == person, _LATEST)

    def made_in_clusters(self, clusters: Collection[int], limit: int | None = None) -> list[AppliedChange]:
        theirs = sa.select(changed_clusters.c.change).where(one_of(changed_clusters.c.cluster, clusters))
        return self._made(changes.c.id.in_(theirs), limit)

    def undoing(self, made: AppliedChange) -> list[AppliedChange]:
        mention_it = self._made((changes.c.at >= made.at) & changes.c.plan.contains(made.id, autoescape=True))
        return [each for each in mention_it if each.plan.undoes == made.id]

    def tried_on(self, job: JobKey) -> list[AppliedChange]:
        return [made for made in reversed(self.made_in_clusters([job.cluster])) if made.batch_that_touched(job)]

    def _made(self, condition: sa.ColumnElement[bool], limit: int | None = None) -> list[AppliedChange]:
        rows = self._database.rows(changes.select().where(condition).order_by(changes.c.number.desc()).limit(limit))
        return [
            AppliedChange(
                row.id,
                row.at,
                _PLAN.validate_json(row.plan),
                _RESULTS.validate_json(row.results),
                row.verdicts,
                row.undone,
                row.holds_told,
            )
            for row in rows
        ]

    def follows(self, due_by: float) -> list[Follow]:
        query = change_follows.select().where(change_follows.c.due <= due_by).order_by(change_follows.c.due)
        return [_FOLLOW.validate_python(row._asdict()) for row in self._database.rows(query)]

    def advance(self, follow: Follow, made: AppliedChange | None = None) -> None:
        step = change_follows.update().values(**asdict(follow)) if any(follow.waiting) else change_follows.delete()
        steps: list[sa.Executable] = [step.filter_by(change=follow.change)]
        if made:
            fared = {"verdicts": dict(made.verdicts), "holds_told": made.holds_told}
            steps.append(changes.update().filter_by(id=made.id).values(fared))
        self._database.run(*steps)

    def outcomes(self, since: float) -> dict[str, dict[Verdict, int]]:
        totals: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        query = sa.select(changes.c.rule, changes.c.verdicts).where(changes.c.at >= since)
        for rule, verdicts in self._database.rows(query):
            totals[rule].update(verdicts)
        return {rule: dict(total) for rule, total in totals.items() if total}

    def record(self, entry: AuditEntry) -> None:
        self._database.run(audit_trail.insert().values(**asdict(entry)))

    def audit(self, about: Sequence[str], limit: int) -> list[AuditEntry]:
        columns = audit_trail.c
        everything = columns.person + " " + columns.name + " " + columns.kind + " " + columns.words
        query = audit_trail.select().where(*(everything.icontains(word, autoescape=True) for word in about))
        rows = self._database.rows(query.order_by(columns.number.desc()).limit(limit))
        return [AuditEntry(*row[1:]) for row in rows]
