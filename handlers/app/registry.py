"""The table of all that the bot does. Help is made from it."""

from handlers.accounts.feature import ACCOUNTS
from handlers.alerts.feature import ALERTS
from handlers.app.faq import for_the_topic, general_answer
from handlers.app.forgetting import Forget, forget, offer_to_forget, purge
from handlers.app.help import agree, never_mind, point_to_confirm, show_help, thank
from handlers.app.share import share, unfold
from handlers.campaigns.feature import CAMPAIGNS
from handlers.ce.feature import CE
from handlers.changes.feature import CHANGES
from handlers.core.command import Action, Command, Feature, PeriodicTask
from handlers.core.payloads import Share, Unfold
from handlers.incidents.feature import INCIDENTS
from handlers.jobs.feature import JOBS
from handlers.paste.feature import PASTE
from handlers.staff.feature import STAFF
from handlers.support.feature import SUPPORT
from rules.text.units import HOUR

GENERAL = Feature(
    "About me",
    commands=[
        Command(
            ["help", "?", "commands", "hi", "hello", "hey"],
            "help all",
            "Every command",
            lambda ctx, asked: show_help(ctx, asked, FEATURES),
            access="anyone",
        ),
        Command(
            ["forget me"], "forget me", "Delete what I keep about you", offer_to_forget, access="anyone", changes=True
        ),
        Command(["thanks", "thank you", "thx"], "", "Nothing more", thank, access="anyone"),
        Command([], "", "Nothing more", agree, access="anyone", label="agree"),
        Command([], "", "How to confirm", point_to_confirm, access="anyone", label="yes"),
        Command(["never mind", "nevermind", "nvm"], "", "Drop the open preview", never_mind, access="anyone"),
        Command(
            [],
            "",
            "",
            lambda ctx, asked: (
                for_the_topic(ctx, asked) or general_answer(asked.arguments, ctx.rulebook.site, COMMANDS)
            ),
            access="anyone",
            label="faq",
        ),
    ],
    actions=[
        Action(Share, share, access="anyone"),
        Action(Unfold, unfold, access="anyone"),
        Action(Forget, forget, access="anyone"),
    ],
    tasks=[PeriodicTask("retention", purge, lambda settings: HOUR)],
)

FEATURES: tuple[Feature, ...] = (
    JOBS,
    CAMPAIGNS,
    CHANGES,
    ACCOUNTS,
    ALERTS,
    PASTE,
    SUPPORT,
    INCIDENTS,
    STAFF,
    CE,
    GENERAL,
)
COMMANDS: list[Command] = [command for feature in FEATURES for command in feature.commands]
COMMANDS_BY_NAME = {command.name: command for command in COMMANDS}
PERIODIC_TASKS = [task for feature in FEATURES for task in feature.tasks]
