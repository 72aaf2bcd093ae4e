"""How far the talk in a support channel's thread has come."""

from contextlib import suppress

from handlers.core.context import Services
from handlers.core.ports.store import StoreError
from handlers.core.request import Place, Request
from rules.text.hashing import hashed


def thread_of(place: Place) -> str:
    return f"{place.channel}/{place.thread}"


def persons_thread(place: Place, person: str) -> str:
    """For one person's own state in it."""
    return f"{thread_of(place)}/{hashed(person)[:16]}"


def note_staff_reply(services: Services, request: Request) -> None:
    """One that mentions the bot counts too."""
    settings = services.settings
    if request.is_reply and request.person.id in settings.staff and request.place.channel in settings.support_channels:
        with suppress(StoreError):
            services.store.support.threads.advance(thread_of(request.place), "staff", services.clock())


def left_to_staff(services: Services, place: Place) -> bool:
    with suppress(StoreError):
        return services.store.support.threads.state(thread_of(place)) == "staff"
    return False
