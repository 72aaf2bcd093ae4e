"""The site's directory: who owns an account that nobody has linked."""

from dataclasses import dataclass, field
from typing import Protocol

from rules.model.job import Account, Job

MAIL = "mail"  # the platform of those who are reached by e-mail, as "mail:ADDRESS"


@dataclass(frozen=True)
class Contact:
    person: str = ""  # in chat, or else by mail; empty if nobody can be reached
    reason: str = ""  # why not in chat
    address: str = field(default="", compare=False)


class Owners(Protocol):
    """It answers from memory, and never asks a chat service."""

    def refresh(self) -> None:
        """Takes up a changed file."""

    def is_ready(self, wait: float = 0) -> bool:
        """False until each chat's people have been read once. Till then it finds nobody, and that means nothing."""

    def contact(self, job: Job) -> Contact:
        """Of its owner."""

    def accounts_of(self, person_id: str) -> dict[Account, bool]:
        """Each with whether the operator lets it count as a link."""

    def has_left(self, person_id: str) -> bool:
        """Whether their chat is known to have them as a member no more."""
