"""pool and sites: what the machines have."""

from collections import Counter
from collections.abc import Callable, Sequence

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import PoolError
from handlers.core.reply import Part, Reply, aligned, headline, note, table, text
from handlers.diagnosis.health import health
from handlers.language.tokens import tokenise
from handlers.language.words import EVERYDAY
from rules.idle.remedies import amount
from rules.model.job import Ad, Value, literal
from rules.text.units import clip, count, listing

_RESOURCES = {"Cpus": "cores", "Memory": "memory, GB", "GPUs": "GPUs"}
_SIZES = (*_RESOURCES, "Disk")
_SITE = "GLIDEIN_Site"
_MOST_SITES = 25
_FILLER = EVERYDAY - {"gpu", "gpus", "memory", "disk", "cvmfs", "container"} | {
    *("having", "sites", "show", "anywhere", "can", "find", "available", "places", "slots", "each", "per", "free"),
    *(verb + s for verb in ("support", "offer", "provide", "mount", "advertise") for s in ("", "s")),
}


def pool(ctx: Context, asked: Invocation) -> Reply:
    attributes = ["Machine", "State", "PartitionableSlot", "OpSysAndVer", "Arch", *_SIZES]
    attributes += [f"TotalSlot{name}" for name in _SIZES]
    of_gpus = "gpu" in asked.arguments.lower()
    daemons = health(ctx) if asked.arguments == "answers" else []
    sizes = _for_each_pool(ctx, attributes, (), lambda name, slots: [*_capacity(slots, of_gpus), *_demand(ctx, name)])
    return Reply([*daemons, *sizes])


def sites(ctx: Context, asked: Invocation) -> Reply:
    words = [each.text for each in tokenise(asked.arguments).of_kind("word") if each.word not in _FILLER]
    like = [word.strip(".").replace(".", "_") for word in words[:4]]
    return Reply(_for_each_pool(ctx, [_SITE], like, lambda _, slots: _by_site(slots, like)))


def _for_each_pool(
    ctx: Context, attributes: Sequence[str], like: Sequence[str], tell: Callable[[str, list[Ad]], list[Part]]
) -> list[Part]:
    parts = []
    for name in (each.name for each in ctx.settings.pools):
        parts += [note(f"Pool {name}")] if len(ctx.settings.pools) > 1 else []
        try:
            slots = ctx.services.matcher.slots(name, ctx.rulebook.site, attributes, like)
            parts += (
                tell(name, slots) if slots else [text("The collector lists no machines. It may have just restarted.")]
            )
        except PoolError as error:
            parts.append(text(f"I could not check: the collector {error}."))
    return parts


def _whole(slot: Ad, name: str) -> float:
    return (slot.flag("PartitionableSlot") and slot.number(f"TotalSlot{name}")) or slot.number(name) or 0


def _capacity(slots: Sequence[Ad], of_gpus: bool) -> list[Part]:
    open_slots = [slot for slot in slots if slot.text("State") in ("Unclaimed", "Backfill")]
    rows = [("", "free", "in all")]
    for name, label in _RESOURCES.items():
        unit = 1024 if name == "Memory" else 1
        free, total = sum(slot.number(name) or 0 for slot in open_slots), sum(_whole(slot, name) for slot in slots)
        rows += (
            [(label, f"{free / unit:,.0f}", f"{total / unit:,.0f}")] if total or (of_gpus and name == "GPUs") else []
        )
    largest = [amount(name, most) for name in _SIZES if (most := max(_whole(slot, name) for slot in slots))]
    systems = Counter(f"{slot.text('OpSysAndVer')} {slot.text('Arch')}".strip() for slot in slots)
    return [
        headline(f"The pool has {count(len({slot.text('Machine') for slot in slots}), 'machine')}."),
        table(rows),
        text(f"The most that any slot has: {listing(largest)}."),
        note(f"Systems: {listing([name for name, _ in systems.most_common() if name], 4) or 'not advertised'}."),
    ]


def _demand(ctx: Context, name: str) -> list[Part]:
    totals = {"running": "TotalRunningJobs", "idle": "TotalIdleJobs", "held": "TotalHeldJobs"}
    schedds = ctx.pool.advertised(name, "Schedd", list(totals.values()))
    counts = [f"{sum(ad.integer(total) or 0 for ad in schedds):,} {state}" for state, total in totals.items()]
    return [text(f"Jobs on its {count(len(schedds), 'schedd')}: {listing(counts)}.")] if schedds else []


def _by_site(slots: Sequence[Ad], like: Sequence[str]) -> list[Part]:
    columns = sorted({name for slot in slots for name in slot} - {_SITE})
    if like and not columns:
        return [text(f"I found no machine with an attribute like {listing(like, last='or')}.")]
    counts = Counter((slot.text(_SITE) or "(no site)", *(_cell(slot.get(name)) for name in columns)) for slot in slots)
    named = {row[0] for row in counts} - {"(no site)"}
    lead = f"{count(len(slots), 'slot')} at {count(len(named), 'site')}." if named else f"No machine names a {_SITE}."
    # Names such as HAS_CVMFS_oasis_opensciencegrid_org are too wide for a heading.
    key = [note(", ".join(f"{number} = {name}" for number, name in enumerate(columns, 1)))] if columns else []
    heading = ("site", "slots", *map(str, range(1, len(columns) + 1)))
    rows = [heading, *((row[0], f"{number:,}", *row[1:]) for row, number in counts.most_common())]
    parts = [headline(lead), *key, table(rows[: _MOST_SITES + 1])]
    return (
        [*parts, Part("file", "sites.txt", content=aligned(table(rows)).encode())]
        if len(counts) > _MOST_SITES
        else parts
    )


def _cell(value: Value) -> str:
    return {"true": "yes", "false": "no", "undefined": "-"}.get(literal(value)) or clip(str(value), 24)
