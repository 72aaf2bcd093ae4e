"""exclude: keeps jobs away from a site or a machine."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.changes.preview import preview
from handlers.changes.targets import find
from handlers.core.change_request import ChangeRequest, order
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Refusal, Reply, code
from rules.model.finding import Change
from rules.model.job import Job, literal
from rules.text.spelling import near_spellings
from rules.text.units import clip, listing

# The slots' attribute, and those in which a job records where it ran: a glidein's name leaves the pool with it.
_ATTRIBUTES = {
    "site": ("GLIDEIN_Site", ("MATCH_EXP_JOB_GLIDEIN_Site", "MATCH_GLIDEIN_Site", "MachineAttrGLIDEIN_Site0")),
    "machine": ("Machine", ("MachineAttrMachine0", "RemoteHost", "LastRemoteHost")),
}


def exclude(ctx: Context, asked: Invocation) -> Reply:
    kind, _, typed = asked.arguments.partition(" ")
    attribute, remembered = _ATTRIBUTES[kind]
    located = find(ctx, asked, remembered)
    if typed == "*":
        typed = _where_they_ran(kind, located.jobs, remembered)
    name = _real_name(kind, typed.rpartition("@")[2], _known(ctx, located.jobs, attribute, remembered))
    change = replace(asked.change or Change(), add_clause=f"TARGET.{attribute} =!= {literal(name)}")
    return preview(ctx, ChangeRequest([order(located.jobs, change)]), located.jobs, located.notes)


def _where_they_ran(kind: str, jobs: Sequence[Job], remembered: Sequence[str]) -> str:
    places = {next(filter(None, map(job.ad.text, remembered)), "").rpartition("@")[2] for job in jobs} - {"", "Unknown"}
    if len(places) != 1:
        ran = f"They ran on {listing(sorted(places))}." if places else ""
        raise Refusal(f"Which {kind}? {ran}".strip(), code(f"exclude {kind} NAME for {jobs[0].id}"))
    return places.pop()


def machine_called(ctx: Context, typed: str, jobs: Sequence[Job]) -> str:
    return _real_name("machine", typed.rpartition("@")[2], _known(ctx, jobs, *_ATTRIBUTES["machine"]))


def _known(ctx: Context, jobs: Sequence[Job], attribute: str, remembered: Sequence[str]) -> list[str]:
    slots = [
        slot for pool in {job.schedd.pool for job in jobs} for slot in ctx.pool.advertised(pool, "Startd", [attribute])
    ]
    past = {job.ad.text(name).rpartition("@")[2] for job in jobs for name in remembered}
    return sorted(({slot.text(attribute) for slot in slots} | past) - {"", "Unknown"})


def _real_name(kind: str, typed: str, known: Sequence[str]) -> str:
    """=!= minds case, so a name that is nearly right would exclude nothing."""
    wanted = typed.lower()
    matches = (
        [name for name in known if name == typed]
        or [name for name in known if name.lower() == wanted]
        or [name for name in known if kind == "machine" and name.lower().startswith(f"{wanted}.")]
    )
    if len(matches) == 1:
        return matches[0]
    near = matches or near_spellings(wanted[:200], known, most=3)
    hint = f"Did you mean {listing(near, last='or')}?" if near else f"It lists {listing(known, 8) or 'none just now'}."
    raise Refusal(f"The pool has no {kind} called {clip(typed, 80)}, so I changed nothing. {hint}")
