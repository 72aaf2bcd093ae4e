from handlers.core.command import Action, Command, Feature
from handlers.diagnosis.compare import compare
from handlers.support import payloads, teaching
from handlers.support.feedback import (
    ask_for_a_person,
    need_a_person,
    say_solved,
    solved,
)
from handlers.support.handoff import keep_private, mark_handled, send_as_shown, show_whole_case
from handlers.support.known_problems import known_problems
from handlers.support.stats import stats
from handlers.support.triage import triage

SUPPORT = Feature(
    "Support",
    commands=[
        Command(
            ["compare", "what changed", "what has changed", "what's changed"],
            "compare 1234.0",
            "It worked yesterday: what has changed since",
            compare,
        ),
        Command(["known problems", "known issues"], "known problems", "The incidents that are open", known_problems),
        Command(
            ["I need a person"],
            "I need a person",
            "Pass your question to the staff",
            ask_for_a_person,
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
            ["triage", "incidents"], "triage", "Trouble by cause, incidents and open requests", triage, access="staff"
        ),
        Command(["stats"], "stats 7d", "How often each rule answered and helped", stats, access="staff"),
        Command(
            ["teach"],
            "teach",
            "Give me the answer to a message that I cannot explain",
            teaching.teach,
            access="staff",
            changes=True,
        ),
    ],
    actions=[
        Action(payloads.Solved, solved, access="anyone"),
        Action(payloads.NeedAPerson, need_a_person, access="anyone"),
        Action(payloads.SendToStaff, send_as_shown, access="anyone"),
        Action(payloads.KeepPrivate, keep_private, access="anyone"),
        Action(payloads.Handled, mark_handled, access="staff"),
        Action(payloads.WholeCase, show_whole_case, access="staff"),
        Action(teaching.DraftLesson, teaching.draft, access="staff"),
        Action(teaching.Teach, teaching.learn, access="staff"),
        Action(teaching.Unteach, teaching.unlearn, access="staff"),
    ],
)
