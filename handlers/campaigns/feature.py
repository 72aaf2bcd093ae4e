from handlers.campaigns.progress import progress, recent
from handlers.campaigns.usage import usage
from handlers.core.command import Command, Feature

CAMPAIGNS = Feature(
    "Campaigns",
    commands=[
        Command(
            ["progress", "eta"], "progress ttbar_skim", "How far, when it ends, and what failed", progress, common=True
        ),
        Command(["recent"], "recent", "What has ended lately, and how", recent),
        Command(["usage"], "usage ttbar_skim", "Use against request, and what to ask for next time", usage),
    ],
)
