from collections.abc import Callable
from functools import partial

from handlers.accounts.link import check_link, invite, link, link_then
from handlers.accounts.links import list_links, unlink, whoami
from handlers.accounts.proof import poll
from handlers.changes.act import act, before_jobs, stream
from handlers.changes.confirm import cancel, confirm, recover
from handlers.changes.edit import set_values
from handlers.changes.exclude import exclude
from handlers.changes.follow import follow_through
from handlers.changes.pasted import run_pasted
from handlers.changes.preview import open_preview
from handlers.changes.question import unconfirmable_if_asked
from handlers.changes.rights import need_link
from handlers.changes.undo import undo
from handlers.core.command import Action, Command, Feature, PeriodicTask
from handlers.core.context import Context
from handlers.core.reply import Reply
from handlers.diagnosis.why import why
from handlers.language.job_words import Query
from handlers.send.audit import gist, refusals_recorded, show_audit

Run = Callable[[Context, Query], Reply]


def _recorded(run: Run, *, needs_link: bool = False) -> Run:
    def recorded(ctx: Context, query: Query) -> Reply:
        with refusals_recorded(ctx, gist(query)):
            if needs_link:
                need_link(ctx, {"text": query.raw})
            return unconfirmable_if_asked(ctx, query, run(ctx, query))

    return recorded


def _change(names: list[str], example: str, summary: str, run: Run, *, common: bool = False, cue: str = "") -> Command:
    return Command(
        names, example, summary, _recorded(run, needs_link=True), access="member", changes=True, common=common, cue=cue
    )


FIXES = Feature(
    "Fixing jobs",
    commands=[
        _change(
            ["release", "unhold"],
            "release my held jobs",
            "Let held jobs try again; also by id or cause",
            partial(act, "release"),
            cue=before_jobs("resume|unpause"),
            common=True,
        ),
        _change(
            ["hold"],
            "hold 1234",
            "Stop jobs until you release them",
            partial(act, "hold"),
            cue=before_jobs("pause|stop"),
        ),
        Command(["hold reason", "hold reasons", "hold code", "hold status", "remove reason"], "", "", why),  # questions
        _change(
            ["remove", "rm", "kill", "delete", "cancel job", "cancel jobs"],
            "remove 1234.0 1234.1",
            "Take jobs out of the queue",
            partial(act, "remove"),
            cue=before_jobs("cancel"),
        ),
        _change(
            ["set", "raise", "increase", "bump"],
            "set 1234.0 memory 4GB and release",
            "Change memory, disk, cpus or requirements",
            set_values,
            common=True,
        ),
        _change(["exclude", "avoid"], "exclude site NAME for 1234", "Keep jobs off a site or a machine", exclude),
        _change(["stream"], "stream 1234.0", "Get output back while the next attempt runs", stream),
        Command(
            [f"{tools}_{tool}" for tools in ("condor", "condor_ce") for tool in ("qedit", "release", "hold", "rm")],
            "condor_qedit 1234.0 RequestMemory 4096",
            "Pasted lines get the same checked preview",
            _recorded(run_pasted),
            access="anyone",  # a command with its error is a paste, which guests may ask about; a change needs a link
            changes=True,
        ),
        _change(["undo"], "undo", "Restore the values from before your last change", undo),
        Command(
            ["link"], "link", "Prove which HTCondor account is yours", _recorded(link), access="member", changes=True
        ),
        Command(["whoami", "who am i"], "whoami", "Your linked accounts", whoami, access="member"),
        Command(
            ["unlink"],
            "unlink",
            "Drop your links, or one by its name",
            _recorded(unlink),
            access="member",
            changes=True,
        ),
        Command(["links"], "links", "Who is linked. To add one: link @someone alice", list_links, access="staff"),
        Command(
            ["revoke"], "revoke @someone", "Drop a person's links", _recorded(unlink), access="staff", changes=True
        ),
        Command(
            ["audit"], "audit 1234", "Changes and refusals, by cluster, person or word", show_audit, access="staff"
        ),
    ],
    actions=[
        Action("preview", open_preview, access="member"),
        Action("confirm", confirm, access="member", uses_up_button=True),
        Action("cancel", cancel, access="member"),
        Action("link", link_then, access="member"),
        Action("check-link", check_link, access="member"),
    ],
    tasks=[
        PeriodicTask("link-proofs", poll, lambda settings: 4),
        PeriodicTask("follow-through", follow_through, lambda settings: 3),
        PeriodicTask("recovery", recover, lambda settings: 5),
    ],
    finishers=[invite],
)
