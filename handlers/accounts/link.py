"""link: gives the command that proves an account, and invites those who have none."""

import re
import secrets
from typing import ClassVar

from handlers.accounts.links import MENTION, link_for_another
from handlers.accounts.proof import CODE_LIFE, find_proofs, open_claims, proofs_of, settle
from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.payloads import LinkFirst
from handlers.core.ports.changes import Claim
from handlers.core.reply import Message, Payload, Refusal, Reply, code, headline, note, text
from handlers.core.request import Click
from handlers.lookup.locate import gap_notes
from handlers.send.audit import record_refusal
from handlers.send.people import plain_name
from handlers.send.strangers import signal_command
from rules.text.hashing import hashed
from rules.text.secrets import redact
from rules.text.units import duration, listing

_MOST_OPEN = 5


class CheckLink(Payload):
    action: ClassVar = "check-link"


def link(ctx: Context, asked: Invocation) -> Reply:
    first, *then = asked.arguments.split(maxsplit=1) or [""]
    if first.lower() == "then" and then:
        return link_then(ctx, LinkFirst(about=tuple(ctx.topic), text=redact(then[0])))
    return link_for_another(ctx, asked) if MENTION.search(asked.arguments) else _begin(ctx, LinkFirst())


def link_then(ctx: Context, then: LinkFirst, click: Click | None = None) -> Reply:
    return (ctx.services.carry_on(ctx, then) if ctx.accounts else None) or _begin(ctx, then)


def _trusted(ctx: Context) -> list[str]:
    return [name for pool in ctx.settings.pools for name in pool.trusted_schedds]


def _begin(ctx: Context, then: LinkFirst) -> Reply:
    if ctx.in_terminal:
        raise Refusal("At a terminal you need no link: HTCondor checks your own credentials.")
    if not (trusted := _trusted(ctx)):
        raise Refusal(
            "I cannot check a proof here, as the operator has named no trusted_schedds. "
            f"Ask the staff to link you; your id is {ctx.person.id}."
        )
    for old in [claim for claim in open_claims(ctx.services) if claim.person == ctx.person.id][: 1 - _MOST_OPEN]:
        ctx.store.links.use_up(old)
    who = plain_name(ctx.person)
    # The name is part of the code, so nobody can pass the command on with the name taken out.
    value = "-".join(["authorise", *re.findall(r"[\w.@:-]+", who), secrets.token_hex(8)])
    ctx.store.links.claim(Claim(hashed(value), ctx.person.id, ctx.person.name, ctx.now, then.as_data()))
    where = "the machine where you submit jobs" if "all" in trusted else listing(trusted, last="or")
    return Reply(
        [
            headline(f"Run this as yourself on {where}:"),
            code(signal_command(ctx.services, value)),
            text(
                f"It lets {who} see and change that account's jobs through me. It queues one held job that never "
                "runs; I will notice it, remove it and write to you."
            ),
            note(f"It works once, within {duration(CODE_LIFE)}. Never run such a command for someone else."),
        ],
        [CheckLink().button("I have run it")],
        route="private",
        tells_of_pool=False,
    )


def check_link(ctx: Context, pressed: CheckLink, click: Click) -> Reply:
    claims = [claim for claim in open_claims(ctx.services) if claim.person == ctx.person.id]
    if not claims and ctx.accounts:
        return Reply([text("You are linked, and no code is waiting. Say whoami to see to whom.")], route="private")
    if not claims:
        raise Refusal("That code has expired or been used.", buttons=[runs("Get a new one", "link")])
    found = find_proofs(ctx.services)
    for claim in claims:
        if jobs := proofs_of(claim, found):
            messages = settle(ctx, claim, jobs)
            *earlier, last = messages or [Message([text("I have just found it.")])]
            whole = last.led_by(*(part for message in earlier for part in message.parts))
            return Reply(whole.parts, whole.buttons, cards=whole.cards, footer=whole.footer, route="private")
    elsewhere = find_proofs(ctx.services, trusted=False)
    for job in (job for claim in claims for job in proofs_of(claim, elsewhere)):
        trusted = listing(_trusted(ctx), last="or")
        reason = f"Your proof is on {job.schedd.name}, which is not trusted for links. Run it on {trusted}."
        record_refusal(ctx, f"link, with a proof by {job.account.user}", reason)
        raise Refusal(reason)
    return Reply(
        [text("I do not see the proof job yet. I will keep looking."), *gap_notes(found.gaps)], route="private"
    )


def invite(ctx: Context, reply: Reply) -> Reply:
    """Once for each person who asks about jobs without a link."""
    offered = any(button.action == LinkFirst.action for button in reply.all_buttons)
    if ctx.accounts or ctx.staff or offered or not (ctx.person.member and reply.jobs and _trusted(ctx)):
        return reply
    if not ctx.store.links.first_invitation(ctx.person.id, ctx.now):
        return reply
    more = "read their output" if ctx.found else "warn you before a limit kills one"
    words = f"Link your HTCondor account, and I can fix your jobs and {more}."
    return reply.plus([note(words)], [LinkFirst().button("Link my account")])
