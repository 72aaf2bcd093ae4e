"""machine: what one machine runs, how its jobs end against the pool's, and how to drain it."""

import shlex
from collections import Counter
from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.ports.pool import Selection, Tallied, Tally
from handlers.core.reply import Part, Refusal, Reply, code, headline, note, table, text
from handlers.lookup.locate import gap_notes
from handlers.lookup.places import machine_called
from handlers.present.jobs import name_jobs
from handlers.present.notices import is_at
from handlers.send.delivery import for_staff
from rules.incidents.failures import FaultDomain
from rules.model.job import ACTIVE, Ad, Schedd, Status
from rules.model.sorting import grouped
from rules.runs.records import OUTCOME, Outcome
from rules.text.units import DAY, count

_MOST_USERS = 6


def machine(ctx: Context, asked: Invocation) -> Reply:
    name, _, pool = asked.arguments.strip(" ?.").partition(" in ")
    if not name:
        raise Refusal("Which machine? For example: machine node17")
    place, slots = machine_called(ctx, name, [each.name for each in ctx.settings.pools if pool in ("", each.name)])
    on = [schedd for schedd in ctx.pool.directory().schedds if schedd.pool == place.pool]
    finished = ctx.meanwhile(_ended_today, on)
    queued = ctx.pool.queue(
        Selection(statuses=[*ACTIVE, Status.HELD], machine=place.name), ["RemoteHost", "LastRemoteHost"], on=on
    )
    if not queued.answered:
        raise Refusal(f"I could not look at any queue of pool {place.pool}.", *gap_notes(queued.gaps))
    here = [job for job in queued.jobs if is_at(place, job)]
    running, held = [job for job in here if job.status in ACTIVE], [job for job in here if job.status is Status.HELD]
    ended = finished.result()
    parts = [headline(f"{place.name} runs {count(len(running), 'job')}"), text(_failures(place, ended.tallies))]
    if by_user := sorted(grouped(running, lambda job: job.owner).values(), key=len, reverse=True):
        parts.append(table([(own[0].owner, name_jobs(own)) for own in by_user[:_MOST_USERS]], headed=False))
    if held:
        parts.append(text(f"Held after their last try there: {name_jobs(held)}."))
    parts += [*_draining(slots, on[0].collector), *gap_notes([*queued.gaps, *ended.gaps])]
    return for_staff(ctx, Reply(parts, [runs("Why are they held?", "why", held)] if held else []))


def _ended_today(ctx: Context, on: Sequence[Schedd]) -> Tallied:
    completed = Selection(statuses=[Status.COMPLETED])
    return ctx.pool.tally_history(completed, ["LastRemoteHost", OUTCOME], on=on, since=ctx.now - DAY)


def _failures(place: FaultDomain, tallies: Sequence[Tally]) -> str:
    ended, failed = Counter[bool](), Counter[bool]()
    for each in tallies:
        if host := str(each.values.get("LastRemoteHost") or "").rpartition("@")[2]:
            ended[host == place.name] += each.count
            failed[host == place.name] += each.count * (each.values.get(OUTCOME) == Outcome.FAILED)
    if not ended[True]:
        return "No job ended there in the last day."
    here = f"{failed[True]:,} of {count(ended[True], 'job')} failed there ({failed[True] / ended[True]:.0%})"
    others = f", against {failed[False] / ended[False]:.0%} of {ended[False]:,} elsewhere" if ended[False] else ""
    return f"In the last day, {here}{others}."


def _draining(slots: Sequence[Ad], collector: str) -> list[Part]:
    if not slots:
        return [note("I do not find it in the collector, so it may be down.")]
    states = Counter(slot.text("State").lower() or "unknown" for slot in slots)
    # Any slot's name stands for its whole startd. Unlike a host's name, it need not be in the DNS.
    names = grouped(sorted(slot.text("Name") for slot in slots), lambda name: name.split("@", 1)[-1])
    startds = [min(own, key=len) for own in names.values()]
    command = ["condor_drain", *(["-pool", collector] if collector else [])]
    return [
        note(f"Slots: {', '.join(f'{number} {state}' for state, number in states.most_common())}."),
        text("To drain it, which evicts each job once its retirement time is over:"),
        code(*(shlex.join([*command, "-graceful", startd]) for startd in startds[:_MOST_USERS])),
        note("-cancel in place of -graceful lets it take jobs again."),
    ]
