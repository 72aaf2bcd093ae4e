"""The people behind accounts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from handlers.core.alert_records import Preferences
from handlers.core.context import Context, Services
from handlers.core.invocation import JobRef
from handlers.core.ports.chat import ChatError
from handlers.core.ports.owners import MAIL
from handlers.core.request import Person, platform_of
from rules.model.job import Account, Job
from rules.model.sorting import grouped
from rules.text.units import listing


@dataclass(frozen=True)
class Reach:
    """How the owner of an account can be told."""

    by: Literal["link", "directory", "mail", "nothing"]
    people: Sequence[str] = ()
    reason: str = ""  # why not in chat

    def __str__(self) -> str:
        whom = listing([each.removeprefix(f"{MAIL}:") for each in self.people])
        return {
            "link": f"by DM to {whom}, who is linked",
            "directory": f"by DM to {whom}, found in the directory",
            "mail": f"by mail to {whom} ({self.reason})",
            "nothing": f"to nobody ({self.reason})",
        }[self.by]


def reach_of(services: Services, jobs: Sequence[Job]) -> dict[Reach, list[Job]]:
    """The jobs, by the way to their owners. A link beats the directory, unless its people have left the chat."""
    links = grouped(services.linked_people() if jobs else (), lambda link: link[1].user.partition("@")[0])

    def reach(job: Job) -> Reach:
        own = links.get(job.account.user.partition("@")[0], ())
        linked = tuple(sorted({person for person, account in own if account.owns(job)}))
        if not services.owners:
            return Reach("link", linked) if linked else Reach("nothing", reason="not linked")
        if not all(map(services.owners.has_left, linked)):
            return Reach("link", linked)
        contact = services.owners.contact(job)
        if not contact.person:
            return Reach("nothing", reason=contact.reason)
        # Their alerts are worded for all that their link lets them see.
        proven = services.accounts_of(contact.person) if services.settings.visibility == "owner" else []
        if proven and not any(account.owns(job) for account in proven):
            return Reach("nothing", reason="linked to another account only")
        return Reach("mail" if contact.reason else "directory", (contact.person,), contact.reason)

    ways: dict[Reach, list[Job]] = {}
    for own in grouped(jobs, lambda job: (job.account, job.schedd.domain)).values():
        ways.setdefault(reach(own[0]), []).extend(own)
    return ways


def by_recipient(ways: Mapping[Reach, Sequence[Job]]) -> dict[str, list[Job]]:
    jobs: dict[str, list[Job]] = {}
    for way, own in ways.items():
        for person in way.people:
            jobs.setdefault(person, []).extend(own)
    return jobs


def people_of(services: Services, job: Job) -> list[str]:
    return [person for person in sorted(jobs_by_person(services, [job])[0]) if may_be_told(services, person)]


def jobs_by_person(services: Services, jobs: Sequence[Job]) -> tuple[dict[str, list[Job]], list[Job]]:
    """The jobs of each person who can be told of them by DM, and those whose owner cannot."""
    ways = reach_of(services, jobs)
    preferences = services.store.alerts.preferences.read() if services.owners else {}

    def is_open(way: Reach) -> bool:
        if way.by != "directory":
            return way.by == "link"
        may_see = services.settings.visibility == "members" or services.accounts_of(way.people[0])
        return bool(may_see) and not preferences.get(way.people[0], Preferences()).stopped

    told = {way: own for way, own in ways.items() if is_open(way)}
    return by_recipient(told), [job for way, own in ways.items() if way not in told for job in own]


def refresh_directory(services: Services) -> None:
    if services.owners:
        services.owners.refresh()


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
