"""How answers name an incident, tell people that it hit their jobs, and offer to keep them away from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handlers.core.context import Context, Services
from handlers.core.ports.support import Incident
from handlers.core.reply import Button, Message, Reply, code, headline, text
from handlers.present.buttons import fix_buttons
from handlers.present.findings import name_jobs, without_advice
from handlers.send import outbox
from rules.expr.shell import commands_for
from rules.incidents.failures import Failure, pasted_failure
from rules.model.finding import Change, Finding, Fix
from rules.model.job import Job, Status

_MOST_FINDINGS = 10
_MOST_NOTES = 2
_KEEP_AWAY = "Until it is mended, keep new jobs away from it by adding this to your requirements: {}"


def incident_note(ctx: Context, finding: Finding) -> Message | None:
    """What to say ahead of a finding whose jobs an open, established incident has hit. It asks no pool."""
    return next((_note(ctx, finding, incident, jobs) for incident, jobs in _incidents(ctx.services, finding)), None)


def add_incident_notes(ctx: Context, reply: Reply) -> Reply:
    """A finisher."""
    notes = []
    for finding in reply.findings[:_MOST_FINDINGS]:
        if found := next(_incidents(ctx.services, finding), None):
            incident, jobs = found
            notes.append(_note(ctx, finding, incident, jobs))
            if incident.proof != "contrast" and len(jobs) == len(finding.jobs):
                reply = without_advice(ctx, reply, finding)  # it would have the owner mend the site's fault
        elif ctx.may_ask_pool and (pasted := _pasted_incident(ctx, finding)):
            notes.append(_note_on_paste(ctx, pasted))
            reply = replace(reply, tells_of_pool=True)
    distinct = {note.parts[0]: note for note in notes}  # one job may have several findings
    for note in reversed(list(distinct.values())[:_MOST_NOTES]):
        reply = replace(reply, parts=[*note.parts, *reply.parts], buttons=[*note.buttons, *reply.buttons])
    return reply


def hit_by(services: Services, incident: Incident, failures: Sequence[Failure]) -> list[Failure]:
    """Those that are on its list, or that have its cause in its place and cannot be the job's own doing."""
    listed = services.store.support.incidents.affected(incident.id, {each.job.id.cluster for each in failures})
    return [
        failure
        for failure in failures
        if (failure.job.key in listed and listed[failure.job.key].failed == failure.at)
        or (incident.spans(failure) and failure.blame == "site")
    ]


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


def _note_on_paste(ctx: Context, incident: Incident) -> Message:
    words = _what_is_known(ctx, incident)
    if clause := incident.scope.exclusion:
        words.append(_KEEP_AWAY.format(clause))
    lead = "If this is recent, it is a known incident and not your job's fault."
    return Message([headline(lead), text(" ".join(words))])


def _what_is_known(ctx: Context, incident: Incident) -> list[str]:
    words = [f"Several users have had this trouble on {incident.scope} since {ctx.moment(incident.since)}."]
    if incident.proof == "contrast":
        words.append("The same jobs succeed elsewhere, so the usual advice below may not apply.")
    if outbox.posted(ctx.services, post_key(incident)):
        words.append("Staff have been told.")
    return words


def _note(ctx: Context, finding: Finding, incident: Incident, jobs: Sequence[Job]) -> Message:
    whose = ("your " if ctx.owns(jobs[0]) else "the ") + ("job's" if len(jobs) == 1 else "jobs'")
    words = _what_is_known(ctx, incident)
    held = [job for job in jobs if job.status is Status.HELD]
    if held and ctx.owns(held[0]):
        words.append("Once it is mended, I will send you a release button.")
    # It names the jobs, since the answer may also be about others that are at fault.
    parts = [headline(f"{name_jobs(jobs)}: this is not {whose} fault."), text(" ".join(words))]
    if not (clause := incident.scope.exclusion):
        return Message(parts)
    if not held:
        return Message([*parts, text(_KEEP_AWAY.format(clause))])
    fix = Fix(f"Avoid {incident.scope.name} and release", change=Change(add_clause=clause, then="release"))
    if fix.change and all("Requirements" in job.ad for job in held):
        parts.append(code(f"# {fix.label}", *commands_for(fix.change, held)))
    return Message(parts, fix_buttons(ctx, replace(finding, rule="incident", jobs=tuple(held), fixes=(fix,))))


def incident_name(incident: Incident) -> str:
    kind = "Incident" if incident.is_established else "Possible incident"
    return f"{kind} {incident.id} on {incident.scope}: {incident.title}"


def staff_buttons(incident: Incident) -> list[Button]:
    data = {"incident": incident.id}
    close = Button(f"Close incident {incident.id}", "close-incident", data)
    if incident.is_established:
        return [close]
    confirm = Button(f"Confirm incident {incident.id}", "confirm-incident", data)
    return [confirm, close, Button("Not an incident", "close-incident", data | {"dismissed": True})]


def post_key(incident: Incident) -> str:
    return f"incident/{incident.id}"
