"""Incidents, and the jobs that each has hit."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import sqlalchemy as sa

from bot.store.database import Repository, metadata
from handlers.core.ports.support import AffectedJob, Incident
from rules.incidents.failures import FaultDomain
from rules.incidents.outbreaks import Proof
from rules.model.job import Account, JobKey

incidents = sa.Table(
    "incidents",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("pool", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("cause", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("shape", sa.Text, nullable=False),
    sa.Column("proof", sa.Text, nullable=False),
    sa.Column("since", sa.Double, nullable=False),
    sa.Column("closed", sa.Double),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("note", sa.Text, nullable=False, server_default=""),
    sa.Column("expected_end", sa.Double),
    info={"retention": "messages"},
    sqlite_autoincrement=True,  # old buttons name an id, so none is used twice
)
incident_jobs = sa.Table(
    "incident_jobs",
    metadata,
    sa.Column("incident", sa.Integer, sa.ForeignKey("incidents.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("cluster", sa.BigInteger, primary_key=True),
    sa.Column("proc", sa.BigInteger, primary_key=True),
    sa.Column("schedd", sa.Text, primary_key=True),
    sa.Column("pool", sa.Text, nullable=False),
    sa.Column("account", sa.Text, nullable=False),
    sa.Column("domain", sa.Text, nullable=False),
    sa.Column("held", sa.Boolean, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    info={"retention": "messages"},
)


def _incident(row: sa.Row[Any]) -> Incident:
    scope = FaultDomain(row.pool, row.kind, row.name)
    return Incident(
        row.id, scope, row.cause, row.title, row.shape, row.proof, row.since, row.closed, row.note, row.expected_end
    )


def _affected_job(row: sa.Row[Any]) -> AffectedJob:
    job = JobKey(row.pool, row.schedd, row.cluster, row.proc)
    return AffectedJob(job, Account(row.pool, row.account), row.domain, row.at, row.held)


class StoredIncidents(Repository):
    def open(self, incident: Incident, hit: Sequence[AffectedJob], now: float) -> Incident:
        values = {name: getattr(incident, name) for name in ("cause", "title", "shape", "proof", "since")}
        insert = incidents.insert().values(**values, **asdict(incident.scope), at=now)
        with self._database.transaction() as connection:
            incident_id = connection.execute(insert.returning(incidents.c.id)).scalar_one()
            if hit:
                self._add(connection, incident_id, hit)
        return replace(incident, id=incident_id)

    def add(self, incident_id: int, hit: Sequence[AffectedJob], now: float) -> None:
        with self._database.transaction() as connection:
            connection.execute(incidents.update().where(incidents.c.id == incident_id).values(at=now))
            self._add(connection, incident_id, hit)

    def _add(self, connection: sa.Connection, incident_id: int, hit: Sequence[AffectedJob]) -> None:
        rows = [
            {"incident": incident_id, "account": each.account.user, "domain": each.domain}
            | {"held": each.held, "at": each.failed}
            | each.job._asdict()
            for each in hit
        ]
        insert = self._database.insert(incident_jobs)
        latest = {"at": insert.excluded.at, "held": insert.excluded.held}
        connection.execute(insert.on_conflict_do_update(index_elements=incident_jobs.primary_key, set_=latest), rows)

    def get(self, incident_id: int) -> Incident | None:
        return next(map(_incident, self._database.rows(incidents.select().filter_by(id=incident_id))), None)

    def current(self, closed_since: float | None = None) -> list[Incident]:
        recent = sa.false() if closed_since is None else incidents.c.closed >= closed_since
        query = incidents.select().where(incidents.c.closed.is_(None) | recent).order_by(incidents.c.id)
        return [_incident(row) for row in self._database.rows(query)]

    def affected(self, incident_id: int, clusters: Collection[int] | None = None) -> Mapping[JobKey, AffectedJob]:
        query = incident_jobs.select().where(incident_jobs.c.incident == incident_id)
        if clusters:
            query = query.where(incident_jobs.c.cluster.between(min(clusters), max(clusters)))
        return {affected.job: affected for affected in map(_affected_job, self._database.rows(query))}

    def annotate(self, incident_id: int, note: str, expected_end: float | None, now: float) -> None:
        update = incidents.update().filter_by(id=incident_id)
        self._database.run(update.values(note=note, expected_end=expected_end, at=now))

    def establish(self, incident_id: int, proof: Proof) -> None:
        self._database.run(incidents.update().filter_by(id=incident_id).values(proof=proof))

    def close(self, incident_id: int, now: float) -> None:
        self._database.run(incidents.update().filter_by(id=incident_id).values(closed=now, at=now))
