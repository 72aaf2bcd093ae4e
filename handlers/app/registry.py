"""The table of all that the bot does. Help is made from it, and cues are tried in its order."""

from collections.abc import Mapping
from typing import Any

from handlers.alerts.feature import ALERTS
from handlers.app.forgetting import forget, offer_to_forget, purge
from handlers.app.help import agree, point_to_confirm, show_help, thank
from handlers.app.share import share
from handlers.ce.feature import CE
from handlers.changes.feature import FIXES
from handlers.core.command import Action, Command, Feature, PeriodicTask
from handlers.core.context import Context
from handlers.core.reply import Reply
from handlers.core.request import Click
from handlers.incidents.closing import INCIDENTS
from handlers.jobs.feature import JOBS
from handlers.paste.feature import PASTE
from handlers.support.feature import SUPPORT
from rules.text.units import HOUR


def _say(ctx: Context, data: Mapping[str, Any], click: Click) -> Reply:
    from handlers.app.answer import answer

    return answer(ctx, data["text"])


GENERAL = Feature(
    "About me",
    commands=[
        Command(
            ["help", "?", "commands", "usage", "hi", "hello", "hey"],
            "help all",
            "Every command",
            lambda ctx, query: show_help(ctx, query, FEATURES),
            cue=r"^what (can|do) you do|^(how do i use (you|this|the|condor)? ?(bot)?|i need help|who are you"
            r"|good (morning|afternoon|evening)|ping|are you there)\W*$",
            access="anyone",
        ),
        Command(
            ["forget me"], "forget me", "Delete what I keep about you", offer_to_forget, access="anyone", changes=True
        ),
        Command(["thanks", "thank you", "thx"], "", "", thank, access="anyone"),
        Command(
            [], "", "", agree, cue=r"^(ok|okay|good|great|cool|got it|that worked|it works|bye)\W*$", access="anyone"
        ),
        Command([], "", "", point_to_confirm, cue=r"^(yes|confirm|do it|go ahead)( please)?\W*$", access="anyone"),
    ],
    actions=[
        Action("say", _say, access="anyone"),
        Action("share", share, access="anyone"),
        Action("forget", forget, access="anyone"),
    ],
    tasks=[PeriodicTask("retention", purge, lambda settings: HOUR)],
)

FEATURES: tuple[Feature, ...] = (JOBS, FIXES, ALERTS, PASTE, SUPPORT, INCIDENTS, CE, GENERAL)

COMMANDS = [command for feature in FEATURES for command in feature.commands]
ACTIONS = {action.name: action for feature in FEATURES for action in feature.actions}
PERIODIC_TASKS = [task for feature in FEATURES for task in feature.tasks]
FINISHERS = [finisher for feature in FEATURES for finisher in feature.finishers]
