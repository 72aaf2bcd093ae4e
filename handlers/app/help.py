"""help, and the answer to what was not understood."""

from collections.abc import Iterable, Sequence

from handlers.core.command import Command, Feature
from handlers.core.context import Context
from handlers.core.reply import Part, Reply, code, headline, note, says, text
from handlers.language.intent import nearest
from handlers.language.job_words import Query
from handlers.language.suggest import Suggestion
from rules.model.sorting import grouped


def show_help(ctx: Context, query: Query, features: Sequence[Feature]) -> Reply:
    commands = _offered(ctx, (command for feature in features for command in feature.commands))
    topic = query.text.lower()
    if named := [command for command in commands if topic in command.names]:
        return Reply([_examples(named)], tells_of_pool=False)
    if topic == "all":
        by_title = grouped(features, lambda feature: feature.title).items()
        sections = ((title, _offered(ctx, (one for each in own for one in each.commands))) for title, own in by_title)
        parts = [part for title, own in sections if own for part in (headline(title), _examples(own))]
        return Reply(parts, tells_of_pool=False)
    if near := nearest(topic, commands):
        return Reply([_examples(near)], [says("All commands", "help all")], tells_of_pool=False)
    return Reply(
        [
            headline("I find out what is wrong with HTCondor jobs, and help to fix them."),
            _examples([command for command in commands if command.common]),
            note("Ask in your own words, or paste an error. I change no job without your confirmation."),
        ],
        [says("All commands", "help all")],
        tells_of_pool=False,
    )


def thank(ctx: Context, query: Query) -> Reply:
    return Reply([text("You are welcome.")], tells_of_pool=False)


def agree(ctx: Context, query: Query) -> Reply:
    return Reply([text("Good. Ask again whenever you like.")], tells_of_pool=False)


def point_to_confirm(ctx: Context, query: Query) -> Reply:
    return Reply([text("I changed nothing. Only a preview's Confirm button does that.")], tells_of_pool=False)


def suggest(suggestion: Suggestion) -> Reply:
    if not suggestion.typed:
        words = "I changed nothing, since I am not sure of the details. Say it like this:"
        return Reply([text(words), code(suggestion.shown)], tells_of_pool=False)
    question = text(f'I changed nothing. Did you mean "{suggestion.shown}"?')
    return Reply([question], [says("Yes", suggestion.typed)], tells_of_pool=False)


def not_understood(ctx: Context, message: str, commands: Sequence[Command]) -> Reply:
    parts = [text("I did not understand that. Give me a job's id, such as 1234.0, or paste the exact error.")]
    if near := nearest(message, _offered(ctx, commands)):
        parts += [note("Or try:"), _examples(near)]
    buttons = [says("My jobs", "status")] if ctx.may_ask_pool and ctx.accounts else []
    return Reply(parts, [*buttons, says("All commands", "help all")], tells_of_pool=False)


def _offered(ctx: Context, commands: Iterable[Command]) -> list[Command]:
    return [each for each in commands if each.example and (each.access != "staff" or ctx.staff or ctx.in_terminal)]


def _examples(commands: Sequence[Command]) -> Part:
    return code(*(f"{command.example}\n    {command.summary}" for command in commands))
