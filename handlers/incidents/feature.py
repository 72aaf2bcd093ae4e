from handlers.core.command import Action, Command, Feature, PeriodicTask
from handlers.diagnosis.incidents import CloseIncident, ConfirmIncident
from handlers.incidents import by_hand
from handlers.incidents.closing import close_by_button, close_by_command, confirm
from handlers.incidents.detection import look_for_incidents

INCIDENTS = Feature(
    "Support",
    commands=[
        Command(
            ["open incident"],
            "open incident",
            "One that I have not seen myself",
            by_hand.offer_to_open,
            access="staff",
            changes=True,
        ),
        Command(
            ["update incident"],
            "update incident 3",
            "Add a note and an expected end",
            by_hand.offer_to_update,
            access="staff",
            changes=True,
        ),
        Command(
            ["close incident"],
            "close incident 3",
            "It is mended: offer the owners a release",
            close_by_command,
            access="staff",
            changes=True,
        ),
    ],
    actions=[
        Action(ConfirmIncident, confirm, access="staff"),
        Action(CloseIncident, close_by_button, access="staff"),
        Action(by_hand.DraftIncident, by_hand.draft, access="staff"),
        Action(by_hand.KeepIncident, by_hand.keep, access="staff"),
    ],
    tasks=[PeriodicTask("incidents", look_for_incidents, lambda settings: settings.support.incident_interval)],
)
