"""What the bot says when it is not sure what was meant, or cannot do all of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.app import registry
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector, runs
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Button, Part, Refusal, Reply, note, table, text
from handlers.language.changes.reading import read_change
from handlers.language.conditions import Unkept
from handlers.language.job_words import tidy
from handlers.language.orders import reports_a_fix
from handlers.language.tokens import tokenise
from handlers.lookup.locate import locate
from handlers.present.buttons import change_button, rerun_button
from handlers.present.jobs import name_jobs
from rules.engine import faq
from rules.model.edits import BadEdit
from rules.model.finding import Change
from rules.model.job import Status, in_state
from rules.runs.exits import went_wrong
from rules.text.units import clip, listing

_PERSON = "I need a person"


def ask_which(ctx: Context, choices: Sequence[Invocation], message: str) -> Reply:
    rows = [_described(asked) for asked in choices]
    buttons = [_button(ctx, asked, label) for asked, (label, _) in zip(choices, rows, strict=True)]
    if all(asked.command != _PERSON for asked in choices):
        buttons += _a_person(ctx, message)
    question = "I am not sure what you mean. Is it one of these?" if choices[1:] else "Is this what you want?"
    return Reply([text(question), table(rows, headed=False)], buttons, tells_of_pool=False)


def next_try(ctx: Context, choices: Sequence[Invocation], message: str) -> Reply | None:
    """For "I already did that": mending a cause starts no job, and only saying so orders no change."""
    asked = choices[0]
    if asked.command != "release" or not ctx.may_ask_pool or not reports_a_fix(tokenise(tidy(message))):
        return None
    with suppress(Refusal, PoolError):
        jobs = locate(ctx, asked.of(JobSelector(asked.jobs.refs)), as_recorded=True).jobs
        held, failed = in_state(jobs, Status.HELD), [job for job in jobs if went_wrong(job)]
        if stopped := held or failed:
            command = "release" if held else "rerun"
            words = f"Then the next step is to {command} {name_jobs(stopped)}: a fix starts no job by itself."
            remark = note("If you changed the submit file, submit it again instead: a job keeps its old lines.")
            buttons = [change_button("Release", held, Change(then="release"))] if held else rerun_button(failed)
            return Reply([text(words), remark], [*buttons, *_a_person(ctx, message)], jobs=stopped)
    return None


def not_understood(ctx: Context, message: str) -> Reply:
    words = (
        "I did not understand that as a question about HTCondor. Give me a job's id, such as 1234.0, or paste an error."
    )
    buttons = [runs("My jobs", "status")] if ctx.may_ask_pool and ctx.own_accounts else []
    buttons += [runs("All commands", "help", arguments="all"), *_a_person(ctx, message)]
    return Reply([text(words)], buttons, tells_of_pool=False)


def not_now(ctx: Context, asked: Invocation, condition: str) -> Reply:
    words = f'I cannot wait for "{clip(condition, 80)}": I change jobs only at once, so I changed nothing.'
    return Reply([text(words)], [_button(ctx, asked, f"{asked.command.capitalize()} now…")], tells_of_pool=False)


def as_a_rerun(asked: Invocation) -> Invocation | None:
    """For a new request for jobs that are not in the queue, as in "give reco4 more memory and retry"."""
    if asked.command != "set" or not asked.change or not (asked.change.values or asked.growth) or not asked.jobs.refs:
        return None
    return replace(asked, command="rerun", change=Change(asked.change.values), arguments="", name="", message="")


def caveats(unkept: Unkept) -> list[Part]:
    sentences = [
        unkept.limit and f'I cannot keep to "{clip(unkept.limit, 80)}". What I can do is this.',
        unkept.second and f'I do one thing at a time, so ask me again for "{clip(unkept.second, 80)}".',
        "I changed nothing. A requirement is dropped by a button here, or by: set 1234 requirements drop CLAUSE"
        * unkept.drops_a_clause,
    ]
    return [note(" ".join(filter(None, sentences)))] if any(sentences) else []


def _button(ctx: Context, asked: Invocation, label: str) -> Button:
    """It may be pressed after the talk has moved on to other jobs."""
    return replace(asked, topic=tuple(ctx.topic) if asked.topic is None else asked.topic).button(label)


def _a_person(ctx: Context, message: str) -> list[Button]:
    return [] if ctx.in_terminal else [Invocation(_PERSON, message=clip(message, 2000)).button(_PERSON)]


def _described(asked: Invocation) -> tuple[str, str]:
    """A button's label, and what pressing it would do."""
    if asked.command == "faq":
        entry = faq.entries()[asked.arguments]
        return entry.title, "Where to turn for that" if entry.declines else "A general answer"
    command = registry.COMMANDS_BY_NAME[asked.command]
    with suppress(Refusal, BadEdit):
        asked = read_change(asked) if command.previews else asked
    jobs = listing([str(ref) for ref in asked.jobs.refs], 2) if asked.jobs.refs else asked.jobs.name
    label = clip(f"{command.name[0].upper()}{command.name[1:]} {jobs * (command.name != _PERSON)}".strip(), 29)
    summary = command.summary.partition(";")[0]
    return (f"{label}…", f"{summary}, after a preview") if command.previews else (label, summary)
