"""triage: what is wrong in the pool, who waits for a person, and what no rule explains."""

import sys
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from textwrap import shorten

from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.ports.pool import HOLDS, Selection, Tally
from handlers.core.reply import Button, Message, Part, Reply, headline, note, quote, table, text
from handlers.diagnosis.analyse import diagnose
from handlers.diagnosis.incidents import incident_name, staff_buttons, staffs_word
from handlers.language.intent import lone_name
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import gap_notes, schedds_called
from handlers.present.notices import notice_line
from handlers.send.delivery import for_staff
from handlers.support.handoff import handled_button
from handlers.support.idle_causes import MOST_IDLE, idle_causes
from handlers.support.recent_failures import recent_failures
from handlers.support.teaching import teach_button
from rules.campaigns.identity import firsts_of_clusters
from rules.engine.lessons import may_have_had
from rules.model.finding import Finding
from rules.model.job import Account, Job, Status, remembered
from rules.model.sorting import grouped
from rules.text.fingerprints import fingerprint
from rules.text.units import count, duration

_UNEXPLAINED = "unexplained"
_MOST_CAUSES = 12
_MOST_LISTED = 5
_MOST_ASKED, _LONGEST_LABEL = 20, 30
_MOST_NAMED = 2  # users of one cause
_FLOOD = 1000  # idle jobs of one user, if they are also most of all


def triage(ctx: Context, asked: Invocation) -> Reply:
    failed = ctx.meanwhile(recent_failures, asked)
    findings, trouble = _trouble(ctx, asked)
    sections = [_incidents(ctx), Message(notices(ctx)), trouble, failed.result()]
    sections += [_requests(ctx), _unexplained(ctx, findings)]
    parts = [part for section in sections for part in section.parts]
    buttons = [button for section in sections for button in section.buttons]
    # In chat, findings would count as answers given.
    return for_staff(ctx, Reply(parts, buttons, findings if ctx.in_terminal else ()))


def notices(ctx: Context) -> list[Part]:
    return [notice_line(ctx, notice) for notice in ctx.store.staff.notices.current(ctx.now)[:_MOST_LISTED]]


def _flood(idle: Sequence[Tally]) -> list[Part]:
    by_account = Counter[Account]()
    for each in idle:
        by_account[each.job.account] += each.count
    for account, jobs in by_account.most_common(1):
        if jobs >= _FLOOD and jobs > by_account.total() / 2:
            name = account.user.partition("@")[0]
            return [text(f"A flood: {name} has {jobs:,} of the {by_account.total():,} idle jobs.")]
    return []


def _trouble(ctx: Context, asked: Invocation) -> tuple[list[Finding], Message]:
    named = asked.jobs.schedd or lone_name(asked)
    on, attributes = schedds_called(ctx, named), brief_attributes(ctx)
    waiting = ctx.meanwhile(idle_causes, on)
    held = ctx.pool.listing(Selection(statuses=HOLDS), attributes, on=on, settled=HOLDS, sees="states")
    if not held.answered:
        return [], Message([headline("I could not look at any queue."), *gap_notes(held.gaps)])
    findings = diagnose(ctx, held.jobs)
    findings += (idle := waiting.result()).findings
    by_cause: dict[str, list[Job]] = {}
    for finding in (each for each in findings if not each.owner_only):
        by_cause.setdefault(_UNEXPLAINED if finding.cause == "unknown" else finding.title, []).extend(finding.jobs)
    rows = sorted(
        ((cause, len(set(jobs)), _users(jobs)) for cause, jobs in by_cause.items() if jobs),
        key=lambda row: (-row[2], -row[1], row[0]),
    )
    parts = [headline(f"{len(held.jobs):,} held and {count(sum(each.count for each in idle.counts), 'idle job')}")]
    parts += gap_notes([*held.gaps, *idle.gaps])
    if rows:
        shown = [
            (cause, f"{jobs:,}", users if users > _MOST_NAMED else _names(by_cause[cause]))
            for cause, jobs, users in rows[:_MOST_CAUSES]
        ]
        parts.append(table([("cause", "jobs", "users"), *shown]))
    if len(rows) > _MOST_CAUSES:
        parts.append(note(f"And {count(len(rows) - _MOST_CAUSES, 'rarer cause')}."))
    if idle.is_a_sample:
        parts.append(note(f"I looked for the causes of only {MOST_IDLE:,} idle jobs on each schedd."))
    parts += (flood := _flood(idle.counts))
    examples = [_why(cause, by_cause[cause]) for cause, _, _ in rows[:3]]
    return findings, Message(parts, examples + [runs("Users", "users")] * len(flood))


