"""Who may make which change. It is checked at the preview, and again at the confirmation."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.payloads import LinkFirst
from handlers.core.plan import Batch
from handlers.core.reply import Part, Refusal
from handlers.present.allowed import why_off, why_too_much
from rules.model.job import Job


def need_link(ctx: Context, then: LinkFirst) -> None:
    if not (ctx.accounts or ctx.staff):
        raise Refusal(
            "Before I change jobs I need to know that they are yours. Link your HTCondor account: it takes one "
            "command, and then I carry on with this.",
            buttons=[replace(then, about=tuple(ctx.topic)).offer()],
        )


def check_owner(ctx: Context, jobs: Sequence[Job]) -> None:
    for job in {(job.schedd, job.account): job for job in reversed(jobs)}.values():
        if not ctx.may_change(job):
            raise Refusal(
                f"{job.id} on {job.schedd.name} belongs to {job.owner}. "
                "Only a job's owner and the staff may change it, so I changed nothing."
            )


def check_limits(ctx: Context, batches: Sequence[Batch], *shell_commands: Part, undoing: bool = False) -> None:
    actions = ctx.settings.actions
    for batch in batches:
        if reason := why_off(actions, batch.new, [batch.then, "hold" if batch.restarts else None]):
            raise Refusal(reason + (" At a shell it would be:" if shell_commands else ""), *shell_commands)
        sizes = {name: int(value) for name, value in batch.new.items() if value.isdigit()}
        if not undoing and (reason := why_too_much(actions, sizes)):
            raise Refusal(reason)
