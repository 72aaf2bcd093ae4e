"""Finds the jobs that a person named, or says exactly why it cannot."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef
from handlers.core.ports.pool import Found, Gap, Selection
from handlers.core.reply import Ambiguous, NotFound, Part, Refusal, note, text, unchecked
from handlers.lookup.ads import brief_attributes, recorded_attributes, records_suffice, whole
from rules.model.job import Job, JobId, Schedd, Status, by_schedd
from rules.model.reruns import latest_tries
from rules.model.sorting import grouped
from rules.text.units import count, duration, listing

MOST_REFS = 1000
_MOST_WHOLE_ADS = 20
MOST_FROM_HISTORY = 50_000


@dataclass(frozen=True)
class Located:
    jobs: Sequence[Job]
    notes: Sequence[Part] = field(default_factory=list)  # what the answer does not cover
    read_at: float = math.inf  # as in Found


def refs_of(ctx: Context, asked: Invocation) -> Sequence[JobRef]:
    """The jobs that are named, or else those that the conversation was about."""
    return asked.jobs.refs or ctx.topic


def locate(
    ctx: Context,
    asked: Invocation,
    *,
    attributes: Sequence[str] = (),
    history: bool = True,
    certain: bool = False,
    as_recorded: bool = False,
    settled: Sequence[Status] = (),
) -> Located:
    """Raises Refusal if it finds none, or cannot tell which is meant.

    A few jobs come whole, and many with the brief and the given `attributes`.
    `certain` is for changes: every schedd is heard out first. With `as_recorded`, a finished job comes as its record.
    `settled` is as in Pool.listing.
    """
    refs = refs_of(ctx, asked)
    if not refs:
        raise Refusal(f"Which job? For example: {asked.command} 1234.0")
    is_by_name = bool(asked.jobs.name and asked.jobs.refs)  # which stands for any number of clusters
    if len(refs) > MOST_REFS and not is_by_name:
        raise Refusal(f"That is more than {MOST_REFS:,} job ids. Name their clusters instead.")
    few = len(refs) <= _MOST_WHOLE_ADS and all(ref.proc is not None for ref in refs)
    wanted = None if few else [*brief_attributes(ctx), *attributes]
    kept, as_recorded = recorded_attributes(ctx), as_recorded and records_suffice(ctx)
    of_finished = [name for name in wanted if name in kept] if wanted else kept if as_recorded else None
    jobs: list[Job] = []
    notes: list[Part] = []
    for hint in dict.fromkeys(ref.schedd for ref in refs):
        named = [ref for ref in refs if ref.schedd == hint]
        if is_by_name and hint:
            found = _of_clusters(ctx, named, wanted, of_finished, schedds_called(ctx, hint), history, settled)
            jobs += latest_tries(found.jobs)
            notes += gap_notes(found.gaps)
            continue
        found = _search(ctx, named, wanted, of_finished, schedds_called(ctx, hint), history, certain, settled)
        chosen = {ref: _choose(ctx, ref, found, asked, certain) for ref in named}
        jobs += [job for own in chosen.values() for job in own]
        if missing := [ref for ref, own in chosen.items() if not own]:
            notes += _not_found(ctx, missing, found, history)
        else:
            notes += gap_notes(found.gaps)
    if not jobs and is_by_name:
        raise NotFound(f"I see no job of {asked.jobs.name} in the queue.", *notes)
    if not jobs:
        raise NotFound(notes[0].text, *notes[1:])
    if not all(ctx.may_see(job) for job in jobs):
        raise Refusal("Here I tell only its owner and the staff about a job.")
    return Located(list({job.key: job for job in jobs}.values()), notes)


def one_job(ctx: Context, asked: Invocation) -> tuple[Job, list[Part]]:
    """The first of the jobs named, whole, with what the answer should add about that."""
    located = locate(ctx, asked, as_recorded=True)
    job = whole(ctx, min(located.jobs, key=lambda job: job.id))
    others = [note(f"That is the first of {len(located.jobs):,} jobs. Name another to see it.")]
    recorded = [unchecked(f"I could not get its whole ad from {job.schedd.name}, so I go by my own record of it.")]
    return job, [*others * (len(located.jobs) > 1), *recorded * (job.partial and not job.in_queue), *located.notes]


def schedds_called(ctx: Context, hint: str) -> Sequence[Schedd] | None:
    """By full name, POOL/name, pool, or the start of a name up to a dot or @. None, for all, if there is no hint."""
    if not hint:
        return None
    directory = ctx.pool.directory()
    pool, _, name = hint.lower().rpartition("/")
    schedds = [schedd for schedd in directory.schedds if pool in ("", schedd.pool.lower())]
    short = re.compile(rf"(?:^|@){re.escape(name)}(?:$|[.@])", re.IGNORECASE)
    named = (
        [schedd for schedd in schedds if schedd.name.lower() == name]
        or [schedd for schedd in schedds if short.search(schedd.name)]
        or [schedd for schedd in schedds if schedd.pool.lower() == name]
    )
    if not named:
        known = f" I know {listing([schedd.name for schedd in directory.schedds], 8)}." if directory.schedds else ""
        raise Refusal(f"I know no schedd called {hint}.{known}", *gap_notes(directory.gaps))
    return named


def gap_notes(gaps: Sequence[Gap]) -> list[Part]:
    sentences = {
        "schedd": "{schedd} {reason}, so I could not check its jobs.",
        "collector": "The collector of pool {pool} {reason}, so I could not find its schedds.",
        "empty": "The collector of pool {pool} lists no schedds. It may have just restarted: try again shortly.",
        "missed": "I could not read all of the history of {schedd} from {0} to {1} UTC, so jobs may be missing.",
        "cut": "I read only the last {reason} of these finished jobs on {schedd}.",
    }
    # A schedd that is down fails each query in other words.
    alike = grouped(gaps, lambda gap: replace(gap, reason="") if gap.kind == "schedd" else gap).values()
    notes = [unchecked(sentences[gap.kind].format(*map(_day_and_time, gap.period), **vars(gap))) for gap, *_ in alike]
    return notes if len(notes) <= 4 else [*notes[:3], unchecked(f"{len(notes) - 3} more could not be asked.")]


def _day_and_time(when: float) -> str:
    return f"{datetime.fromtimestamp(when, UTC):%-d %b %H:%M}"


def _search(
    ctx: Context,
    refs: Sequence[JobRef],
    attributes: Sequence[str] | None,
    of_finished: Sequence[str] | None,
    on: Sequence[Schedd] | None,
    history: bool,
    certain: bool,
    settled: Sequence[Status],
) -> Found:
    def has_own(jobs: Sequence[Job], ref: JobRef) -> bool:
        return any(ref.names(job.id) and ctx.is_theirs(job) for job in jobs)

    enough = None if certain else lambda jobs: all(has_own(jobs, ref) for ref in refs)
    if enough and on is None and (usual := ctx.pool.usual_schedds(ctx.own_accounts)):
        queued = _queued(ctx, refs, attributes, usual, settled, enough)
        if enough(queued.jobs):
            return queued
    queued = _queued(ctx, refs, attributes, on, settled, enough)
    # Someone else's job of the same id must not hide the asker's own, which has left the queue.
    unsettled = [
        ref
        for ref in refs
        if not (
            has_own(queued.jobs, ref)
            if ctx.own_accounts and not ctx.staff
            else any(ref.names(job.id) for job in queued.jobs)
        )
    ]
    # On one schedd an id names one job, so where it is queued there is no other in history.
    here = by_schedd(queued.jobs)
    elsewhere = [
        schedd
        for schedd in queued.answered
        if not all(any(ref.names(job.id) for job in here.get(schedd, ())) for ref in unsettled)
    ]
    if not (history and elsewhere):
        return queued
    past = ctx.pool.history(
        _selection(unsettled),
        of_finished,
        on=elsewhere,
        since=ctx.now - ctx.settings.history,
        limit=_limit(unsettled) or MOST_FROM_HISTORY,
    )
    in_queue = {job.id.cluster for job in queued.jobs}
    gone = [job for job in past.jobs if ctx.is_theirs(job) or job.id.cluster not in in_queue]
    return Found([*queued.jobs, *gone], [*queued.gaps, *past.gaps], queued.answered)


def _of_clusters(
    ctx: Context,
    refs: Sequence[JobRef],
    attributes: Sequence[str] | None,
    of_finished: Sequence[str] | None,
    on: Sequence[Schedd] | None,
    history: bool,
    settled: Sequence[Status],
) -> Found:
    """For those whose schedd is certain."""
    queued, since = _queued(ctx, refs, attributes, on, settled), ctx.now - ctx.settings.history
    if not history:
        return queued
    past = ctx.pool.history(_selection(refs), of_finished, on=on, since=since, limit=MOST_FROM_HISTORY)
    return Found([*queued.jobs, *past.jobs], [*queued.gaps, *past.gaps], queued.answered)


def _queued(
    ctx: Context,
    refs: Sequence[JobRef],
    attributes: Sequence[str] | None,
    on: Sequence[Schedd] | None,
    settled: Sequence[Status],
    enough: Callable[[Sequence[Job]], bool] | None = None,
) -> Found:
    if attributes and not (selection := _selection(refs)).ids:
        return ctx.pool.listing(selection, attributes, on=on, settled=settled, enough=enough)
    return ctx.pool.queue(_selection(refs), attributes, on=on, limit=_limit(refs), enough=enough)


def _selection(refs: Sequence[JobRef]) -> Selection:
    ids = [JobId(ref.cluster, ref.proc) for ref in refs if ref.proc is not None]
    return Selection(ids=ids, clusters=[ref.cluster for ref in refs if ref.proc is None])


def _limit(refs: Sequence[JobRef]) -> int | None:
    return None if any(ref.proc is None for ref in refs) else len(refs)


def _choose(ctx: Context, ref: JobRef, found: Found, asked: Invocation, certain: bool) -> list[Job]:
    candidates = by_schedd(job for job in found.jobs if ref.names(job.id))
    own = {schedd: jobs for schedd, jobs in candidates.items() if ctx.is_theirs(jobs[0])}
    named = {schedd: jobs for schedd, jobs in candidates.items() if jobs[0].owner.lower() == asked.jobs.user.lower()}
    candidates = (named if asked.jobs.user else own) or own or candidates
    candidates = {schedd: jobs for schedd, jobs in candidates.items() if jobs[0].in_queue} or candidates
    unheard = certain and not own and any(gap.kind == "schedd" for gap in found.gaps)
    if not candidates or (len(candidates) == 1 and not unheard):
        return next(iter(candidates.values()), [])
    visible = [jobs[0] for _, jobs in sorted(candidates.items()) if ctx.may_see(jobs[0])]
    if not visible:
        raise Refusal("Here I tell only its owner and the staff about a job.")
    several_pools = len({job.schedd.pool for job in visible}) > 1
    places = [f"{job.schedd.pool}/{job.schedd.name}" if several_pools else job.schedd.name for job in visible]
    raise Ambiguous(
        f"There is a {ref} on {count(len(candidates), 'schedd')}. Which do you mean?",
        *(
            text(f"{ref} on {place}: {job.owner}'s, {job.status.word}")
            for place, job in zip(places, visible, strict=True)
        ),
        *gap_notes(found.gaps),
        buttons=[_on_schedd(asked, replace(ref, schedd=place)).button(place) for place in places[:10]],
    )


def _on_schedd(asked: Invocation, ref: JobRef) -> Invocation:
    return replace(asked, jobs=replace(asked.jobs, refs=(ref,), schedd=ref.schedd, maybe=()), message="")


def _not_found(ctx: Context, refs: Sequence[JobRef], found: Found, history: bool) -> list[Part]:
    wanted = listing(refs, last="or")
    if not found.answered:
        return [text(f"I could not look for {wanted}."), *gap_notes(found.gaps)]
    names = sorted(schedd.name for schedd in found.answered)
    places = listing(names, last="or") if len(names) <= 3 else count(len(names), "schedd")
    sentence = f"I found no {wanted} in the queue"
    if history:
        sentence += f" or in the last {duration(ctx.settings.history)} of history"
    sentence += f" on {places}."
    if found.gaps:
        sentence += " It may be where I could not look."
    elif history:
        sentence += " It may be older than that, or in another pool."
    return [text(sentence), *gap_notes(found.gaps)]
