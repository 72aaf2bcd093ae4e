"""One look at every schedd, from its last checkpoint on, and the alerts that follow from it."""

from collections.abc import Mapping, Sequence

from handlers.alerts.alert import Alert, PoolScan, Told, urgency
from handlers.alerts.campaigns import submission_tag
from handlers.alerts.causes import hold_causes, new_holds, removals
from handlers.alerts.countdowns import countdowns
from handlers.alerts.history import departed_jobs
from handlers.alerts.proxy_alerts import proxy_alerts
from handlers.alerts.usage import Samples, near_ceilings
from handlers.core.alert_records import Checkpoint, Watch, schedd_tag
from handlers.core.context import Services
from handlers.core.ports.alerts import ScanRequest, ScanWindow
from handlers.lookup import proxy_expiry
from handlers.lookup.ads import brief_attributes
from handlers.lookup.proxy_expiry import Proxy, proxies_of, with_all_their_jobs
from handlers.lookup.routed import without_copies
from rules.campaigns import runs
from rules.model.job import Account, Job, Schedd, Status
from rules.model.sorting import grouped
from rules.policy.clauses import CONFIG_PREFIX
from rules.policy.deadlines import is_spooling
from rules.policy.warning_leads import SAMPLED_SHARE
from rules.runs.records import recorded_clause
from rules.text.units import DAY, HOUR, MINUTE

_FIRST_LOOK_BACK, _LONGEST_LOOK_BACK = HOUR, 7 * DAY
_OVERLAP = 5 * MINUTE  # clocks differ, and a job reaches the history some time after its removal


def scan_pool(services: Services, checkpoints: Mapping[str, Checkpoint], watches: Sequence[Watch]) -> PoolScan:
    now, settings, directory = services.clock(), services.settings.alerts, services.pool.directory()
    windows = {each: _window(services, each, checkpoints.get(schedd_tag(each)), watches) for each in directory.schedds}
    attributes = [*brief_attributes(services.own_context()), *proxy_expiry.ATTRIBUTES, *runs.ATTRIBUTES]
    attributes += ["DaskWorkerName", "UserLog"]  # which tell a workflow tool's jobs
    request = ScanRequest(now, settings.stages, services.rulebook.site.limits, attributes, windows)
    queues, gaps = services.forecaster.scan(request)
    departed, unread = departed_jobs(services, {each: windows[each] for each in queues})
    # A job that left between the two calls is in both, and the history is the later word.
    jobs = {job.key: job for own in (*(each.jobs for each in queues.values()), *departed.values()) for job in own}
    work = [job for job in jobs.values() if not is_spooling(job) and "ChatLink" not in job.ad]  # no link's proof
    deadlines = {key: each for queue in queues.values() for key, each in queue.deadlines.items() if jobs[key].in_queue}
    ceilings = {key: each for queue in queues.values() for key, each in queue.ceilings.items() if jobs[key].in_queue}
    gaps = [*directory.gaps, *gaps, *unread]
    clauses = {key: each for queue in queues.values() for key, each in queue.clauses.items()}
    clauses |= {job.key: each for own in departed.values() for job in own if (each := recorded_clause(job))}
    paused = {key for queue in queues.values() for key, release in queue.releases.items() if release.by_design}
    causes = hold_causes(services.rulebook, [job for job in work if job.key not in paused] if paused else work, clauses)
    return PoolScan(now, settings, windows, queues, departed, gaps, work, deadlines, ceilings, causes, clauses)


def _window(services: Services, schedd: Schedd, last: Checkpoint | None, watches: Sequence[Watch]) -> ScanWindow:
    now = services.clock()
    watched = [each.cluster for each in watches if (each.pool, each.schedd) == (schedd.pool, schedd.name)]
    if last is None:
        return ScanWindow(now - _FIRST_LOOK_BACK, now - _FIRST_LOOK_BACK, True, watched=watched)
    held, left = (max(min(at, now) - _OVERLAP, now - _LONGEST_LOOK_BACK) for at in (last.swept, last.history))
    thorough = not 0 <= now - last.thorough < services.settings.alerts.own_policies_every
    return ScanWindow(held, left, thorough, last.following, watched)


def save_checkpoints(
    services: Services, scan: PoolScan, before: Mapping[str, Checkpoint], alerts: Sequence[Alert]
) -> None:
    """With the clusters that the next sweeps must ask for."""
    holds = {job.key for alert in alerts if alert.kind in ("newly-held", "proxy-renewed") for job in alert.jobs}
    for schedd, queue in scan.queues.items():
        window, last = scan.windows[schedd], before.get(schedd_tag(schedd))
        followed = [job for job in queue.jobs if job.key in holds or _nears_own_limit(job, scan)]
        states = grouped(
            followed, lambda job: job.status if job.status in (Status.IDLE, Status.HELD) else Status.RUNNING
        )
        checkpoint = Checkpoint(
            swept=scan.now,
            history=scan.now if schedd in scan.departed else last.history if last else window.left_since,
            thorough=last.thorough if last and not window.thorough else scan.now,
            following={int(state): tuple(sorted({job.id.cluster for job in own})) for state, own in states.items()},
        )
        services.store.alerts.checkpoints.keep(checkpoint, scan.now, schedd_tag(schedd))


def _nears_own_limit(job: Job, scan: PoolScan) -> bool:
    """The schedd cannot pick these out by itself, so the next sweeps have to ask for them by cluster."""
    settings, deadline = scan.settings, scan.deadlines.get(job.key)
    if deadline and not deadline.is_sites:
        lead = settings.stages.earliest(deadline.topic, deadline.state, deadline.length)
        if deadline.at - scan.now <= lead + settings.own_policies_every + settings.every:
            return True
    own = (each for each in scan.ceilings.get(job.key, ()) if each.policy and not each.policy.startswith(CONFIG_PREFIX))
    return any(each.used >= SAMPLED_SHARE * each.allowed for each in own)


def due_alerts(
    scan: PoolScan, samples: Samples, proxies: Mapping[str, Proxy], jobs: Sequence[Job], told: Told
) -> list[Alert]:
    """For the jobs of one account or person, most urgent first."""
    # A routed job's source mirrors a hold, which would be told twice. Each of the two has limits of its own.
    sources = without_copies(jobs)
    of_campaigns = [scan.of_campaigns[job.key] for job in jobs if job.key in scan.of_campaigns]
    dying = {*told("dying"), *(alert.cause for alert in of_campaigns)}  # one ping tells of these
    alerts = [
        *countdowns(jobs, scan),
        *near_ceilings(jobs, scan, samples, told),
        *proxy_alerts(sources, scan, proxies),
        *of_campaigns,
        *removals([job for job in sources if not dying or submission_tag(job) not in dying], scan),
        *new_holds(sources, scan, told),
    ]
    return sorted(alerts, key=lambda alert: urgency(alert.kind))


def due_by_account(services: Services, scan: PoolScan, jobs: Sequence[Job]) -> dict[Account, list[Alert]]:
    """As for someone who has been told nothing yet."""
    proxies = with_all_their_jobs(services, proxies_of(services, jobs).values())
    by_account = sorted(grouped(jobs, lambda job: job.account).items())
    return {account: due for account, own in by_account if (due := due_alerts(scan, {}, proxies, own, lambda _: {}))}
