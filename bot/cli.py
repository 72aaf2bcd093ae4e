"""The condorbot command. Workers import this module again, so each subcommand is loaded only when it is run."""

import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

import click

_COMMANDS = {
    "demo": "bot.terminal.demo:demo",
    "ask": "bot.terminal.ask:ask",
    "chat": "bot.terminal.ask:chat",
    "explain": "bot.terminal.explain:explain",
    "serve": "bot.serve:serve",
    "alerts": "bot.terminal.alerts:alerts",
    "setup": "bot.setup.command:setup",
    "schema": "bot.setup.schema:schema",
    "doctor": "bot.doctor.command:doctor",
    "model": "bot.model.command:model",
    "rules": "bot.terminal.rules:rules",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(_COMMANDS[cmd_name]) if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        if sys.flags.ignore_environment and not sys.flags.safe_path:
            # As pipx installs it. The workers would inherit -E, and so ignore PYTHONSAFEPATH.
            os.execv(sys.executable, [sys.executable, "-P", *sys.orig_argv[1:]])
        if ctx.params["as_service"]:
            from bot.setup.host import run_as_service

            run_as_service([word for word in sys.argv[1:] if word != "--as-service"])
        from bot.logs import log_to_terminal
        from handlers.core.ports.store import StoreError
        from rules.text.documents import BadDocument

        log_to_terminal()
        try:
            return super().invoke(ctx)
        except BadDocument as error:
            raise click.ClickException(str(error)) from error
        except StoreError as error:
            raise click.ClickException(f"cannot use the database: {error}") from error


@click.group(cls=_Commands)
@click.option("--config", type=click.Path(path_type=Path), help="The configuration file. Also CONDORBOT_CONFIG.")
@click.option("--as-service", is_flag=True, help="Run as the installed service does: its user, its variables.")
@click.version_option(package_name="condorbot")
def main(config: Path | None, as_service: bool) -> None:
    """Finds out what is wrong with HTCondor jobs, in Slack, Mattermost or this terminal."""
