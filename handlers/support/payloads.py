"""What the buttons for feedback and for staff hold."""

from dataclasses import dataclass
from typing import ClassVar

from handlers.core.reply import Payload
from handlers.support.summary import Summary


@dataclass(frozen=True)
class Solved(Payload):
    action: ClassVar = "solved"

    summary: Summary


class NeedAPerson(Solved):
    action: ClassVar = "need-a-person"


@dataclass(frozen=True)
class SendToStaff(Payload):
    action: ClassVar = "send-to-staff"

    summary: Summary
    message: str
    said: str


class KeepPrivate(Payload):
    action: ClassVar = "keep-private"


@dataclass(frozen=True)
class Handled(Payload):
    action: ClassVar = "request-handled"

    request: str


@dataclass(frozen=True)
class WholeCase(Payload):
    action: ClassVar = "whole-case"

    message: str
