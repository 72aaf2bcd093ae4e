"""Tasks that try a change on every one of its jobs, against what the site allows and what its policies would do."""

from collections.abc import Iterable, Iterator, Sequence

from bot.pool.daemons import Daemons
from bot.pool.tasks import forecasting, reading
from handlers.core.plan import Batch, ids_of
from handlers.core.ports.changes import Forecast, Objection
from handlers.core.ports.pool import Selection
from rules.bindings import transforms, trial
from rules.model.job import Job, JobId, Schedd
from rules.model.site import Limits
from rules.policy import deadlines
from rules.policy.site_rules import CONFIG_NAMES, SiteRules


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
        elif (batch.new and site.judges_edits) or (batch.then == "release" and site.most_releases is not None):
            pending[place] = batch
    at_hand = [(place, advising) for place in pending] if advising and not advising.partial else None
    for place, job in at_hand or _jobs_of(daemons, schedd, pending.items(), site.attributes):
        batch = batches[place]
        for objection in trial.objections(site, job, batch.new, releases=batch.then == "release" and not as_staff):
            found[place].setdefault(objection, []).append(job.id)
    return [[Objection(words, ids, refuses) for (words, refuses), ids in each.items()] for each in found]


def deadlines_after(
    daemons: Daemons, schedd: Schedd, batches: Sequence[Batch], now: float, profile: Limits
) -> Forecast:
    site = forecasting.read_policy(daemons, schedd, profile, fresh=True)
    needed = [*deadlines.ATTRIBUTES, *trial.ATTRIBUTES, *forecasting.attributes_of(site.bounds)]
    hits = {}
    for place, job in _jobs_of(daemons, schedd, enumerate(batches), needed):
        batch = batches[place]
        if batch.then != "remove" and (hit := trial.first_hit(job, batch.new, batch.then, site, now)):
            hits[job.id] = hit
    return Forecast(hits, site.assumed)


def imposed(daemons: Daemons, schedd: Schedd, job: Job) -> frozenset[str]:
    return transforms.imposed(site_rules(daemons, schedd).transforms, job.ad)


def _jobs_of(
    daemons: Daemons, schedd: Schedd, batches: Iterable[tuple[int, Batch]], attributes: Sequence[str]
) -> Iterator[tuple[int, Job]]:
    pairs = [(place, job) for place, batch in batches for job in ids_of(batch.jobs) if not job.is_factory]
    selection = Selection(ids=[job for _, job in pairs])
    jobs = {job.id: job for job in reading.jobs(daemons, schedd, selection, attributes)} if pairs else {}
    return ((place, jobs[job]) for place, job in pairs if job in jobs)
