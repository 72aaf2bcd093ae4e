"""What a confirmed change really did, for the asker, the jobs' owners and the audit trail."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from handlers.changes.follow import follow_for
from handlers.changes.kin import nodes_of
from handlers.changes.reversal import undo_request
from handlers.changes.shell_commands import shell_commands
from handlers.core.change_request import ChangeRequest, Order
from handlers.core.context import Context
from handlers.core.plan import AppliedChange, Batch, Result, Runs, merged
from handlers.core.reply import Button, Message, Part, Refusal, Reply, headline, note, text
from handlers.present.buttons import ask_staff_buttons, change_button
from handlers.present.changes import PAST, alike, edit_words, name_runs, ranges
from handlers.send import outbox
from handlers.send.people import people_of, plain_name
from rules.model.edits import NOUNS, SUBMIT_COMMANDS
from rules.model.finding import Change
from rules.model.job import ACTIVE, Status
from rules.model.sorting import grouped, runs_of
from rules.text.units import count, listing

_MOST_LINES = 8

Pairs = Sequence[tuple[Batch, Result]]


def outcome(ctx: Context, made: AppliedChange) -> Reply:
    pairs = list(zip(made.plan.batches, made.results, strict=True))
    parts = [headline(f"Done. {line}") for line in _done(pairs)]
    parts += map(text, _lines(shortfall for batch, result in pairs for shortfall in _shortfalls(batch, result)))
    unfinished = [(batch, result) for batch, result in pairs if result.half or result.untouched]
    problems = [_why(ctx, batch, each) for batch, each in unfinished if each.problem and each.kind != "interrupted"]
    parts += map(text, dict.fromkeys(problems))
    if not any(each.done or each.half or (each.skipped and each.problem) for each in made.results):
        parts.insert(0, headline("I changed nothing."))
    if unfinished:
        rest = [replace(batch, jobs=merged(each.half, each.untouched)) for batch, each in unfinished]
        parts += [note("At a shell on the submit machine it would be:"), shell_commands(rest, made.plan.why)]
    parts += _next_time(made, pairs)
    if follow_for(ctx, made):
        parts.append(note("I will watch, and tell you how it goes."))
    late = _late_nodes(ctx, pairs)
    buttons = [*late.buttons, *_undo_buttons(made), *_retry_buttons(made, pairs)]
    falls_short = unfinished or any(each.skipped for each in made.results)
    return Reply([*parts, *late.parts], buttons, route="replace", mark="warning" if falls_short else "done")


def _late_nodes(ctx: Context, pairs: Pairs) -> Message:
    """DAGMan may have submitted more nodes between the preview and its hold."""
    held = [(batch, result) for batch, result in pairs if batch.manages_dag and batch.then == "hold"]
    try:
        nodes = nodes_of(ctx, [job for batch, result in held for job in batch.stand_ins(result.done)])
    except Refusal as refusal:
        return refusal.reply
    if not (going := [job for job in nodes if job.status in (Status.IDLE, *ACTIVE)]):
        return Message([])
    words = f"Nodes that the preview did not cover go on: {name_runs(runs_of(job.id for job in going))}."
    return Message([text(words)], [change_button("Hold them too", going, Change(then="hold"))])


def _lines(fates: Iterable[tuple[str, Runs]]) -> list[str]:
    """One for each sentence, which has {} for its jobs."""
    kinds = grouped((fate for fate in fates if fate[1]), lambda fate: fate[0])
    return [words.replace("{}", name_runs(merged(*(runs for _, runs in own))), 1) for words, own in kinds.items()]


def _done(pairs: Pairs) -> list[str]:
    fates = []
    for batches in alike(replace(batch, jobs=result.done) for batch, result in pairs if result.done):
        first = batches[0]
        what = [
            *(["held"] if first.restarts else []),
            *edit_words(batches),
            *([PAST[first.then]] if first.then else []),
        ]
        fates += [(f"{{}} on {first.schedd.name}: {listing(what, 9)}.", batch.jobs) for batch in batches]
    lines = _lines(fates)
    more = [f"And {count(len(lines) - _MOST_LINES, 'more change')}, as in the preview."]
    return lines[:_MOST_LINES] + (more if lines[_MOST_LINES:] else [])


def _shortfalls(batch: Batch, result: Result) -> Iterator[tuple[str, Runs]]:
    rest = f"not {PAST[batch.then]}" if batch.then else "not wholly"
    yield f"{{}}: {'held' if batch.restarts else 'edited'}, but {rest}.", result.half
    if result.kind != "recording":
        yield "{}: not changed.", result.untouched
    if result.problem:
        yield "{}: moved on or left the queue, so I cannot tell what reached there.", result.skipped
    else:
        yield "Skipped {}: changed or left the queue since the preview.", result.skipped


def _next_time(made: AppliedChange, pairs: Pairs) -> list[Part]:
    """An undo goes back to what the submit file says."""
    edits = {edit for batch, result in pairs if result.done for edit in batch.new.items()}
    lines = [f"{SUBMIT_COMMANDS[name]} = {value}" for name, value in sorted(edits) if name in NOUNS]
    if made.plan.undoes or not lines:
        return []
    return [note(f"For new jobs, put {listing(lines)} in the submit file.")]


def _why(ctx: Context, batch: Batch, result: Result) -> str:
    if result.kind == "recording":
        return "This pool is only a recording, so its jobs stay as they are. On a real pool that would have done it."
    sentence = f"{batch.schedd.name} {result.problem}."
    if result.kind != "refused":
        return sentence
    if not ctx.in_terminal:
        return f"{sentence} My token may lack the right to change jobs there: staff can check with condorbot doctor."
    return (
        f"{sentence} Your credentials can read the queue, but seem unable to change these jobs. HTCondor's Python "
        "bindings cannot authenticate by FS to some older schedds, such as 23.9, where its own commands can. "
        "A token from condor_token_fetch mends that."
    )


def _undo_buttons(made: AppliedChange) -> list[Button]:
    wanted = None if made.plan.undoes else undo_request(made)
    return [wanted.offer("Undo")] if wanted else []


def _retry_buttons(made: AppliedChange, pairs: Pairs) -> list[Button]:
    orders = [
        Order([(batch.schedd.pool, batch.schedd.name, runs)], change)
        for batch, result in pairs
        if (runs := merged(result.half, result.untouched, result.skipped)) and (change := batch.as_change())
    ]
    recorded = any(result.kind == "recording" for result in made.results)
    return (
        [ChangeRequest(orders, made.plan.rule, undoes=made.plan.undoes, why=made.plan.why).offer("Try the rest again")]
        if orders and not recorded
        else []
    )


def tell_owners(ctx: Context, made: AppliedChange) -> None:
    """Of what staff did to their jobs."""
    theirs: dict[str, list[tuple[Batch, Result]]] = {}
    for batch, result in zip(made.plan.batches, made.results, strict=True):
        if (result.done or result.half) and not ctx.owns(job := batch.first_job()):
            for person in people_of(ctx.services, job):
                theirs.setdefault(person, []).append((batch, result))
    for person, pairs in theirs.items():
        lines = [*_done(pairs), *_lines(("{}: changed only in part.", each.half) for _, each in pairs)]
        own = replace(
            made, plan=replace(made.plan, batches=[batch for batch, _ in pairs]), results=[each for _, each in pairs]
        )
        parts = [headline(f"{plain_name(ctx.person)} of the staff changed your jobs."), *map(text, lines)]
        parts += [text(f"Their reason: {made.plan.why}")] if made.plan.why else []
        held = [job for batch, each in pairs if batch.then == "hold" for job in batch.stand_ins(each.done)]
        buttons = ask_staff_buttons(replace(ctx, staff=False), held) if held else _undo_buttons(own)
        outbox.send(
            ctx.services,
            person,
            Message(parts, buttons, about=[pairs[0][0].first_job().id]),
            key=f"change/{made.id}/owner/{person}",
        )


def audit_words(made: AppliedChange) -> str:
    clauses = []
    for batch, result in zip(made.plan.batches, made.results, strict=True):
        stages = {"done": result.done, "in part": result.half, "not done": result.untouched, "skipped": result.skipped}
        clauses += [
            f"{stage}: {' '.join(ranges(runs))} on {batch.schedd.name}" for stage, runs in stages.items() if runs
        ]
        clauses += [f"{batch.schedd.name} {result.problem}"] if result.problem else []
    return f"change {made.id}: {'; '.join(clauses)}"
