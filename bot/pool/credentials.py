"""What the bot's own credentials allow."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WriteAccess:
    identity: str = ""  # empty if a write is refused outright
    problem: str = ""
    super_user: bool = False
    has_record: bool = False


@dataclass(frozen=True)
class Token:
    file: str
    expires: float | None = None
    problem: str = ""  # why HTCondor cannot use the file, or its folder
    is_missing: bool = False  # `file` is the folder, and holds none