def _why(cause: str, jobs: Sequence[Job]) -> Button:
    """One job stands for many."""
    label = shorten(f"Why: {cause}", _LONGEST_LABEL, placeholder="…")
    return runs(label, "why", jobs[:1] if len(jobs) > _MOST_ASKED else jobs)


def _incidents(ctx: Context) -> Message:
    store = ctx.store.support.incidents
    incidents = store.current()
    parts = [headline(count(len(incidents), "open incident"))] if incidents else []
    for incident in incidents[-_MOST_LISTED:]:
        hit = store.affected(incident.id).values()
        size = f"{count(len(hit), 'job')} of {count(len({each.account for each in hit}), 'user')}"
        parts.append(
            text(
                " ".join(
                    [
                        f"{incident_name(incident)}. {size} since {ctx.moment(incident.since)}.",
                        *staffs_word(ctx, incident),
                    ]
                )
            )
        )
    return Message(parts, [staff_buttons(incident)[0] for incident in incidents[-_MOST_LISTED:]])


def _requests(ctx: Context) -> Message:
    waiting = ctx.store.support.requests.waiting()
    oldest = list(enumerate(waiting[:_MOST_LISTED], 1))
    heading = count(len(waiting), "open request") + (", oldest first" if len(waiting) > 1 else "")
    lines = [
        Part("person", f"has waited {duration(ctx.now - request.at)} ({number}): {request.subject}", request.person)
        for number, request in oldest
    ]
    return Message(
        [headline(heading if waiting else "No open requests"), *lines],
        [handled_button(request, f"Handled ({number})") for number, request in oldest],
    )


def _unexplained(ctx: Context, findings: Sequence[Finding]) -> Message:
    unknown = (job for finding in findings if finding.is_unexplained for job in finding.jobs)
    queued = grouped(
        (job for job in unknown if job.status is Status.HELD), lambda job: fingerprint(job.ad.text("HoldReason"))
    )
    rows = [(_users(jobs), len(jobs), count(len(jobs), "held job"), shape) for shape, jobs in queued.items()]
    rows += [
        (asked.users, asked.times, f"asked {count(asked.times, 'time')}", asked.shape)
        for asked in ctx.store.support.answers.unexplained(ctx.now - ctx.settings.history, 2 * _MOST_LISTED)
        if not any(shape and asked.shape.startswith(shape) for shape in queued)
        and not any(may_have_had(asked.shape, lesson.words) for lesson in ctx.rulebook.lessons)
    ]
    parts = [headline("Unexplained messages" if rows else "No unexplained messages")]
    buttons = []
    for letter, (users, _, size, shape) in zip(
        ascii_uppercase[:_MOST_LISTED], sorted(rows, reverse=True), strict=False
    ):
        parts += [text(f"({letter}) {count(users, 'user')}, {size}:"), quote(shape or "(no reason given)")]
        buttons += [teach_button(f"Teach ({letter})…", shape)] if shape and not ctx.in_terminal else []
    return Message(parts, buttons)


def _users(jobs: Sequence[Job]) -> int:
    return len({*map(_account, jobs)})


@remembered
def _account(job: Job) -> str:
    return sys.intern(repr(job.account))


def _names(jobs: Sequence[Job]) -> str:
    return ", ".join(sorted({job.owner for job in firsts_of_clusters(jobs)}))
