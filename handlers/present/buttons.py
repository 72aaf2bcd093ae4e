"""The buttons with which any answer can offer a change."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.change_request import ChangeRequest, order
from handlers.core.context import Context
from handlers.core.reply import Button, Field, Form, says
from handlers.language.job_words import naming
from handlers.present.allowed import is_allowed, within_caps
from rules.model.edits import CPUS, DISK, MEMORY, NOUNS, amount_of
from rules.model.finding import Change, Finding, Fix
from rules.model.job import Job

_HINTS = {MEMORY: "Such as 4GB. A bare number is MB.", DISK: "Such as 20GB. A bare number is KiB.", CPUS: "Such as 4."}


def change_button(label: str, jobs: Sequence[Job], change: Change, rule: str = "") -> Button:
    return ChangeRequest([order(jobs, change)], rule).button(label)


def fix_buttons(ctx: Context, finding: Finding) -> list[Button]:
    buttons = buttons_for(ctx, finding.fixes, finding.jobs, finding.rule)
    buttons += ask_staff_buttons(ctx, finding.jobs) if finding.needs_staff else []
    # A label tells of its finding, and a button that is bound to a person stays out of channels.
    return [replace(button, person=ctx.person.id) for button in buttons] if finding.owner_only else buttons


def buttons_for(ctx: Context, fixes: Sequence[Fix], jobs: Sequence[Job], rule: str) -> list[Button]:
    """One for each fix that the bot can apply. Its outcome counts towards `rule` in the statistics."""
    jobs = [job for job in jobs if job.in_queue and job.is_live]
    buttons: list[Button] = []
    other_value: list[Button] = []
    for fix in fixes if jobs else ():
        if not (fix.change and is_allowed(ctx.settings.actions, fix.change)):
            continue
        wanted = ChangeRequest([order(jobs, fix.change)], rule)
        if within_caps(ctx.settings.actions, fix.change):
            buttons.append(wanted.button(fix.label))
        other_value += other_value_buttons(wanted)
    return [replace(button, style="primary") for button in buttons[:1]] + buttons[1:] + other_value[:1]


def ask_staff_buttons(ctx: Context, jobs: Sequence[Job]) -> list[Button]:
    """One, if there are jobs, and staff to ask."""
    can_ask = jobs and ctx.settings.staff_channel and not (ctx.staff or ctx.in_terminal)
    return [says("Ask the staff", f"I need a person for {naming(jobs)}")] if can_ask else []


def other_value_buttons(wanted: ChangeRequest) -> list[Button]:
    """One, if the wish sets a size."""
    values = wanted.orders[0].change.values if len(wanted.orders) == 1 else {}
    fields = tuple(
        Field(name, NOUNS[name].capitalize(), str(value) if name == CPUS else amount_of(name, value), _HINTS[name])
        for name, value in values.items()
        if name in NOUNS
    )
    return [replace(wanted.button("Other value"), form=Form("Other value", fields))] if fields else []
