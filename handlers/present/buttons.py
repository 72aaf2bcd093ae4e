"""The buttons with which any answer can offer a change."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.change_request import ChangeRequest, RerunRequest, order
from handlers.core.context import Context
from handlers.core.invocation import runs
from handlers.core.reply import Button, Field, Form
from handlers.present.allowed import is_allowed, within_caps
from rules.model.edits import CPUS, DISK, MEMORY, NOUNS, amount_of
from rules.model.finding import Change, Finding, Fix
from rules.model.job import ENDED, Job
from rules.runs.exits import went_wrong

_LONGEST_LABEL = 29  # before its ellipsis
_HINTS = {MEMORY: "Such as 4GB. A bare number is MB.", DISK: "Such as 20GB. A bare number is KiB.", CPUS: "Such as 4."}


def change_button(label: str, jobs: Sequence[Job], change: Change, rule: str = "") -> Button:
    return ChangeRequest([order(jobs, change)], rule).offer(label)


def rerun_button(jobs: Sequence[Job], change: Change | None = None) -> list[Button]:
    """One, if any of the jobs failed or was removed."""
    change = change or Change()
    ended = [job for job in jobs if job.is_live and went_wrong(job)]
    sizes = [amount_of(name, value) for name, value in change.values.items() if name in NOUNS]
    label = f"Rerun with {sizes[0]}…" if len(sizes) == 1 else "Rerun…"
    return [RerunRequest([order(ended, change)]).button(label)] if ended else []


def fix_buttons(ctx: Context, finding: Finding) -> list[Button]:
    buttons = buttons_for(ctx, finding.fixes, finding.jobs, finding.rule)
    buttons += rerun_button([job for job in finding.jobs if job.status in ENDED and ctx.may_change(job)])
    buttons += ask_staff_buttons(ctx, finding.jobs) if finding.needs_staff else []
    # A label tells of its finding, and a button that is bound to a person stays out of channels.
    return [replace(button, person=ctx.person.id) for button in buttons] if finding.owner_only else buttons


def buttons_for(ctx: Context, fixes: Sequence[Fix], jobs: Sequence[Job], rule: str) -> list[Button]:
    """One for each fix that the bot can apply. Its outcome counts towards `rule` in the statistics."""
    jobs = [job for job in jobs if job.in_queue and job.is_live]
    buttons: list[Button] = []
    for fix in fixes if jobs else ():
        if fix.change and is_allowed(ctx.settings.actions, fix.change):
            wanted = ChangeRequest([order(jobs, fix.change)], rule)
            is_first = not buttons and fix.change.then != "remove"
            own = (
                [wanted.offer(_label(fix.label, fix.change))]
                if has_button(ctx, fix, jobs)
                else other_value_buttons(wanted)
            )
            buttons += [replace(button, style="primary" if is_first else "default") for button in own]
    return buttons


def has_button(ctx: Context, fix: Fix, jobs: Sequence[Job]) -> bool:
    actions, is_queued = ctx.settings.actions, any(job.in_queue and job.is_live for job in jobs)
    return bool(is_queued and fix.change and is_allowed(actions, fix.change) and within_caps(actions, fix.change))


def _label(words: str, change: Change) -> str:
    """A phone would cut a long one short, and the preview says the rest."""
    sizes = [
        f"{amount_of(name, value)} {NOUNS[name] * (name != CPUS)}".strip()
        for name, value in change.values.items()
        if name in NOUNS
    ]
    for label in (words, words.removesuffix(" and release")):
        if len(label) <= _LONGEST_LABEL:
            return label
    if len(sizes) == 1 == len(change.values):
        return f"Ask for {sizes[0]}"
    return "Preview the fix" if change.edits else str(change.then).capitalize()


def ask_staff_buttons(ctx: Context, jobs: Sequence[Job]) -> list[Button]:
    """One, if there are jobs, and staff to ask."""
    can_ask = jobs and ctx.settings.staff_channel and not (ctx.staff or ctx.in_terminal)
    return [runs("Ask the staff", "I need a person", jobs)] if can_ask else []


def other_value_buttons(wanted: ChangeRequest) -> list[Button]:
    """One, if the request sets a size."""
    values = wanted.orders[0].change.values if len(wanted.orders) == 1 else {}
    fields = tuple(
        Field(name, NOUNS[name].capitalize(), str(value) if name == CPUS else amount_of(name, value), _HINTS[name])
        for name, value in values.items()
        if name in NOUNS
    )
    return [replace(wanted.offer("Other value"), form=Form("Other value", fields))] if fields else []
