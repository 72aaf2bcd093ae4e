"""The tables of finished jobs, whose columns are named after job attributes, and a Selection as SQL."""

from collections.abc import Iterable, Iterator
from typing import Any

import sqlalchemy as sa

from bot.store.database import metadata
from handlers.core.ports.pool import Selection
from rules.model.job import Account, Schedd
from rules.runs.records import OWN, SHARED
from rules.text.hashing import hashed

_TYPES: dict[type, Any] = {int: sa.BigInteger, float: sa.Double, bool: sa.Boolean, str: sa.Text}
MOST_IDS = 2**31  # HTCondor's are below this
Condition = sa.ColumnElement[bool]

followed_schedds = sa.Table(
    "followed_schedds",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("pool", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("position", sa.JSON, nullable=False),
    sa.UniqueConstraint("pool", "name"),
)
finished_jobs = sa.Table(
    "finished_jobs",
    metadata,
    sa.Column("schedd", sa.Integer, primary_key=True),
    sa.Column("cluster", sa.BigInteger, primary_key=True),
    sa.Column("proc", sa.BigInteger, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("traits", sa.BigInteger, nullable=False),
    *(sa.Column(name, _TYPES[kind]) for name, kind in OWN.items()),
    sa.Index("finished_jobs_by_time", "schedd", "at"),
    sa.Index("finished_jobs_by_traits", "traits"),
    sqlite_with_rowid=False,  # the jobs of a cluster then lie together
)
job_traits = sa.Table(
    "job_traits",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False),
    sa.Column("schedd", sa.Integer, nullable=False),
    sa.Column("at", sa.Double, nullable=False),  # of its latest job
    *(sa.Column(name, _TYPES[kind]) for name, kind in SHARED.items()),
    sa.Column("rest", sa.Text, nullable=False),
    sa.Index("job_traits_by_time", "schedd", "at"),
    sa.Index("job_traits_by_owner", "schedd", "Owner", "at"),
)
# Where `forget me` has left holes, so that nobody takes those jobs for ones that never were. It names no one.
forgotten_jobs = sa.Table(
    "forgotten_jobs",
    metadata,
    sa.Column("schedd", sa.Integer, primary_key=True),
    sa.Column("key", sa.BigInteger, primary_key=True),  # a cluster, or the `bucket_of` an account
    sa.Column("at", sa.Double, nullable=False),
)
TABLES = (followed_schedds, finished_jobs, job_traits, forgotten_jobs)
_COLUMNS = {
    "clusterid": finished_jobs.c.cluster,
    "procid": finished_jobs.c.proc,
    **{name.lower(): finished_jobs.c[name] for name in OWN},
    **{name.lower(): job_traits.c[name] for name in SHARED},
}


def column_of(attribute: str) -> sa.Column[Any]:
    if attribute.lower() not in _COLUMNS:
        raise ValueError(f"finished jobs cannot be selected or counted by {attribute}: see rules/runs/records.py")
    return _COLUMNS[attribute.lower()]


def bucket_of(account: Account) -> int:
    """A negative number that one account in 256 has."""
    return -1 - int(hashed(account.user.partition("@")[0])[:2], 16)


def conditions(
    number: int, schedd: Schedd, selection: Selection, since: float
) -> tuple[list[Condition], sa.ColumnElement[float]]:
    """On finished_jobs, with the time to sort them by.

    SQLite has no statistics to choose an index by. Adding 0 to a column keeps it from using that column's.
    """
    jobs, traits = finished_jobs.c, job_traits.c
    tests: list[tuple[sa.Column[Any], Condition]]
    tests = [(column_of(name), column_of(name).is_not(None)) for name in selection.defined]
    tests += [(column_of(name), one_of(column_of(name), values)) for name, values in selection.where.items()]
    own = [test for column, test in tests if column.table is finished_jobs]
    shared = [test for column, test in tests if column.table is job_traits]
    shared += owned_by(selection.accounts, schedd) if selection.accounts else ()
    if selection.statuses:
        own.append(jobs.JobStatus.in_([int(status) for status in selection.statuses]))
    if selection.changed_since is not None:
        own.append(jobs.EnteredCurrentStatus >= int(selection.changed_since))
    alike = sa.select(traits.id).where(traits.schedd == number, traits.at >= int(since), *shared).correlate(None)
    if selection.ids or selection.clusters:
        is_alike = sa.exists().where(traits.id == jobs.traits, *shared).correlate_except(job_traits)
        own += [jobs.schedd == number, *_among(selection), *([is_alike] if shared else [])]
        left_at = jobs.at + 0
    elif shared:
        own.append(jobs.traits.in_(alike))
        left_at = jobs.at + 0
    else:
        own.append(jobs.schedd == number)
        left_at = jobs.at
    return [*own, left_at >= int(since)], left_at


def _among(selection: Selection) -> Iterator[Condition]:
    jobs = finished_jobs.c
    ids = [job for job in selection.ids if job.cluster < MOST_IDS and 0 <= job.proc < MOST_IDS]
    clusters = [cluster for cluster in selection.clusters if cluster < MOST_IDS]
    yield one_of(jobs.cluster, {*clusters, *(job.cluster for job in ids)})
    if ids:
        named = one_of(
            jobs.cluster * sa.literal(MOST_IDS, sa.BigInteger) + jobs.proc, {c * MOST_IDS + p for c, p in ids}
        )
        yield named | one_of(jobs.cluster + 0, clusters) if clusters else named
    if ids and not clusters:
        yield jobs.proc.between(min(job.proc for job in ids), max(job.proc for job in ids))


def one_of(column: sa.ColumnElement[Any], values: Iterable[Any]) -> Condition:
    """Whole numbers are written out, as a statement takes only so many parameters."""
    values = list(values)
    if all(type(value) is int for value in values):
        return column.in_(sa.bindparam(None, values, sa.BigInteger, literal_execute=True))
    return column.in_(values)


def owned_by(accounts: Iterable[Account], schedd: Schedd) -> Iterator[Condition]:
    """As Account.owns, but by Owner alone where the schedd's domain is not known."""
    traits = job_traits.c
    names = [account.user for account in accounts if account.pool == schedd.pool]
    bare = [name for name in names if "@" not in name]
    full = [name if "@" in name else f"{name}@{schedd.domain}" for name in names]
    by_owner = traits.Owner.in_(bare)
    yield traits.User.in_(full) | (by_owner & traits.User.is_(None) if schedd.domain else by_owner)
    if len(bare) == len(names):
        yield by_owner  # for its index
