from handlers.core.command import Action, Command, Feature, PeriodicTask
from handlers.present.staff_changes import Drop, drop
from handlers.staff import announce, users
from handlers.staff.machine import machine
from handlers.staff.report import post_weekly, report
from rules.text.units import HOUR

STAFF = Feature(
    "Support",
    commands=[
        Command(
            ["announce"],
            "announce",
            "Tell users of a downtime, or give them a notice",
            announce.announce,
            access="staff",
            changes=True,
        ),
        Command(
            ["users"], "users", "Who has the most idle, held, failing and wasteful jobs", users.users, access="staff"
        ),
        Command(["machine"], "machine node17", "Its jobs, its failures and how to drain it", machine, access="staff"),
        Command(["report"], "report 7d", "What I have done for users, with a chart and a CSV", report, access="staff"),
    ],
    actions=[
        Action(announce.DraftNotice, announce.draft, access="staff"),
        Action(announce.Announce, announce.publish, access="staff"),
        Action(announce.Withdraw, announce.withdraw, access="staff"),
        Action(users.DraftLetter, users.draft, access="staff"),
        Action(users.SendLetter, users.send, access="staff"),
        Action(Drop, drop, access="staff"),
    ],
    tasks=[PeriodicTask("report", post_weekly, lambda settings: HOUR)],
)
