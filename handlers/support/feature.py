from handlers.command import Action, Command, Duty, Feature
from handlers.support.blame import absolve
from handlers.support.closing import close_by_button, close_by_command, confirm
from handlers.support.detection import look_for_incidents
from handlers.support.feedback import ask_for_feedback, need_a_person, solved
from handlers.support.handoff import keep_private, mark_handled, send_as_shown, show_whole_case
from handlers.support.known import ASKS_OF_INCIDENTS, known_problems
from handlers.support.stats import stats
from handlers.support.triage import triage
from handlers.support.typed_feedback import WANTS_A_PERSON, ask_for_a_person, say_solved
from handlers.support.yesterday import WORKED_BEFORE, compare

SUPPORT = Feature(
    "Support",
    commands=[
        Command(
            ["compare", "what changed", "what has changed", "what's changed"],
            "compare 1234.0",
            "It worked yesterday: what has changed since",
            compare,
            cue=r"\bwhat(?:'s| has)? changed\b",
            overrules=WORKED_BEFORE,
        ),
        Command(
            ["known problems", "known issues"],
            "known problems",
            "The incidents that are open",
            known_problems,
            overrules=ASKS_OF_INCIDENTS,
        ),
        Command(
            ["I need a person"],
            "I need a person",
            "Pass your question to the staff",
            ask_for_a_person,
            cue=WANTS_A_PERSON,
            access="anyone",
            changes=True,
            for_the_bot=True,
        ),
        Command(
            ["that solved it"],
            "that solved it",
            "Withdraw it",
            say_solved,
            access="anyone",
            changes=True,
            for_the_bot=True,
        ),
        Command(
            ["triage", "incidents"],
            "triage",
            "Trouble by cause, incidents and open requests",
            triage,
            cue=r"^(?:is )?anything (?:broken|failing)\b(?!.*\b(?:my|\d))|^any (?:open )?requests\b"
            r"|^(?:who|which users?) (?:has|have)\b.*\bheld\b|\b(?:everyone'?s|all users'?) (?:held )?jobs\b",
            access="staff",
        ),
        Command(["stats"], "stats 7d", "How often each rule answered and helped", stats, access="staff"),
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
        Action("solved", solved, access="anyone"),
        Action("need-a-person", need_a_person, access="anyone"),
        Action("send-to-staff", send_as_shown, access="anyone"),
        Action("keep-private", keep_private, access="anyone"),
        Action("request-handled", mark_handled, access="staff"),
        Action("whole-case", show_whole_case, access="staff"),
        Action("confirm-incident", confirm, access="staff"),
        Action("close-incident", close_by_button, access="staff"),
    ],
    duties=[Duty("incidents", look_for_incidents, lambda settings: settings.support.incident_interval)],
    finishers=[absolve, ask_for_feedback],
)
