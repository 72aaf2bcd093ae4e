"""Who is who in a Slack workspace: one list, read in the background and kept fresh by events."""

import math
import threading
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache

from cachetools.func import ttl_cache

from bot.chat.directory import RecentPeople
from bot.chat.roster import Listed, Roster
from bot.slack.api import Api, Json
from handlers.core.ports.chat import ChatError
from handlers.core.request import Person
from rules.text.addresses import plain_address
from rules.text.units import HOUR, MINUTE

# By whether Slack has been seen to tell of changes: the pause between two readings, and how long an entry is believed.
_PAUSE = {False: MINUTE, True: 15 * MINUTE}
_BELIEVED = {False: 10 * MINUTE, True: HOUR}
_LOOK_UPS = 50  # a minute for finding guests, which leaves half of users.info's limit to those who ask


@dataclass(frozen=True, slots=True)
class _Entry:
    person: Person
    is_outsider: bool  # our own bots and deactivated people are neither members nor outsiders
    updated: int  # by Slack's clock
    read: float  # by time.monotonic()


class People:
    def __init__(self, api: Api) -> None:
        self._api = api
        self.me = cache(lambda: api.call("auth.test"))
        self.recent = RecentPeople(lambda user_id: self._note(api.call("users.info", user=user_id)["user"]).person)
        self._teams = ttl_cache(1, HOUR)(self._read_teams)
        self._entries: dict[str, _Entry] = {}
        self.roster = Roster(self.start)
        self._hears_changes = False
        self._reader, self._stopped = threading.Lock(), threading.Event()

    def start(self) -> None:
        if self._reader.acquire(blocking=False):
            threading.Thread(target=self._keep_reading, name="Slack's people", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def person(self, user_id: str) -> Person:
        entry = self._believed(user_id)
        return entry.person if entry else self.recent.get(user_id)

    def has_outsider(self, user_ids: Collection[str]) -> bool:
        """Raises ChatError, and does not wait, if only the whole list could tell."""
        entries = {user_id: self._believed(user_id) for user_id in user_ids}
        if any(entry and entry.is_outsider for entry in entries.values()):
            return True
        unknown = [user_id for user_id, entry in entries.items() if not entry]
        if unknown and len(unknown) + len(self.recent) > _LOOK_UPS:
            self.start()
            raise ChatError("Slack's list of people has not been read yet")
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(self.recent.get, unknown))
        return any(self._entries[user_id].is_outsider for user_id in unknown)

    def changed(self, user: Json) -> None:
        self._hears_changes = True
        self.recent.forget(user["id"])
        self._note(user)

    def doubt(self, user_id: str) -> None:
        """Whoever joins a channel may just have been made a guest."""
        self.recent.forget(user_id)
        if entry := self._entries.get(user_id):
            self._entries[user_id] = replace(entry, read=-math.inf)

    def _believed(self, user_id: str) -> _Entry | None:
        entry = self._entries.get(user_id)
        return entry if entry and time.monotonic() - entry.read < _BELIEVED[self._hears_changes] else None

    def _keep_reading(self) -> None:
        while not self._stopped.is_set():
            with self.roster.reading("Slack"):
                for team in self._teams():
                    of_team = team if self.me().get("is_enterprise_install") else None
                    users = self._api.pages("users.list", retry_for=10 * MINUTE, stopped=self._stopped, team_id=of_team)
                    for user in users:
                        self._note(user)
            self._stopped.wait(_PAUSE[self._hears_changes])

    def _read_teams(self) -> frozenset[str]:
        """The workspaces that the app is installed in."""
        if not self.me().get("is_enterprise_install"):
            return frozenset([self.me()["team_id"]])
        return frozenset(team["id"] for team in self._api.pages("auth.teams.list", "teams"))

    def _note(self, user: Json) -> _Entry:
        teams = [user.get("team_id"), *((user.get("enterprise_user") or {}).get("teams") or ())]
        is_ours = not (user.get("is_stranger") or self._teams().isdisjoint(teams))
        is_guest = bool(user.get("is_restricted") or user.get("is_ultra_restricted"))
        belongs = is_ours and not (user.get("is_bot") or user.get("deleted"))
        profile = user.get("profile") or {}
        name = profile.get("display_name") or user.get("real_name") or user.get("name") or user["id"]
        zone = user.get("tz") or ""
        person = Person(f"slack:{user['id']}", name, belongs and not is_guest, zone, belongs and is_guest)
        is_outsider = not user.get("deleted") and (is_guest or not is_ours)
        entry = _Entry(person, is_outsider, user.get("updated") or 0, time.monotonic())
        # A page of the list, or an event that is sent again, may be older than what is known.
        if entry.updated >= self._entries.get(user["id"], entry).updated:
            self._entries[user["id"]] = entry
            address, verified = plain_address(profile.get("email") or ""), user.get("is_email_confirmed", True)
            listed = Listed(person, address, verified, user.get("name") or "")
            self.roster.note(person.id, listed if is_ours and not user.get("is_bot") else None)
        else:
            self.roster.note(person.id, self.roster.get(person.id))
        return self._entries[user["id"]]
