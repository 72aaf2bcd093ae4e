"""How answers name an incident, tell people that it hit their jobs, and offer to keep them away from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from handlers.core.context import Context, Services
from handlers.core.diagnosis import Diagnosis
from handlers.core.ports.support import BY_HAND, Incident
from handlers.core.reply import Button, Card, Payload, code, folded, headline, text
from handlers.diagnosis.vetting import vetted
from handlers.present.buttons import fix_buttons
from handlers.present.jobs import name_jobs
from handlers.send import outbox
from rules.expr.shell import commands_for
from rules.incidents.failures import Failure, pasted_failure
from rules.model.finding import Change, Finding, Fix
from rules.model.job import Job, Status

_MOST_FINDINGS = 10
_MOST_NOTES = 2
_KEEP_AWAY = "Until it is mended, keep new jobs away from it by adding this to your requirements: {}"


def with_incidents(ctx: Context, diagnosis: Diagnosis) -> Diagnosis:
    """A notice ahead of the findings for each open, established incident that is behind one. It asks no pool."""
    findings = list(diagnosis.findings)
    notices: dict[object, Card] = {}  # one job may have several findings
    for place, finding in enumerate(findings[:_MOST_FINDINGS]):
        if found := next(_incidents(ctx.services, finding), None):
            incident, jobs = found
            notices.setdefault((incident.id, jobs[0].key), _note(ctx, finding, incident, jobs))
            is_shown = incident.proof != "contrast" and incident.cause != BY_HAND
            if is_shown and len(jobs) == len(finding.jobs):  # the owner cannot mend the site
                findings[place] = replace(finding, check="", advice=(), fixes=())
        elif ctx.may_ask_pool and (pasted := _pasted_incident(ctx, finding)):
            notices.setdefault(pasted.id, _note_on_paste(ctx, pasted))
    return replace(diagnosis, findings=findings, notices=list(notices.values())[:_MOST_NOTES])


def hit_by(services: Services, incident: Incident, failures: Sequence[Failure]) -> list[Failure]:
    """Those that are on its list, or that have its cause in its place and cannot be the job's own doing."""
    store, clusters = services.store.support.incidents, {each.job.id.cluster for each in failures}

    def on_the_list_of(incident: Incident) -> set[Failure]:
        listed = store.affected(incident.id, clusters)
        return {each for each in failures if each.job.key in listed and listed[each.job.key].failed == each.at}

    # One that was opened by hand has no cause, and so takes none of the jobs of an incident that has.
    rivals = store.current(closed_since=incident.since) if incident.cause == BY_HAND else []
    taken = {
        each for other in rivals if other.cause != BY_HAND and other.is_established for each in on_the_list_of(other)
    }
    own = on_the_list_of(incident)
    return [each for each in failures if each not in taken and (each in own or incident.accounts_for(each))]


def established(services: Services) -> list[Incident]:
    return [each for each in services.store.support.incidents.current() if each.is_established]


def _incidents(services: Services, finding: Finding) -> Iterator[tuple[Incident, list[Job]]]:
    jobs = [job for job in finding.jobs if job.is_live]
    incidents = established(services) if jobs else []
    traits = services.rulebook.cause(finding.cause)
    failures = [Failure(job, finding.cause, finding.title, traits) for job in jobs] if incidents else []
    for incident in incidents:
        if hit := hit_by(services, incident, failures):
            yield incident, [failure.job for failure in hit]


def _pasted_incident(ctx: Context, finding: Finding) -> Incident | None:
    """One whose error and place a paste has, with no live job to go by."""
    if len(finding.jobs) > 1 or any(job.is_live for job in finding.jobs) or not finding.evidence:
        return None
    failure = pasted_failure(ctx.rulebook, finding.evidence[0], finding.cause)
    places = {(scope.kind, scope.name) for scope in failure.scopes} if failure.blame == "site" else set()
    alike = [each for each in established(ctx.services) if each.cause == finding.cause] if places else []
    return next((each for each in alike if (each.scope.kind, each.scope.name) in places), None)


def _note_on_paste(ctx: Context, incident: Incident) -> Card:
    words = _what_is_known(ctx, incident)
    if clause := incident.scope.exclusion:
        words.append(_KEEP_AWAY.format(clause))
    lead = "If this is recent, it is a known incident and not your job's fault."
    return Card([headline(lead), text(" ".join(words))], mark="warning")


def staffs_word(ctx: Context, incident: Incident) -> list[str]:
    words = [f"Staff say: “{incident.note}”"] if incident.note else []
    if end := incident.expected_end:
        words.append(f"It {'is' if end > ctx.now else 'was'} expected to end {ctx.moment(end)}.")
    return words


def _what_is_known(ctx: Context, incident: Incident) -> list[str]:
    if incident.cause == BY_HAND:
        return [f"Staff have opened an incident on {incident.scope}: {incident.title}.", *staffs_word(ctx, incident)]
    words = [f"Several users have had this trouble on {incident.scope} since {ctx.moment(incident.since)}."]
    if incident.proof == "contrast":
        words.append("The same jobs succeed elsewhere, so the usual advice below may not apply.")
    if outbox.posted(ctx.services, post_key(incident)):
        words.append("Staff have been told.")
    return [*words, *staffs_word(ctx, incident)]


def _note(ctx: Context, finding: Finding, incident: Incident, jobs: Sequence[Job]) -> Card:
    whose = ("your " if ctx.is_theirs(jobs[0]) else "the ") + ("job's" if len(jobs) == 1 else "jobs'")
    words = _what_is_known(ctx, incident)
    held = [job for job in jobs if job.status is Status.HELD]
    if held and ctx.is_theirs(held[0]):
        words.append("Once it is mended, I will send you a release button.")
    # It names the jobs, since the answer may also be about others that are at fault.
    parts = [headline(f"{name_jobs(jobs)}: this is not {whose} fault."), text(" ".join(words))]
    if not (clause := incident.scope.exclusion):
        return Card(parts, mark="warning")
    if not held:
        return Card([*parts, text(_KEEP_AWAY.format(clause))], mark="warning")
    change = Change(add_clause=clause, then="release")
    commands = commands_for(change, held) if all("Requirements" in job.ad for job in held) else ()
    fix = Fix(f"Avoid {incident.scope.name} and release", commands, change)
    [avoiding] = vetted(ctx, [replace(finding, rule="incident", jobs=tuple(held), fixes=(fix,))])
    parts += folded([code(f"# {fix.label}", *commands)]) if commands and avoiding.fixes else []
    return Card(parts, fix_buttons(ctx, avoiding), "warning")


@dataclass(frozen=True)
class ConfirmIncident(Payload):
    action: ClassVar = "confirm-incident"

    incident: int


@dataclass(frozen=True)
class CloseIncident(Payload):
    action: ClassVar = "close-incident"

    incident: int
    dismissed: bool = False


def incident_name(incident: Incident) -> str:
    kind = "Incident" if incident.is_established else "Possible incident"
    return f"{kind} {incident.id} on {incident.scope}: {incident.title}"


def staff_buttons(incident: Incident) -> list[Button]:
    close = CloseIncident(incident.id).button(f"Close incident {incident.id}")
    if incident.is_established:
        return [close]
    confirm = ConfirmIncident(incident.id).button(f"Confirm incident {incident.id}")
    return [confirm, close, CloseIncident(incident.id, dismissed=True).button("Not an incident")]


def post_key(incident: Incident) -> str:
    return f"incident/{incident.id}"
