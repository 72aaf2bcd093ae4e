"""Writing to the staff."""

from dataclasses import replace

from handlers.alerts import outbox
from handlers.context import Context, Services
from handlers.reply import Message, Reply


def tell_staff(services: Services, key: str, message: Message, *, thread_of: str = "", person: str = "") -> None:
    """Without a staff channel, `triage` alone shows what there is to do."""
    if channel := services.settings.staff_channel:
        outbox.post(services, channel, message, key=key, thread_of=thread_of, person=person)


def for_staff(ctx: Context, reply: Reply) -> Reply:
    """Private anywhere but in the staff channel."""
    among_staff = ctx.place is not None and ctx.place.channel == ctx.settings.staff_channel
    return reply if among_staff else replace(reply, route="private")
