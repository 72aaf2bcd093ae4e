"""The `actions` section of the configuration."""

from functools import partial
from typing import Annotated, Literal

from pydantic import BeforeValidator

from rules.model.edits import CPUS, DISK, MEMORY, read_value
from rules.text.documents import Section, Several

ActionName = Literal[
    "release", "hold", "remove", "memory", "disk", "cpus", "requirements", "stream", "restart", "priority"
]


def _size(attribute: str, value: object) -> int:
    return read_value(attribute, str(value))


class ActionSettings(Section):
    read_only: bool = False
    disabled: Several[ActionName] = ()
    max_memory: Annotated[int | None, BeforeValidator(partial(_size, MEMORY))] = None
    max_disk: Annotated[int | None, BeforeValidator(partial(_size, DISK))] = None
    max_cpus: Annotated[int | None, BeforeValidator(partial(_size, CPUS))] = None
    copy_proxy_expiry: bool = False
    submit_as_owner: bool = False

    def cap(self, attribute: str) -> int | None:
        return {MEMORY: self.max_memory, DISK: self.max_disk, CPUS: self.max_cpus}.get(attribute)
