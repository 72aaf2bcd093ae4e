"""The condorbot command. Workers import this module again, so each subcommand is loaded only when it is run."""

import gc
import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

import click

_COMMANDS = {
    "demo": ("bot.terminal.demo", "Chat with a recorded pool."),
    "ask": ("bot.terminal.ask", "Answer one chat message, with your own HTCondor credentials."),
    "chat": ("bot.terminal.ask", "Hold a conversation, with numbered buttons."),
    "explain": ("bot.terminal.explain", "Diagnose messages, logs, ads or submit files, with no pool."),
    "serve": ("bot.serve", "Run the bot on Slack, Mattermost or both."),
    "alerts": ("bot.terminal.alerts", "Print the alerts that are due for every account."),
    "setup": ("bot.setup.command", "Make this host ready for the service."),
    "schema": ("bot.setup.schema", "Print the JSON schema of the configuration file."),
    "doctor": ("bot.doctor.command", "Check the set-up, and say how to mend what is wrong."),
    "model": ("bot.model.command", "Set up the model that understands people's own words."),
    "rules": ("bot.terminal.rules", "List, test or try the rules."),
}
_ANSWERING = ("demo", "ask", "chat", "alerts")  # someone waits for these


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(f"{_COMMANDS[cmd_name][0]}:{cmd_name}") if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        from bot.pool import allocation, fork_server

        if args[0] in _ANSWERING:
            fork_server.start()
        allocation.collect_garbage_rarely()
        ctx.call_on_close(gc.freeze)  # or Python looks through all that it has loaded once more as it ends
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        if sys.flags.ignore_environment and not sys.flags.safe_path:
            # As pipx installs it. The workers would inherit -E, and so ignore PYTHONSAFEPATH.
            os.execv(sys.executable, [sys.executable, "-P", *sys.orig_argv[1:]])
        if ctx.params["as_service"]:
            from bot.setup.host import run_as_service

            run_as_service([word for word in sys.argv[1:] if word != "--as-service"])
        try:
            return super().invoke(ctx)
        except Exception as error:
            from handlers.core.ports.store import StoreError
            from rules.text.documents import BadDocument

            if isinstance(error, BadDocument):
                raise click.ClickException(str(error)) from error
            if isinstance(error, StoreError):
                raise click.ClickException(f"cannot use the database: {error}") from error
            raise


@click.group(cls=_Commands)
@click.option("--config", type=click.Path(path_type=Path), help="The configuration file. Also CONDORBOT_CONFIG.")
@click.option("--as-service", is_flag=True, help="Run as the installed service does: its user, its variables.")
@click.version_option(package_name="condorbot")
def main(config: Path | None, as_service: bool) -> None:
    """Finds out what is wrong with HTCondor jobs, in Slack, Mattermost or this terminal."""
    from bot.logs import log_to_terminal

    log_to_terminal()
