"""The `directory` and `mail` sections of the configuration."""

from email.utils import parseaddr
from pathlib import Path

from pydantic import field_validator

from rules.text.addresses import plain_address
from rules.text.documents import Section, Several

USER = "{user}"


class DirectorySettings(Section):
    email: str = ""  # a pattern
    file: Path | None = None
    trusted: bool = False  # the site's own sign-on vouches for people's addresses in chat
    pools: Several[str] = ()  # whose accounts these are; by default the first

    @field_validator("email")
    @classmethod
    def _is_a_pattern(cls, pattern: str) -> str:
        local = pattern.partition("@")[0]
        if pattern and not (USER in local and plain_address(pattern.replace(USER, "alice", 1))):
            raise ValueError(f"'{pattern}' is no pattern for an address: write it as \"{USER}@example.org\"")
        return pattern.lower()

    @property
    def is_set(self) -> bool:
        return bool(self.email or self.file)


class MailSettings(Section):
    sender: str = ""

    @field_validator("sender")
    @classmethod
    def _is_an_address(cls, sender: str) -> str:
        if sender and not (sender.isprintable() and plain_address(parseaddr(sender)[1])):
            raise ValueError(f"'{sender}' is no address: write help@example.org or \"Batch help <help@example.org>\"")
        return sender
