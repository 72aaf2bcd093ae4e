"""help, and the small talk."""

from collections.abc import Iterable, Sequence

from handlers.core.command import Command, Feature
from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.reply import Part, Reply, headline, note, table, text
from rules.model.sorting import grouped
from rules.text.spelling import near_spellings


def show_help(ctx: Context, asked: Invocation, features: Sequence[Feature]) -> Reply:
    commands = _offered(ctx, (command for feature in features for command in feature.commands))
    topic = asked.arguments.lower()
    names = [name for command in commands for name in command.names]
    meant = {topic, *topic.split()[:1]} & {*names} or {*near_spellings(topic[:40], names, most=3)}
    if topic != "all" and (named := [command for command in commands if meant & {*command.names}]):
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


def never_mind(ctx: Context, asked: Invocation) -> Reply:
    dropped = ctx.turn.series and ctx.store.buttons.withdraw(ctx.turn.series)
    was_change = ctx.turn.asked and ctx.turn.asked.change
    words = (
        "All right. No preview is open. To take back a change that you confirmed, say undo."
        if was_change
        else "All right."
    )
    return Reply([text("Cancelled. I changed nothing." if dropped else words)], tells_of_pool=False)


def _offered(ctx: Context, commands: Iterable[Command]) -> list[Command]:
    return [each for each in commands if each.example and (each.access != "staff" or ctx.staff or ctx.in_terminal)]


def _examples(commands: Sequence[Command]) -> Part:
    return table([(command.example, command.summary) for command in commands], headed=False)
