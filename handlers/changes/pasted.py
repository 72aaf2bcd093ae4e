"""Pasted condor_qedit and condor_release lines become one preview."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.changes.kin import factories_of, with_nodes
from handlers.changes.preview import preview, unconfirmable
from handlers.changes.rights import need_link
from handlers.changes.targets import locate_for_change
from handlers.core.change_request import ChangeRequest, order
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.payloads import LinkFirst
from handlers.core.plan import covers
from handlers.core.reply import Ambiguous, Part, Refusal, Reply
from handlers.diagnosis.drafting import attributes_for
from handlers.diagnosis.pastes import explain
from handlers.language.job_words import tidy
from handlers.lookup.locate import Located
from handlers.lookup.owned import owned_jobs
from rules.expr.command_lines import COMMAND, CommandLine, lines_of, read_commands
from rules.model.edits import BadEdit
from rules.model.finding import Change
from rules.model.holders import LONGEST_REASON
from rules.model.job import Job, JobKey, Status
from rules.model.sorting import grouped
from rules.text.units import clip

_LONGEST = 20_000
_USUAL_PORT = "9618"


def run_pasted(ctx: Context, asked: Invocation) -> Reply:
    message = tidy(asked.message[: _LONGEST + 1])
    if len(message) > _LONGEST:
        raise BadEdit(f"Those commands are longer than {_LONGEST:,} characters.")
    if not COMMAND.search(message):  # "please condor_release 12.0"
        message = message[max(0, message.find("condor_")) :]
    # A command with its output is a question about that output.
    has_output = not all(line.startswith("condor_") or COMMAND.match(line) for line in lines_of(message))
    if has_output and (explained := explain(ctx, asked.message)):
        return explained
    need_link(ctx, LinkFirst(asked))
    reply = _preview_of(ctx, read_commands(message), message)
    if has_output:
        return unconfirmable(
            ctx, reply, "That is more than commands, so I changed nothing. To go ahead, send only them."
        )
    return reply


def _preview_of(ctx: Context, commands: Sequence[CommandLine], message: str) -> Reply:
    own = [Change(each.values, each.requirements, then=each.then) for each in commands]
    jobs: dict[JobKey, Job] = {}
    changes: dict[JobKey, Change] = {}
    stopped: set[JobKey] = set()
    notes: list[Part] = []
    for command, change in zip(commands, own, strict=True):
        located = _candidates(ctx, command, change, attributes_for(own), message, any_stopped=bool(stopped))
        notes += located.notes
        for job in located.jobs:
            if _selects(command, job, _status_after(changes.get(job.key), job)):
                jobs[job.key], changes[job.key] = job, _merged(changes.get(job.key, Change()), change)
                stopped |= {job.key} if command.then == "hold" else set()
    if not jobs:
        raise Refusal("That matches no job, so there is nothing to change.", *notes)
    groups = grouped(jobs.values(), lambda job: repr(changes[job.key])).values()
    running = [key for key, job in jobs.items() if job.status is Status.RUNNING]
    restart = bool(running) and all(key in stopped and changes[key].then == "release" for key in running)
    why = clip(next((each.why for each in commands if each.why), ""), LONGEST_REASON)
    wanted = ChangeRequest([order(group, changes[group[0].key]) for group in groups], restart=restart, why=why)
    return preview(ctx, wanted, list(jobs.values()), list(dict.fromkeys(notes)))


def _merged(first: Change, second: Change) -> Change:
    then = "remove" if first.then == "remove" else second.then or first.then
    return Change({**first.values, **second.values}, second.requirements or first.requirements, then=then)


def _status_after(earlier: Change | None, job: Job) -> Status:
    """At a shell, each line finds the jobs as the lines before have left them."""
    then = earlier and earlier.then
    if then == "hold":
        return Status.HELD
    return Status.IDLE if then == "release" and job.status is Status.HELD else job.status


def _selects(command: CommandLine, job: Job, status: Status) -> bool:
    facts = {"clusterid": job.id.cluster, "procid": job.id.proc, "jobstatus": status}
    listed = not command.runs or covers(command.runs, *job.id)
    return listed and command.numbers.items() <= facts.items() and command.owner in ("", job.owner, job.account.user)


def _candidates(
    ctx: Context, command: CommandLine, change: Change, attributes: Sequence[str], message: str, *, any_stopped: bool
) -> Located:
    numbers, pools = command.numbers, _pools_of(ctx, command)
    hint = command.schedd
    if len(pools) == 1 < len(ctx.settings.pools):
        hint = f"{pools[0]}/{hint or pools[0]}"
    clusters = [numbers["clusterid"]] if "clusterid" in numbers else [run[0] for run in command.runs]
    ids = command.ids or list(dict.fromkeys(map(str, clusters)))
    refs = tuple(
        JobRef(int(cluster), int(proc) if proc else None, hint)
        for cluster, _, proc in (each.partition(".") for each in ids)
    )
    asked = Invocation("condor_qedit", JobSelector(refs, hint, user=command.owner), change=change, message=message)
    if refs:
        try:
            located = locate_for_change(ctx, asked, attributes)
        except Ambiguous as refusal:
            where = "-name SCHEDD" if len(pools) == 1 else "-name SCHEDD and -pool COLLECTOR"
            raise Refusal(f"{refusal} Paste it again with {where}.", *refusal.reply.parts[1:]) from None
    else:
        statuses = [Status.HELD] if command.then == "release" and not any_stopped else []
        located = owned_jobs(ctx, asked, statuses, attributes)
    jobs = [job for job in located.jobs if job.schedd.pool in pools]
    whole = {ref.cluster for ref in refs if ref.proc is None and command.ids}
    jobs += factories_of(ctx, [job for job in jobs if command.everything or job.id.cluster in whole], change)
    return with_nodes(ctx, replace(located, jobs=jobs), change, attributes)


def _pools_of(ctx: Context, command: CommandLine) -> list[str]:
    """A CE and its batch pool often share a host's name and their job ids, and only the tool or the port tells which.

    A -pool is only ever compared with the configured ones, and never contacted.
    """
    pools = ctx.settings.pools
    if command.collector:
        host, _, port = command.collector.lower().partition(":")
        pools = tuple(pool for pool in pools if pool.collector.lower().partition(":")[0] == host)
        pools = tuple(pool for pool in pools if not port or port == (pool.collector.partition(":")[2] or _USUAL_PORT))
    if not pools:
        raise BadEdit(
            f"I do not know a pool at {clip(command.collector, 80)}. Leave out -pool if it is the one that I serve."
        )
    return [pool.name for pool in pools if bool(pool.ce) == command.for_a_ce] or [pool.name for pool in pools]
