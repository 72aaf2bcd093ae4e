"""The Share button: posts the public parts of a private answer in the channel."""

from collections.abc import Mapping
from typing import Any

from handlers.core.context import Context
from handlers.core.reply import Part, Refusal, Reply
from handlers.core.request import Click
from handlers.send.delivery import from_json
from rules.text.hashing import hashed


def share(ctx: Context, data: Mapping[str, Any], click: Click) -> Reply:
    if not ctx.store.conversations.first_delivery(f"share/{hashed(click.token)}", ctx.now):
        raise Refusal("You have pressed Share on that already. Ask me again to post it once more.")
    message = from_json(data["message"])
    parts = [Part("person", "shared this:", ctx.person.id), *message.parts]
    return Reply(parts, message.buttons, route="public", tells_of_pool=data["tells_of_pool"])
