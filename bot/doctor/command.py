"""condorbot doctor."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import click

from bot.config import load_settings, service_database_url
from bot.doctor.chat import chat_checks
from bot.doctor.language import language_checks
from bot.doctor.pool import pool_checks
from bot.doctor.reach import directory_checks, mail_checks
from bot.front_end import Check
from bot.store.database import Database
from bot.terminal.options import config_path, config_path_option
from handlers.core.ports.store import StoreError
from handlers.core.settings import Settings
from rules.engine.examples import faults, unused_keys
from rules.engine.rulebook import load_rulebook
from rules.text.documents import BadDocument
from rules.text.secrets import redact
from rules.text.units import count

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@click.command()
@config_path_option
def doctor(path: Path | None) -> None:
    """Check the set-up, and say how to mend what is wrong. It changes nothing."""
    states = []
    for check in _checks(config_path(path)):
        states.append(check.state)
        click.echo(
            click.style(f"{check.state:8}", fg=_COLOURS[check.state]) + redact(f"{check.subject}: {check.finding}")
        )
        if check.mend:
            click.echo(f"{'':8}Mend: {check.mend}")
    failed, warnings = states.count("failed"), states.count("warning")
    click.echo(
        f"{count(failed, 'check')} failed, {count(warnings, 'warning')}." if failed or warnings else "All is well."
    )
    raise SystemExit(1 if failed else 0)


def _checks(path: Path | None) -> Iterator[Check]:
    try:
        settings = load_settings(path)
    except BadDocument as error:
        yield Check("configuration", "failed", str(error))
        return
    yield Check("configuration", "ok", str(path or "no file, so the defaults"))
    parts: dict[str, Callable[[Settings], Iterator[Check]]] = {
        "rules": _rule_checks,
        "language": language_checks,
        "database": _database_checks,
        "pools": pool_checks,
        "chat": chat_checks,
        "directory": directory_checks,
        "mail": mail_checks,
    }
    for subject, checks in parts.items():
        try:
            yield from checks(settings)
        except BadDocument as error:  # its text holds the mend
            yield Check(subject, "failed", str(error))


def _rule_checks(settings: Settings) -> Iterator[Check]:
    rulebook = load_rulebook(settings.site, settings.rules)
    found = (
        [f"{rule.id}: {fault}" for rule in rulebook.rules for fault in faults(rulebook, rule)] if settings.rules else []
    )
    if found := found or list(unused_keys(rulebook)):
        yield Check("rules", "warning", found[0], "Mend each fault that condorbot rules test lists.")
    else:
        yield Check("rules", "ok", f"{count(len(rulebook.rules), 'rule')}, with the {settings.site} profile")


def _database_checks(settings: Settings) -> Iterator[Check]:
    with closing(Database(service_database_url())) as database:
        try:
            state = "up to date" if database.is_current() else "serve will bring its schema up to date"
            yield Check("database", "ok", f"{database.engine.url}: {state}")
        except StoreError as error:
            yield Check(
                "database", "failed", str(error), "Check CONDORBOT_DATABASE, and that this Unix user may write there."
            )
