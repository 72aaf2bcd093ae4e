"""report: what the bot has done for the site's users."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from statistics import median

from handlers.core.context import Context, Services
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import WAITING, PoolError
from handlers.core.ports.staff import Answered
from handlers.core.reply import Part, Reply, headline, note, table
from handlers.language.times import period_asked
from handlers.lookup.locate import gap_notes
from handlers.send import outbox
from handlers.send.delivery import for_staff
from handlers.send.people import reach_of
from rules.model.job import Status
from rules.text.units import DAY, count, duration, listing

_WEEK, _MOST_CAUSES, _WEEKLY_FROM = 7 * DAY, 3, 8  # the last is an hour of Monday
Row = tuple[str, str, float | str]


def report(ctx: Context, asked: Invocation) -> Reply:
    period = min(period_asked(asked.arguments, _WEEK, "report 7d"), ctx.settings.retention.messages)
    return for_staff(ctx, Reply(_report(ctx, period)))


def post_weekly(services: Services) -> None:
    settings, ctx = services.settings, services.own_context()
    today = datetime.fromtimestamp(ctx.now, ctx.zone) - timedelta(hours=_WEEKLY_FROM)
    key = f"report/{today.date() - timedelta(today.weekday())}"
    if settings.support.weekly_report and settings.staff_channel and not services.store.outbox.get(key):
        outbox.tell_staff(services, key, Reply(_report(ctx, min(_WEEK, settings.retention.messages))))


def _report(ctx: Context, period: float) -> list[Part]:
    since, store = ctx.now - period, ctx.store
    answers = [each for each in store.staff.activity.answered(since) if each.person not in ctx.settings.staff]
    explained = [each for each in answers if any(_cause(ctx, rule) != "unknown" for rule in each.rules)]
    alone = [each for each in explained if each.outcome != "escalated"]
    days, all_by_day = _days(ctx, since), _by_day(ctx, answers)
    chart = ctx.meanwhile(_chart, days, all_by_day, _by_day(ctx, alone))
    solved = sum(each.outcome == "solved" for each in explained)
    waits = [each.seconds for each in answers if each.seconds is not None]
    fates = list(store.changes.outcomes(since).values())
    worked, changed = sum(each.get("worked", 0) for each in fates), sum(sum(each.values()) for each in fates)
    incidents = [each for each in store.support.incidents.current(closed_since=since) if each.is_established]
    causes = Counter(cause for each in answers for cause in {_cause(ctx, rule) for rule in each.rules}).most_common()
    queued = ctx.pool.tally_queue([*WAITING, Status.RUNNING])
    owners = {
        (each.schedd.name, each.schedd.pool, each.values["User"], each.values["Owner"]): each for each in queued.tallies
    }
    ways = reach_of(ctx.services, [each.job for each in owners.values()]).items()
    unreached = sorted({(job.owner, way.reason) for way, jobs in ways if way.by == "nothing" for job in jobs})
    helped, warnings = len({each.person for each in explained}), store.staff.activity.delivered("alert/", since)
    share = f"{len(alone) / len(answers):.0%}, and {solved:,} said that it was solved" if answers else "none known"
    names = sorted({owner for owner, _ in unreached})
    shown = [
        ("Questions", f"{len(answers):,}"),
        ("Without staff", share),
        ("Time to an answer", f"{median(waits):.1f} s (median)" if waits else "none known"),
        ("Warnings sent", f"{warnings:,}"),
        ("Work saved", f"{worked:,} of {count(changed, 'job')} worked after a fix" if changed else "none known"),
        ("Not reached", (listing(names, 3) or "nobody") if queued.answered else "could not check"),
        ("Incidents", f"{len(incidents):,}, with {sum(not each.closed for each in incidents):,} still open"),
        ("Top causes", ", ".join(f"{cause} {times:,}" for cause, times in causes[:_MOST_CAUSES]) or "none known"),
    ]
    totals: dict[str, float | str] = {
        "people helped": helped,
        "questions": len(answers),
        "explained without staff": len(alone),
        "said to be solved": solved,
        "median seconds to an answer": round(median(waits), 2) if waits else "",
        "warnings sent": warnings,
        "jobs changed and followed": changed,
        "jobs that then worked": worked,
        "owners not reached": len(names) if queued.answered else "",
        "incidents": len(incidents),
    }
    rows: list[Row] = [("total", name, value) for name, value in totals.items()]
    rows += [("questions on", day, all_by_day[day]) for day in days]
    rows += [("cause", cause, times) for cause, times in causes]
    rows += [("incident", each.title, str(each.scope)) for each in incidents]
    rows += [("not reached", owner, reason) for owner, reason in unreached]
    parts = [
        headline(f"I helped {count(helped, 'person', 'people')} in the last {duration(period)}"),
        table(shown, headed=False),
        note("Without staff: I named a cause, and they did not call for a person. Not reached: of today's owners."),
        *gap_notes(queued.gaps),
    ]
    return [*parts, *chart.result(), Part("file", "report.csv", content=_as_csv(rows))]


def _chart(ctx: Context, days: Sequence[str], everyone: Counter[str], alone: Counter[str]) -> list[Part]:
    series = {"without staff": [alone[day] for day in days], "others": [everyone[day] - alone[day] for day in days]}
    with suppress(PoolError):  # the figures are worth having without it
        if everyone and not ctx.in_terminal:
            picture = ctx.services.inspector.bar_chart("Questions a day", [day[5:] for day in days], series)
            return [Part("chart", "Questions a day", content=picture)]
    return []


def _cause(ctx: Context, rule: str) -> str:
    return ctx.rulebook.by_id[rule].cause if rule in ctx.rulebook.by_id else rule


def _days(ctx: Context, since: float) -> list[str]:
    first, last = (datetime.fromtimestamp(each, ctx.zone).date() for each in (since, ctx.now))
    return [str(first + timedelta(days)) for days in range((last - first).days + 1)]


def _by_day(ctx: Context, answers: Sequence[Answered]) -> Counter[str]:
    return Counter(str(datetime.fromtimestamp(each.at, ctx.zone).date()) for each in answers)


def _as_csv(rows: Sequence[Row]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in [("section", "name", "value"), *rows])
    return file.getvalue().encode()


def _as_text(cell: float | str) -> float | str:
    """A spreadsheet runs a cell that begins with a sign, and may also begin one at a semicolon, despite the quotes."""
    if not isinstance(cell, str):
        return cell
    words = " ".join(cell.replace(";", ",").split())
    return f"'{words}" if words and not words[0].isalnum() else words
