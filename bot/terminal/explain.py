"""condorbot explain."""

import json
from pathlib import Path

import click

from bot.terminal.options import config_option, json_option
from bot.terminal.render import as_text, json_answer
from bot.terminal.session import terminal_services
from handlers.core.reply import Refusal
from handlers.core.request import TERMINAL, Person, Upload
from handlers.core.settings import Settings
from handlers.diagnosis.pastes import explain as explain_paste
from handlers.lookup.uploads import LARGEST_FILE, MOST_FILES, read_files
from handlers.send.delivery import sendable


@click.command()
@config_option
@json_option
@click.argument("paths", metavar="FILE…", nargs=-1, required=True, type=click.Path(dir_okay=False, allow_dash=True))
def explain(settings: Settings, in_json: bool, paths: tuple[str, ...]) -> None:
    """Diagnose messages, logs, ads or submit files, with no pool. A FILE of - is standard input."""
    if len(paths) > MOST_FILES:
        raise click.UsageError(f"I read at most {MOST_FILES} files at once. Join them with cat, and give me -.")
    uploads = [_upload(path) for path in paths]
    with terminal_services(settings) as services:
        ctx = services.context(Person(f"{TERMINAL}:{services.unix_user}"))
        try:
            reply = explain_paste(ctx, "", read_files(services, "", uploads), use_pool=False)
        except Refusal as refusal:
            raise click.ClickException(as_text(refusal.reply)) from refusal
        assert reply, "files always get an answer"
        answer = as_text(sendable(services, reply.with_buttons(lambda _: ()), ctx.person.id), styled=not in_json)
    click.echo(json.dumps(json_answer(answer, reply.findings), indent=2) if in_json else answer)


def _upload(path: str) -> Upload:
    try:
        with click.open_file(path, "rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise click.FileError(path, error.strerror) from error
    return Upload("standard input" if path == "-" else Path(path).name, len(content), lambda: content)
