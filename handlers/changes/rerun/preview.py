"""The preview of a rerun: the commands for the owner, and a Confirm where the bot may submit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handlers.changes.confirm import Cancel
from handlers.changes.rerun.checks import check
from handlers.changes.rerun.confirm import ConfirmRerun, why_not_submitted
from handlers.changes.rerun.work import Rerun, Work, ordered_jobs, work_for
from handlers.changes.rights import check_owner
from handlers.core.change_request import RerunRequest, order
from handlers.core.context import Context
from handlers.core.reply import CONFIRMATION_LIFE, Part, Refusal, Reply, code, folded, headline, note, owner_only, text
from handlers.diagnosis.job_files import edited_since
from handlers.present.changes import name_runs, ranges
from handlers.present.jobs import batch_names
from rules.model.edits import NOUNS, amount_of
from rules.model.finding import Finding, Fix
from rules.model.job import Job
from rules.model.reruns import ROUND, origin
from rules.model.sorting import grouped, runs_of
from rules.reruns.commands import submit_command, submit_file_command
from rules.reruns.fresh import is_spooled, marks
from rules.text.units import count, listing

_AS_BEFORE = "The settings stay the same, so this helps only if the cause is gone"
_MOST_LINES_SHOWN = 12  # of commands, which are a file beyond that
_MOST_CAUSES, _MOST_RANGES_AT_ONCE = 4, 4


def preview(ctx: Context, wanted: RerunRequest, causes: Sequence[Finding], notes: Sequence[Part] = ()) -> Reply:
    """`causes` are why the jobs failed. Raises Refusal and BadEdit."""
    changes = ordered_jobs(ctx, wanted, None)
    check_owner(ctx, list(changes))
    work = work_for(ctx, changes)
    if not work.reruns:
        raise Refusal(" ".join(["There is nothing to run again.", *left_out(work)]), *notes)
    checks = check(ctx, work)
    jobs, commands = work.jobs, _commands(work)
    name = f" of {names}" if (names := batch_names(jobs)) else ""
    own = ", each with its own arguments" if len(jobs) > 1 else ""
    title = f"Rerun {count(len(jobs), 'job')}{name}{own}." if len(jobs) > 1 else f"Rerun {jobs[0].id}{name}."
    obstacle = why_not_submitted(ctx, work)
    can_confirm = obstacle is None and not checks.fatal
    ids = ranges(runs_of(job.id for job in jobs))
    exactly = [note(f"Exactly {listing(ids, 40)}.")] if jobs[1:] else []
    parts = [
        headline(title),
        *([] if ids[_MOST_RANGES_AT_ONCE:] else exactly),
        *map(text, _edits(work)),
        *(text(f"Warning: {warning}") for warning in checks.warnings),
        text(" ".join([*checks.passed, *checks.unchecked])),
        *owner_only(map(text, [*_assumptions(work), *_edited(ctx, work)])),
        *owner_only(map(note, _causes(jobs, causes))),
        *(note(f"Left out: {line}") for line in left_out(work)),
        *notes,
    ]
    how = text(f"{obstacle or ''} {_how(ctx, jobs, commands)}".strip())
    shell = owner_only([_shell_part(commands)])
    parts += folded([text(f"Or do it yourself. {how.text}"), *shell]) if can_confirm else [how, *shell]
    parts += folded(exactly) if ids[_MOST_RANGES_AT_ONCE:] else []
    exact = grouped(work.reruns, lambda each: repr(each.change)).values()
    confirm = ConfirmRerun([order([each.old for each in own], own[0].change) for own in exact])
    buttons = [
        confirm.button("Confirm", style="danger" if checks.warnings else "primary", once=True, life=CONFIRMATION_LIFE),
        Cancel().button("Cancel", once=True, life=CONFIRMATION_LIFE),
    ]
    buttons = [replace(button, person=ctx.person.id) for button in buttons if can_confirm]
    finding = as_finding(ctx, title, jobs, causes, commands, [*checks.warnings, *_assumptions(work)])
    return Reply(parts, buttons, [finding], jobs, route="private", previews=wanted)


def as_finding(
    ctx: Context,
    summary: str,
    jobs: Sequence[Job],
    causes: Sequence[Finding],
    commands: Sequence[str],
    advice: Sequence[str],
) -> Finding:
    cause, *others = {each.cause for each in causes} or {"unknown"}
    fixes = (Fix("Run them again", tuple(commands)),) if commands else ()
    found = ctx.rulebook.finding("rerun", jobs, fixes=fixes, private=True, plan=summary)
    return replace(found, cause=found.cause if others else cause, advice=(*advice, *found.advice))


def _shell_part(commands: Sequence[str]) -> Part:
    if _is_short(commands):
        return code(*commands)
    return Part("file", "rerun.sh", content="\n".join([*commands, ""]).encode())


def _is_short(commands: Sequence[str]) -> bool:
    return sum(command.count("\n") + 1 for command in commands) <= _MOST_LINES_SHOWN


def left_out(work: Work) -> list[str]:
    return [f"{name_runs(runs_of(job.id for job in own))}: {why}." for why, own in work.left_out.items()]


def _how(ctx: Context, jobs: Sequence[Job], commands: Sequence[str]) -> str:
    who = "" if all(map(ctx.owns, jobs)) else f" as {listing(sorted({job.owner for job in jobs}))}"
    if ctx.in_terminal or _is_short(commands):
        return f"Paste this once into bash on the access point{who}:"
    return f"Run the file once on the access point{who}: sh rerun.sh"


def _commands(work: Work) -> list[str]:
    by_file = grouped((each for each in work.reruns if not each.fresh), _file_and_change).values()
    return [
        *(submit_command(description) for _, description in work.descriptions()),
        *(submit_file_command([each.old for each in own], own[0].change, own[0].shared) for own in by_file),
    ]


def _file_and_change(rerun: Rerun) -> object:
    return rerun.old.schedd, origin(rerun.old).cluster, marks(rerun.old).get(ROUND), repr(rerun.change), *rerun.shared


def _edits(work: Work) -> Iterator[str]:
    kinds = grouped(work.reruns, lambda each: repr(each.change)).values()
    for own in list(kinds)[:_MOST_CAUSES]:
        change, said = own[0].change, []
        for name, value in change.values.items():
            old = sorted({each.old.ad.integer(name) or 0 for each in own})
            shown = [amount_of(name, each) if name in NOUNS else str(each) for each in (*old, value)]
            said.append(f"{name} {listing(shown[:-1], 3, 'or')} → {shown[-1]}")
        said += [f"Requirements gain {change.add_clause}"] if change.add_clause else []
        which = f"{name_runs(runs_of(each.old.id for each in own))}: " if len(kinds) > 1 else ""
        yield f"{which}{', '.join(said) or ('unchanged' if which else _AS_BEFORE)}."
    if len(kinds) > _MOST_CAUSES:
        yield f"And {count(len(kinds) - _MOST_CAUSES, 'more group')} with other values."


def _causes(jobs: Sequence[Job], causes: Sequence[Finding]) -> Iterator[str]:
    keys, sizes = {job.key for job in jobs}, dict[str, int]()
    for finding in causes:
        if own := keys & {job.key for job in finding.jobs}:
            sizes[finding.title] = sizes.get(finding.title, 0) + len(own)
            keys -= own
    if len(sizes) > 1:
        yield f"Their causes: {listing([f'{title} ({size:,})' for title, size in sizes.items()], _MOST_CAUSES)}."


def _edited(ctx: Context, work: Work) -> list[str]:
    return [words for each in work.reruns[:1] if each.fresh and (words := edited_since(ctx, each.old))]


def _assumptions(work: Work) -> Iterator[str]:
    if renamed := [f"{old} becomes {new}" for old, new in work.renamed.items() if old != new]:
        yield f"So that nothing of a job that succeeded is overwritten, {listing(renamed, 2)}."
    if any(each.fresh and is_spooled(each.old) for each in work.reruns):
        yield "Their input was spooled. The rerun reads it from its first paths, which the access point must have."
    if from_files := [each.old for each in work.reruns if not each.fresh]:
        why = "are gone from the schedd's history" if from_files[0].partial else "cannot be rebuilt from their records"
        files = listing(sorted({job.ad.text("JobSubmitFile") for job in from_files}), 3)
        yield (
            f"Some jobs {why} ({name_runs(runs_of(job.id for job in from_files))}), so I go by {files}. That assumes "
            "that the file and its list are unchanged, and were submitted from the jobs' folder with no other options. "
            "$(Cluster) gets a new value. All its jobs are made again on hold, and the unwanted ones are removed."
        )
