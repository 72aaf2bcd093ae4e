"""condorbot ask and condorbot chat."""

import json
from contextlib import suppress
from dataclasses import asdict

import click

from bot.terminal.conversation import Conversation
from bot.terminal.options import config_option, json_option
from bot.terminal.render import as_text, json_answer
from bot.terminal.session import terminal_services
from handlers.core.reply import Reply
from handlers.core.settings import Settings

_user_option = click.option("--user", metavar="ACCOUNT", help='Who "I" am. By default, the Unix user.')


@click.command(context_settings={"ignore_unknown_options": True})
@config_option
@json_option
@click.option("--yes", is_flag=True, help="Confirm the change that the message asks for.")
@_user_option
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def ask(settings: Settings, in_json: bool, yes: bool, user: str | None, words: tuple[str, ...]) -> None:
    """Answer one chat message, with your own HTCondor credentials."""
    with terminal_services(settings, remember=True) as services:
        answer_once(Conversation(services, user or services.unix_user), " ".join(words), in_json=in_json, confirm=yes)


@click.command()
@config_option
@_user_option
def chat(settings: Settings, user: str | None) -> None:
    """Hold a conversation, with numbered buttons."""
    with terminal_services(settings, remember=True) as services:
        converse(Conversation(services, user or services.unix_user))


def answer_once(conversation: Conversation, text: str, *, in_json: bool = False, confirm: bool = False) -> None:
    reply = conversation.say(text)
    messages, hint = [conversation.last], []
    if confirmation := next(
        (button for button in conversation.last.all_buttons if button.once and button.style != "default"), None
    ):
        if confirm:
            conversation.press(confirmation)
            messages.append(conversation.last)
        else:
            hint = ["Nothing has changed yet. To go ahead, ask again with --yes."]
    whole = "\n\n".join([*(as_text(message, styled=not in_json) for message in messages), *hint])
    reply = reply or Reply([])
    answer = json_answer(whole, reply.findings) | {"understood": asdict(reply.understood)}
    click.echo(json.dumps(answer, indent=2) if in_json else whole)


def converse(conversation: Conversation) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() editing and history)
    click.secho("Ask about a job, or type help. A number presses a button; Ctrl-D leaves.", dim=True)
    with suppress(EOFError, KeyboardInterrupt, click.Abort):
        while (line := input("> ").strip()).lower() not in ("quit", "exit"):
            buttons = {str(number): button for number, button in enumerate(conversation.last.all_buttons, 1)}
            if button := buttons.get(line):
                fields = button.form.fields if button.form else ()
                conversation.press(button, {field.name: click.prompt(field.label, field.default) for field in fields})
            elif line:
                conversation.say(line)
            else:
                continue
            click.echo(as_text(conversation.last, styled=True, numbered=True) + "\n")
