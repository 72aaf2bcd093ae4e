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
from handlers.send.people import Reach, reach_of
from rules.model.job import Account, Job
from rules.model.sorting import grouped
from rules.text.units import count, listing

_MOST_LISTED = 30


def list_for_staff(services: Services, scan: PoolScan, ways: Mapping[Reach, Sequence[Job]]) -> None:
    """One post a day, kept up to date in place, of those who are about to lose work."""
    if not (services.settings.staff_channel and any(window.thorough for window in scan.windows.values())):
        return
    due, reasons = _unreached(services, scan, ways)
    if due := {account: timed for account, own in due.items() if (timed := [each for each in own if each.deadline])}:
        key = f"unlinked/{datetime.fromtimestamp(scan.now, UTC).date()}"
        outbox.tell_staff(services, key, Message(_listed(services.own_context(), due, reasons)), rewrite=True)


def show_unlinked(ctx: Context, asked: Invocation) -> Reply:
    scan = scan_pool(ctx.services, {}, [])
    due, reasons = _unreached(ctx.services, scan, reach_of(ctx.services, scan.jobs))
    parts = (
        _listed(ctx, due, reasons) if due else [text("I found no alert due for an account whose owner I cannot reach.")]
    )
    return Reply([*parts, *gap_notes(scan.gaps)])


def _unreached(
    services: Services, scan: PoolScan, ways: Mapping[Reach, Sequence[Job]]
) -> tuple[dict[Account, list[Alert]], dict[Account, str]]:
    """What is due for each such account, and why it reaches nobody."""
    jobs = [(job, way.reason) for way, own in ways.items() if not way.people for job in own]
    return due_by_account(services, scan, [job for job, _ in jobs]), {job.account: reason for job, reason in jobs}


def _listed(ctx: Context, due: Mapping[Account, Sequence[Alert]], reasons: Mapping[Account, str]) -> list[Part]:
    alerts = [(account, alert) for account, own in due.items() for alert in own]
    alerts.sort(key=lambda each: (each[1].deadline or float("inf"), each[0]))
    rows = [
        (account.user, alert.kind, len(alert.jobs), ctx.moment(alert.deadline) if alert.deadline else "")
        for account, alert in alerts
    ]
    more = [note(f"And {len(rows) - _MOST_LISTED} more: see condorbot alerts --dry-run.")] * (len(rows) > _MOST_LISTED)
    by_reason = grouped(due, reasons.__getitem__) if ctx.services.owners else {}
    more += [note(f"{listing([each.user for each in own])}: {reason}.") for reason, own in by_reason.items()]
    return [
        headline(f"I cannot warn the owners of {count(len(due), 'account')}, since nobody has linked them."),
        table([("account", "alert", "jobs", "deadline"), *rows[:_MOST_LISTED]]),
        *more,
        note("They can send me the word link, or you can add them under accounts or directory in my configuration."),
    ]
