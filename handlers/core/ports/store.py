"""What is remembered. Every method raises StoreError when the database cannot be used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from handlers.core.invocation import JobSelector
from handlers.core.ports.alerts import AlertStore, Outbox, Samples
from handlers.core.ports.ce import CeStore
from handlers.core.ports.changes import ChangeStore, Links
from handlers.core.ports.staff import StaffStore
from handlers.core.ports.support import SupportStore
from handlers.core.reply import Button
from handlers.core.turn import Turn


class StoreError(Exception):
    pass


@dataclass(frozen=True)
class Topic:
    """What a conversation was last about."""

    person: str
    jobs: JobSelector  # empty if it was about no job


@dataclass(frozen=True)
class Issued:
    button: Button
    at: float
    used: bool


class Conversations(Protocol):
    def first_delivery(self, request_id: str, now: float) -> bool: ...

    def remember(self, conversation: str, topic: Topic, now: float) -> None: ...

    def recall(self, conversation: str, since: float) -> Topic | None: ...

    def keep_turn(self, conversation: str, person: str, turn: Turn, now: float) -> None: ...

    def last_turn(self, conversation: str, person: str, since: float) -> Turn | None: ...

    def direct_channel(self, person: str) -> str:
        """Empty if none is stored."""

    def keep_direct_channel(self, person: str, channel: str, now: float) -> None: ...


class Buttons(Protocol):
    def issue(self, new: Sequence[Button], now: float) -> list[Button]:
        """Stores the buttons of one message, and returns them with their tokens."""

    def look_up(self, token: str) -> Issued | None: ...

    def use_up(self, token: str) -> bool:
        """True for exactly one caller among all the once-only buttons of a message."""

    def is_open(self, series: str, since: float) -> bool: ...

    def withdraw(self, series: str) -> bool:
        """False if one of them had been pressed."""


class Housekeeping(Protocol):
    def purge(self, before: Mapping[str, float]) -> None:
        """Deletes what is older than the time for its kind of retention."""

    def forget(self, person: str) -> None: ...


@dataclass(frozen=True)
class Store:
    conversations: Conversations
    buttons: Buttons
    links: Links
    changes: ChangeStore
    outbox: Outbox
    alerts: AlertStore
    samples: Samples
    support: SupportStore
    staff: StaffStore
    ce: CeStore
    housekeeping: Housekeeping
