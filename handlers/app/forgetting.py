"""forget me, and the clean-up of what is past its retention."""

from typing import ClassVar

from handlers.core.context import Context, Services
from handlers.core.invocation import Invocation
from handlers.core.reply import CONFIRMATION_LIFE, Payload, Reply, note, text
from handlers.core.request import Click
from handlers.send import outbox
from rules.text.units import duration


class Forget(Payload):
    action: ClassVar = "forget"


def offer_to_forget(ctx: Context, asked: Invocation) -> Reply:
    return Reply(
        [
            text(
                "I will delete your account links, alerts, watches and conversations, and my record of your finished "
                "jobs. The jobs themselves are not touched."
            ),
            note(
                f"The audit trail of changes to jobs stays for {duration(ctx.settings.retention.audit)}. "
                "What has been posted in chat stays there."
            ),
        ],
        [Forget().button("Confirm", style="danger", once=True, life=CONFIRMATION_LIFE)],
        route="private",
        tells_of_pool=False,
    )


def forget(ctx: Context, pressed: Forget, click: Click) -> Reply:
    ctx.pool.forget_history(ctx.accounts)
    with outbox.sending():  # a message on its way would store its buttons afterwards
        ctx.store.housekeeping.forget(ctx.person.id)
    parts = [text("Done: I have forgotten you.")]
    if ctx.settings.accounts_of(ctx.person.id):
        parts.append(
            note("The site's configuration still links you to an account, so alerts go on. Staff can change that.")
        )
    elif ctx.services.found_for(ctx.person.id):
        parts.append(
            note("The site's directory still names you, so I may warn you again. To stop that, say alerts off.")
        )
    return Reply(parts, route="replace", tells_of_pool=False)


def purge(services: Services) -> None:
    now = services.clock()
    services.store.housekeeping.purge({kind: now - seconds for kind, seconds in services.settings.retention})
