"""Looks for incidents among the jobs that have just failed."""

from collections.abc import Sequence
from operator import attrgetter

from handlers.core.context import Services
from handlers.core.ports.pool import Selection
from handlers.core.ports.support import AffectedJob, Incident
from handlers.diagnosis.incidents import hit_by
from handlers.incidents.announcements import announce_confirmation, announce_opening, announce_return
from handlers.send import outbox
from rules.incidents import failures as failing
from rules.incidents.failures import Failure, failures_among, succeeded
from rules.incidents.outbreaks import Outbreak, contrasted, kind_of, outbreaks, users
from rules.model import usage
from rules.model.job import Job, Status
from rules.runs.records import OUTCOME, Outcome
from rules.text.fingerprints import fingerprint
from rules.text.units import DAY

_MOST_FROM_HISTORY = 10_000  # failures, and successes, on each schedd
_DISMISSAL_LASTS = _FORGOTTEN_AFTER = DAY
_suspicion = attrgetter("scope", "shape", "proof")


def look_for_incidents(services: Services) -> None:
    now, store = services.clock(), services.store.support.incidents
    since = now - services.settings.support.incident_window
    ended = [*_ended(services, Outcome.FAILED, since), *_ended(services, Outcome.SUCCEEDED, since)]
    successes = [job for job in ended if succeeded(job)]
    failures = [*held_since(services, since)[0], *failures_among(services.rulebook, ended)]
    for incident in store.current(closed_since=since):
        if own := _absorb(services, incident, failures, successes):
            failures = [failure for failure in failures if failure not in own]
    dismissed = {_suspicion(each) for each in store.current(closed_since=now - _DISMISSAL_LASTS) if each.closed}
    for outbreak in outbreaks(failures, successes, services.settings.support.incident_users):
        incident = _incident(outbreak)
        if incident.is_established or _suspicion(incident) not in dismissed:
            announce_opening(services, store.open(incident, _affected(outbreak.failures), now), outbreak.failures)
    outbox.flush(services)


def _ended(services: Services, outcome: Outcome, since: float) -> Sequence[Job]:
    selection = Selection(statuses=[Status.COMPLETED], where={OUTCOME: [outcome.value]})
    return services.pool.history(selection, failing.ATTRIBUTES, since=since, limit=_MOST_FROM_HISTORY).jobs


def held_since(services: Services, since: float) -> tuple[list[Failure], set[tuple[str, str]]]:
    """The holds that nobody meant, and the pool and name of each schedd that answered."""
    rulebook = services.rulebook
    found = services.pool.queue(
        Selection(statuses=[Status.HELD], changed_since=since),
        [*failing.ATTRIBUTES, *usage.ATTRIBUTES, *rulebook.attributes],
    )
    return failures_among(rulebook, found.jobs), {(schedd.pool, schedd.name) for schedd in found.answered}


def _affected(failures: Sequence[Failure]) -> list[AffectedJob]:
    return [
        AffectedJob(each.job.key, each.job.account, each.job.schedd.domain, each.at, each.job.status is Status.HELD)
        for each in failures
    ]


def _absorb(
    services: Services, incident: Incident, failures: Sequence[Failure], successes: Sequence[Job]
) -> set[Failure]:
    """The failures that a known incident accounts for. An open one adds them to its list."""
    store = services.store.support.incidents
    alike = [each for each in failures if kind_of(each) == (incident.cause, incident.title) and each.blame != "job"]
    here = [failure for failure in alike if incident.spans(failure)]
    if incident.closed:
        return {*hit_by(services, incident, failures), *here}
    proven = contrasted(incident.scope, here, alike, successes)
    own = {*hit_by(services, incident, failures), *proven}
    if incident.proof in ("likeness", "staff"):
        own.update(each for each in here if each.blame == "either" and fingerprint(each.message) == incident.shape)
    if own:
        began = min(failure.at for failure in own)
        if (
            began - max((each.failed for each in store.affected(incident.id).values()), default=began)
            > _FORGOTTEN_AFTER
        ):
            announce_return(services, incident, list(own))
        store.add(incident.id, _affected(list(own)), services.clock())
        announce_opening(services, incident, list(own))  # sent once, but a crash must not lose it
    if not incident.is_established and users(proven) >= services.settings.support.incident_users:
        store.establish(incident.id, "contrast")
        announce_confirmation(services, incident, "The same users' jobs succeed elsewhere, so this is an incident.")
    return own


def _incident(outbreak: Outbreak) -> Incident:
    first = min(outbreak.failures, key=lambda failure: failure.at)
    return Incident(0, outbreak.scope, first.cause, first.title, fingerprint(first.message), outbreak.proof, first.at)
