"""Who is who in the bot's Mattermost teams."""

import itertools
import threading
from collections.abc import Collection, Iterator
from functools import partial

from cachetools.func import ttl_cache

from bot.chat.directory import RecentPeople
from bot.chat.retry import retry
from bot.chat.roster import Listed, Roster
from bot.mattermost.api import Api, Json
from handlers.core.request import Person
from rules.text.addresses import plain_address
from rules.text.units import MINUTE

_PAGE = 200  # the most that Mattermost lists at once
_BETWEEN_PAGES = 0.2  # half of the ten calls a second that its rate limit allows, if that is on
_BETWEEN_READINGS = {True: 10 * MINUTE, False: MINUTE}  # by whether one has succeeded


class People:
    def __init__(self, api: Api) -> None:
        self._api = api
        self.recent, self.roster = RecentPeople(self._look_up), Roster(self._start)
        self.verifies_addresses = ttl_cache(1, MINUTE)(self._verifies_addresses)
        self._reader, self._stopped = threading.Lock(), threading.Event()

    def stop(self) -> None:
        self._stopped.set()

    def teams(self) -> list[str]:
        return [team["id"] for team in self._api.get("users", "me", "teams") if not team.get("delete_at")]

    def in_team(self, team: str, user_ids: Collection[str]) -> set[str]:
        """Those of them who are."""
        members = self._api.call("POST", "teams", team, "members", "ids", json=list(user_ids)) or ()
        return {member["user_id"] for member in members if not member.get("delete_at")}

    def in_my_teams(self, user_ids: Collection[str]) -> set[str]:
        return {user_id for team in self.teams() for user_id in self.in_team(team, user_ids)}

    def _look_up(self, user_id: str) -> Person:
        user = self._api.get("users", user_id)
        is_ours = _is_local(user) and bool(self.in_my_teams([user_id]))
        if self._reader.locked():
            self._note(user, is_ours)
        return _person(user, is_ours)

    def _start(self) -> None:
        if self._reader.acquire(blocking=False):
            threading.Thread(target=self._keep_reading, name="Mattermost's people", daemon=True).start()

    def _keep_reading(self) -> None:
        while not self._stopped.is_set():
            with self.roster.reading("Mattermost"):
                for team in retry(self.teams, 10):
                    for user in self._users_in(team):
                        self._note(user, _is_local(user))
            self._stopped.wait(_BETWEEN_READINGS[self.roster.is_read.is_set()])

    def _users_in(self, team: str) -> Iterator[Json]:
        for page in itertools.count():
            listing = partial(self._api.get, "users", in_team=team, page=page, per_page=_PAGE)
            users = retry(listing, 10 * MINUTE, self._stopped)
            yield from users
            if len(users) < _PAGE:
                return
            self._stopped.wait(_BETWEEN_PAGES)

    def _note(self, user: Json, is_ours: bool) -> None:
        person, listed = _person(user, is_ours), None
        if is_ours:
            # Mattermost shows email_verified to nobody but its owner, and auth_service only to administrators.
            inferred = bool(user.get("auth_service")) or retry(self.verifies_addresses, 10) or None
            address = plain_address(user.get("email") or "")
            listed = Listed(person, address, user.get("email_verified", inferred), user["username"])
        self.roster.note(person.id, listed)

    def _verifies_addresses(self) -> bool:
        """By default it does not: whoever logs in with a password can give themselves any address that is free."""
        server = self._api.get("config", "client", format="old")
        no_passwords = all(server.get(f"EnableSignInWith{way}") == "false" for way in ("Email", "Username"))
        return no_passwords or server.get("RequireEmailVerification") == "true"


def _is_local(user: Json) -> bool:
    return not (user.get("is_bot") or user.get("remote_id"))


def _person(user: Json, is_ours: bool) -> Person:
    is_guest, belongs = "system_guest" in user.get("roles", "").split(), is_ours and not user.get("delete_at")
    zones = user.get("timezone") or {}
    automatic = str(zones.get("useAutomaticTimezone")).lower() == "true"
    zone = zones.get("automaticTimezone" if automatic else "manualTimezone") or ""
    return Person(f"mattermost:{user['id']}", user["username"], belongs and not is_guest, zone, belongs and is_guest)
