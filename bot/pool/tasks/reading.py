"""Tasks that read jobs, ads and files."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bot.pool.allocation import free_later
from bot.pool.constraints import among, constraint_for, is_exact, machine_begins, selects
from bot.pool.daemons import Daemons
from handlers.core.ports.pool import AdKind, JobFile, PoolError, Selection
from rules.bindings import fired
from rules.bindings.ads import to_plain
from rules.bindings.tables import to_tables
from rules.expr.expressions import attribute_names
from rules.model.job import Ad, Job, JobKey, Schedd
from rules.model.packed_jobs import PackedJobs
from rules.policy.clauses import CONFIG_PREFIX, Clause, Policy, site_policies

IDENTITY = ("ClusterId", "ProcId", "JobStatus", "Owner", "User")
_SETTINGS_SECONDS = 120
_DOMAIN_SECONDS = 3600  # a change takes a restart
_settings: dict[tuple[str, str], tuple[float, dict[str, str]]] = {}


def config(
    daemons: Daemons, schedd: Schedd, pattern: str, *, fresh: bool = False, seconds: float = _SETTINGS_SECONDS
) -> dict[str, str]:
    return _recent((schedd.address, pattern), lambda: daemons.config(schedd.address, pattern), 0 if fresh else seconds)


def disabled_users(daemons: Daemons, schedd: Schedd, *, fresh: bool = False) -> dict[str, str]:
    """Each with the reason in its user record."""

    def read() -> dict[str, str]:
        records = daemons.users(schedd, "Enabled == false", ["User", "DisableReason"])
        return {record["User"]: str(record.get("DisableReason", "")) for record in records}

    return _recent((schedd.address, "disabled users"), read, 0 if fresh else _SETTINGS_SECONDS)


def _recent(key: tuple[str, str], read: Callable[[], dict[str, str]], seconds: float) -> dict[str, str]:
    now = time.monotonic()
    if key not in _settings or now - _settings[key][0] >= seconds:
        _settings[key] = now, read()
    return _settings[key][1]


def with_domain(daemons: Daemons, schedd: Schedd) -> Schedd:
    """No ad says which domain a bare account name takes."""
    with suppress(PoolError):
        domain = schedd.domain or config(daemons, schedd, "UID_DOMAIN", seconds=_DOMAIN_SECONDS).get("UID_DOMAIN", "")
        return replace(schedd, domain=domain)
    return schedd


def projection(attributes: Iterable[str] | None) -> list[str]:
    return [] if attributes is None else list({name.lower(): name for name in (*IDENTITY, *attributes)}.values())


def queue(
    daemons: Daemons, schedd: Schedd, selection: Selection, attributes: Sequence[str] | None, limit: int | None
) -> PackedJobs:
    found = _at_least(daemons, schedd, selection, attributes, limit)
    return found if is_exact(selection) else found.only(selects(selection))


def jobs(daemons: Daemons, schedd: Schedd, selection: Selection, attributes: Sequence[str]) -> list[Job]:
    found = _at_least(daemons, schedd, selection, attributes, len(selection.ids) or None).jobs
    return found if is_exact(selection) else [*filter(selects(selection), found)]


def _at_least(
    daemons: Daemons, schedd: Schedd, selection: Selection, attributes: Sequence[str] | None, limit: int | None
) -> PackedJobs:
    schedd, exact = with_domain(daemons, schedd), is_exact(selection)
    wanted = projection(None if attributes is None else [*attributes, *selection.where])
    ads = []
    if factories := [job.cluster for job in selection.ids if job.is_factory]:
        only_factories = f"({among((), factories)}) && ProcId is undefined"
        ads += daemons.queue(schedd, only_factories, wanted, clusters=True)
    if not factories or len(factories) < len(selection.ids) or selection.clusters:
        ads += daemons.queue(schedd, constraint_for(selection, schedd), wanted, limit if limit and exact else -1)
    listing = PackedJobs(schedd, to_tables(ads), partial=bool(wanted))
    free_later(ads)
    return listing


def advertised(
    daemons: Daemons, collector: str, kind: AdKind, attributes: Sequence[str], machine: str = ""
) -> list[Ad]:
    return [to_plain(ad) for ad in daemons.advertised(collector, kind, machine_begins(machine), attributes)]


def _policies(daemons: Daemons, schedd: Schedd) -> list[Policy]:
    with suppress(PoolError):
        return site_policies(config(daemons, schedd, f"{CONFIG_PREFIX}.*")) if schedd.name else []
    return []


def policy_attributes(daemons: Daemons, schedd: Schedd) -> list[str]:
    """Those that tell which clause fired."""
    named = (name for policy in _policies(daemons, schedd) for name in attribute_names(policy.expression))
    return [*fired.ATTRIBUTES, *named]


def fired_clauses(
    daemons: Daemons, schedd: Schedd, known: list[Job], queued: Selection | None
) -> dict[JobKey, Clause | None]:
    """`known` jobs have the attributes that the policies name. The others are read again."""
    policies = _policies(daemons, schedd)
    read = jobs(daemons, schedd, queued, policy_attributes(daemons, schedd)) if queued else []
    return {job.key: fired.fired_clause(job, policies) for job in [*known, *read]}


def read_file(daemons: Daemons, path: str, owner: str, folders: Sequence[Path] | None, limit: int) -> JobFile:
    return daemons.read_file(path, owner, folders, limit)
