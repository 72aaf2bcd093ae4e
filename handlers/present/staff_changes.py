"""What the staff's changes have in common: a form, a private preview, and a line in the audit trail."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from handlers.core.context import Context
from handlers.core.reply import CONFIRMATION_LIFE, Button, Field, Form, Part, Payload, Refusal, Reply, text
from handlers.core.request import Click
from handlers.send.audit import entry
from rules.text.secrets import redact


class Drop(Payload):
    action: ClassVar = "drop-staff-change"


def form_button(payload: Payload, label: str, title: str, *fields: Field) -> Button:
    return replace(payload.button(label), form=Form(title, fields))


def typed(click: Click, name: str) -> str:
    """A form's field, on one line."""
    return " ".join("".join(each if each.isprintable() else " " for each in click.values.get(name, "")).split())


def check_text(words: str, what: str, longest: int) -> None:
    if not words:
        raise Refusal(f"{what} is missing.")
    if len(words) > longest:
        raise Refusal(f"{what} has {len(words):,} characters, and I take {longest:,}.")
    if redact(words) != words:
        raise Refusal(f"{what} seems to hold a secret, so I will not keep it.")


def only_in_chat(ctx: Context) -> None:
    if ctx.in_terminal:
        raise Refusal("That works only in chat, where I know that you are staff and can reach people.")


def preview(parts: Sequence[Part], confirmed: Payload, label: str, *others: Button) -> Reply:
    confirm = confirmed.button(label, style="primary", once=True, life=CONFIRMATION_LIFE)
    return Reply(parts, [confirm, *others, Drop().button("Cancel", once=True)], route="private")


def refused(refusal: Refusal, again: Button) -> Refusal:
    """With the form as it was filled in, so that nothing has to be typed twice."""
    refusal.reply = replace(refusal.reply.plus(buttons=[again]), route="private")
    return refusal


def drop(ctx: Context, pressed: Drop, click: Click) -> Reply:
    return Reply([text("Cancelled. I changed nothing.")], route="replace", tells_of_pool=False)


def record(ctx: Context, did: str) -> None:
    ctx.store.changes.record(entry(ctx, "confirmed", did))
