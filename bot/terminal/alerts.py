"""condorbot alerts --dry-run."""

import json
import time
from datetime import UTC, datetime
from typing import Any

import click

from bot.terminal.options import config_option, json_option
from bot.terminal.render import as_text, json_ids
from bot.terminal.session import terminal_services
from handlers.alerts.alert import Alert
from handlers.alerts.recipient import described
from handlers.alerts.scan import due_by_account, scan_pool
from handlers.core.reply import Message
from handlers.core.settings import Settings
from handlers.lookup.locate import gap_notes
from rules.model.job import Account
from rules.text.secrets import redact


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
        scan = scan_pool(services, {}, [])
        ctx = services.own_context()
        entries = [
            _entry(account, alert, message)
            for account, own in due_by_account(services, scan, scan.jobs).items()
            for alert in own
            if (message := described(ctx, alert))
        ]
    unchecked = [part.text for part in gap_notes(scan.gaps)]
    if in_json:
        click.echo(json.dumps({"alerts": entries, "unchecked": unchecked}, indent=2))
        return
    shown = [f"== {entry['account']}: {entry['kind']}\n{entry['text']}" for entry in entries]
    nothing = "No alert is due where I could look." if unchecked else "No alert is due."
    click.echo("\n\n".join([*(shown or [nothing]), *unchecked]))


def _entry(account: Account, alert: Alert, message: Message) -> dict[str, Any]:
    return {
        "account": account.user,
        "pool": account.pool,
        "kind": alert.kind,
        "jobs": json_ids(alert.jobs),
        "count": len(alert.jobs),
        "deadline": None if alert.deadline is None else datetime.fromtimestamp(alert.deadline, UTC).isoformat(),
        "text": redact(as_text(message)),
    }
