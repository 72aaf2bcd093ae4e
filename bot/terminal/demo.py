"""condorbot demo: the real handlers and rules, on a recorded pool."""

from pathlib import Path

import click

from bot.terminal.ask import answer_once, converse
from bot.terminal.conversation import Conversation
from bot.terminal.options import json_option
from bot.terminal.session import terminal_services
from handlers.core.settings import Settings

RECORDING = Path(__file__).with_name("demo-pool")
RECORDED_AT = 1_798_200_000
USER = "alice"
SETTINGS = {"site": "lpc", "workers": 2, "deadlines": {"lookup": 60, "listing": 60}}
_LABEL = f"This is a recorded pool with the LPC's policy, and you are {USER}. Nothing in it can be changed."
_IDEAS = "Try: why is 76596545.0 held · status · why 76596550 · why is 76596590.0 idle · why 4391.0 · why 4420.0"


@click.command(context_settings={"ignore_unknown_options": True})
@json_option
@click.argument("words", metavar="[TEXT]", nargs=-1)
def demo(in_json: bool, words: tuple[str, ...]) -> None:
    """Chat with a recorded pool. With TEXT, answer once."""
    settings = Settings.model_validate(SETTINGS)
    click.secho(_LABEL, dim=True, err=in_json)
    with terminal_services(settings, clock=lambda: RECORDED_AT, recording=RECORDING) as services:
        conversation = Conversation(services, USER)
        if words:
            answer_once(conversation, " ".join(words), in_json=in_json)
        else:
            click.secho(_IDEAS, dim=True)
            converse(conversation)
