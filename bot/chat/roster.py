"""Everyone in one workspace or team, to be found by address or name without a call to the service."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from handlers.core.ports.chat import ChatError
from handlers.core.request import Person
from rules.model.sorting import grouped

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Listed:
    person: Person  # neither member nor guest if deactivated
    address: str
    verified: bool | None  # None if the service does not show whether the address is really theirs
    username: str  # which a sign-on can set, unlike the name in `person`


class Roster:
    def __init__(self, start_reading: Callable[[], None]) -> None:
        self.start, self.is_read, self.was_tried = start_reading, threading.Event(), threading.Event()
        self._people: dict[str, Listed] = {}
        self._noted: set[str] = set()
        self._index: dict[str, list[tuple[str, Listed]]] | None = None  # made when it is first needed
        self._lock = threading.Lock()

    def note(self, person_id: str, listed: Listed | None) -> None:
        """None for a bot or an outsider."""
        with self._lock:
            self._noted.add(person_id)
            if self._people.get(person_id) != listed:
                self._index = None
                if listed:
                    self._people[person_id] = listed
                else:
                    del self._people[person_id]

    @contextmanager
    def reading(self, service: str) -> Iterator[None]:
        """Around one whole listing: who is not noted within it has left. After a failure the old list stands."""
        with self._lock:
            self._noted = set()
        try:
            yield
        except ChatError as error:
            log.warning("could not list %s's people: %s", service, error)
            if error.permanent:
                self.is_read.set()
        except Exception:
            log.exception("could not list %s's people", service)
        else:
            for person_id in {each.person.id for each in self.everyone()} - self._noted:
                self.note(person_id, None)
            self.is_read.set()
        self.was_tried.set()

    def get(self, person_id: str) -> Listed | None:
        return self._people.get(person_id)

    def everyone(self) -> list[Listed]:
        with self._lock:
            return list(self._people.values())

    def find(self, key: str) -> Sequence[Listed]:
        """Those with this one among their `keys`."""
        with self._lock:
            if self._index is None:
                pairs = ((each, listed) for listed in self._people.values() for each in keys(listed))
                self._index = grouped(pairs, lambda pair: pair[0])
            return [listed for _, listed in self._index.get(key, ())]


def name_key(name: str) -> str:
    return f"@{name.lower()}"


def keys(listed: Listed) -> set[str]:
    return {listed.person.id, listed.address, name_key(listed.username), name_key(listed.person.name)} - {"", "@"}
