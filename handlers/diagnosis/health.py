"""Whether the daemons answer, for those who ask if the pool is down."""

from collections.abc import Iterator, Sequence

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Part, headline, note, unchecked
from handlers.lookup.locate import gap_notes
from rules.idle.waiting import A_FEW_CYCLES
from rules.model.job import Schedd
from rules.text.units import agree, duration, listing

_LAST_CYCLE = "LastNegotiationCycleEnd0"


def schedds_mentioned(ctx: Context, asked: Invocation) -> list[Schedd]:
    def names(schedd: Schedd) -> tuple[str, ...]:
        name = schedd.name.lower()
        return name, name.partition("@")[0], name.partition(".")[0]

    return [each for each in ctx.pool.directory().schedds if asked.says(*names(each))]


def health(ctx: Context, on: Sequence[Schedd] = ()) -> list[Part]:
    """Of these schedds, or of all. The collector goes on listing one that has hung, so each is asked."""
    found = ctx.pool.probe(on or None)
    silent = [gap for gap in found.gaps if gap.kind == "schedd"]
    names = sorted(schedd.name for schedd in found.answered)
    answering = f"{listing(names)} {agree(len(names), 'answers')} me." if names else ""
    if not silent:
        return [*[headline(answering)] * bool(names), *gap_notes(found.gaps), *_negotiators(ctx)]
    verdict = f"{listing(sorted({gap.schedd for gap in silent}))} {agree(len(silent), 'is')} not answering me."
    words = f"That alone loses no job: a schedd keeps its queue on disk. {answering}"
    return [headline(verdict), *gap_notes(found.gaps), note(words.strip())]


def _negotiators(ctx: Context) -> Iterator[Part]:
    """A negotiator reports only every few minutes, so a short stop does not show."""
    for pool in (each.name for each in ctx.settings.pools if not each.ce):
        try:
            ends = [ad.number(_LAST_CYCLE) or 0 for ad in ctx.pool.advertised(pool, "Negotiator", [_LAST_CYCLE])]
        except PoolError:
            ends = []
        which = f"The negotiator{f' of {pool}' if ctx.settings.pools[1:] else ''}"
        if not any(ends):
            yield note(f"{which} has reported no cycle, so I cannot tell if jobs are being matched.")
        elif (age := ctx.now - max(ends)) > A_FEW_CYCLES:
            yield unchecked(f"{which} has reported no cycle for {duration(age)}, so it may be stuck.")
        else:
            yield note(f"{which} last reported a cycle {duration(age)} ago.")
