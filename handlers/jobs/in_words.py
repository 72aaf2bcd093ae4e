"""status, for a question such as "how are my jobs doing"."""

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector
from handlers.core.reply import Reply
from handlers.diagnosis.failed_lately import failed_lately
from handlers.diagnosis.job_files import about_files
from handlers.jobs.status import status


def status_with_failures(ctx: Context, asked: Invocation) -> Reply:
    """The queue alone would look well. The command by its name stays with the queue, as does the terminal."""
    is_general = asked.jobs in (JobSelector(mine=True, number="many"), JobSelector(mine=True))
    if asked.name or ctx.in_terminal or not (asked.message and is_general and ctx.own_accounts):
        return _with_its_files(ctx, asked, status(ctx, asked))
    past = ctx.meanwhile(failed_lately, asked)
    reply, failures = status(ctx, asked), past.result()
    unread = [part for part in failures.remarks if part not in reply.all_parts]
    return reply.plus([*failures.lead, *unread], failures.buttons)


def _with_its_files(ctx: Context, asked: Invocation, reply: Reply) -> Reply:
    """As for "12 finished, but there is no output"."""
    is_of_one = asked.message and not asked.name and asked.jobs.refs and len(reply.jobs) == 1
    return reply.plus(about_files(ctx, reply.jobs[0], asked.message)) if is_of_one else reply
