"""Constraints, built from typed values alone. A schedd tries one on every job, so each is short whatever is asked for.

Where a selection has too many parts to spell out, its constraint selects more, and `selects` sorts the answer out.
"""

import heapq
import math
import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from handlers.core.ports.pool import Selection
from rules.expr.expressions import all_of
from rules.model.job import Account, Job, JobId, Schedd, Status, Value, literal
from rules.model.sorting import runs_of
from rules.policy.deadlines import OWN_POLICIES, OWN_TIMES

_MOST_TERMS = 64  # in a list, which the schedd walks
_MOST_SPANS = 320  # in a binary search
_SIEVE, _FEWEST_SIEVED = 509, 3  # its size, and the clusters that are worth one

Run = tuple[int, int, float]  # a cluster, its first process and its last, which is infinite for the whole cluster


def constraint_for(selection: Selection, schedd: Schedd) -> str:
    parts = []
    if 0 < len(selection.accounts) <= _MOST_TERMS:
        own = [_owned_by(account, schedd) for account in selection.accounts if account.pool == schedd.pool]
        parts.append(" || ".join(own) or "false")
    if selection.ids or selection.clusters:
        parts.append(among(selection.ids, selection.clusters))
    if selection.statuses:
        parts.append(_in_states(selection.statuses))
    parts += [_one_of(_name(name), list(values)) for name, values in selection.where.items()]
    parts += [f"{_name(name)} isnt undefined" for name in selection.defined]
    if name := selection.machine:
        parts.append(f"substr(RemoteHost ?: LastRemoteHost, -{len(name.encode())}) == {_constant(name)}")
    if selection.changed_since is not None:
        parts.append(f"EnteredCurrentStatus >= {int(selection.changed_since)}")
    return all_of(parts)


def changed_or_in(since: int, statuses: Sequence[Status]) -> str:
    recent = f"EnteredCurrentStatus >= {int(since)}"
    return f"{recent} || {_in_states(statuses)}" if statuses else recent


def newly_limited(limited: Sequence[int], watched: Selection) -> str:
    """At least the `watched` jobs of which `has_own_limit` is true. The `limited` clusters are spared."""
    # A policy goes by its text, as a waiting job can lack what it reads.
    texts, unset = ", ".join(f"unparse({name})" for name in OWN_POLICIES), ["false" * number for number in range(4)]
    is_set = f"{_one_of(f'strcat({texts})', unset)} == false || ({' ?: '.join(OWN_TIMES)}) isnt undefined"
    parts = [_in_states(watched.statuses), is_set] if watched.statuses else [is_set]
    if limited:  # too many make a loose constraint, which must not be turned round
        parts.append(among((), watched.clusters) if len(limited) > _MOST_SPANS else f"!({among((), limited)})")
    return all_of(parts)


def machine_begins(start: str) -> str:
    return f"substr(Machine, 0, {len(start.encode())}) == {_constant(start)}" if start else "true"


def is_exact(selection: Selection) -> bool:
    lists_fit = all(len(each) <= _MOST_TERMS for each in (selection.accounts, *selection.where.values()))
    return lists_fit and len(_runs(selection.ids, selection.clusters)) <= _MOST_SPANS


def selects(selection: Selection) -> Callable[[Job], bool]:
    """The tests that an inexact constraint may have left out."""
    ids, clusters = set(selection.ids), set(selection.clusters)
    where = {name: set(values) for name, values in selection.where.items() if len(values) > _MOST_TERMS}
    accounts = selection.accounts if len(selection.accounts) > _MOST_TERMS else ()
    return lambda job: (
        (job.id in ids or job.id.cluster in clusters or not (ids or clusters))
        and all(job.ad.get(name) in values for name, values in where.items())
        and (not accounts or any(account.owns(job) for account in accounts))
    )


def among(ids: Sequence[JobId], clusters: Sequence[int], most: int = _MOST_SPANS) -> str:
    """Selects at least these jobs and clusters. Of very many, it leaves out only the widest gaps between them."""
    runs = _runs(ids, clusters)

    def gap(place: int) -> tuple[int, float]:
        (cluster, _, last), (next_cluster, first, _) = runs[place - 1 : place + 1]
        return (next_cluster - cluster, 0) if next_cluster > cluster else (0, first - last)

    cuts = sorted(heapq.nlargest(most - 1, range(1, len(runs)), key=gap))
    search = _search([(runs[start], runs[end - 1]) for start, end in pairwise([0, *cuts, len(runs)])])
    return all_of([*_sieve({cluster for cluster, _, _ in runs}), search]) if cuts[1:] else search


def _sieve(clusters: Collection[int]) -> list[str]:
    """One test turns most other clusters away, where a search would take several."""
    if len(clusters) < _FEWEST_SIEVED:
        return [" || ".join(f"ClusterId == {cluster}" for cluster in sorted(clusters))]
    if len(clusters) > _SIEVE // 2:
        return []
    wanted = {cluster % _SIEVE for cluster in clusters}
    return [f"{{{','.join(str(int(place in wanted)) for place in range(_SIEVE))}}}[ClusterId % {_SIEVE}] == 1"]


def _runs(ids: Sequence[JobId], clusters: Sequence[int]) -> list[Run]:
    whole = set(map(int, clusters))
    others = runs_of(job for job in set(ids) if job.cluster not in whole)
    return sorted([*((cluster, 0, math.inf) for cluster in whole), *others])


def _search(spans: Sequence[tuple[Run, Run]]) -> str:
    """A binary search among spans from one run to another, since the schedd would walk a list for every job."""
    half = len(spans) // 2
    (cluster, first, _), (last_cluster, _, last) = spans[half]
    if half:
        before = f"ClusterId < {cluster}"
        if spans[half - 1][1][0] == cluster:
            before += f" || ClusterId == {cluster} && ProcId < {first}"
        return f"{before} ? ({_search(spans[:half])}) : ({_search(spans[half:])})"
    if cluster < last_cluster:
        return f"ClusterId >= {cluster} && ClusterId <= {last_cluster}"
    if last == math.inf:
        return f"ClusterId == {cluster}"
    procs = f"ProcId == {first}" if first == last else f"ProcId >= {first} && ProcId <= {last}"
    return f"ClusterId == {cluster} && {procs}"


def _constant(value: Value) -> str:
    """Constraints travel in the old syntax, where a backslash can swallow a closing quote, so it matches nothing."""
    return "error" if isinstance(value, str) and "\\" in value else literal(value)


def _in_states(statuses: Sequence[Status]) -> str:
    """A bit for each is quicker to test than a list."""
    bits = sum(1 << status for status in set(statuses))
    return f"(({bits} >> JobStatus) & 1) == 1" if statuses[1:] else f"JobStatus == {int(statuses[0])}"


def _one_of(name: str, values: Sequence[Value]) -> str:
    if len(values) == 1:
        return f"{name} == {_constant(values[0])}"
    if len(values) > _MOST_TERMS:
        return f"{name} isnt undefined"
    return f"member({name}, {{{', '.join(map(_constant, values))}}})"


def _owned_by(account: Account, schedd: Schedd) -> str:
    if "@" in account.user:
        return f"User =?= {_constant(account.user)}"
    if schedd.domain:
        return f"User =?= {_constant(f'{account.user}@{schedd.domain}')}"
    return f"Owner =?= {_constant(account.user)}"


def _name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ValueError(f"{name!r} is no attribute name")
    return name
