"""The machine, schedd, site or file system that staff mean by a name."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.ports.pool import PoolError, Selection
from handlers.core.reply import Refusal
from handlers.lookup.locate import schedds_called
from rules.incidents.failures import FaultDomain
from rules.model.job import Ad
from rules.text.units import clip, listing


def place_called(ctx: Context, words: str) -> FaultDomain:
    """From "machine node7", "schedd ap1", "site T2_DE" or "/home". "in POOL" may follow."""
    words, _, pool = words.partition(" in ")
    kind, _, name = words.partition(" ")
    pools = [each.name for each in ctx.settings.pools if pool in ("", each.name)]
    if not pools:
        raise Refusal(f"I know no pool called {clip(pool, 60)}.")
    if name and kind.lower() == "schedd":
        schedds = schedds_called(ctx, f"{pool}/{name}" if pool else name) or ()
        return _the_one([FaultDomain(each.pool, "schedd", each.name) for each in schedds])
    if name and kind.lower() == "machine":
        return machine_called(ctx, name, pools)[0]
    if name and kind.lower() == "site" and len(name) < 100:
        return _the_one([FaultDomain(each, "site", name) for each in pools])
    if words.startswith("/") and words.strip("/") and not name:
        return _the_one([FaultDomain(each, "file system", f"/{words.split('/')[1][:100]}") for each in pools])
    raise Refusal(f'I cannot tell where "{clip(words, 60)}" is. Write machine NAME, schedd NAME, site NAME or /folder.')


def machine_called(ctx: Context, name: str, pools: Sequence[str]) -> tuple[FaultDomain, list[Ad]]:
    """With its slots. One that is down has none, and is known by the jobs that it ran."""
    name, slots, silent = name.rpartition("@")[2].lower(), dict[FaultDomain, list[Ad]](), []

    def is_meant(host: str) -> bool:
        return name in (host.lower(), host.lower().partition(".")[0])

    for pool in pools:
        try:
            for ad in ctx.pool.advertised(pool, "Startd", ("Name", "Machine", "State"), name):
                if is_meant(ad.text("Machine")):
                    slots.setdefault(FaultDomain(pool, "machine", ad.text("Machine")), []).append(ad)
        except PoolError as error:
            silent.append(f" The collector of pool {pool} {error}.")
    if not slots:
        ran = ctx.pool.tally_history(Selection(), ["LastRemoteHost"], since=ctx.now - ctx.settings.history).tallies
        hosts = {(each.schedd.pool, str(each.values.get("LastRemoteHost") or "").rpartition("@")[2]) for each in ran}
        slots = {FaultDomain(pool, "machine", host): [] for pool, host in hosts if pool in pools and is_meant(host)}
    if not slots:
        raise Refusal(f"I know no machine called {clip(name, 60)}.{''.join(silent)}")
    machine = _the_one(sorted(slots))
    return machine, slots[machine]


def _the_one(places: Sequence[FaultDomain]) -> FaultDomain:
    if len(places) > 1:
        raise Refusal(f"Which one: {listing([f'{each} in {each.pool}' for each in places], last='or')}?")
    return places[0]
