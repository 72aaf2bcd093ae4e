"""Staff confirm and close incidents. Closing offers each owner the release of their jobs."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.support import Incident
from handlers.core.reply import Button, Message, Part, Refusal, Reply, code, folded, headline, text
from handlers.core.request import Click
from handlers.diagnosis.incidents import CloseIncident, ConfirmIncident, hit_by, incident_name
from handlers.incidents.announcements import announce_confirmation, update
from handlers.incidents.detection import held_since
from handlers.language.tokens import tokenise
from handlers.present.buttons import buttons_for
from handlers.present.jobs import name_jobs
from handlers.present.staff_changes import record
from handlers.send import outbox
from handlers.send.delivery import for_staff
from handlers.send.people import jobs_by_person, may_be_told
from rules.expr.shell import commands_for
from rules.model.finding import Change, Fix
from rules.model.job import Ad, Job, JobId, Schedd, Status
from rules.text.units import count, listing

_MOST_OFFERED = 5
_RELEASE = Change(then="release")


def confirm(ctx: Context, pressed: ConfirmIncident, click: Click) -> Reply:
    incident = open_one(ctx, pressed.incident)
    if not incident.is_established:
        ctx.store.support.incidents.establish(incident.id, "staff")
        record(ctx, f"confirmed {incident_name(incident)}")
        announce_confirmation(ctx.services, incident, f"{ctx.person.name or ctx.person.id} has confirmed it.")
    return Reply([text(f"Incident {incident.id} is confirmed.")])


def close_by_button(ctx: Context, pressed: CloseIncident, click: Click) -> Reply:
    incident = open_one(ctx, pressed.incident)
    if pressed.dismissed:
        record(ctx, f"dropped {incident_name(incident)}")
        ctx.store.support.incidents.close(incident.id, ctx.now)
        update(ctx.services, incident, "closed", [Part("person", "says that this is no incident.", ctx.person.id)])
        return Reply([text(f"I have dropped incident {incident.id}, and sent the owners nothing.")])
    return _close(ctx, incident)


def close_by_command(ctx: Context, asked: Invocation) -> Reply:
    said = tokenise(asked.arguments).of_kind("number", "job", "figure")
    if [token.kind for token in said] != ["number"] or said[0].amount > 10**9:
        if not (current := ctx.store.support.incidents.current()):
            raise Refusal("No incident is open.")
        buttons = [CloseIncident(each.id).button(f"Close incident {each.id}") for each in current[-_MOST_OFFERED:]]
        question = f"Which one? For example: close incident {current[0].id}" if current[1:] else "Is it this one?"
        raise Refusal(question, *(text(incident_name(each)) for each in current), buttons=buttons)
    return _close(ctx, open_one(ctx, int(said[0].amount)))


def open_one(ctx: Context, incident_id: int) -> Incident:
    incident = ctx.store.support.incidents.get(incident_id)
    if incident is None:
        raise Refusal(f"I know no incident {incident_id}. triage lists the open ones.")
    if incident.closed:
        raise Refusal(f"Incident {incident_id} was closed {ctx.moment(incident.closed)}.")
    return incident


def _close(ctx: Context, incident: Incident) -> Reply:
    held, ended = _jobs_of(ctx, incident)
    linked, _ = jobs_by_person(ctx.services, [*held, *ended])
    people = {person: jobs for person, jobs in linked.items() if may_be_told(ctx.services, person)}
    for person, jobs in people.items():
        outbox.send(ctx.services, person, _all_clear(ctx, incident, jobs), key=f"incident/{incident.id}/{person}")
    ctx.store.support.incidents.close(incident.id, ctx.now)
    record(ctx, f"closed {incident_name(incident)}")
    told = {job for jobs in people.values() for job in jobs}
    outcome = f"I am telling {count(len({job.account for job in told}), 'owner')}."
    if untold := [job for job in held if job not in told]:
        owners = listing(sorted({job.owner for job in untold}))
        outcome += f" I cannot reach {owners}, with {count(len(untold), 'held job')}: no account is linked."
    update(ctx.services, incident, "closed", [Part("person", f"has closed it. {outcome}", ctx.person.id)])
    return for_staff(ctx, Reply([text(f"Incident {incident.id} is closed. {outcome}")], _release_buttons(ctx, untold)))


def _jobs_of(ctx: Context, incident: Incident) -> tuple[list[Job], list[Job]]:
    """Those that it still holds, and those that ended. Where a schedd does not answer, the list is taken on trust."""
    failures, answered = held_since(ctx.services, incident.since)
    held = [failure.job for failure in hit_by(ctx.services, incident, failures)]
    schedds = {(schedd.pool, schedd.name): schedd for schedd in ctx.pool.directory().schedds}
    ended = []
    for key, affected in ctx.store.support.incidents.affected(incident.id).items():
        status = Status.HELD if affected.held else Status.COMPLETED
        schedd = replace(schedds.get((key.pool, key.schedd)) or Schedd(key.pool, key.schedd), domain=affected.domain)
        ad = Ad({"User": affected.account.user, "JobStatus": int(status)})
        job = Job(schedd, JobId(key.cluster, key.proc), ad, in_queue=affected.held, partial=True)
        if not affected.held:
            ended.append(job)
        elif (key.pool, key.schedd) not in answered:
            held.append(job)
    return held, ended


def _all_clear(ctx: Context, incident: Incident, jobs: Sequence[Job]) -> Message:
    parts = [headline(f"Staff have closed the incident on {incident.scope}: {incident.title}.")]
    if held := [job for job in jobs if job.in_queue]:
        parts.append(text(f"Still held by it: {name_jobs(held)}. A released job starts from the beginning."))
        command = [code(*commands_for(_RELEASE, held))]
        parts += folded(command) if _release_buttons(ctx, held) else command
    if ended := [job for job in jobs if not job.in_queue]:
        parts.append(text(f"Failed there and left the queue, so to be submitted again: {name_jobs(ended)}."))
    return Message(parts, _release_buttons(ctx, held), about=[jobs[0].id])


def _release_buttons(ctx: Context, jobs: Sequence[Job]) -> list[Button]:
    return buttons_for(ctx, [Fix(f"Release {count(len(jobs), 'job')}", change=_RELEASE)], jobs, "incident")
