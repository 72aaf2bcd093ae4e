"""The people behind accounts."""

import re
from collections.abc import Sequence

from handlers.core.context import Context, Services
from handlers.core.invocation import JobRef
from handlers.core.ports.chat import ChatError
from handlers.core.request import Person, platform_of
from rules.model.job import Account, Job
from rules.model.sorting import grouped


def people_of(services: Services, job: Job) -> list[str]:
    return [person for person in sorted(jobs_by_person(services, [job])[0]) if may_be_told(services, person)]


def jobs_by_person(services: Services, jobs: Sequence[Job]) -> tuple[dict[str, list[Job]], list[Job]]:
    """The jobs of each linked person, and those that nobody has linked."""
    links = grouped(services.linked_people() if jobs else (), lambda link: link[1].user.partition("@")[0])
    linked: dict[str, list[Job]] = {}
    unlinked = []
    for job in jobs:
        people = {person for person, account in links.get(job.account.user.partition("@")[0], ()) if account.owns(job)}
        for person in people:
            linked.setdefault(person, []).append(job)
        if not people:
            unlinked.append(job)
    return linked, unlinked


def may_be_told(services: Services, person: str) -> bool:
    """Not those who are known to be full members no more."""
    return (ctx := context_of(services, person)) is None or ctx.person.member


def context_of(services: Services, person: str, topic: Sequence[JobRef] = ()) -> Context | None:
    """For work on behalf of someone who is not there. None while their platform cannot say who they are."""
    chat = services.chats.get(platform_of(person))
    try:
        return services.context(chat.person(person), topic=topic) if chat else None
    except ChatError as error:
        return services.context(Person(person, member=False)) if error.permanent else None


def plain_name(person: Person) -> str:
    """Anyone can choose any name, so only its harmless characters are kept, and the id goes with it."""
    name = re.sub(r"[^\w.-]+", "_", person.name, flags=re.ASCII).strip("_")[:40]
    return f"{name or 'someone'} ({re.sub(r'[^A-Za-z0-9_.:@-]', '_', person.id)})"


def account_name(services: Services, account: Account) -> str:
    return f"{account.pool}/{account.user}" if len(services.settings.pools) > 1 else account.user
