"""Finds the held jobs that prove who is which account, and makes the links."""

import logging
from collections.abc import Sequence

from handlers.accounts.links import add_link
from handlers.core.context import Context, Services
from handlers.core.payloads import LinkFirst
from handlers.core.plan import Batch
from handlers.core.ports.changes import Claim
from handlers.core.ports.pool import Found, PoolError, Selection
from handlers.core.reply import Message, Part, code, headline, note, text
from handlers.send import outbox
from handlers.send.audit import record_refusal
from handlers.send.people import account_name, context_of
from rules.expr.shell import condor
from rules.model.codes import HoldCode
from rules.model.job import Job, Schedd, Status
from rules.model.sorting import runs_of
from rules.text.hashing import hashed
from rules.text.units import MINUTE

log = logging.getLogger(__name__)

ATTRIBUTE = "ChatLink"
CODE_LIFE = 15 * MINUTE


def is_trusted(services: Services, schedd: Schedd) -> bool:
    return bool({"all", schedd.name} & {*services.settings.pool(schedd.pool).trusted_schedds})


def open_claims(services: Services) -> list[Claim]:
    claims = services.store.links.claims()
    for claim in (expired := [claim for claim in claims if services.clock() > claim.at + CODE_LIFE]):
        services.store.links.use_up(claim)
    return [claim for claim in claims if claim not in expired]


def find_proofs(services: Services, *, trusted: bool | None = True) -> Found:
    """With None, on every schedd."""
    schedds = [each for each in services.pool.directory().schedds if trusted in (None, is_trusted(services, each))]
    selection = Selection(statuses=[Status.HELD], defined=[ATTRIBUTE])
    return services.pool.queue(selection, [ATTRIBUTE, "EnteredCurrentStatus", "HoldReasonCode"], on=schedds)


def proofs_of(claim: Claim, found: Found) -> list[Job]:
    return [job for job in found.jobs if hashed(job.ad.text(ATTRIBUTE)) == claim.code_hash]


def poll(services: Services) -> None:
    if not (claims := open_claims(services)):
        return
    found = find_proofs(services)
    for claim in claims:
        if (jobs := proofs_of(claim, found)) and (ctx := context_of(services, claim.person)):
            for number, message in enumerate(settle(ctx, claim, jobs)):
                outbox.send(services, claim.person, message, key=f"link/{claim.code_hash}/{number}")


def settle(ctx: Context, claim: Claim, jobs: Sequence[Job]) -> list[Message]:
    """What to tell the person: nothing if another thread came first."""
    services = ctx.services
    if not ctx.person.member or not ctx.store.links.use_up(claim):
        return []
    if len({job.account for job in jobs}) > 1:
        reason = "Two accounts show your code, so someone has copied it. I linked neither. Say link for a new one."
        record_refusal(ctx, f"link, with proofs by {', '.join(sorted({job.account.user for job in jobs}))}", reason)
        return [Message([text(reason)])]
    account = jobs[0].account
    add_link(ctx, ctx.person, account, f"proved by {jobs[0].id} on {jobs[0].schedd.name}")
    parts = [headline(f"Linked: you are {account_name(services, account)}."), *_clear_away(ctx, jobs)]
    linked = services.context(ctx.person, ctx.place)
    return [Message(parts), *filter(None, [services.carry_on(linked, LinkFirst.read(claim.then))])]


def _clear_away(ctx: Context, jobs: Sequence[Job]) -> list[Part]:
    reason = f"It has linked {ctx.person.id} through condorbot"
    left = [job for job in jobs if not remove_signal(ctx.services, job, reason)]
    if not left:
        return [note("I have removed the proof job. If that is not your account, say unlink.")]
    return [note("Please remove the proof job:"), code(*(condor("rm", job.schedd, str(job.id)) for job in left))]


def remove_signal(services: Services, job: Job, reason: str) -> bool:
    hold = job.ad.integer("HoldReasonCode")
    if services.settings.actions.read_only or hold != HoldCode.SUBMITTED_ON_HOLD:  # any other job may be real work
        return False
    entered = job.ad.integer("EnteredCurrentStatus") or 0
    batch = Batch(job.schedd, job.account.user, job.status, hold, runs_of([job.id]), entered, {}, {}, "remove")
    try:
        return bool(services.editor.apply([batch], reason, as_staff=True)[0].done)
    except PoolError as error:
        log.warning("could not remove the proof job %s: %s %s", job.id, job.schedd.name, error)
        return False
