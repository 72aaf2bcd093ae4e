"""The memory and disk use of running jobs, as the sweeps saw it."""

from collections.abc import Mapping

import sqlalchemy as sa

from bot.store.database import Repository, metadata
from rules.model.job import JobKey
from rules.policy.deadlines import Sample

samples = sa.Table(
    "samples",
    metadata,
    sa.Column("pool", sa.Text, primary_key=True),
    sa.Column("schedd", sa.Text, primary_key=True),
    sa.Column("cluster", sa.BigInteger, primary_key=True),
    sa.Column("proc", sa.BigInteger, primary_key=True),
    sa.Column("at", sa.Double, primary_key=True, index=True),
    sa.Column("memory", sa.BigInteger),
    sa.Column("disk", sa.BigInteger),
    info={"retention": "samples"},
)


class StoredSamples(Repository):
    def record(self, new: Mapping[JobKey, Sample]) -> None:
        if rows := [key._asdict() | sample._asdict() for key, sample in new.items()]:
            with self._database.transaction() as connection:
                connection.execute(self._database.insert(samples).on_conflict_do_nothing(), rows)

    def of(self, job: JobKey) -> list[Sample]:
        return self._read(*(samples.c[name] == value for name, value in job._asdict().items())).get(job, [])

    def since(self, when: float) -> dict[JobKey, list[Sample]]:
        return self._read(samples.c.at >= when)

    def _read(self, *conditions: sa.ColumnElement[bool]) -> dict[JobKey, list[Sample]]:
        found: dict[JobKey, list[Sample]] = {}
        for row in self._database.rows(samples.select().where(*conditions).order_by(samples.c.at)):
            found.setdefault(JobKey(*row[:4]), []).append(Sample(*row[4:]))
        return found
