"""Tasks that try a change on every one of its jobs, against what the site allows and what its policies would do."""

from collections.abc import Iterator, Mapping, Sequence

from bot.pool.daemons import Daemons
from bot.pool.tasks import forecasting, reading
from handlers.core.plan import Batch, ids_of
from handlers.core.ports.changes import Forecast, Objection
from handlers.core.ports.pool import HOLDS, WAITING, Selection
from rules.bindings import transforms, trial
from rules.model.job import Job, JobId, Schedd, Status
from rules.model.site import Limits
from rules.policy import deadlines
from rules.policy.deadlines import Deadline, SitePolicy
from rules.policy.site_rules import CONFIG_NAMES, SiteRules

_ITS_OWN = frozenset({"clusterid", "procid", "servertime", "qdate"})
_ITS_PAST = frozenset({"remotewallclocktime", "remotehost"})


def site_rules(daemons: Daemons, schedd: Schedd, *, fresh: bool = False) -> SiteRules:
    config = reading.config(daemons, schedd, CONFIG_NAMES, fresh=fresh)
    return SiteRules(config, reading.disabled_users(daemons, schedd, fresh=fresh))


def objections(
    daemons: Daemons, schedd: Schedd, batches: Sequence[Batch], as_staff: bool, advising: Job | None = None
) -> list[list[Objection]]:
    """For each batch. The jobs are read only if the site has a rule that depends on them."""
    site = site_rules(daemons, schedd, fresh=advising is None)
    found: list[dict[tuple[str, bool], list[JobId]]] = [{} for _ in batches]
    pending = {}
    for place, batch in enumerate(batches):
        if words := site.protection(batch.new) or (not as_staff and site.ban(batch.user)):
            found[place][words, True] = ids_of(batch.jobs)
        elif site.judges(batch.new) or (batch.then == "release" and site.most_releases is not None):
            pending[place] = batch
    at_hand = [(place, [advising]) for place in pending] if advising and not advising.partial else None
    for place, own in at_hand or _jobs_of(daemons, schedd, pending, site.attributes):
        batch, releases = batches[place], batches[place].then == "release" and not as_staff
        for alike in trial.alike(own, _ITS_OWN - {*map(str.lower, site.attributes)}):
            for objection in trial.objections(site, alike[0], batch.new, releases=releases):
                found[place].setdefault(objection, []).extend(job.id for job in alike)
    return [[Objection(words, ids, refuses) for (words, refuses), ids in each.items()] for each in found]


def deadlines_after(
    daemons: Daemons, schedd: Schedd, batches: Sequence[Batch], now: float, profile: Limits
) -> Forecast:
    site = forecasting.read_policy(daemons, schedd, profile, fresh=True)
    needed = [*deadlines.ATTRIBUTES, *trial.ATTRIBUTES, *forecasting.attributes_of(site.bounds)]
    hits: dict[JobId, Deadline] = {}
    lasting = {place: batch for place, batch in enumerate(batches) if batch.then != "remove"}
    for place, own in _jobs_of(daemons, schedd, lasting, needed):
        batch = batches[place]
        for alike in trial.alike(own, _unread(own, batch, site)):
            if hit := trial.first_hit(alike[0], batch.new, batch.then, site, now):
                hits |= dict.fromkeys((job.id for job in alike), hit)
    return Forecast(hits, site.assumed)


def _unread(jobs: Sequence[Job], batch: Batch, site: SitePolicy) -> frozenset[str]:
    """The attributes that tell jobs apart, and that no policy of the site's will see after the change."""
    read = forecasting.attributes_of(site.bounds)
    if any(job.status not in WAITING for job in jobs):
        return _ITS_OWN - read
    read_while_waiting = forecasting.attributes_of(each for each in site.bounds if {*each.states} & {*WAITING})
    renewed = {*map(str.lower, trial.RUN_STARTS)} - read_while_waiting
    return (_ITS_OWN | _ITS_PAST) - read | renewed | ({"enteredcurrentstatus"} if batch.then else set())


def imposed(daemons: Daemons, schedd: Schedd, job: Job) -> frozenset[str]:
    return transforms.imposed(site_rules(daemons, schedd).transforms, job.ad)


def _jobs_of(
    daemons: Daemons, schedd: Schedd, batches: Mapping[int, Batch], attributes: Sequence[str]
) -> Iterator[tuple[int, list[Job]]]:
    ids = {place: [job for job in ids_of(batch.jobs) if not job.is_factory] for place, batch in batches.items()}
    # Many ids make a loose constraint. A held job that has moved on meanwhile is skipped by the change.
    statuses = HOLDS if all(batch.status is Status.HELD for batch in batches.values()) else ()
    selection = Selection(ids=[job for own in ids.values() for job in own], statuses=statuses)
    jobs = {job.id: job for job in reading.jobs(daemons, schedd, selection, attributes)} if selection.ids else {}
    return ((place, [jobs[job] for job in own if job in jobs]) for place, own in ids.items())
