"""condorbot alerts --dry-run."""

import json
import time
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

import click

from bot.config import variable
from bot.owners.finder import owners_for
from bot.platforms import front_ends
from bot.store.database import Database
from bot.store.links import StoredLinks
from bot.terminal.options import config_option, json_option
from bot.terminal.render import as_text, json_ids
from bot.terminal.session import terminal_services
from handlers.alerts.alert import Alert
from handlers.alerts.mailing import NOT_MAILED
from handlers.alerts.recipient import described
from handlers.alerts.scan import due_by_account, scan_pool
from handlers.core.context import Services
from handlers.core.ports.store import StoreError
from handlers.core.reply import Message
from handlers.core.settings import Settings
from handlers.lookup.locate import gap_notes
from handlers.send.people import Reach, reach_of
from rules.model.job import Account
from rules.text.secrets import redact
from rules.text.units import MINUTE


def _time(context: click.Context, parameter: click.Parameter, text: str | None) -> float | None:
    try:
        return None if text is None else datetime.fromisoformat(text.strip().upper()).timestamp()
    except (ValueError, OverflowError):
        raise click.BadParameter(f"'{text}' is no ISO time: write it as 2030-01-31T14:00:00Z") from None


@click.command()
@config_option
@json_option
@click.option("--dry-run", is_flag=True, help="Send and record nothing. Only serve sends alerts.")
@click.option("--at", metavar="ISO-TIME", callback=_time, help="As at this time, if the jobs stay as they are.")
def alerts(settings: Settings, in_json: bool, dry_run: bool, at: float | None) -> None:
    """Print the alerts that are due for every account, linked or not."""
    if not dry_run:
        raise click.UsageError("add --dry-run: this command only prints alerts, and condorbot serve sends them")
    now = time.time() if at is None else at
    with terminal_services(settings, clock=lambda: now) as services:
        notes = _know_people(services)
        scan = scan_pool(services, {}, [])
        ways = {job.key: way for way, jobs in reach_of(services, scan.jobs).items() for job in jobs}
        ctx = services.own_context()
        entries = [
            _entry(account, alert, message, ways[alert.jobs[0].key])
            for account, own in due_by_account(services, scan, scan.jobs).items()
            for alert in own
            if (message := described(ctx, alert))
        ]
    unchecked = [part.text for part in gap_notes(scan.gaps)] + notes
    if in_json:
        click.echo(json.dumps({"alerts": entries, "unchecked": unchecked}, indent=2))
        return
    shown = [
        f"== {entry['account']}: {entry['kind']}\nIt goes {entry['reach']['text']}.\n{entry['text']}"
        for entry in entries
    ]
    nothing = "No alert is due where I could look." if scan.gaps else "No alert is due."
    click.echo("\n\n".join([*(shown or [nothing]), *unchecked]))


def _know_people(services: Services) -> list[str]:
    """As `serve` would, as far as this user's variables allow. Returns what could not be checked."""
    notes, settings = [], services.settings
    if url := variable("CONDORBOT_DATABASE"):
        notes += _copy_links(url, services)
    if settings.directory.is_set:
        services.owners = owners = owners_for(settings, platforms := front_ends())
        if not platforms:
            notes.append("No chat's variables are set, so I found nobody in chat. Try condorbot --as-service.")
        elif owners and not owners.is_ready(3 * MINUTE):
            notes.append("I could not list the chat's people.")
    return notes


def _copy_links(url: str, services: Services) -> list[str]:
    try:
        with closing(Database(url)) as database:
            for person, account in StoredLinks(database).everyone() if database.is_current() else ():
                services.store.links.add(person, account, services.clock())
    except StoreError as error:
        return [f"I could not read who has linked: {error}"]
    return []


def _entry(account: Account, alert: Alert, message: Message, way: Reach) -> dict[str, Any]:
    if way.by == "mail" and alert.kind in NOT_MAILED:
        way = Reach("nothing", reason=f"{way.reason}, and only deadlines and removals are mailed")
    return {
        "account": account.user,
        "pool": account.pool,
        "kind": alert.kind,
        "jobs": json_ids(alert.jobs),
        "count": len(alert.jobs),
        "deadline": None if alert.deadline is None else datetime.fromtimestamp(alert.deadline, UTC).isoformat(),
        "reach": {"by": way.by, "to": list(way.people), "text": str(way)},
        "text": redact(as_text(message)),
    }
