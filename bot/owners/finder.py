"""Joins the address book to the chats' people."""

import time
from collections.abc import Mapping, Sequence

from bot.chat.roster import Listed, Roster, keys, name_key
from bot.front_end import FrontEnd
from bot.owners.book import AddressBook
from bot.owners.table import Entry
from handlers.core.ports.owners import MAIL, Contact
from handlers.core.request import platform_of
from handlers.core.settings import Settings
from rules.model.job import Account, Job


class DirectoryOwners:
    """Someone who is on two platforms is known on both, and warned on the first."""

    def __init__(self, settings: Settings, rosters: Mapping[str, Roster]) -> None:
        self._settings, self._rosters, self.book = settings, rosters, AddressBook(settings)
        for roster in rosters.values():
            roster.start()

    def refresh(self) -> None:
        self.book.refresh()

    def is_ready(self, wait: float = 0) -> bool:
        end = time.monotonic() + wait
        return all(roster.is_read.wait(max(0, end - time.monotonic())) for roster in self._rosters.values())

    def has_left(self, person_id: str) -> bool:
        listed, is_known = self._listed(person_id), platform_of(person_id) in self._rosters and self.is_ready()
        return is_known and not (listed and self._settings.admits(listed.person))

    def _listed(self, person_id: str) -> Listed | None:
        roster = self._rosters.get(platform_of(person_id))
        return roster.get(person_id) if roster else None

    def contact(self, job: Job) -> Contact:
        if (entry := self.book.entry_for(job)) is None:
            return Contact(reason="not in the directory")
        if not self.is_ready():
            return Contact(reason="the chat's people have not been read yet", address=entry.address)
        people, reason = self._in_chat(entry)
        by_mail = f"{MAIL}:{entry.address}" if entry.address and self._settings.mail.sender else ""
        return Contact(next(iter(people), by_mail), reason, entry.address)

    def accounts_of(self, person_id: str) -> dict[Account, bool]:
        platform, _, address = person_id.partition(":")
        listed, found = self._listed(person_id), {}
        if platform != MAIL and not (listed and self.is_ready()):
            return {}
        for account in self.book.candidates(keys(listed) if listed else [address]):
            entry = self.book.entry(account) or Entry()
            people = self._in_chat(entry)[0] if listed else {f"{MAIL}:{entry.address}": True}
            if person_id in people:
                found[account] = people[person_id] and self._settings.directory.trusted
        return found

    def _in_chat(self, entry: Entry) -> tuple[dict[str, bool], str]:
        """The people, each with whether a sign-on can vouch for what they were found by; or why there are none."""
        reasons = []
        for key in filter(None, (entry.address, entry.chat)):
            matches = [roster.find(key) for roster in self._rosters.values()]
            active = [each for own in matches for each in own if each.person.member or each.person.guest]
            if reason := self._objection(key, active, deactivated=any(matches)):
                reasons.append(reason)
                continue
            usable = [each for each in active if not self._objection(key, [each])]
            return {each.person.id: key[0] != "@" or key == name_key(each.username) for each in usable}, ""
        return {}, reasons[0] if reasons else "left out by the directory's file"

    def _objection(self, key: str, people: Sequence[Listed], *, deactivated: bool = False) -> str:
        if not people:
            return "deactivated in chat" if deactivated else "not in chat"
        is_one_person = len(people) == 1 or (people[0].address and len({each.address for each in people}) == 1)
        if not is_one_person or len({platform_of(each.person.id) for each in people}) < len(people):
            return "several people in chat match"
        if not (members := [each for each in people if self._settings.admits(each.person)]):
            return "a guest in chat"
        believed = (True, None) if self._settings.directory.trusted else (True,)
        if not any(key != each.address or each.verified in believed for each in members):
            return "the address is not verified in chat"
        return ""


def owners_for(settings: Settings, platforms: Sequence[FrontEnd]) -> DirectoryOwners | None:
    if not settings.directory.is_set:
        return None
    return DirectoryOwners(settings, {front_end.platform: front_end.chat.roster for front_end in platforms})
