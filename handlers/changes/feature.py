from collections.abc import Callable

from handlers.changes.confirm import Cancel, Confirm, cancel, confirm, recover
from handlers.changes.exclude import exclude
from handlers.changes.follow import follow_through
from handlers.changes.pasted import run_pasted
from handlers.changes.preview import open_preview, unconfirmable
from handlers.changes.rerun.command import open_rerun, rerun
from handlers.changes.rerun.confirm import ConfirmRerun, confirm_rerun
from handlers.changes.restart import restart
from handlers.changes.rights import need_link
from handlers.changes.suggested import edit
from handlers.changes.targets import change_jobs
from handlers.changes.undo import undo
from handlers.core.change_request import ChangeRequest, RerunRequest
from handlers.core.command import Action, Command, Feature, PeriodicTask
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.payloads import LinkFirst
from handlers.core.reply import Reply
from handlers.language.changes.requests import is_a_question
from handlers.send.audit import audited

Run = Callable[[Context, Invocation], Reply]
_A_QUESTION = "That was a question, so I changed nothing. To go ahead, say it without the question."


def _unless_a_question(run: Run) -> Run:
    def checked(ctx: Context, asked: Invocation) -> Reply:
        reply = run(ctx, asked)
        return unconfirmable(ctx, reply, _A_QUESTION) if is_a_question(asked.message) else reply

    return audited(checked)


def _change(
    names: list[str],
    example: str,
    summary: str,
    run: Run = change_jobs,
    *,
    common: bool = False,
) -> Command:
    def linked(ctx: Context, asked: Invocation) -> Reply:
        need_link(ctx, LinkFirst(asked))
        return run(ctx, asked)

    checked = _unless_a_question(linked)
    return Command(names, example, summary, checked, access="member", changes=True, previews=True, common=common)


CHANGES = Feature(
    "Fixing jobs",
    commands=[
        _change(
            ["release", "unhold"], "release my held jobs", "Let held jobs try again; also by id or cause", common=True
        ),
        _change(["hold"], "hold 1234", "Stop jobs until you release them"),
        _change(
            ["remove", "rm", "kill", "delete", "cancel job", "cancel jobs"],
            "remove 1234.0 1234.1",
            "Take jobs out of the queue",
        ),
        _change(
            ["set", "raise", "increase", "bump"],
            "set 1234.0 memory 4GB and release",
            "Change memory, disk, cpus, priority or requirements",
            edit,
            common=True,
        ),
        _change(["exclude", "avoid"], "exclude site NAME for 1234", "Keep jobs off a site or a machine", exclude),
        _change(["restart", "vacate"], "restart 1234.0", "Stop running jobs, and let them start again", restart),
        _change(["rerun", "resubmit"], "rerun 1234 with memory 4GB", "Run failed jobs or a DAG again", rerun),
        _change(["stream"], "stream 1234.0", "Get output back while the next attempt runs"),
        Command(
            [f"{tools}_{tool}" for tools in ("condor", "condor_ce") for tool in ("qedit", "release", "hold", "rm")],
            "condor_qedit 1234.0 RequestMemory 4096",
            "Pasted lines get the same checked preview",
            _unless_a_question(run_pasted),
            access="anyone",  # a command with its error is a paste, which guests may ask about; a change needs a link
            changes=True,
            previews=True,
        ),
        _change(["undo"], "undo", "Restore the values from before your last change", undo),
    ],
    actions=[
        Action(ChangeRequest, open_preview, access="member"),
        Action(Confirm, confirm, access="member", uses_up_button=True),
        Action(RerunRequest, open_rerun, access="member"),
        Action(ConfirmRerun, confirm_rerun, access="member"),
        Action(Cancel, cancel, access="member"),
    ],
    tasks=[
        PeriodicTask("follow-through", follow_through, lambda settings: 3),
        PeriodicTask("recovery", recover, lambda settings: 5),
    ],
)
