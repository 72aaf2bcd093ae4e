"""The staff's list of owners whom no alert can reach."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from handlers.alerts.alert import Alert, PoolScan
from handlers.alerts.scan import due_by_account, scan_pool
from handlers.core.context import Context, Services
from handlers.core.invocation import Invocation
from handlers.core.reply import Message, Part, Reply, headline, note, table, text
from handlers.lookup.locate import gap_notes
from handlers.send import outbox
from handlers.send.people import jobs_by_person
from rules.model.job import Account, Job
from rules.text.units import count

_MOST_LISTED = 30


def list_for_staff(services: Services, scan: PoolScan, unlinked: Sequence[Job]) -> None:
    """One post a day, kept up to date in place, of those who are about to lose work."""
    if not (services.settings.staff_channel and any(window.thorough for window in scan.windows.values())):
        return
    due = due_by_account(services, scan, unlinked)
    if due := {account: timed for account, own in due.items() if (timed := [each for each in own if each.deadline])}:
        key = f"unlinked/{datetime.fromtimestamp(scan.now, UTC).date()}"
        outbox.tell_staff(services, key, Message(_listed(services.own_context(), due)), rewrite=True)


def show_unlinked(ctx: Context, asked: Invocation) -> Reply:
    scan = scan_pool(ctx.services, {}, [])
    due = due_by_account(ctx.services, scan, jobs_by_person(ctx.services, scan.jobs)[1])
    parts = _listed(ctx, due) if due else [text("I found no alert due for an account that has no link.")]
    return Reply([*parts, *gap_notes(scan.gaps)])


def _listed(ctx: Context, due: Mapping[Account, Sequence[Alert]]) -> list[Part]:
    alerts = [(account, alert) for account, own in due.items() for alert in own]
    alerts.sort(key=lambda each: (each[1].deadline or float("inf"), each[0]))
    rows = [
        (account.user, alert.kind, len(alert.jobs), ctx.moment(alert.deadline) if alert.deadline else "")
        for account, alert in alerts
    ]
    more = [note(f"And {len(rows) - _MOST_LISTED} more: see condorbot alerts --dry-run.")] * (len(rows) > _MOST_LISTED)
    return [
        headline(f"I cannot warn the owners of {count(len(due), 'account')}, since nobody has linked them."),
        table([("account", "alert", "jobs", "deadline"), *rows[:_MOST_LISTED]]),
        *more,
        note("They can send me the word link, or you can add them under accounts in my configuration."),
    ]
