"""help, and the answer to what was not understood."""

from collections.abc import Iterable, Mapping, Sequence

from handlers.core.command import Command, Feature
from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.reply import Button, Part, Reply, code, headline, note, table, text
from handlers.language.intent import intent_of, nearest
from handlers.language.suggest import Suggestion
from rules.model.sorting import grouped


def show_help(ctx: Context, asked: Invocation, features: Sequence[Feature]) -> Reply:
    commands = _offered(ctx, (command for feature in features for command in feature.commands))
    topic = asked.arguments.lower()
    if named := [command for command in commands if topic in command.names]:
        return Reply([_examples(named)], tells_of_pool=False)
    by_title = grouped(features, lambda feature: feature.title).items()
    areas = {title: _offered(ctx, (one for each in own for one in each.commands)) for title, own in by_title}
    areas = {title: own for title, own in areas.items() if own and topic in ("all", title.lower())}
    if len(areas) > 1 and not ctx.in_terminal:  # with their examples they fill several screens
        rows = [(title, ", ".join(command.name for command in own)) for title, own in areas.items()]
        buttons = [runs(title, "help", arguments=title) for title in areas]
        return Reply([table(rows, headed=False), note("Press one for examples.")], buttons, tells_of_pool=False)
    if areas:
        parts = [part for title, own in areas.items() for part in (headline(title), _examples(own))]
        return Reply(parts, tells_of_pool=False)
    if near := nearest(topic, commands):
        return Reply([_examples(near)], [runs("All commands", "help", arguments="all")], tells_of_pool=False)
    return Reply(
        [
            headline("I find out what is wrong with HTCondor jobs, and help to fix them."),
            _examples([command for command in commands if command.common]),
            note("Ask in your own words, or paste an error. I change no job without your confirmation."),
        ],
        [runs("All commands", "help", arguments="all")],
        tells_of_pool=False,
    )


def thank(ctx: Context, asked: Invocation) -> Reply:
    return Reply([text("You are welcome.")], tells_of_pool=False)


def agree(ctx: Context, asked: Invocation) -> Reply:
    return Reply([text("Good. Ask again whenever you like.")], tells_of_pool=False)


def point_to_confirm(ctx: Context, asked: Invocation) -> Reply:
    return Reply([text("I changed nothing. Only a preview's Confirm button does that.")], tells_of_pool=False)


def suggest(suggestion: Suggestion, commands: Sequence[Command]) -> Reply:
    if not suggestion.typed:
        words = "I changed nothing, since I am not sure of the details. Say it like this:"
        return Reply([text(words), code(suggestion.shown)], tells_of_pool=False)
    question = text(f'I changed nothing. Did you mean "{suggestion.shown}"?')
    return Reply([question], buttons_that_type({"Yes": suggestion.typed}, commands), tells_of_pool=False)


def buttons_that_type(lines: Mapping[str, str], commands: Sequence[Command]) -> list[Button]:
    """By label. Each line starts with a command's name."""
    return [intent.asked.button(label) for label, line in lines.items() if (intent := intent_of(line, commands))]


def not_understood(ctx: Context, message: str, commands: Sequence[Command]) -> Reply:
    parts = [text("I did not understand that. Give me a job's id, such as 1234.0, or paste the exact error.")]
    if near := nearest(message, _offered(ctx, commands)):
        parts += [note("Or try:"), _examples(near)]
    buttons = [runs("My jobs", "status")] if ctx.may_ask_pool and ctx.own_accounts else []
    return Reply(parts, [*buttons, runs("All commands", "help", arguments="all")], tells_of_pool=False)


def _offered(ctx: Context, commands: Iterable[Command]) -> list[Command]:
    return [each for each in commands if each.example and (each.access != "staff" or ctx.staff or ctx.in_terminal)]


def _examples(commands: Sequence[Command]) -> Part:
    return table([(command.example, command.summary) for command in commands], headed=False)
