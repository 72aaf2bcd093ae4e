from handlers.ce.routes import routes
from handlers.ce.status import ce_status
from handlers.ce.trace import trace
from handlers.ce.watch import watch_ces
from handlers.core.command import Command, Feature, PeriodicTask

CE = Feature(
    "HTCondor-CE",
    commands=[
        Command(
            ["ce status", "ce", "ce check", "ce health", "check ce", "check the ce", "status ce"],
            "ce status",
            "Whether the CE's daemons are up, and what to check if not",
            ce_status,
        ),
        Command(
            ["routes", "ce routes"],
            "routes",
            "The job router's routes, with their use against their limits",
            routes,
            access="staff",
        ),
        Command(["trace", "ce trace"], "trace 1234.0", "A routed job's way from the CE to the batch system", trace),
    ],
    tasks=[PeriodicTask("ce", watch_ces, lambda settings: min(30, settings.alerts.every))],
)
