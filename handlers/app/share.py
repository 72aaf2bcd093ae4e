"""Buttons that show a stored message: Share posts a private answer in the channel, and Details unfolds a card."""

from typing import Literal

from handlers.core.context import Context
from handlers.core.payloads import Share, Unfold
from handlers.core.reply import Part, Refusal, Reply
from handlers.core.request import Click
from handlers.send.delivery import from_json
from rules.text.hashing import hashed


def share(ctx: Context, shared: Share, click: Click) -> Reply:
    if not ctx.store.conversations.first_delivery(f"share/{hashed(click.token)}", ctx.now):
        raise Refusal("You have pressed Share on that already. Ask me again to post it once more.")
    return _as_reply(shared.message, shared.tells_of_pool, "public").led_by(
        Part("person", "shared this:", ctx.person.id)
    )


def unfold(ctx: Context, card: Unfold, click: Click) -> Reply:
    if card.tells_of_pool and not ctx.may_ask_pool:
        raise Refusal("I show more of that only to those who may ask me about the pool.")
    return _as_reply(card.message, card.tells_of_pool, "private")


def _as_reply(stored: str, tells_of_pool: bool, route: Literal["public", "private"]) -> Reply:
    return Reply(**vars(from_json(stored)), route=route, tells_of_pool=tells_of_pool)
