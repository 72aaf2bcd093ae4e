"""The preview: exactly what would change, tried first, with the one button that acts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from handlers.changes.checks import check
from handlers.changes.confirm import Cancel, Confirm
from handlers.changes.kin import FACTORY_ATTRIBUTES
from handlers.changes.reversal import is_undone_in_part, steps_back
from handlers.changes.rights import check_limits, check_owner, need_link
from handlers.changes.shell_commands import shell_commands
from handlers.core.change_request import ChangeRequest, Order, order
from handlers.core.context import Context
from handlers.core.payloads import LinkFirst
from handlers.core.plan import Plan, ids_of, merged, size_of
from handlers.core.ports.pool import Selection
from handlers.core.reply import CONFIRMATION_LIFE, Button, Part, Refusal, Reply, code, headline, note, text
from handlers.core.request import Click
from handlers.diagnosis.drafting import Draft, ForStaff, attributes_for, draft_of, keys_of, steps_for
from handlers.diagnosis.vetting import without_refused
from handlers.language.job_words import tidy
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import gap_notes
from handlers.present.allowed import attributes_of, why_off
from handlers.present.buttons import ask_staff_buttons, other_value_buttons
from handlers.present.changes import alike, name_runs, ranges, steps
from handlers.present.jobs import batch_names
from handlers.send.audit import refusals_recorded
from handlers.send.people import people_of
from rules.campaigns.identity import is_manager
from rules.expr.expressions import clauses
from rules.expr.requirements import lacking
from rules.model.edits import (
    DERIVED,
    EDITABLE,
    PRIORITY,
    PROXY_EXPIRY,
    REQUIREMENTS,
    RETRIES,
    SUBMIT_COMMANDS,
    read_value,
)
from rules.model.job import ACTIVE, Job, Schedd, Status, literal
from rules.model.sorting import grouped, runs_of
from rules.text.units import agree, clip, count, duration, listing

TRIAL_SIZE = 3
_MANY = 10
_MOST_KINDS = 8
_MOST_WARNINGS = 6


def open_preview(ctx: Context, wanted: ChangeRequest, click: Click | None = None) -> Reply:
    """A fix button, with the values of its form if it has one."""
    jobs = listing([each for own in wanted.orders for _, _, runs in own.where for each in ranges(runs)], 10)
    with refusals_recorded(ctx, f"pressed a fix button for {jobs}"):
        if click and click.values:
            wanted = replace(wanted, orders=[_with_values(each, click.values) for each in wanted.orders])
        need_link(ctx, LinkFirst(wish=wanted))
        return preview(ctx, wanted, *read_afresh(ctx, wanted))


def _with_values(own: Order, typed: Mapping[str, str]) -> Order:
    names = [name for name in own.change.values if name in typed and name in EDITABLE]
    values = {**own.change.values, **{name: read_value(name, tidy(typed[name])) for name in names}}
    return replace(own, change=replace(own.change, values=values))


def read_afresh(ctx: Context, wanted: ChangeRequest) -> tuple[list[Job], list[Part]]:
    edited = [*EDITABLE, *DERIVED, *FACTORY_ATTRIBUTES] if wanted.undoes else []
    attributes = [*brief_attributes(ctx), *attributes_for(each.change for each in wanted.orders), *edited]
    jobs: list[Job] = []
    notes: list[Part] = []
    for pool, name, runs in (place for each in wanted.orders for place in each.where):
        ids = ids_of(runs)
        found = ctx.pool.queue(Selection(ids=ids), attributes, on=[Schedd(pool, name)], limit=len(ids))
        jobs += found.jobs
        notes += gap_notes(found.gaps)
        if found.answered and (gone := set(ids) - {job.id for job in found.jobs}):
            notes.append(note(f"{name_runs(runs_of(list(gone)))}: no longer in the queue."))
    if not jobs:
        raise Refusal("There is nothing that I can change now.", *notes)
    return jobs, notes


def preview(ctx: Context, wanted: ChangeRequest, jobs: Sequence[Job], notes: Sequence[Part] = ()) -> Reply:
    """Raises Refusal and BadEdit."""
    check_owner(ctx, jobs)
    planned = list(steps_back(ctx, wanted.undoes, jobs) if wanted.undoes else steps_for(ctx, wanted, jobs))
    rest = None
    if wanted.trial:
        planned = [(job, step) for job, step in planned if job.status is Status.HELD and not isinstance(step, str)]
        planned = planned[:TRIAL_SIZE]
        rest = _without(wanted, jobs, [job for job, _ in planned]).as_data()
    draft = draft_of(planned)
    check_limits(ctx, draft.batches, shell_commands(draft.batches, wanted.why), undoing=bool(wanted.undoes))
    draft, site_warnings = without_refused(ctx, draft)
    left_out = [f"{name_runs(runs_of([job.id for job in own]))}: {why}." for why, own in draft.left_out.items()]
    for_staff = [job for why, own in draft.left_out.items() if isinstance(why, ForStaff) for job in own]
    later_nodes = list(_later_nodes(wanted, jobs))
    if not draft.groups:
        words = " ".join(
            ["I changed nothing." if for_staff else "There is nothing to change.", *left_out, *later_nodes]
        )
        raise Refusal(words, *notes, buttons=ask_staff_buttons(ctx, for_staff))
    checks = check(ctx, draft)
    checks.warnings += [*site_warnings, *later_nodes]
    parts = [
        *_what(ctx, draft),
        *_warnings(checks.warnings),
        text(" ".join([*_consequences(ctx, draft, wanted), *checks.passed, *checks.unchecked])),
        *(note(f"Left out: {line}") for line in left_out),
        *notes,
        shell_commands(draft.batches, wanted.why),
    ]
    if checks.fatal and not wanted.regardless:
        parts.append(note("I offer no confirmation for that, unless you insist. Nothing has changed."))
        insist = replace(wanted, regardless=True).offer("Go ahead anyway")
        return Reply(parts, [*other_value_buttons(wanted), insist], jobs=draft.jobs, route="private")
    plan = Plan(
        ctx.person.id, draft.batches, wanted.rule, wanted.undoes, rest, is_undone_in_part(ctx, wanted), wanted.why
    )
    change = ctx.store.changes.propose(plan, ctx.now)
    risky = checks.warnings or any(batch.then in ("remove", "vacate") or batch.restarts for batch in draft.batches)
    buttons = [
        Confirm(change).button("Confirm", style="danger" if risky else "primary", once=True, life=CONFIRMATION_LIFE),
        Cancel().button("Cancel", once=True, life=CONFIRMATION_LIFE),
    ]
    buttons = [replace(button, person=ctx.person.id) for button in buttons]
    buttons += [*checks.better[:2], *_other_ways(ctx, draft, wanted), *ask_staff_buttons(ctx, for_staff)]
    return Reply(parts, buttons, jobs=draft.jobs, route="private", previews=wanted)


def unconfirmable(ctx: Context, reply: Reply, why: str) -> Reply:
    """With --yes nobody reads a preview before it is confirmed, so there only a plain order gets one to confirm."""
    return replace(reply, buttons=()).plus([note(why)]) if ctx.in_terminal and reply.will_be_replaced else reply


def _without(wanted: ChangeRequest, jobs: Sequence[Job], first: Sequence[Job]) -> ChangeRequest:
    others = {job.key: job for job in jobs if job not in first}
    orders = [order([others[key] for key in keys_of(each) if key in others], each.change) for each in wanted.orders]
    return replace(wanted, orders=orders, trial=False)


def _what(ctx: Context, draft: Draft) -> Iterator[Part]:
    kinds = alike(draft.batches)
    name = f"{names} · " if (names := batch_names(draft.jobs)) else ""
    for batches in kinds[:_MOST_KINDS]:
        first, runs = batches[0], merged(*(batch.jobs for batch in batches))
        which = name_runs(runs, f"{first.status.word} job")
        listed = size_of(runs) > 3
        state = "" if listed or runs[0][1] < 0 else f" ({first.status.word})"
        yield headline(f"{name * (batches is kinds[0])}{which}{state} on {first.schedd.name}: {steps(batches)}.")
        if listed and runs[0][1] >= 0:
            yield note(f"Exactly {listing(ranges(runs), 12)}.")
        if REQUIREMENTS in first.new:
            old, new = clauses(first.old[REQUIREMENTS]), clauses(first.new[REQUIREMENTS])
            changed = [*(f"- {each}" for each in lacking(old, new)), *(f"+ {each}" for each in lacking(new, old))]
            yield code(*(clip(line, 300) for line in changed))
        if RETRIES in first.new:
            yield note("Its automatic retry would have lowered that request again, so that is turned off with it.")
        if PROXY_EXPIRY in first.new:
            yield note(f"The proxy's expiry becomes {ctx.moment(int(first.new[PROXY_EXPIRY]))}.")
    if others := [batch for batches in kinds[_MOST_KINDS:] for batch in batches]:
        yield headline(f"And {count(sum(size_of(each.jobs) for each in others), 'more job')}, as in the commands.")


def _later_nodes(wanted: ChangeRequest, jobs: Sequence[Job]) -> Iterator[str]:
    changes = [each.change for each in wanted.orders if attributes_of(each.change)]
    if changes and (managers := [job for job in jobs if is_manager(job)]):
        values = {name: value for change in changes for name, value in change.values.items()}
        lines = [
            f"{SUBMIT_COMMANDS[name]} = {literal(value)}" for name, value in values.items() if name in SUBMIT_COMMANDS
        ]
        yield (
            f"Later nodes and retries of DAG {managers[0].id.cluster} come from their submit files, which DAGMan reads "
            f"each time: put {listing(lines) or 'the same requirements'} in those now."
        )


def _warnings(warnings: Sequence[str]) -> Iterator[Part]:
    yield from (text(f"Warning: {warning}") for warning in warnings[:_MOST_WARNINGS])
    if more := warnings[_MOST_WARNINGS:]:
        yield text(f"And {count(len(more), 'more warning')}: preview fewer jobs to see {agree(len(more), 'it')}.")


def _can_restart(ctx: Context, wanted: ChangeRequest) -> bool:
    return not (wanted.undoes or why_off(ctx.settings.actions, [], ["hold", "release"]))


def _consequences(ctx: Context, draft: Draft, wanted: ChangeRequest) -> Iterator[str]:
    def jobs_where(status: Status, *acts: str | None) -> list[Job]:
        groups = (jobs for batch, jobs in draft.groups if batch.status is status and batch.then in acts)
        return [job for jobs in groups for job in jobs if not is_manager(job)]

    if any(job.ad.integer("JobRunCount") for job in jobs_where(Status.HELD, "release")):
        yield "A released job starts from the beginning, unless it saves checkpoints."
    if jobs_where(Status.HELD, None):
        yield "Held jobs stay held." if len(draft.jobs) > 1 else "It stays held."
    if stopped := [job for status in ACTIVE for job in jobs_where(status, "release", "hold", "remove", "vacate")]:
        yield f"This loses {_running_time(ctx, stopped)}."
    if running := jobs_where(Status.RUNNING, None):
        yield "For a running job the edit affects only the next attempt."
        if _can_restart(ctx, wanted):
            yield f"To apply it now I can hold, edit and release, which loses {_running_time(ctx, running)}."
    if any(PRIORITY in batch.new for batch in draft.batches):
        yield "This orders the owner's jobs on that schedd, highest first. It wins no turn from other users."
    if any(batch.then == "remove" for batch in draft.batches):
        yield "A removal cannot be undone."
    if any(batch.then == "hold" and batch.manages_dag for batch in draft.batches):
        yield "DAGMan submits no more nodes until it is released."
    if wanted.why:
        yield f"The reason given: {wanted.why.rstrip('.')}."
    if wanted.trial:
        yield "Once these get past the point where they failed, I will offer the same for the rest."
    others = (job for job in {job.account: job for job in draft.jobs[::-1]}.values() if not ctx.owns(job))
    for is_linked, own in grouped(others, lambda job: bool(people_of(ctx.services, job))).items():
        unlinked = f"whom I cannot tell: no member has linked {agree(len(own), 'it')}"
        owners = f"account{'s' * bool(own[1:])} of {listing(sorted(job.owner for job in own), len(own))}"
        yield f"You act as staff on the {owners}, {'who will be told' if is_linked else unlinked}."


def _running_time(ctx: Context, jobs: Sequence[Job]) -> str:
    total = sum(ctx.now - (job.ad.number("JobCurrentStartDate") or ctx.now) for job in jobs)
    return f"{duration(total)} of running time" + (f" over {len(jobs):,} jobs" if len(jobs) > 1 else "")


def _other_ways(ctx: Context, draft: Draft, wanted: ChangeRequest) -> Iterator[Button]:
    def any_batch(status: Status) -> bool:
        return any(batch.status is status and not batch.then for batch in draft.batches)

    if wanted.undoes:
        return
    other = replace(wanted, regardless=False)  # the person insisted on this change, not on another
    if any_batch(Status.RUNNING) and _can_restart(ctx, wanted):
        yield replace(other, restart=True).offer("Hold, edit and release")
    if any_batch(Status.HELD) and not why_off(ctx.settings.actions, [], ["release"]):
        orders = [replace(each, change=replace(each.change, then="release")) for each in wanted.orders]
        yield replace(other, orders=orders).offer("Release too")
    released = sum(len(jobs) for batch, jobs in draft.groups if batch.then == "release" and not batch.restarts)
    if released >= _MANY and not ctx.in_terminal:
        yield replace(wanted, trial=True).offer(f"Try {TRIAL_SIZE} first")
    yield from other_value_buttons(other)
